// The line that shows long work, and the second worker that does the searches
// which take more than a moment. The first stays free for the user.
import { button, h, say } from "../shared/dom.js";
import { Solver } from "./solver.js";

/** @import { Shown } from "./protocol.js" */

const patience = 400; // milliseconds before a slow request gets a Cancel button

export class Progress {
  #text = h("span");
  #bar = h("progress", { "aria-label": "Working" });
  #cancel = button("cancel", "Cancel", () => this.#onCancel());
  #again = button("again", "Search again", () => this.#search());
  element = h("div", { class: "gbx-progress", hidden: true }, this.#bar, this.#text, this.#cancel, this.#again);

  #store;
  #ready;
  #solver;
  /** @type {{name: string, label: string, board: string, running?: boolean, said?: string} | undefined} */
  #job;
  #slow = false;
  #timer = 0;

  /**
   * @param {string} problem
   * @param {import("./store.js").Store} store
   * @param {() => Promise<void>} ready is kept when the page may be changed
   */
  constructor(problem, store, ready) {
    this.#ready = ready;
    this.#store = store;
    this.#solver = new Solver(problem, (text) => {
      if (this.#job) this.#job.said = `${this.#job.label} ${text}`;
      this.#draw();
    });
  }

  /**
   * Starts the search that the view is waiting for, and ends any other.
   * @param {Shown} shown
   */
  update({ state, frame: { search } }) {
    if (search?.value === this.#job?.name && (!search || state.board === this.#job?.board)) return;
    if (this.#job?.running) this.#solver.stop();
    this.#job = search && { name: search.value, label: search.label, board: state.board };
    this.#search();
  }

  /** @param {boolean} busy whether the first worker has a request */
  busy(busy) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#slow = false;
    this.#draw();
    if (!busy) return;
    const timer = (this.#timer = setTimeout(async () => {
      await this.#ready(); // this line pushes aside what is below it
      this.#slow ||= timer === this.#timer;
      this.#draw();
    }, patience));
  }

  stop() {
    this.#solver.stop();
  }

  async #search() {
    const job = this.#job;
    if (!job) return this.#draw();
    Object.assign(job, { running: true, said: job.label });
    this.#draw();
    const action = { kind: "search", name: job.name };
    const response = await this.#solver.ask({ state: { board: job.board }, action });
    job.running = false;
    if (response?.copy) {
      const found = { kind: "found", name: job.name, value: response.copy.text, board: job.board };
      await this.#store.send(found);
    }
    job.said = response?.error ?? "The search was stopped before it ended.";
    this.#draw();
  }

  #onCancel() {
    if (this.#slow) this.#store.stop({ error: "That was cancelled, and nothing has changed." });
    else this.#solver.stop();
  }

  #draw() {
    const running = this.#slow || Boolean(this.#job?.running);
    const hadFocus = this.element.contains(document.activeElement);
    this.element.hidden = !this.#slow && !this.#job;
    this.#bar.hidden = this.#cancel.hidden = !running;
    this.#again.hidden = running;
    say(this.#text, this.#slow ? "Working…" : this.#job?.said);
    if (!hadFocus) return;
    const root = /** @type {HTMLElement} */ (this.element.closest(".gbx"));
    (this.element.hidden ? root : running ? this.#cancel : this.#again).focus({ preventScroll: true });
  }
}
