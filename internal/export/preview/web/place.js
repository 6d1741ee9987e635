// Carries the reader's place over a reload: the scroll, and which folds are open.

const key = `gridbook-preview:${location.pathname}`;

/** @typedef {{top: number, open: boolean[]}} Place */

const folds = () => [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("main details"))]
  .filter((fold) => !fold.closest("gridbook-explorer")); // which makes its own, later

export function keepPlace() {
  /** @type {Place} */
  const place = { top: scrollY, open: folds().map((fold) => fold.open) };
  sessionStorage.setItem(key, JSON.stringify(place));
  history.scrollRestoration = "manual";
}

export function restorePlace() {
  /** @type {Place | null} */
  const place = JSON.parse(sessionStorage.getItem(key) ?? "null");
  if (!place) return;
  sessionStorage.removeItem(key);
  if (folds().length === place.open.length) folds().forEach((fold, i) => (fold.open = place.open[i]));

  // Figures and maths get their size after the page has loaded, so the place is held until the reader moves.
  const scroll = () => scrollTo({ top: place.top, behavior: "instant" });
  const growth = new ResizeObserver(scroll);
  const release = () => {
    growth.disconnect();
    history.scrollRestoration = "auto";
  };
  scroll();
  growth.observe(document.body);
  for (const type of ["wheel", "keydown", "pointerdown"]) {
    addEventListener(type, release, { once: true, passive: true });
  }
  setTimeout(release, 3000);
}
