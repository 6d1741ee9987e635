// The tooltip over a drawing.
import { h, scaleOf } from "../shared/dom.js";

/**
 * Shows lines of text beside the pointer, within the tip's parent, or hides them.
 * @param {HTMLElement} tip
 * @param {string[] | null} lines
 * @param {{clientX: number, clientY: number}} pointer
 */
export function placeTip(tip, lines, { clientX, clientY }) {
  tip.hidden = !lines;
  if (!lines || !tip.parentElement) return;
  tip.replaceChildren(...lines.map((line) => h("div", {}, line)));
  tip.style.left = "0";
  const room = tip.parentElement.getBoundingClientRect();
  const scale = scaleOf(tip.parentElement);
  const [x, y, gap] = [(clientX - room.left) / scale, (clientY - room.top) / scale, 16];
  const { offsetWidth: width, offsetHeight: height } = tip;
  // A tooltip often speaks of what lies below and to the right, so it covers that last.
  const above = y - gap - height >= Math.max(0, -room.top);
  const left = !above && x - gap - width >= 0;
  tip.style.left = `${left ? x - gap - width : Math.max(0, Math.min(x + gap, room.width / scale - width))}px`;
  tip.style.top = `${above ? y - gap - height : y + gap}px`;
}

/** Two taps within this many pixels are on the same thing. */
const fingertip = 16;

/**
 * A finger never leaves a figure as a mouse does. So this calls close on a second tap in the
 * same place, on a touch elsewhere in the page, and when a touch turns into scrolling.
 * @param {HTMLElement} surface
 * @param {() => void} close
 * @returns {() => void} a function that ends the calls
 */
export function watchTaps(surface, close) {
  const stop = new AbortController();
  const { signal } = stop;
  /** @type {{x: number, y: number} | null} the tap that opened the tooltip */
  let opened = null;
  let touched = false;
  const dismiss = () => {
    if (touched) close();
    [opened, touched] = [null, false];
  };
  document.addEventListener("pointerdown", (event) => {
    if (event.composedPath().includes(surface)) touched = event.pointerType === "touch";
    else dismiss();
  }, { signal, capture: true });
  surface.addEventListener("pointercancel", dismiss, { signal });
  // The click comes last of a tap's events, so nothing opens the tooltip again.
  surface.addEventListener("click", ({ pageX: x, pageY: y }) => {
    if (opened && Math.hypot(x - opened.x, y - opened.y) < fingertip) dismiss();
    else if (touched) opened = { x, y };
  }, { signal });
  return () => stop.abort();
}
