// <gridbook-steps> holds recorded steps as JSON, and a few of them as stills. It
// shows a player, and keeps the stills for paper; data-state then reads "ready".
// If it cannot, the stills stay, and that reads "failed".
import { causeOf, dataOf } from "../shared/data.js";
import { h } from "../shared/dom.js";
import { Frame } from "./frame.js";
import { unpack } from "./timeline.js";

/** A board of up to this many columns leaves room beside it: for its sentence, or on paper for another. */
const narrowBoard = 12;

class StepsElement extends HTMLElement {
  /** @type {Frame | undefined} */
  frame;
  /** @type {Promise<void> | undefined} */
  #made;

  async connectedCallback() {
    await (this.#made ??= this.#make());
    // It may have been moved meanwhile, and then an earlier call has opened it.
    this.frame?.close();
    if (this.isConnected) this.frame?.open();
  }

  disconnectedCallback() {
    this.frame?.close();
  }

  async #make() {
    if (document.readyState === "loading") await new Promise((go) => document.addEventListener("DOMContentLoaded", go));
    for (const copied of this.querySelectorAll(":scope > :is(.gbs, .gbx-failure)")) copied.remove(); // In a clone.
    try {
      /** @type {import("./types.js").Saved} */
      const saved = dataOf(this);
      const timeline = await unpack(saved);
      const firstDrawn = Math.max(0, timeline.steps.findIndex((step) => step.edits));
      const layout = timeline.figure(firstDrawn)?.option.gridbook;
      this.toggleAttribute("data-narrow", layout?.kind === "board" && layout.width <= narrowBoard);
      this.frame = new Frame(timeline, saved.note ?? "", (on) => this.toggleAttribute("data-stills", on));
      this.insertBefore(this.frame.element, this.querySelector(".gridbook-stills"));
      this.dataset.state = "ready";
    } catch (error) {
      this.append(h("p", { class: "gbx-failure" }, `These steps cannot be played here: ${causeOf(error)}.`));
      this.dataset.state = "failed";
    }
  }
}

if (!customElements.get("gridbook-steps")) customElements.define("gridbook-steps", StepsElement);
