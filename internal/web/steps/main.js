// <gridbook-steps> holds recorded steps as JSON, and a few of them as stills. It
// shows a player, and keeps the stills for paper; data-state then reads "ready".
// If it cannot, the stills stay, and that reads "failed".
import { causeOf, dataOf } from "../shared/data.js";
import { h } from "../shared/dom.js";
import { Frame } from "./frame.js";
import { unpack } from "./timeline.js";
import { Stills } from "./trace/stills.js";
import { Trace } from "./trace/trace.js";
import { word } from "./words.js";

/** A board of up to this many columns leaves room beside it: for its sentence, or on paper for another. */
const narrowBoard = 12;

class StepsElement extends HTMLElement {
  /** @type {Frame | undefined} */
  frame;
  /** @type {Promise<void> | undefined} */
  #made;
  /** @type {Stills | undefined} */
  #stills;

  async connectedCallback() {
    await (this.#made ??= this.#make());
    // It may have been moved meanwhile, and then an earlier call has opened it.
    this.disconnectedCallback();
    if (!this.isConnected) return;
    this.frame?.open();
    this.#stills?.open();
    if (this.hasAttribute("data-stills")) this.#stills?.draw();
  }

  disconnectedCallback() {
    this.#stills?.close();
    this.frame?.close();
  }

  /** Brings the player into view, and gives it the keys. */
  async present() {
    await this.#made;
    this.scrollIntoView({ block: "nearest" });
    this.frame?.element.focus({ preventScroll: true });
  }

  async #make() {
    if (document.readyState === "loading") await new Promise((go) => document.addEventListener("DOMContentLoaded", go));
    for (const copied of this.querySelectorAll(":scope > :is(.gbs, .gbx-failure)")) copied.remove(); // In a clone.
    try {
      /** @type {import("./types.js").Saved} */
      const saved = dataOf(this);
      const timeline = await unpack(saved);
      const stills = this.querySelector(".gridbook-stills");
      if (timeline instanceof Trace) {
        this.#stills = new Stills(timeline, stills ?? this);
      } else {
        const firstDrawn = Math.max(0, timeline.steps.findIndex((step) => step.edits));
        const layout = timeline.figure(firstDrawn)?.option.gridbook;
        this.toggleAttribute("data-narrow", layout?.kind === "board" && layout.width <= narrowBoard);
      }
      this.frame = new Frame(timeline, (on) => this.toggleAttribute("data-stills", on) && this.#stills?.draw());
      this.insertBefore(this.frame.element, stills);
      this.dataset.state = "ready";
    } catch (error) {
      this.append(h("p", { class: "gbx-failure" }, word("cannotPlay", { cause: causeOf(error) })));
      this.dataset.state = "failed";
    }
  }
}

if (!customElements.get("gridbook-steps")) customElements.define("gridbook-steps", StepsElement);
