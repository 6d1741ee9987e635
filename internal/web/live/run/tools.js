// The session's end of tools-worker.js.
import { spawn } from "./spawn.js";
import script from "./tools-worker.js?worker";

/**
 * @typedef {object} ToolResult
 * @property {number} code The exit status.
 * @property {string} messages All that the tool printed.
 * @property {Uint8Array<ArrayBuffer>} [output] The file "out", if it succeeded.
 */

/** Runs Go's compiler and linker, one at a time. */
export class Tools {
  #pack;
  #modules;
  #worker;
  /** The archives that the worker has. */
  #sent = new Set();
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {((error: Error) => void) | undefined} Fails the tool that is running. */
  #fail;
  #stops = 0;

  /**
   * The browser optimises a module as it runs. The modules are held here, so that this outlives a worker.
   * @param {import("./pack.js").Pack} pack
   * @param {Record<string, WebAssembly.Module>} modules
   */
  constructor(pack, modules) {
    this.#pack = pack;
    this.#modules = modules;
    this.#worker = this.#start();
  }

  #start() {
    const worker = spawn(script);
    worker.postMessage({ modules: this.#modules });
    return worker;
  }

  /**
   * @param {string[]} args The tool's name, and its arguments.
   * @param {string[]} archives The files of the pack that it may read.
   * @param {Record<string, Uint8Array | string>} inputs Its other files.
   * @returns {Promise<ToolResult>}
   */
  run(args, archives, inputs) {
    const stops = this.#stops;
    const result = this.#turn.then(async () => {
      const lacking = archives.filter((name) => !this.#sent.has(name));
      const contents = await Promise.all(lacking.map((name) => this.#pack.read(name)));
      if (stops !== this.#stops) throw new Error("stopped");
      lacking.forEach((name) => this.#sent.add(name));
      const added = new Map(lacking.map((name, i) => [name, contents[i]]));
      return new Promise((resolve, reject) => {
        this.#fail = reject;
        this.#worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
        this.#worker.postMessage({ args, added, inputs }, contents.map((bytes) => bytes.buffer));
      }).finally(() => (this.#fail = undefined));
    });
    this.#turn = result.catch(() => {}); // The caller gets the error.
    return result;
  }

  /** Resolves when the tools that have been asked for so far have ended. */
  idle() {
    return this.#turn;
  }

  /** Fails the tool that is running, and those that wait. */
  stop() {
    this.#stops++;
    if (!this.#fail) return;
    this.#fail(new Error("stopped"));
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#sent.clear();
    this.#worker = this.#start();
  }
}
