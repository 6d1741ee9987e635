// Carries the reader's place over a reload: the scroll, which folds are open, and each player's step.

const key = `gridbook-preview:${location.pathname}`;

/** @typedef {{top: number, open: boolean[], steps: string[]}} Place */

const folds = () => [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("main details"))]
  .filter((fold) => !fold.closest("gridbook-explorer, .gbx")); // which make their own, later

// An explorer keeps its own step.
const players = () => [...document.querySelectorAll("gridbook-steps")];

/** @param {Element} player */
const sliderOf = (player) => /** @type {HTMLInputElement | null} */ (player.querySelector("[name=scrub]"));

/**
 * Moves a player to a step, once it has started.
 * @param {Element} player
 * @param {string} step
 */
function resume(player, step) {
  const slider = sliderOf(player);
  if (slider?.max) {
    slider.value = step;
    slider.dispatchEvent(new Event("input"));
    return;
  }
  const started = new MutationObserver(() => {
    started.disconnect();
    resume(player, step);
  });
  started.observe(player, { subtree: true, attributes: true });
}

export function keepPlace() {
  /** @type {Place} */
  const place = {
    top: scrollY,
    open: folds().map((fold) => fold.open),
    steps: players().map((player) => sliderOf(player)?.value ?? "0"),
  };
  sessionStorage.setItem(key, JSON.stringify(place));
  history.scrollRestoration = "manual";
}

export function restorePlace() {
  /** @type {Place | null} */
  const place = JSON.parse(sessionStorage.getItem(key) ?? "null");
  if (!place) return;
  sessionStorage.removeItem(key);
  if (folds().length === place.open.length) folds().forEach((fold, i) => (fold.open = place.open[i]));
  if (players().length === place.steps.length) players().forEach((player, i) => resume(player, place.steps[i]));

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
