// Full screen, for a projector. Where the browser refuses it, as in a frame or
// on an iPhone, the explorer fills the window instead.
import { say } from "../shared/dom.js";
import { word, wordButton } from "../shared/words.js";

/**
 * Returns the button that turns full screen on and off.
 * @param {HTMLElement} root
 * @param {(full: boolean) => void} onChange
 */
export function fullScreenButton(root, onChange) {
  let full = false;
  const set = (/** @type {boolean} */ on) => {
    if (on === full) return;
    full = on;
    root.classList.toggle("gbx-full", on);
    say(element, word(on ? "Leave full screen" : "Full screen"));
    if (!on && document.fullscreenElement === root) document.exitFullscreen();
    if (on) root.requestFullscreen?.().catch(() => {});
    root.focus({ preventScroll: true }); // a clicker's keys go where the focus is
    onChange(on);
  };
  const element = wordButton("full", "Full screen", () => set(!full));
  root.addEventListener("fullscreenchange", () => set(document.fullscreenElement === root));
  root.addEventListener("keydown", (event) => event.key === "Escape" && set(false));
  return element;
}
