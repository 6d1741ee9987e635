// <gridbook-explorer> holds a problem and a board as JSON, and a static figure.
// The figure shows until the solver has started, and for good if it cannot.
// data-state then reads "ready", or "failed".
import { causeOf, dataOf } from "../shared/data.js";
import { h } from "../shared/dom.js";
import { Frame } from "./frame.js";
import { inControl, inStorage, inURL } from "./keep.js";

/** @import { Config } from "./protocol.js" */

/** The newest format of Config that this runtime reads. */
const version = 1;

class ExplorerElement extends HTMLElement {
  /** @type {Frame | undefined} */
  frame;
  // A worker costs memory, so none starts until its explorer is nearly in sight.
  #sight = new IntersectionObserver(
    (entries) => entries.some((e) => e.isIntersecting) && this.#start(), { rootMargin: "600px" });

  connectedCallback() {
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    this.#sight.disconnect();
    this.frame?.close();
  }

  async #start() {
    this.#sight.disconnect();
    if (this.dataset.state === "failed") return;
    try {
      this.frame ??= this.#makeFrame();
      const error = await this.frame.open();
      if (error) throw new Error(error);
    } catch (error) {
      this.frame?.close();
      this.frame?.element.remove();
      this.append(h("p", { class: "gbx-failure" }, `This board cannot be explored here: ${causeOf(error)}.`));
      this.dataset.state = "failed";
    }
  }

  #makeFrame() {
    const source = (/** @type {Element} */ explorer) => explorer.querySelector("script")?.textContent;
    /** @type {Config} */
    const config = dataOf(this);
    if (config.v > version) throw new Error("it was made by a newer gridbook");
    const twins = [...document.querySelectorAll(this.localName)].filter((other) => source(other) === source(this));
    const inLesson = () => (config.control ? inControl(this, config) : inStorage(config, twins.indexOf(this)));
    const frame = new Frame(config, config.page ? inURL() : inLesson(), () => {
      if (this.dataset.state === "ready") return;
      this.replaceChildren(/** @type {Element} */ (this.firstElementChild), frame.element);
      this.dataset.state = "ready";
    });
    return frame;
  }
}

if (!customElements.get("gridbook-explorer")) customElements.define("gridbook-explorer", ExplorerElement);
