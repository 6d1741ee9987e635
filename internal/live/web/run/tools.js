// The session's end of tools-worker.js.
import { Child } from "./child.js";
import script from "./tools-worker.js?worker";

/**
 * @typedef {object} ToolResult
 * @property {number} code The exit status.
 * @property {string} messages All that the tool printed.
 * @property {Uint8Array<ArrayBuffer>} [output] The file "out", if it succeeded.
 */

/** How many milliseconds a tool may go on once it is stopped. */
const graceTime = 10_000;

/** Runs Go's compiler and linker, one at a time. */
export class Tools {
  #files;
  #worker = new Child(script);
  /** @type {Promise<unknown>} Settles when the last command has ended. */
  #turn;
  /** @type {((error: Error) => void) | undefined} Fails the command that is under way. */
  #fail;
  #stops = 0;

  /** @param {import("./load.js").Packed} files The toolchain. */
  constructor(files) {
    this.#files = files;
    this.loaded = this.#ask({ files });
    this.#turn = this.loaded.catch(() => {}); // Whoever loads gets the error.
  }

  /**
   * @param {object} command
   * @returns {Promise<ToolResult>}
   */
  #ask(command) {
    return new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#worker.port.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
      this.#worker.port.postMessage(command);
    }).finally(() => (this.#fail = undefined));
  }

  /**
   * @param {string[]} args The tool's name, and its arguments.
   * @param {string[]} archives The files of the toolchain that it may read.
   * @param {Record<string, Uint8Array | string>} inputs Its other files.
   */
  run(args, archives, inputs) {
    const stops = this.#stops;
    const result = this.#turn.then(() => {
      if (stops !== this.#stops) throw new Error("stopped");
      return this.#ask({ args, archives, inputs });
    });
    this.#turn = result.catch(() => {}); // The caller gets the error.
    return result;
  }

  /** Resolves when the tools that have been asked for so far have ended. */
  idle() {
    return this.#turn;
  }

  /**
   * Fails the tools that wait. The one that is running is ended only if it takes long:
   * the browser optimises the tools as they run, and that is lost with their worker.
   */
  stop() {
    this.#stops++;
    const fail = this.#fail;
    const overdue = new Promise((resolve) => setTimeout(resolve, graceTime));
    this.#turn = Promise.race([this.#turn, overdue]).then(async () => {
      if (!fail || fail !== this.#fail) return;
      fail(new Error("stopped"));
      this.#worker.end();
      this.#worker = new Child(script);
      await this.#ask({ files: this.#files }).catch(() => {}); // The next tool meets the same fault.
    });
  }
}
