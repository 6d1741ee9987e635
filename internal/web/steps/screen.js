// The place in which a step's figure is drawn.
import { View } from "../figure/view.js";
import { causeOf } from "../shared/data.js";
import { h, message, say } from "../shared/dom.js";
import { word } from "./words.js";

/** @import { Spec } from "../figure/types.js" */

export class Screen {
  #host = h("div");
  #failure = message();
  element = h("div", { class: "gbs-screen" }, this.#host, this.#failure);
  /** @type {View | undefined} */
  view;
  #full = false;
  #width = 0;
  #resizes = new ResizeObserver(() => this.#full && requestAnimationFrame(() => this.view?.draw()));
  #settings;

  /** @param {import("../figure/view.js").Settings} [settings] for one of several, whose holder shares out the room */
  constructor(settings) {
    this.#settings = settings;
  }

  /** @param {Spec | null} spec */
  show(spec) {
    say(this.#failure);
    this.#host.hidden = !spec;
    if (!spec) return;
    this.view ??= this.#makeView();
    try {
      this.view.show(spec);
    } catch (error) {
      this.clear();
      say(this.#failure, word("cannotDraw", { cause: causeOf(error) }), "bad");
    }
  }

  /** @param {boolean} full whether the figure fills the screen, and not the screen fits it */
  fill(full) {
    this.#full = full;
    this.element.style.minHeight = "";
    this.view?.draw();
  }

  /** Frees the figure. */
  clear() {
    this.#resizes.disconnect();
    this.view?.dispose();
    this.view = undefined;
  }

  #makeView() {
    this.#resizes.observe(this.element);
    return new View(this.#host, this.#settings ?? {
      maxHeight: () => this.#room(),
      enlarge: () => (this.#full ? 3 : 1),
      onDraw: () => this.#holdHeight(),
    });
  }

  /** Returns the height for the drawing: in a page, little enough that the player is in sight below it. */
  #room() {
    if (!this.#full) return Math.max(340, Math.min(640, innerHeight * 0.62));
    const words = this.#host.offsetHeight - (this.view?.surface.offsetHeight ?? 0);
    return this.element.clientHeight - Math.max(words, 40) - 4;
  }

  /** Keeps the buttons still under the pointer: at one width, the screen grows but never shrinks. */
  #holdHeight() {
    const { element } = this;
    if (element.clientWidth !== this.#width) element.style.minHeight = "";
    this.#width = element.clientWidth;
    if (!this.#full) element.style.minHeight = `${element.offsetHeight}px`;
  }
}
