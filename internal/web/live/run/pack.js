// The toolchain's files, which are unpacked when they are needed.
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
    const zipped = new ReadableStream({
      start(controller) {
        for (const piece of pieces) controller.enqueue(decode(piece));
        controller.close();
      },
    });
    const unzipped = new Response(zipped.pipeThrough(new DecompressionStream("gzip")));
    const bytes = await unzipped.arrayBuffer().catch(() => {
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

/** Each character of a piece is this, plus 15 bits: see internal/live/script.go. */
const firstDigit = 0x4000;

/** @param {Piece} piece */
function decode({ size, text }) {
  const bytes = new Uint8Array(size);
  for (let from = 0, to = 0, bits = 0, count = 0; to < size; to++) {
    if (count < 8) {
      bits |= (text.charCodeAt(from++) - firstDigit) << count;
      count += 15;
    }
    bytes[to] = bits;
    bits >>>= 8;
    count -= 8;
  }
  return bytes;
}
