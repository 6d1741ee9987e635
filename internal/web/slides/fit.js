// Fits the slide in view to the screen. Its figures take the height that the rest leaves. If
// that is too little, all of it is made smaller, and past the smallest size it scrolls.

/** The least height of a drawing, and the least scale of a slide's content. */
const [leastHeight, leastScale] = [290, 0.62];

/** These have many words and buttons, in type that can be smaller than a lesson's. */
const startingScales = /** @type {const} */ ([["gridbook-explorer", 0.8], ["gridbook-steps", 0.92]]);

const drawings = ".gridbook-surface, img, gridbook-diagram svg";
/** What scrolls sideways if it is too wide. */
const scrollers = ".scroll, .rich, gridbook-math";

export class Fitter {
  /** @type {HTMLElement | null} */
  #body = null;
  #fitted = "";
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#state() !== this.#fitted && this.#fit()));

  /**
   * Fits a slide now, and whenever its content changes size.
   * @param {Element} slide
   */
  watch(slide) {
    this.#resizes.disconnect();
    this.#body = slide.querySelector(".gbd-body");
    if (this.#body) this.#resizes.observe(this.#body);
    this.#fit();
  }

  #state() {
    return `${this.#body?.offsetWidth} ${this.#body?.offsetHeight}`;
  }

  #fit() {
    const body = this.#body;
    const room = body?.parentElement;
    if (!body || !room) return;
    const shown = (/** @type {string} */ selector) =>
      [...body.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    let scale = startingScales.find(([tag]) => shown(tag).length > 0)?.[1] ?? 1;
    let height = room.clientHeight / scale;
    for (let tries = 0; tries < 30; tries++) {
      body.style.setProperty("--scale", String(scale));
      body.style.setProperty("--gridbook-height", `${Math.floor(height)}px`);
      dispatchEvent(new Event("gridbook-room"));
      const excess = body.offsetHeight - room.clientHeight / scale;
      const isWide = shown(scrollers).some((box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1);
      if (excess <= 0 && !isWide) break;

      const enlarged = body.getBoundingClientRect().width / body.offsetWidth;
      const boxes = shown(drawings).map((drawing) => drawing.getBoundingClientRect());
      const tallest = Math.min(height, Math.max(0, ...boxes.map((box) => box.height / enlarged)));
      const rows = new Set(boxes.map((box) => Math.round(box.top / 40))).size;
      if (excess > 0 && tallest > leastHeight + 1) height = Math.max(leastHeight, tallest - excess / rows - 1);
      else if (scale > leastScale) scale = Math.max(leastScale, scale - 0.03);
      else break;
    }
    // A transform leaves an element its place in the layout, which would let the slide scroll.
    body.style.marginBottom = `${(scale - 1) * body.offsetHeight}px`;
    room.toggleAttribute("data-scrolls", body.offsetHeight * scale > room.clientHeight + 1);
    this.#fitted = this.#state();
  }
}
