// <gridbook-deck> holds a lesson's cells, and shows them as slides with reveal.js.
// data-state then reads "ready".
//
//   outline    the cells, cut into blocks and grouped as their author asks
//   paginate   a group that is too long for a slide goes on to the next; divide cuts a block
//   fit        the slide in view makes its figures as large as there is room for
//   clicker    one key steps through a player, and then goes on
//   live       a cell that is run shows its output on its own slide
//   notes      the teacher's window
import Reveal from "reveal.js";
import { h } from "../shared/dom.js";
import { followClicker } from "./clicker.js";
import { Fitter } from "./fit.js";
import { keepOutputsInSight } from "./live.js";
import { offerNotes } from "./notes.js";
import { outline } from "./outline.js";
import { paginate } from "./paginate.js";

/**
 * A slide in CSS pixels, which reveal.js enlarges to fill the screen. What goes on each
 * is decided at 4:3, so slides have the same numbers on a wider screen.
 */
const [narrowest, widest, height] = [720, 960, 540];

function slideWidth() {
  return Math.round(Math.max(narrowest, Math.min(widest, (height * innerWidth) / innerHeight || 0)));
}

/** @param {HTMLElement} source */
async function present(source) {
  const slides = h("div", { class: "slides", style: `width:${narrowest}px;height:${height}px` });
  const root = h("div", { class: "reveal" }, slides);
  source.before(root);
  paginate(outline(source), slides);
  keepOutputsInSight(slides);

  const deck = new Reveal(root, {
    width: slideWidth(), height, margin: 0, minScale: 0.1, maxScale: 10, center: false,
    transition: "none", backgroundTransition: "none", viewDistance: 2, navigationMode: "linear",
    hash: true, hashOneBasedIndex: true, slideNumber: "c/t", rtl: document.dir === "rtl",
    scrollActivationWidth: 0, postMessage: false,
  });
  const fitter = new Fitter();
  const fit = () => fitter.watch(deck.getCurrentSlide());
  await deck.initialize();
  deck.on("slidechanged", fit);
  deck.on("overviewhidden", fit);
  addEventListener("resize", () => {
    deck.configure({ width: slideWidth() });
    fit();
  });
  slides.addEventListener("gridbook-wanted", ({ target }) => {
    deck.slide(deck.getSlides().findIndex((slide) => slide.contains(/** @type {Node} */ (target))), 0, Infinity);
  });
  offerBar();
  offerNotes(deck, followClicker(deck));
  fit();
  source.dataset.state = "ready";
}

/** Shows the page's bar while the pointer is at the top of the screen, until a key is pressed. */
function offerBar() {
  const bar = document.querySelector(".bar");
  addEventListener("pointermove", ({ clientY, target }) =>
    bar?.toggleAttribute("data-wanted", clientY < 16 || (target instanceof Node && bar.contains(target))));
  addEventListener("keyup", () => bar?.removeAttribute("data-wanted"), { capture: true });
}

// By then formulas are set, pictures have their sizes, and a live page has found its cells.
addEventListener("load", () => {
  const source = document.querySelector("gridbook-deck");
  if (source instanceof HTMLElement) present(source);
});
