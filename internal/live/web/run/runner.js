// The page's end of running cells. All the work is done in worker.js, so the page
// stays usable whatever a program does.
import { causeOf } from "../../../web/shared/data.js";
import { Connection } from "./connection.js";
import { loadFiles } from "./load.js";

/** @import { Cell, Completion, Description, Output, Result, RunOptions, Toolchain } from "./api.js" */

const defaultTimeout = 30; // seconds
/** The share of loading that is reading the files. The rest is unpacking them. */
const readShare = 0.8;

/**
 * Builds and runs the cells of one page. `cells` is always all of the page's code cells in order, hidden ones
 * too, and `id` picks one. Making a runner costs nothing; every method loads the toolchain if it must. Only runs
 * take turns: the other methods answer while a cell runs.
 */
export class Runner {
  /** @type {Promise<Connection> | undefined} */
  #session;
  /** @type {Promise<unknown>} Settles when the last run that was asked for has ended. */
  #turn = Promise.resolve();
  #toolchain;

  /** @param {Toolchain} toolchain */
  constructor(toolchain) {
    this.#toolchain = toolchain;
  }

  /**
   * Loads the toolchain and warms it. It may be called again, also after a failure. It rejects with an Error
   * whose message tells the student what to do.
   * @param {(fraction: number) => void} onProgress
   */
  async load(onProgress = () => {}) {
    const session = await (this.#session ??= this.#start(onProgress));
    onProgress(1);
    return session;
  }

  /** @param {(fraction: number) => void} onProgress */
  async #start(onProgress) {
    const session = new Connection(() => (this.#session = undefined));
    try {
      await session.start(await loadFiles(this.#toolchain, (fraction) => onProgress(fraction * readShare)));
      return session;
    } catch (error) {
      session.end(/** @type {Error} */ (error));
      throw error;
    }
  }

  /** @type {Connection["call"]} */
  #ask = async (method, params, options) => (await this.load()).call(method, params, options);

  /**
   * Builds a cell ahead of its run, if there is nothing else to do. Call it when typing pauses.
   * @param {Cell[]} cells
   * @param {string} id
   * @param {boolean} [check] see RunOptions
   */
  warm(cells, id, check) {
    this.#ask("warm", { cells, id, check }).catch(() => {}); // The run will meet the same fault, and report it.
  }

  /**
   * Runs a cell, with the declarations of the cells above it. It never rejects.
   * @param {Cell[]} cells
   * @param {string} id
   * @param {RunOptions} options
   */
  run(cells, id, options) {
    const result = this.#runAfter(this.#turn, cells, id, options);
    this.#turn = Promise.all([this.#turn, result]).then(() => {});
    return result;
  }

  /** @type {(turn: Promise<unknown>, cells: Cell[], id: string, options: RunOptions) => Promise<Result>} */
  #runAfter = async (turn, cells, id, options) => {
    const { signal, again, check, trace, stdin, controls, env, timeout = defaultTimeout } = options;
    try {
      const stopped = new Promise((go) => signal.addEventListener("abort", go));
      if (!signal.aborted) await Promise.race([turn.then(() => this.load()), stopped]);
      signal.throwIfAborted();
      return await this.#ask("run", { cells, id, again, check, trace, stdin, controls, env, timeout }, options);
    } catch (error) {
      // The session could not report on this run.
      const value = signal.aborted ? "interrupted" : causeOf(error);
      const traceback = [`${cells.find((cell) => cell.id === id)?.name}: ${value}`];
      const name = signal.aborted ? "Interrupted" : "SetupError";
      return { error: { name, value, traceback, faults: [] }, verdicts: [] };
    }
  };

  /** @type {(cells: Cell[]) => Promise<Description[]>} Describes every cell. */
  describe = (cells) => this.#ask("describe", { cells });

  /** @type {(output: Output) => Promise<string>} Returns an output as the exported page would show it, in HTML. */
  render = (output) => this.#ask("render", { output });

  /** @type {(source: string) => Promise<string>} Formats a cell as gofmt would, unless it does not parse. */
  format = (source) => this.#ask("format", { source });

  /**
   * Returns, for each cell of a notebook, the id of the lesson's cell that it is, or "". It rejects another lesson.
   * @type {(notebook: string) => Promise<string[]>}
   */
  match = (source) => this.#ask("match", { source });

  /** @type {(cells: Cell[], id: string, offset: number) => Promise<Completion>} Completes the word at an offset. */
  complete = (cells, id, offset) => this.#ask("complete", { cells, id, offset });
}
