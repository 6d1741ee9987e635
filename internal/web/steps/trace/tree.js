// The calls of recursive functions, as a tree that grows. Each has its place from the start, so nothing moves.
import { button, h, say } from "../../shared/dom.js";
import { word } from "../words.js";
import { offerChoices, reveal } from "./choices.js";
import { resultText } from "./story.js";

/** @import { Trace } from "./trace.js" */
/** @import { Call, Moment } from "./types.js" */

/**
 * @typedef {object} Branch
 * @property {Call} call
 * @property {Branch} [parent]
 * @property {string} label
 * @property {string} result
 * @property {number} width of its box
 * @property {number} span of all below it
 * @property {number} x
 * @property {number} level
 * @property {boolean} needless it has arguments that gave the same result before, as they always do
 * @property {boolean} saved it is below such a call
 * @property {SVGElement} [element]
 * @property {SVGElement} [edge]
 */

/** Sizes in pixels. */
const [letter, boxHeight, levelHeight, gap] = [7.3, 34, 50, 6];
/** A tree is shrunk to its pane if that leaves it this much of its size. */
const legible = 0.72;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Returns the label of each call: those of its arguments that are not the same in all.
 * @param {Trace} trace
 * @param {Call[]} calls of one function
 * @param {boolean} alone no other function is in the tree
 */
function labelsOf(trace, calls, alone) {
  const [{ arguments: first, function: { name } }] = calls;
  const columns = first.flatMap((_, i) => {
    const texts = calls.map((call) => trace.brief(call.arguments[i], "…", 18));
    return new Set(texts).size > 1 || (first.length === 1 && texts[0] !== "…") ? [texts] : [];
  });
  const labels = calls.map((_, i) => columns.map((texts) => texts[i]).join(", "));
  const named = !alone || columns.length === 0 || labels.every((label) => name.length + label.length <= 8);
  return new Map(calls.map((call, i) => [call, named ? `${name}(${labels[i]})` : labels[i]]));
}

/**
 * Reports whether a memo could stand in for a function: it has results, and they follow from its arguments.
 * @param {Trace} trace
 * @param {Call[]} calls
 */
function fitsMemo(trace, calls) {
  const known = new Map();
  return calls.every((call) => {
    if (!call.results) return true;
    if (!known.has(trace.keyOf(call))) known.set(trace.keyOf(call), call.results.join());
    return call.results.length > 0 && known.get(trace.keyOf(call)) === call.results.join();
  });
}

