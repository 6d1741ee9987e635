// The toolchain's files, which are unpacked when they are needed.
import { inflate } from "../../../web/shared/data.js";
import { damaged } from "./load.js";

/** @typedef {import("./load.js").Piece} Piece */

export class Pack {
  #files;

  /** @param {Map<string, Piece[]>} files */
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
    const bytes = await inflate("gzip", ...pieces.map(decode)).arrayBuffer().catch(() => {
      throw damaged(`the toolchain’s ${name}`);
    });
    return new Uint8Array(bytes);
  }

  /**
   * Compiles a program, and forgets its file.
   * @param {string} name
   */
  async takeModule(name) {
    const reading = this.read(name);
    this.#files.delete(name);
    return WebAssembly.compile(await reading);
  }
}

// Each character of a piece is two bytes: see internal/live/script.go.
const escape = 0xe000;
const flippedBit = 0x4000;

/** @param {Piece} piece */
function decode({ size, text }) {
  const bytes = new Uint8Array(size);
  for (let from = 0, to = 0; to < size; to += 2) {
    let unit = text.charCodeAt(from++);
    if (unit === escape) unit = text.charCodeAt(from++) ^ flippedBit;
    bytes[to] = unit;
    bytes[to + 1] = unit >> 8; // which is ignored past the end
  }
  return bytes;
}
