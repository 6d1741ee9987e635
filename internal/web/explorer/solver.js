// A worker that runs the Go solver, one request at a time.
import { compileWasm, newWorker } from "../runtime/wasm.js";
import { causeOf } from "../shared/data.js";

/** @import { Response } from "./protocol.js" */

export class Solver {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {((response: Response | undefined) => void) | undefined} */
  #answer;
  #problem;
  #onProgress;

  /**
   * @param {string} problem
   * @param {(text: string) => void} [onProgress]
   */
  constructor(problem, onProgress) {
    this.#problem = problem;
    this.#onProgress = onProgress;
  }

  /**
   * Sends a request, starting the worker if need be. The result is undefined if
   * the solver is stopped first.
   * @param {object} request
   * @returns {Promise<Response | undefined>}
   */
  ask(request) {
    return new Promise((resolve) => {
      this.#answer = resolve;
      const starting = (this.#worker ??= this.#start());
      starting.then(
        (worker) => worker.postMessage({ request: JSON.stringify(request) }),
        (error) => starting === this.#worker && this.stop({ error: causeOf(error) }),
      );
    });
  }

  /**
   * Ends the worker: a busy one reads no messages, so there is no gentler way.
   * @param {Response} [response] for the request that is waiting
   */
  stop(response) {
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
    this.#finish(response);
  }

  /** @param {Response | undefined} response */
  #finish(response) {
    const answer = this.#answer;
    this.#answer = undefined;
    answer?.(response);
  }

  #start() {
    const starting = (async () => {
      if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is turned off in this browser");
      const module = await compileWasm();
      const worker = newWorker();
      worker.onerror = (event) => {
        event.preventDefault();
        if (starting === this.#worker) this.stop({ error: event.message || "the page may not start a worker" });
      };
      worker.onmessage = ({ data }) => {
        if (starting !== this.#worker) return;
        if (data.progress) this.#onProgress?.(data.progress);
        else if (data.crash) this.stop({ error: data.crash });
        else this.#finish(JSON.parse(data.response));
      };
      worker.postMessage({ module, problem: this.#problem });
      return worker;
    })();
    return starting;
  }
}
