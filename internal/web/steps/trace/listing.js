// The code of the functions that run, with the line that is next.
import { h, say } from "../../shared/dom.js";
import { word } from "../words.js";
import { offerChoices, reveal } from "./choices.js";

/** @import { Trace } from "./trace.js" */
/** @import { Func, Moment } from "./types.js" */

const keywords =
  "break case chan const continue default defer else fallthrough for func go goto if interface map range " +
  "return select struct switch type var true false nil";
/** Each group is a class of token. */
const tokens = new RegExp(String.raw`(?<comment>//.*)|(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`)" +
  String.raw`|\b(?<number>\d[\w.]*)|\b(?<keyword>${keywords.replaceAll(" ", "|")})\b`, "g");

/** @param {string} line */
function coloured(line) {
  const code = h("code");
  let done = 0;
  for (const { 0: text, index, groups = {} } of line.matchAll(tokens)) {
    code.append(line.slice(done, index),
      h("span", { "data-token": Object.keys(groups).find((name) => groups[name]) }, text));
    done = index + text.length;
  }
  code.append(line.slice(done));
  // What is wrapped goes on to the right of where the line begins.
  code.style.setProperty("--gbt-indent", `${(/^\s*/.exec(line)?.[0] ?? "").replaceAll("\t", "  ").length + 2}ch`);
  return code;
}

export class Listing {
  element = h("div", { class: "gbt-code", role: "group", tabindex: 0, "aria-label": word("code") });
  /** @type {{cell: number, line: number, element: HTMLElement, count: HTMLElement, runs: number[]}[]} */
  #lines = [];
  #trace;
  #index = 0;

  /**
   * @param {Trace} trace
   * @param {(step: number) => void} go
   * @param {Func} [only] the one function to list
   */
  constructor(trace, go, only) {
    this.#trace = trace;
    const functions = only ? [only] : [...new Set(trace.steps.map(({ call }) => call.function))];
    const cells = [...new Set(functions.map(({ cell }) => cell))];
    const { cells: all } = trace.recorded;
    for (const cell of cells.sort((a, b) => all[a].name.localeCompare(all[b].name, "en", { numeric: true }))) {
      this.element.append(h("div", { class: "gbt-cell" }, all[cell].name));
      let last = 0;
      for (const [number, text] of Object.entries(all[cell].lines)) {
        const line = Number(number);
        if (!functions.some((f) => f.cell === cell && f.from <= line && line <= f.to)) continue;
        const count = h("small");
        const element = h("div", { class: "gbt-line", "data-apart": last > 0 && line > last + 1 },
          h("span", {}, number), coloured(text), count);
        this.#lines.push({ cell, line, element, count, runs: [] });
        this.element.append(element);
        last = line;
      }
    }
    trace.steps.forEach(({ site, call }, index) => {
      const found = this.#lines.findIndex(({ cell, line }) => cell === call.function.cell && line === site.line);
      if (found < 0 || trace.recorded.steps[index].event) return;
      const { element, runs } = this.#lines[found];
      if (runs.push(index) > 1) return;
      Object.assign(element, { role: "button", tabIndex: -1, title: word("goToLine", { line: site.line }) });
      element.dataset.choice = `${found}`;
    });
    // A line that has several steps, as a loop's has, counts the kind that comes most often.
    for (const entry of this.#lines) {
      const bySite = new Map();
      for (const index of entry.runs) {
        const { site } = trace.steps[index];
        if (!bySite.has(site)) bySite.set(site, []);
        bySite.get(site).push(index);
      }
      const rounds = [...bySite].find(([site]) => site.kind === "round")?.[1];
      entry.runs = rounds ?? [...bySite.values()][0] ?? [];
    }
    offerChoices(this.element, (choice) =>
      go(trace.atLine(this.#index, this.#lines[choice].cell, this.#lines[choice].line)));
  }

  /** @param {Moment} moment */
  show({ index, step, frames, unseen }) {
    this.#index = index;
    const { limit = Infinity } = this.#trace.recorded;
    const finished = step.event === "return" && frames[0].call?.function.main;
    for (const { cell, line, element, count, runs } of this.#lines) {
      const depth = frames.findIndex(({ call, site }) => call?.function.cell === cell && site?.line === line);
      const isCurrent = depth === 0 && !unseen && !finished;
      element.dataset.state = isCurrent ? step.event ?? "next" : depth > 0 ? "waiting" : "";
      element.ariaCurrent = isCurrent ? "step" : null;
      const times = index < limit ? runs.findLastIndex((run) => run <= index) + 1 : 0;
      say(count, times > 1 ? word("times", { count: times }) : "");
    }
  }

  reveal() {
    const current = this.element.querySelector("[aria-current]");
    if (current) reveal(this.element, current);
  }
}
