// A click is a press and a release on one element. A redraw between the two
// could move that element from under the pointer, so redraws wait for the release.

/** What is clicked, as against dragged: a drag needs its redraws as it goes. */
const clickable = 'button, label, [data-input="clicks"], [data-input="typing"]';

/**
 * Returns a function whose promise is kept when no click within root is half done.
 * @param {HTMLElement} root
 */
export function watchClicks(root) {
  let finished = Promise.resolve();
  root.addEventListener("pointerdown", ({ button, target }) => {
    if (button !== 0 || !(target instanceof Element && target.closest(clickable))) return;
    finished = new Promise((resolve) => {
      const listening = new AbortController();
      const release = () => {
        listening.abort();
        setTimeout(resolve); // the click event comes just after
      };
      // A menu or another window can take the release away.
      for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
        addEventListener(type, release, { capture: true, signal: listening.signal });
      }
      addEventListener("blur", release, { signal: listening.signal });
    });
  }, { capture: true });
  return () => finished;
}
