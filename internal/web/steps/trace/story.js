// What a trace says: a sentence for each step, and how the run has ended.
import { h } from "../../shared/dom.js";
import { labelled, word } from "../words.js";

/** @import { Trace } from "./trace.js" */
/** @import { Item, Moment } from "./types.js" */

/** More changes than this are left to the marks. */
const mostChanges = 3;

/**
 * @param {Trace} trace
 * @param {Item[]} results
 */
export function resultText(trace, results, room = 40) {
  return results.map((item) => trace.values.text(item, room)).join(", ");
}

/**
 * @param {Trace} trace
 * @param {Moment} moment
 */
export function sentenceOf(trace, moment) {
  const { verdict, limit } = trace.recorded;
  const { values } = trace;
  const sentences = [];
  if (verdict && moment.index === 0) {
    sentences.push(word(verdict.status === "passed" ? "watchSuccess" : "watchFailure", { name: verdict.name }));
  }
  if (moment.index === limit) sentences.push(word("gap"));
  const changes = [moment.frames[0], moment.globals].flatMap(({ variables }) => variables)
    .filter(({ changed }) => changed).flatMap(({ name, old, item }) => values.changes(name, old, item))
    .filter(([, item]) => !values.node(item).figure && !values.table(item));
  for (const [name, item] of changes.slice(0, mostChanges)) {
    sentences.push(word("isNow", { name, value: values.text(item, 30) }));
  }
  return [...sentences, eventOf(trace, moment)].join(" ");
}

/**
 * @param {Trace} trace
 * @param {Moment} moment
 */
function eventOf(trace, { step, call, site, unseen }) {
  const about = { call: trace.title(call), line: site.line, value: resultText(trace, step.results ?? []) };
  if (step.event === "panic") return word(unseen ? "panicsUnseen" : "panics", about);
  if (step.event) return word(call.function.main ? "finished" : about.value ? "returns" : "returnsNothing", about);
  if (site.kind === "call") return word(call.repeat ? "calledAgain" : "called", about);
  return word(site.kind === "round" ? "round" : "next", about);
}

/**
 * Returns what the last step adds: the check's facts, the error, or why no step follows.
 * @param {Trace} trace
 */
export function endingOf({ recorded: { verdict, error, running, stopped, steps, limit } }) {
  const lines = [];
  if (stopped) lines.push(word("goroutine"));
  if (running) lines.push(word("running"));
  if (error) lines.push(error);
  if (verdict?.status === "passed") lines.push(word("passed"));
  else if (verdict && !verdict.facts?.length) lines.push(verdict.message);
  if (!lines.length && !limit && !steps[steps.length - 1].event) lines.push(word("exited"));
  // What the answer gave comes first, as the step has just returned it.
  const facts = [...(verdict?.facts ?? [])].sort((a, b) => Number(b.label === "actual") - Number(a.label === "actual"));
  if (lines.length + facts.length === 0) return undefined;
  const tone = verdict?.status === "passed" ? "good" : verdict || error ? "bad" : "plain";
  const ending = h("div", { class: "gbt-ending", "data-ending": tone }, ...lines.map((line) => h("p", {}, line)));
  ending.append(...facts.map(({ label, value }) =>
    h("div", { "data-fact": label }, h("span", { class: "gbx-label" }, labelled(label)), h("samp", {}, value))));
  return ending;
}
