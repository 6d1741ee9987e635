// <gridbook-math> holds TeX, and shows it as JupyterLab does: with MathJax, and
// the same packages. With the attribute "display" it is a block. The formulas
// of a page are one document, so a macro or a label holds for all. They are
// drawn as SVG, which needs no font.
import { reachableIfWide } from "../shared/dom.js";

/* global MathJax */

// MathJax would search the whole page when it has loaded, too late for a
// browser that prints it at once. It is started here, and given the elements.
MathJax.config.startup.ready = () => {};
MathJax.config.tex = { packages: [...MathJax._.input.tex.AllPackages.AllPackages, "require"] };
MathJax.config.options = {
  enableMenu: false, // It would fetch more scripts.
  renderActions: { find: [10, find, () => {}, false] },
};
MathJax.startup.getComponents();

/** @type {HTMLElement[]} */
let waiting = [];

/** @param {any} doc MathJax's document, whose list of formulas this fills */
function find(doc) {
  for (const element of doc.options.elements) {
    const text = document.createTextNode(element.textContent);
    element.replaceChildren(text);
    const formula = new doc.options.MathItem(text.data, doc.inputJax[0], element.hasAttribute("display"));
    formula.start = formula.end = { node: text, delim: "", n: 0 };
    doc.math.push(formula);
  }
}

/** Sets all the waiting formulas together, so that one can refer to a later one. */
function typeset() {
  // The lesson goes first, as its contents may use its macros.
  const elements = [...waiting.filter((e) => !e.closest("nav")), ...waiting.filter((e) => e.closest("nav"))];
  waiting = [];
  if (elements.length === 0) return;
  const doc = MathJax.startup.document;
  doc.options.elements = elements;
  doc.clear().render();
  elements.forEach(finish);
  markWide();
}

/** Marks the formulas in lines of text that would have to shrink to less than 80%. */
function markWide() {
  const inline = [...document.querySelectorAll("gridbook-math:not([display])")];
  for (const element of inline) element.removeAttribute("data-wide");
  const wide = inline.filter((element) => {
    const drawing = element.querySelector("svg");
    return drawing && drawing.clientWidth > 0 && drawing.clientWidth < 0.8 * drawing.width.baseVal.value;
  });
  for (const element of wide) {
    element.toggleAttribute("data-wide", true);
    reachableIfWide(element);
  }
}

// A phone's bars come and go as the page scrolls, which changes only its height.
let markedAt = innerWidth;
addEventListener("resize", () => {
  if (markedAt !== innerWidth) markWide();
  markedAt = innerWidth;
});
document.addEventListener("toggle", markWide, { capture: true });

/** @param {HTMLElement} element */
function finish(element) {
  for (const link of element.querySelectorAll("[href]")) {
    const address = URL.parse(link.getAttribute("href") ?? "", "https://gridbook.invalid/");
    if (!["https:", "http:", "mailto:"].includes(address?.protocol ?? "")) link.removeAttribute("href");
  }
  // MathJax shows a formula with an error as its source, and an unknown macro in red.
  const error = element.querySelector("[data-mjx-error]");
  if (error) element.title = error.getAttribute("data-mjx-error") ?? "";
  element.dataset.state = error ? "failed" : "drawn";
  if (element.hasAttribute("display")) reachableIfWide(element);
}

class MathElement extends HTMLElement {
  connectedCallback() {
    if (this.dataset.state) return;
    this.dataset.state = "waiting";
    if (waiting.push(this) === 1) queueMicrotask(typeset);
  }
}

if (!customElements.get("gridbook-math")) customElements.define("gridbook-math", MathElement);
