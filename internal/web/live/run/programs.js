// The session's end of program-worker.js, and the files that programs share.
import { withMemoryLimit } from "./memory.js";
import script from "./program-worker.js?worker";
import { spawn } from "./spawn.js";

/** @typedef {import("./wasi.js").Files} Files */
/** @typedef {{code: number, trap: string, tooDeep: boolean}} Exit */

/** A worker whose program took more bytes than this is replaced, which frees them at once. */
const maxIdleMemory = 128 << 20;

/** Runs the programs of cells, one at a time. */
export class Programs {
  #worker = spawn(script);
  /** @type {Files | undefined} What the last program to end by itself left behind. */
  #left;

  /** @param {Files} files */
  constructor(files) {
    /** What the next program finds. The session reads and writes it too. */
    this.files = files;
  }

  /**
   * Starts with the lesson's files.
   * @param {import("./pack.js").Pack} pack
   */
  static async start(pack) {
    const names = pack.list("lesson");
    const contents = await Promise.all(names.map((name) => pack.read(name)));
    return new Programs(new Map(names.map((name, i) => [name, contents[i]])));
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} executable
   * @param {number} maxMemory In bytes.
   */
  compile(executable, maxMemory) {
    return WebAssembly.compile(withMemoryLimit(executable, maxMemory));
  }

  /**
   * Runs a program over a copy of the files.
   * @param {{module: WebAssembly.Module, args: string[], env: string[], stdin: string}} job
   * @param {(channel: string, bytes: Uint8Array) => void} onMessage
   * @returns {Promise<Exit>}
   */
  launch(job, onMessage) {
    return new Promise((resolve) => {
      this.#worker.onmessage = ({ data }) => {
        if (!data.exit) return onMessage(data.channel, data.bytes);
        this.#left = data.files;
        if (data.memory > maxIdleMemory) this.end();
        resolve(data.exit);
      };
      this.#worker.postMessage({ ...job, files: this.files });
    });
  }

  /** Ends the program, whatever it is doing. Nothing more is heard of it. */
  end() {
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = spawn(script);
  }

  /** Makes what the last program wrote visible to the next. */
  keepFiles() {
    this.files = this.#left ?? this.files;
    this.#left = undefined;
  }
}
