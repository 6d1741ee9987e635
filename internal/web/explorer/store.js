// The state of one explorer, its undo list, and the queue of actions on their
// way to the solver.
import { Solver } from "./solver.js";

/** @import { Action, Response, Shown, State } from "./protocol.js" */

/**
 * @typedef {object} Job
 * @property {Action} action
 * @property {State} [from] the state to start from, if not the present one
 * @property {((response: Response) => void)[]} waiting
 */

/**
 * @typedef {object} Listener
 * @property {(shown: Shown, action: Action) => void} onShow
 * @property {(busy: boolean) => void} onBusy
 * @property {() => string[]} drawn names the figures that need not be sent again
 * @property {() => Promise<void>} ready is kept when the page may be changed
 */

const mostUndos = 200;

export class Store {
  /** @type {Shown | undefined} */
  shown;
  /** @type {Job[]} */
  #queue = [];
  /** @type {State[]} */
  #undos = [];
  #running = false;
  #strokeSaved = false; // the drag in progress has an entry in #undos
  #solver;
  #listener;

  /**
   * @param {string} problem
   * @param {State} home where to start, and where reset goes
   * @param {Listener} listener
   */
  constructor(problem, home, listener) {
    this.home = home;
    this.#solver = new Solver(problem);
    this.#listener = listener;
  }

  get canUndo() {
    return this.#undos.length > 0;
  }

  /**
   * Queues an action, and gives its response once that is drawn.
   * @param {Action} action
   */
  send = (action) => this.#add({ action });

  /**
   * Starts afresh from a state.
   * @param {State} state
   * @param {Action} [action]
   */
  open = (state, action = { kind: "show" }) => this.#add({ action, from: state });

  undo() {
    return this.send({ kind: "undo" });
  }

  /**
   * Ends the worker and drops what it was asked. The last good state stays.
   * @param {Response} [response] for each request that is dropped
   */
  stop(response = {}) {
    for (const job of this.#queue.splice(0)) job.waiting.forEach((resolve) => resolve(response));
    this.#solver.stop(response);
  }

  /**
   * @param {Omit<Job, "waiting">} job
   * @returns {Promise<Response>}
   */
  #add(job) {
    return new Promise((resolve) => {
      const last = this.#queue.at(-1);
      const merged = last && merge(last.action, job.action);
      if (last && merged) {
        last.action = merged;
        last.waiting.push(resolve);
      } else {
        this.#queue.push({ ...job, waiting: [resolve] });
      }
      if (!this.#running) this.#run();
    });
  }

  async #run() {
    this.#running = true;
    this.#listener.onBusy(true);
    try {
      for (let job; (job = this.#queue.shift()); ) {
        const response = await this.#do(job);
        job.waiting.forEach((resolve) => resolve(response));
      }
    } finally {
      this.#running = false;
      this.#listener.onBusy(false);
    }
  }

  /** @param {Job} job */
  async #do({ action, from }) {
    const before = this.shown?.state;
    const state = from ?? before;
    // A search's result is of use only to the board that it was made for.
    if (!state || ("board" in action && action.board !== state.board)) return {};
    const undoing = action.kind === "undo";
    if (undoing && !this.canUndo) return {};
    if (undoing) action = { ...action, value: JSON.stringify(this.#undos.at(-1)) };
    const response = (await this.#solver.ask({ state, action, have: this.#listener.drawn() })) ?? {};
    await this.#listener.ready();
    if (!response.state) return response;

    if (action.kind === "press") this.#strokeSaved = false;
    if (undoing) {
      this.#undos.pop();
    } else if (before && differ(before, response.state) && !(action.kind === "drag" && this.#strokeSaved)) {
      this.#undos = [...this.#undos.slice(1 - mostUndos), before];
      this.#strokeSaved = true;
    }
    this.shown = /** @type {Shown} */ (response);
    this.#listener.onShow(this.shown, action);
    return response;
  }
}

/**
 * Reports whether two states differ in a way that is worth an undo.
 * @param {State} a
 * @param {State} b
 */
function differ(a, b) {
  return a.board !== b.board || JSON.stringify(a.moves) !== JSON.stringify(b.moves);
}

/**
 * Returns one action that does the work of two, if there is one, so that a fast
 * hand never gets far ahead of the drawing.
 * @param {Action} a
 * @param {Action} b
 * @returns {Action | undefined}
 */
function merge(a, b) {
  if (a.kind !== b.kind || a.name !== b.name) return undefined;
  if (a.kind === "drag") return { ...b, cells: [...(a.cells ?? []), ...(b.cells ?? [])] };
  return a.kind === "point" || (a.kind === "step" && a.name === "to") ? b : undefined;
}
