// Getting a board in and out: presets, random boards, text, links and images.
import { button, download, h, message, onEnter, report, say } from "../shared/dom.js";

/** @import { Action, Send, Shown } from "./protocol.js" */

const largestFile = 4 << 20; // bytes; far more than any board that can be drawn

export class Toolbar {
  #presets = h("select", { name: "preset", "aria-label": "Presets" });
  #seed = h("input", { type: "number", name: "seed", min: 0, value: 1, inputmode: "numeric" });
  #toggle = button("paste", "Paste or open…", () => {
    this.#showText(this.#drawer.hidden ? this.#typed || this.#board : undefined);
  });
  #text = h("textarea", { name: "text", rows: 7, wrap: "off", spellcheck: "false", autocapitalize: "off" });
  #textLabel = h("span", { class: "gbx-label" });
  #textMessage = message();
  #file = h("input", { type: "file", name: "file", hidden: true });
  #textButtons = h("div", { class: "gbx-row" },
    button("load", "Load this text", () => this.#load({ kind: "open", value: this.#text.value })),
    button("browse", "Open a file…", () => this.#file.click()), this.#file);
  #drawer = h("div", { class: "gbx-drawer", hidden: true },
    h("label", {}, this.#textLabel, this.#text), this.#textMessage, this.#textButtons);
  #message = message();
  element = h("div", { class: "gbx-toolbar" });

  #send;
  #board = "";
  /** What was typed in the drawer and is not loaded yet. It is there again when the drawer next opens. */
  #typed = "";
  #usedSeed = "";

  /**
   * @param {Send} send
   * @param {{problem: string, page: boolean, image(): Promise<Blob>}} options
   */
  constructor(send, { problem, page, image }) {
    this.#send = send;
    const boards = h("div", { class: "gbx-row" }, this.#presets,
      h("div", { class: "gbx-control" }, button("random", "Random", () => this.#random(true)),
        h("label", { class: "gbx-control" }, h("span", { class: "gbx-label" }, "seed"), this.#seed)),
      this.#toggle);
    const copies = h("div", { class: "gbx-row" },
      button("copy-judge", "Copy judge text", () => this.#copy("judge", "The judge text")),
      button("copy-go", "Copy Go cell", () => this.#copy("go", "The Go cell")),
      ...(page ? [button("copy-link", "Copy link", () => this.#copy("link", "The link"))] : []),
      button("save", "Save image", async () => download(await image(), `${problem}.png`)));
    this.element.append(h("div", { class: "gbx-row gbx-apart" }, boards, copies), this.#message, this.#drawer);

    this.#toggle.setAttribute("aria-expanded", "false");
    this.#presets.addEventListener("change", async () => {
      const { value, dataset } = this.#presets.selectedOptions[0];
      if (!value) return;
      const response = await send({ kind: dataset.kind ?? "preset", name: "preset", value });
      report(this.#message, response);
      if (response.error) this.#presets.value = "";
    });
    onEnter(this.#seed, () => this.#random(false));
    this.#text.addEventListener("input", () => (this.#typed = this.#text.value));
    this.#file.addEventListener("change", () => this.#openFile());
  }

  /**
   * @param {Shown} shown
   * @param {Action} action
   */
  update({ state, frame }, action) {
    if (!this.#board) {
      const presets = frame.presets.map((label, value) => h("option", { value }, label));
      this.#presets.prepend(h("option", { value: "" }, "Presets…"), ...presets);
    }
    if (frame.cases) this.offer(frame.cases);
    if (state.board === this.#board) return;
    if (action.name !== "preset") this.#presets.value = "";
    if (this.#text.value === this.#board) this.#text.value = state.board;
    this.#board = state.board;
    report(this.#message, {}, this.#seed);
  }

  /** @param {string[]} cases the boards of a file, to list after the presets */
  offer(cases) {
    this.#presets.querySelector("optgroup")?.remove();
    const options = cases.map((value, i) => h("option", { value, "data-kind": "open" }, `Case ${i + 1}`));
    this.#presets.append(h("optgroup", { label: "Your text" }, ...options));
  }

  /** @param {boolean} fresh whether to go on to the next seed if this one was just used */
  async #random(fresh) {
    if (fresh && this.#seed.value !== "" && this.#seed.value === this.#usedSeed) this.#seed.valueAsNumber++;
    this.#usedSeed = this.#seed.value;
    report(this.#message, await this.#send({ kind: "random", value: this.#seed.value }), this.#seed);
  }

  /**
   * Opens the drawer on some text, or closes it.
   * @param {string | undefined} text
   * @param {string} [label] given if the text is only to be copied
   */
  #showText(text, label) {
    this.#drawer.hidden = text === undefined;
    this.#toggle.setAttribute("aria-expanded", String(text !== undefined));
    if (text === undefined) return;
    say(this.#textLabel, label ?? "Judge text: edit it, or paste your own");
    this.#textButtons.hidden = this.#text.readOnly = Boolean(label);
    this.#text.value = text;
    report(this.#textMessage, {}, this.#text);
    this.#text.focus();
    if (text !== this.#typed) this.#text.select();
  }

  /** @param {Action} action */
  async #load(action) {
    const response = await this.#send(action);
    report(this.#textMessage, response, this.#text);
    if (!response.state) return;
    this.#text.value = response.state.board;
    this.#typed = "";
  }

  #openFile() {
    const file = this.#file.files?.[0];
    this.#file.value = ""; // so that the same file can be opened again
    if (!file) return;
    const refuse = (/** @type {string} */ why) => report(this.#textMessage, { error: `${file.name}: ${why}` });
    if (file.size > largestFile) {
      return refuse(`the file is too large to explore, expected at most ${largestFile >> 20} MB`);
    }
    const reader = new FileReader();
    reader.onerror = () => refuse("the file cannot be read");
    reader.onload = () => {
      const value = String(reader.result).split("base64,")[1] ?? "";
      this.#load({ kind: "file", name: file.name, value });
    };
    reader.readAsDataURL(file);
  }

  /**
   * @param {string} name
   * @param {string} what
   */
  async #copy(name, what) {
    const response = await this.#send({ kind: "copy", name });
    if (!response.copy) return report(this.#message, response);
    const text = name === "link" ? `${location.href.split("#")[0]}#${response.copy.text}` : response.copy.text;
    const caveat = response.copy.caveat ?? "";
    try {
      await navigator.clipboard.writeText(text);
      say(this.#message, `${what} is copied. ${caveat}`.trim());
    } catch {
      // A frame in a course site may have no right to the clipboard.
      say(this.#message, caveat);
      this.#showText(text, `${what}: copy it from here`);
    }
  }
}
