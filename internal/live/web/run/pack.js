// The toolchain's files, which are unpacked when they are needed.
import { inflate } from "../../../web/shared/data.js";
import { damaged } from "./load.js";

/** @typedef {import("./load.js").Packed} Packed */

export class Pack {
  #files;

  /** @param {Packed} files */
  constructor(files) {
    this.#files = files;
  }

  /**
   * Returns the names of the files below a folder.
   * @param {string} folder
   */
  list(folder) {
    return [...this.#files.keys()].filter((name) => name.startsWith(folder + "/"));
  }

  /** @param {string} name */
  async read(name) {
    const pieces = this.#files.get(name) ?? [];
    const bytes = await inflate("gzip", ...pieces).arrayBuffer().catch(() => {
      throw damaged(`the toolchain’s ${name}`);
    });
    return new Uint8Array(bytes);
  }

  /**
   * Compiles a program, and forgets its file.
   * @param {string} name
   */
  async takeModule(name) {
    // As a stream, its tens of megabytes are held once, and are checked while they are unpacked.
    const { body } = inflate("gzip", ...(this.#files.get(name) ?? []));
    this.#files.delete(name);
    const response = new Response(body, { headers: { "content-type": "application/wasm" } });
    return WebAssembly.compileStreaming(response).catch((error) => {
      // Any other error is the browser's own word, such as that the site forbids WebAssembly.
      throw error instanceof TypeError ? damaged(`the toolchain’s ${name}`) : error;
    });
  }
}
