// A finger never leaves a figure as a mouse does, so a tapped tooltip needs other ways to close.

/** Two taps within this many pixels are on the same thing. */
const fingertip = 16;

/**
 * Calls close on a second tap in the same place, on a touch elsewhere in the
 * page, and when a touch turns into scrolling.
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
