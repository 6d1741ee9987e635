// The toolchain's files, each gzipped and in base 85, and unpacked when first needed.
import { decode } from "../../runtime/base85.js";
import { damaged } from "./load.js";

export class Pack {
  #texts;

  /** @param {Map<string, string>} texts */
  constructor(texts) {
    this.#texts = texts;
  }

  /**
   * Returns the names of the files below a folder.
   * @param {string} folder
   */
  list(folder) {
    return [...this.#texts.keys()].filter((name) => name.startsWith(folder + "/"));
  }

  /** @param {string} name */
  async read(name) {
    const text = this.#texts.get(name);
    if (text === undefined) throw damaged("the toolchain");
    const unzip = new DecompressionStream("gzip");
    const unzipped = new Response(new Response(decode(text)).body?.pipeThrough(unzip));
    const bytes = await unzipped.arrayBuffer().catch(() => {
      throw damaged(`the toolchain’s ${name}`);
    });
    return new Uint8Array(bytes);
  }

  /**
   * Compiles a program, and forgets its text.
   * @param {string} name
   */
  async takeModule(name) {
    const reading = this.read(name);
    this.#texts.delete(name);
    return WebAssembly.compile(await reading);
  }
}