export class Tree {
  #summary = h("span", { class: "gbx-hint" });
  #pane = h("div", { class: "gbt-branches", role: "group", tabindex: 0 });
  #fit = button("fit", word("fit"), () => {
    this.#fit.ariaPressed = String(this.#fit.ariaPressed !== "true");
    this.reveal();
  });
  element = h("div", { class: "gbt-tree" });
  /** @type {Map<Call, Branch>} In the order in which they begin. */
  #branches = new Map();
  #drawing;
  #size;

  /**
   * @param {Trace} trace
   * @param {(step: number) => void} go
   * @param {number} last the last step that it will show
   */
  constructor(trace, go, last) {
    const { recursive } = trace;
    const labels =
      new Map([...recursive.values()].flatMap((calls) => [...labelsOf(trace, calls, recursive.size === 1)]));
    const memos = new Map([...recursive].map(([func, calls]) => [func, fitsMemo(trace, calls)]));
    const returned = new Set();
    for (const [call, label] of [...labels].filter(([{ from }]) => from <= last).sort(([a], [b]) => a.from - b.from)) {
      const parent = this.#branchAt(call.parent);
      const result = call.results?.length ? resultText(trace, call.results, 8) : "";
      const width = 10 + letter * Math.max(label.length + (call.repeat ? 1.5 : 0), result.length + 2);
      const needless = Boolean(memos.get(call.function)) && returned.has(trace.keyOf(call));
      const saved = Boolean(parent && (parent.needless || parent.saved));
      if (call.results) returned.add(trace.keyOf(call));
      this.#branches.set(call,
        { call, parent, label, result, width, span: 0, x: 0, level: parent ? parent.level + 1 : 0, needless, saved });
    }
    this.#size = this.#layOut();
    this.#drawing = svg("svg", { viewBox: `0 0 ${this.#size.width} ${this.#size.height}` });
    this.#drawing.style.setProperty("--gbt-width", `${this.#size.width / 13}em`);
    this.#pane.append(this.#drawing);
    this.titleOf = (/** @type {Call} */ call) => trace.title(call, 60);

    const title = word("tree", { names: [...recursive.keys()].map(({ name }) => name).join(", ") });
    [this.#pane.ariaLabel, this.#fit.ariaPressed] = [title, "false"];
    this.element.append(h("div", { class: "gbt-head" }, h("b", {}, title), this.#summary, this.#fit), this.#pane);
    offerChoices(this.#pane, go);
  }

  /**
   * Returns the branch of a call, or of the nearest above it that has one.
   * @param {Call | undefined} call
   */
  #branchAt(call) {
    while (call && !this.#branches.has(call)) call = call.parent;
    return call && this.#branches.get(call);
  }

  /** Gives each branch a column that is wide enough for all below it, and returns the size of the whole. */
  #layOut() {
    const branches = [...this.#branches.values()];
    /** @type {Map<Branch | undefined, number>} The width of each one's children; then where the next begins. */
    const children = new Map();
    for (const branch of [...branches].reverse()) {
      branch.span = Math.max(branch.width + gap, children.get(branch) ?? 0);
      children.set(branch.parent, (children.get(branch.parent) ?? 0) + branch.span);
    }
    const width = (children.get(undefined) ?? 0) + gap;
    children.set(undefined, gap / 2);
    for (const branch of branches) {
      const left = children.get(branch.parent) ?? 0;
      branch.x = left + branch.span / 2;
      children.set(branch.parent, left + branch.span).set(branch, branch.x - (children.get(branch) ?? 0) / 2);
    }
    return { width, height: Math.max(0, ...branches.map(({ level }) => level)) * levelHeight + boxHeight + 8 };
  }

  /**
   * Draws a branch, when it first shows.
   * @param {Branch} branch
   */
  #draw(branch) {
    const { call, parent, label, result, width, x, level } = branch;
    const y = 4 + level * levelHeight;
    if (parent) {
      branch.edge = svg("path", { d: `M${parent.x} ${y - levelHeight + boxHeight}L${x} ${y}` });
      this.#drawing.prepend(branch.edge);
    }
    const memo = branch.saved ? "saved" : branch.needless ? "needless" : "";
    const element = svg("g",
      { role: "button", tabindex: -1, "data-choice": call.from, "data-memo": memo, transform: `translate(${x} ${y})` },
      svg("title", {}, this.titleOf(call)),
      svg("rect", { x: -width / 2, width, height: boxHeight, rx: 6 }),
      svg("text", { y: 14 }, call.repeat ? `↻${label}` : label),
      svg("text", { y: 28, class: "gbt-result" }, result && `→ ${result}`));
    this.#drawing.append(element);
    return element;
  }

  /** @param {Moment} moment */
  show({ index, call }) {
    const current = this.#branchAt(call);
    const open = new Set();
    for (let branch = current; branch; branch = branch.parent) open.add(branch);
    const count = { begun: 0, repeats: 0, saved: 0 };
    for (const branch of this.#branches.values()) {
      const { from, to = Infinity, repeat } = branch.call;
      const state = from > index ? "future" : to <= index ? "done" : open.has(branch) ? "open" : "left";
      if (from <= index) {
        branch.element ??= this.#draw(branch);
        count.begun++;
        if (repeat) count.repeats++;
        if (branch.saved) count.saved++;
      }
      for (const part of [branch.element, branch.edge]) {
        if (part && part.dataset.state !== state) part.dataset.state = state;
      }
    }
    this.#pane.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.element?.setAttribute("aria-current", "step");
    say(this.#summary, [
      word("callCount", { count: count.begun }),
      count.repeats > 0 ? word("repeats", { count: count.repeats }) : "",
      count.saved > 0 ? word("memoSaves", { count: count.saved }) : "",
    ].join(" ").trim());
  }

  /** Fits the tree to its pane if it can or must, and scrolls to the call under way. */
  reveal() {
    const scale = parseFloat(getComputedStyle(this.#pane).fontSize) / 13;
    const roomy = this.#pane.clientWidth >= legible * scale * this.#size.width;
    this.#fit.hidden = roomy;
    this.#pane.toggleAttribute("data-fitted", roomy || this.#fit.ariaPressed === "true");
    const current = this.#pane.querySelector("[aria-current]") ?? this.#pane.querySelector("g");
    if (current) reveal(this.#pane, current);
  }
}
