// <gridbook-wasm> holds the program of a %wasm cell, and runs it once. The
// program gets a div to draw in, and what it prints is shown below that.
import { dataOf, fromBase64, inflate } from "../shared/data.js";
import { h } from "../shared/dom.js";

/** The newest format of the element's JSON that this runtime reads. */
const version = 1;

/** How much of a program's text stays in sight, in characters. */
const mostText = 100_000;

export class WasmElement extends HTMLElement {
  #text = h("pre", { hidden: true });

  connectedCallback() {
    if (this.dataset.state) return;
    this.dataset.state = "running";
    this.#run().then(() => (this.dataset.state = "ended"), (error) => {
      this.#print(`This program cannot run here: ${error.message}.`);
      this.dataset.state = "failed";
    });
  }

  async #run() {
    const { v, div, args, support, gzip } = dataOf(this);
    this.querySelector("p")?.replaceWith(h("div", { id: div }), this.#text);
    if (v > version) throw new Error("it was made by a newer gridbook");
    const bytes = await inflate("gzip", fromBase64(gzip)).arrayBuffer();

    Function(support)();
    const scope = /** @type {any} */ (globalThis);
    const go = new scope.Go();
    go.argv.push(...(args ?? []));
    const { instance } = await WebAssembly.instantiate(bytes, go.importObject);

    // A program takes hold of the global "fs" as it starts, so each can have its own.
    const [shared, decoder] = [scope.fs, new TextDecoder()];
    /** @type {(fd: number, data: Uint8Array) => number} */
    const writeSync = (_, data) => {
      this.#print(decoder.decode(data, { stream: true }));
      return data.length;
    };
    scope.fs = { ...shared, writeSync };
    const ended = go.run(instance);
    scope.fs = shared;
    await ended;
  }

  /** @param {string} text */
  #print(text) {
    this.#text.textContent = (this.#text.textContent + text).slice(-mostText);
    this.#text.hidden = false;
  }
}
