// The page's end of running cells: api.d.ts says what it offers. All the work is
// done in worker.js, so the page stays usable whatever a program does.
import { Connection } from "./connection.js";
import { loadFiles } from "./load.js";

/** @typedef {import("./api.js").Runner} Runner */
/** @typedef {import("./api.js").Cell} Cell */
/** @typedef {import("./api.js").RunOptions} RunOptions */
/** @typedef {import("./api.js").Result} Result */

const defaultTimeout = 30; // seconds
/** The share of loading that is reading the files. The rest is unpacking them. */
const readShare = 0.8;

/**
 * @param {import("./api.js").Toolchain} toolchain
 * @returns {Runner}
 */
export function newRunner(toolchain) {
  return new PageRunner(toolchain);
}

/** @implements {Runner} */
class PageRunner {
  /** @type {Promise<Connection> | undefined} */
  #session;
  /** @type {Set<(fraction: number) => void>} */
  #watchers = new Set();
  /** Settles when the last run that was asked for has ended. */
  #turn = Promise.resolve();
  /** @type {Set<AbortController>} One for each run that has not ended. */
  #runs = new Set();
  #toolchain;

  /** @param {import("./api.js").Toolchain} toolchain */
  constructor(toolchain) {
    this.#toolchain = toolchain;
  }

  /** @type {Runner["load"]} */
  async load(onProgress = () => {}) {
    this.#watchers.add(onProgress);
    await this.#loaded().finally(() => this.#watchers.delete(onProgress));
    onProgress(1);
  }

  #loaded() {
    return (this.#session ??= this.#start());
  }

  async #start() {
    const forget = () => (this.#session = undefined);
    const files = await loadFiles(this.#toolchain, (fraction) => {
      for (const watcher of this.#watchers) watcher(fraction * readShare);
    }).catch((error) => {
      forget();
      throw error;
    });
    const session = new Connection(forget);
    await session.start(files).catch((error) => {
      session.end(error);
      throw error;
    });
    return session;
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  async #ask(method, params) {
    return (await this.#loaded()).call(method, params);
  }

  /** @type {Runner["warm"]} */
  warm(cells, id) {
    this.#ask("warm", { cells, id }).catch(() => {}); // The run will meet the same fault, and report it.
  }

  /** @type {Runner["run"]} */
  run(cells, id, options = {}) {
    return this.#inTurn("run", cells, id, options);
  }

  /** @type {Runner["rerun"]} */
  rerun(cells, id, options = {}) {
    return this.#inTurn("rerun", cells, id, options);
  }

  stop() {
    for (const run of this.#runs) run.abort();
  }

  /**
   * @param {string} method
   * @param {Cell[]} cells
   * @param {string} id
   * @param {RunOptions} options
   * @returns {Promise<Result>}
   */
  #inTurn(method, cells, id, options) {
    const run = new AbortController();
    const { signal } = run;
    this.#runs.add(run);
    options.signal?.addEventListener("abort", () => run.abort());
    if (options.signal?.aborted) run.abort();

    const { stdin, env, timeout = defaultTimeout } = options;
    const before = this.#turn;
    const result = unlessAborted(before.then(() => this.#loaded()), signal)
      .then((session) => session.call(method, { cells, id, stdin, env, timeout }, { ...options, signal }))
      .catch((error) => {
        const name = cells.find((cell) => cell.id === id)?.name;
        return signal.aborted ? failed("Interrupted", name, "interrupted") : failed("SetupError", name, error.message);
      })
      .finally(() => this.#runs.delete(run));
    this.#turn = Promise.all([before, result]).then(() => {});
    return result;
  }

  /** @type {Runner["describe"]} */
  describe(cells) {
    return this.#ask("describe", { cells });
  }

  /** @type {Runner["render"]} */
  render(output) {
    return this.#ask("render", { output });
  }

  /** @type {Runner["format"]} */
  format(source) {
    return this.#ask("format", { source });
  }

  /** @type {Runner["complete"]} */
  complete(cells, id, offset) {
    return this.#ask("complete", { cells, id, offset });
  }
}

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
function unlessAborted(promise, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * Returns the result of a run that the session could not report on.
 * @param {import("./api.js").Failure["name"]} name
 * @param {string | undefined} cell
 * @param {string} value
 * @returns {Result}
 */
function failed(name, cell, value) {
  return { error: { name, value, traceback: [`${cell}: ${value}`], faults: [] }, verdicts: [] };
}
