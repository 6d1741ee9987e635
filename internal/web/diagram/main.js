// <gridbook-diagram> holds the source of a Mermaid diagram, and draws it. It has
// a drawing for each theme, since paper is light whatever the screen is.
import { causeOf } from "../shared/data.js";
import { h, reachableIfWide } from "../shared/dom.js";

/* global mermaid */

mermaid.startOnLoad = false;

let drawings = 0;

/**
 * @param {string} source
 * @param {"default" | "dark"} theme
 */
async function draw(source, theme) {
  mermaid.initialize({
    theme,
    fontFamily: getComputedStyle(document.body).fontFamily,
    securityLevel: "strict",
    suppressErrorRendering: true,
    startOnLoad: false,
    maxTextSize: 100_000, // as in JupyterLab
    maxEdges: 100_000,
  });
  const { svg } = await mermaid.render(`gridbook-diagram-${++drawings}`, source);
  const drawing = Object.assign(h("div", { "data-for": theme }), { innerHTML: svg });
  drawing.style.setProperty("--natural-width", `${drawing.querySelector("svg")?.viewBox.baseVal?.width ?? 0}px`);
  return drawing;
}

/** @param {HTMLElement} element */
async function show(element) {
  const source = element.textContent ?? "";
  try {
    element.replaceChildren(await draw(source, "default"), await draw(source, "dark"));
    element.dataset.state = "drawn";
    reachableIfWide(element);
  } catch (error) {
    element.append(h("pre", { class: "terminal error", tabindex: 0 }, causeOf(error)));
    element.dataset.state = "failed";
  }
}

// Mermaid's settings are global, so diagrams take turns.
let turn = Promise.resolve();

class DiagramElement extends HTMLElement {
  connectedCallback() {
    if (this.dataset.state) return;
    this.dataset.state = "waiting";
    turn = turn.then(() => show(this));
  }
}

if (!customElements.get("gridbook-diagram")) customElements.define("gridbook-diagram", DiagramElement);
