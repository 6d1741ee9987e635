// What stands in a player's screen for a trace: the code, the variables, their pictures, the output and the tree.
import { h } from "../../shared/dom.js";
import { word } from "../words.js";
import { Listing } from "./listing.js";
import { marksOf } from "./marks.js";
import { Pictures } from "./pictures.js";
import { Stack } from "./stack.js";
import { Tree } from "./tree.js";

/** @import { Trace } from "./trace.js" */
/** @import { Moment } from "./types.js" */

export class Panes {
  element = h("div", { class: "gbs-screen gbt" });
  #output = h("samp", { tabindex: 0, role: "group", "aria-label": word("printed") });
  #trace;
  #listing;
  #stack;
  #tree;
  #fills = false;
  #size = "";
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#settle()));

  /**
   * @param {Trace} trace
   * @param {(step: number) => void} go
   * @param {number} [still] the only step that it will show
   */
  constructor(trace, go, still) {
    this.#trace = trace;
    this.#listing = new Listing(trace, go, still === undefined ? undefined : trace.steps[still].call.function);
    this.pictures = new Pictures(trace, () => this.#room());
    this.#stack = new Stack(trace, this.pictures);
    if (trace.recursive.size > 0) this.#tree = new Tree(trace, go, still ?? Infinity);
    const prints = trace.recorded.printed.some(({ step }) => step <= (still ?? Infinity));
    const printed = h("div", { class: "gbt-printed", hidden: !prints },
      h("span", { class: "gbx-label" }, word("printed")), this.#output);
    // With pictures, the variables stand under the code, and without them beside it.
    const hasPictures = Pictures.needed(trace);
    const [left, right] =
      [h("div", { class: "gbt-side" }, this.#listing.element), h("div", { class: "gbt-side" }, this.pictures.element)];
    this.pictures.element.hidden = !hasPictures;
    (hasPictures ? left : right).append(this.#stack.element);
    left.append(printed);
    this.element.append(left, right);
    (hasPictures ? right : this.element).append(...(this.#tree ? [this.#tree.element] : []));
  }

  /** @param {Moment} moment */
  show(moment) {
    const marks = marksOf(this.#trace, moment.frames[0], moment.globals, !moment.step.event);
    this.#listing.show(moment);
    this.#stack.show(moment, marks);
    this.#tree?.show(moment);
    this.#print(moment.index);
    this.pictures.show(moment, marks);
    this.#resizes.observe(this.element);
    this.#settle();
  }

  /** @param {number} index */
  #print(index) {
    const { printed, steps } = this.#trace.recorded;
    const isLast = index === steps.length - 1;
    const between = (/** @type {number} */ from, /** @type {number} */ to) =>
      printed.filter(({ step }) => from <= step && step <= to).map(({ text }) => text).join("");
    this.#output.replaceChildren(between(0, index - 1), h("mark", {}, between(index, isLast ? Infinity : index)));
    this.#output.scrollTop = this.#output.scrollHeight;
  }

  /** Brings what is current into view. At one size a pane grows but never shrinks, so that those below it stay put. */
  #settle() {
    const size = [this.element.clientWidth, this.#fills && this.element.clientHeight].join();
    const growing = [this.#stack.element, this.pictures.element, this.#output];
    if (size !== this.#size) {
      for (const pane of growing) pane.style.minHeight = "";
      if (this.#size) this.pictures.redraw();
      this.#size = size;
    }
    const heights = growing.map((pane) => pane.offsetHeight);
    if (!this.#fills) growing.forEach((pane, i) => (pane.style.minHeight = `${heights[i]}px`));
    this.#listing.reveal();
    this.#stack.reveal();
    this.#tree?.reveal();
  }

  #room() {
    const share = this.#tree ? 0.5 : 1;
    if (this.#fills) return { height: this.element.clientHeight * share - 80, enlarge: 1.4 };
    return { height: Math.max(260, Math.min(520, innerHeight * 0.62) * share), enlarge: 1 };
  }

  /** @param {boolean} fills whether it fills the height that it is given, and not that height fits it */
  fill(fills) {
    this.#fills = fills;
    this.element.toggleAttribute("data-fills", fills);
    this.#settle();
  }

  /** Frees the figures. */
  clear() {
    this.#resizes.disconnect();
    this.pictures.clear();
  }
}
