// The key S opens a window with the notes of the slide in view, for the teacher's own screen.
// That of reveal.js loads the deck twice more, and its keys would pass the players by.
import { h } from "../shared/dom.js";

/** @import { RevealApi } from "reveal.js" */

/**
 * @param {RevealApi} deck
 * @param {(event: KeyboardEvent) => void} onKey lets a clicker work while that window has the focus
 */
export function offerNotes(deck, onKey) {
  if (!document.querySelector(".gbd-body > aside")) return;
  /** @type {Window | null} */
  let popup = null;

  const show = () => {
    if (!popup || popup.closed) return;
    const slide = deck.getCurrentSlide();
    const place = `${deck.getIndices().h + 1} / ${deck.getTotalSlides()}`;
    const copies = [...slide.querySelectorAll(".gbd-foot, .gbd-body > aside > *")].map((node) => node.cloneNode(true));
    popup.document.body.replaceChildren(h("main", { class: "gbd-notes" }, h("b", {}, place), copies.pop() ?? "", ...copies));
  };
  const open = () => {
    if (popup && !popup.closed) return popup.focus();
    popup = window.open("", "", "width=640,height=480");
    if (!popup) return;
    const { documentElement: root, head } = popup.document;
    for (const { name, value } of document.documentElement.attributes) if (name !== "class") root.setAttribute(name, value);
    head.append(...[...document.querySelectorAll("title, style")].map((node) => node.cloneNode(true)));
    popup.addEventListener("keydown", onKey);
    show();
  };
  deck.addKeyBinding({ keyCode: 83, key: "S", description: "Notes" }, open);
  deck.on("slidechanged", show);
  addEventListener("pagehide", () => popup?.close());
}
