// A trace's stills. The element comes with only their text, so they are drawn when they are first wanted.
import { followTheme, isPrinting, watchTheme } from "../../figure/theme.js";
import { h } from "../../shared/dom.js";
import { word } from "../words.js";
import { Panes } from "./panes.js";

/** @import { Trace } from "./trace.js" */

export class Stills {
  /** @type {(() => void)[]} */
  #endings = [];
  #drawn = false;
  #trace;
  #place;

  /**
   * @param {Trace} trace
   * @param {Element} place
   */
  constructor(trace, place) {
    this.#trace = trace;
    this.#place = place;
  }

  /** Has them drawn before any printing. */
  open() {
    const paper = matchMedia("print");
    const onPaper = () => (paper.matches || isPrinting()) && this.draw();
    paper.addEventListener("change", onPaper);
    this.#endings.push(watchTheme(onPaper), () => paper.removeEventListener("change", onPaper));
  }

  draw() {
    if (this.#drawn) return;
    this.#drawn = true;
    const trace = this.#trace;
    const last = trace.steps.length - 1;
    this.#place.replaceChildren();
    for (const index of new Set([Math.floor(last / 3), Math.floor((2 * last) / 3), last])) {
      const panes = new Panes(trace, () => {}, index);
      const label = h("strong", {}, word("still", { step: index + 1, steps: last + 1 }), ".");
      const still = h("div", { class: "gridbook-trace gbx gbt-still mathjax_ignore" },
        h("p", {}, label, " ", trace.sentence(index)), trace.ending(index) ?? "", panes.element);
      this.#place.append(still);
      this.#endings.push(followTheme(still), () => panes.clear());
      panes.show(trace.figure(index));
    }
    if (trace.note) this.#place.append(h("p", {}, trace.note));
  }

  close() {
    for (const end of this.#endings.splice(0)) end();
    this.#drawn = false;
  }
}
