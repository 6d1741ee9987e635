// A clicker has two keys. They step through the players on a slide, and then go on.

/** @import { RevealApi } from "reveal.js" */

const pageKeys = new Map([["PageDown", 1], ["PageUp", -1]]);
const arrowKeys = new Map([["ArrowDown", 1], ["ArrowUp", -1], ["ArrowRight", 1], ["ArrowLeft", -1]]);

/** What has its own use for the arrows, and for the space bar too. */
const withArrows = "input:not([type=checkbox]), textarea, select, [contenteditable], .gridbook-scroller";
const withSpace = `${withArrows}, input, button, summary`;

/**
 * Takes the keys before the players, the editors and reveal.js do.
 * @param {RevealApi} deck
 * @returns {(event: KeyboardEvent) => void} what does so, for the keys of another window
 */
export function followClicker(deck) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const by = directionOf(event);
    if (!by || deck.isOverview() || deck.isPaused() || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    const button = playerButton(deck.getCurrentSlide(), by);
    if (button) button.click();
    else if (by > 0) deck.next();
    else deck.prev();
  };
  addEventListener("keydown", onKey, { capture: true });
  return onKey;
}

/**
 * Returns 1 for a key that goes on, -1 for one that goes back, and else 0.
 * @param {KeyboardEvent} event
 */
function directionOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const isIn = (/** @type {string} */ selector) => target instanceof Element && target.closest(selector);
  if (ctrlKey || metaKey || altKey) return 0;
  if (key === " ") return isIn(withSpace) ? 0 : shiftKey ? -1 : 1;
  if (shiftKey) return 0;
  const mirror = document.dir === "rtl" && ["ArrowLeft", "ArrowRight"].includes(key) ? -1 : 1;
  return pageKeys.get(key) ?? (isIn(withArrows) ? 0 : mirror * (arrowKeys.get(key) ?? 0));
}

/**
 * Returns the button that takes the next step on a slide, or takes back the last, if that is a player's.
 * @param {Element} slide
 * @param {number} by
 */
function playerButton(slide, by) {
  const buttons = `.gbx-player [name=${by > 0 ? "next" : "back"}]:not([aria-disabled=true])`;
  const fragments = by > 0 ? ".fragment:not(.visible)" : ".fragment.visible";
  const turns = [...slide.querySelectorAll(`${buttons}, ${fragments}`)].filter((element) => element.checkVisibility());
  const turn = turns.at(by > 0 ? 0 : -1);
  return turn instanceof HTMLButtonElement ? turn : null;
}
