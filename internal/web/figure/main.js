// <gridbook-figure> holds a figure as JSON, and a table of its data. It draws
// the figure and folds the table away; data-state then reads "drawn". With the
// attribute "thumbnail" it shows the drawing alone, within its own height.
import { causeOf, dataOf } from "../shared/data.js";
import { h } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { isPrinting, watchTheme } from "./theme.js";
import { View } from "./view.js";

/**
 * Figures are drawn one to a task, those in sight first, so that a long page
 * answers at once. The printer waits for no task, so it gets all that are left.
 * @type {Set<FigureElement>}
 */
const waiting = new Set();

function drawNext() {
  const inSight = (/** @type {Element} */ figure) => {
    const { top, bottom } = figure.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  };
  const figures = [...waiting];
  (figures.find(inSight) ?? figures[0])?.draw();
  if (waiting.size > 0) setTimeout(drawNext);
}

/** Whether a drawn figure has left the page in this task. */
let replacing = false;

class FigureElement extends HTMLElement {
  /** @type {View | null} */
  view = null;

  connectedCallback() {
    waiting.add(this);
    // A figure that takes another's place is drawn before the next paint, or an animation would flicker.
    if (replacing) queueMicrotask(() => waiting.has(this) && this.draw());
    if (waiting.size > 1) return;
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", drawNext, { once: true });
    else setTimeout(drawNext);
  }

  disconnectedCallback() {
    if (this.view) {
      replacing = true;
      setTimeout(() => (replacing = false));
    }
    waiting.delete(this);
    this.#clear();
  }

  #clear() {
    this.view?.dispose();
    this.view = null;
    this.querySelector(":scope > .gridbook-drawing")?.remove();
    delete this.dataset.state;
  }

  draw() {
    waiting.delete(this);
    this.#clear();
    const table = this.querySelector("details");
    const host = h("div", { class: "gridbook-drawing" });
    this.insertBefore(host, table);
    if (table) table.open = false;
    try {
      const settings = this.hasAttribute("thumbnail") ? { tips: false, maxHeight: () => this.clientHeight || 180 } : {};
      this.view = new View(host, settings);
      this.view.show(dataOf(this));
      this.dataset.state = "drawn";
      if (table) fold(table);
    } catch (error) {
      this.view?.dispose();
      this.view = null;
      host.append(h("p", { class: "gridbook-failure" }, `This figure cannot be drawn: ${causeOf(error)}.`));
      this.dataset.state = "failed";
      if (table) table.open = true;
    }
  }
}

/**
 * Renames the table, whose summary was the figure's title, and lets it scroll.
 * @param {HTMLDetailsElement} details
 */
function fold(details) {
  const [summary, table] = [details.querySelector("summary"), details.querySelector(":scope > table")];
  if (!summary || !table) return;
  const box = h("div", { class: "gridbook-table-box", tabindex: 0, role: "group", "aria-label": summary.textContent });
  summary.textContent = word("Show as a table");
  table.replaceWith(box);
  box.append(table);
}

if (!customElements.get("gridbook-figure")) {
  watchTheme(() => isPrinting() && waiting.forEach((figure) => figure.draw()));
  customElements.define("gridbook-figure", FigureElement);
}
