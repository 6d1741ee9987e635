// The session's end of program-worker.js, and the files that programs share.
import { Child } from "./child.js";
import script from "./program-worker.js?worker";

/** @typedef {import("./wasi.js").Files} Files */
/** @typedef {{code: number, trap: string, tooDeep: boolean}} Exit */

/** A worker whose program took more bytes than this is replaced, which frees them at once. */
const maxIdleMemory = 128 << 20;

/** Runs the programs of cells, one at a time. */
export class Programs {
  #worker = new Child(script);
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
   * Runs a program over a copy of the files.
   * @param {{executable: Uint8Array, args: string[], env: string[], stdin: string}} job
   *   The first argument is a name that no other executable has.
   * @param {(channel: string, bytes: Uint8Array) => void} onMessage
   * @returns {Promise<Exit>}
   */
  launch(job, onMessage) {
    return new Promise((resolve) => {
      this.#worker.port.onmessage = ({ data }) => {
        if (!data.exit) return onMessage(data.channel, data.bytes);
        this.#left = data.files;
        if (data.memory > maxIdleMemory) this.end();
        resolve(data.exit);
      };
      this.#worker.port.postMessage({ ...job, files: this.files });
    });
  }

  /** Ends the program, whatever it is doing. Nothing more is heard of it. */
  end() {
    this.#worker.end();
    this.#worker = new Child(script);
  }

  /** Makes what the last program wrote visible to the next. */
  keepFiles() {
    this.files = this.#left ?? this.files;
    this.#left = undefined;
  }
}
