// The session's end of program-worker.js, and the files that programs share.
import { Child } from "./child.js";
import script from "./program-worker.js?worker";

/** @typedef {import("./wasi.js").Files} Files */
/** @typedef {{code: number, trap: string, tooDeep: boolean}} Exit */

/**
 * @typedef {object} Job
 * @property {Uint8Array} executable
 * @property {string[]} args The first is a name that no other executable has.
 * @property {string[]} env
 * @property {string} stdin
 * @property {string[]} withheld Files that it does not need, and so are not copied for it.
 * @property {boolean} counts Whether what it writes may be kept: not so when a check only tries a board.
 */

/** A worker whose program took more bytes than this is replaced, which frees them at once. */
const maxIdleMemory = 128 << 20;

/** Runs the programs of cells, one at a time. */
export class Programs {
  #worker = new Child(script);
  /** @type {{given: string[], left: Files} | undefined} The files of the last launch that counts. */
  #changes;
  /** Whether the worker holds a program that has ended. */
  #spent = false;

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
   * @param {Job} job
   * @param {(channel: string, bytes: Uint8Array) => void} onMessage
   * @returns {Promise<Exit>}
   */
  launch({ withheld, counts, ...job }, onMessage) {
    const files = new Map([...this.files].filter(([path]) => !withheld.includes(path)));
    this.#spent = false;
    return new Promise((resolve) => {
      this.#worker.port.onmessage = ({ data }) => {
        if (!data.exit) return onMessage(data.channel, data.bytes);
        if (counts && data.files) this.#changes = { given: [...files.keys()], left: data.files };
        this.#spent = true;
        if (data.memory > maxIdleMemory) this.end();
        resolve(data.exit);
      };
      this.#worker.port.postMessage({ ...job, files });
    });
  }

  /** Ends the program, whatever it is doing. Nothing more is heard of it. */
  end() {
    this.#worker.end();
    this.#worker = new Child(script);
    this.#spent = false;
  }

  /** Frees what the last program took, as another is on its way. A browser would keep it for long. */
  makeRoom() {
    if (this.#spent) this.end();
  }

  /** Makes what the last launch that counts did to the files visible to the next. */
  keepFiles() {
    for (const path of this.#changes?.given ?? []) this.files.delete(path);
    for (const [path, content] of this.#changes?.left ?? []) this.files.set(path, content);
    this.#changes = undefined;
  }
}
