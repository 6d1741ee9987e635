// <gridbook-control> holds a cell's controls. A move goes to the live page that
// cancels its event, or else to Jupyter's kernel, and either runs the cell again.
// data-state reads "ready", "busy" while the cell runs, or "still". A live
// page sets data-kept to values that it has saved, and the controls then show those.
import { dataOf } from "../shared/data.js";
import { arrange, button, enable, h, say } from "../shared/dom.js";
import { commTo, inJupyter } from "./socket.js";
import { makers } from "./widgets.js";

/** @import { Control, PanelData, Values, Widget } from "./types.js" */

/** The newest format of PanelData that this runtime reads. */
const version = 1;

/** How long after the kernel's word its output may take to show, in ms. */
const outputTime = 5000;

const why = {
  page: "These controls do not move here, since this page runs no code. They do in JupyterLab, and in a lesson " +
    "exported with --live.",
  kernel: "These controls move once this cell has run on gridbook's kernel.",
  gone: "Run this cell again to move its controls.",
};

const inLivePage = () => document.documentElement.hasAttribute("data-gridbook-live");

export class PanelElement extends HTMLElement {
  static observedAttributes = ["data-kept"];

  #fields = h("fieldset", { class: "gbc mathjax_ignore", "aria-label": "Controls" });
  #note = h("p", { class: "gbc-note", role: "status" });
  #reset = button("reset-controls", "Reset", () => this.#resetOrUndo());
  /** @type {Map<string, Widget>} by kind and name */
  #widgets = new Map();
  /** @type {Map<string, Values[string]>} only what the reader has moved, so that the rest follow the program */
  #moved = new Map();
  /** @type {Map<string, Values[string]> | undefined} what Reset has taken away, until the next move */
  #beforeReset;
  /** @type {Control[]} those in sight */
  #controls = [];
  /** @type {Control[]} those that the panel came with */
  #original = [];
  /** @type {string | undefined} the values of the latest move */
  #asked;
  /** @type {PanelData | undefined} what the output in sight was made from */
  #answered;
  #token = "";

  connectedCallback() {
    if (this.#answered) return;
    const data = dataOf(this);
    if (data.v > version) return; // the values stay as text
    this.#token = data.token ?? "";
    this.#original = data.controls;
    this.dataset.state = "ready";
    this.prepend(this.#fields);
    this.append(this.#note);
    this.#fields.addEventListener("keydown", keepFromNotebook);
    if (!inLivePage() && !(inJupyter() && this.#token)) this.#still(inJupyter() ? why.kernel : why.page);
    this.answer(data);
    if (this.dataset.kept) this.attributeChangedCallback();
  }

  attributeChangedCallback() {
    if (!this.#answered) return;
    this.#moved = parse(this.dataset.kept);
    [this.#asked, this.#beforeReset] = [undefined, undefined];
    this.dataset.state = "ready";
    this.#show(this.#original.map((control) => {
      const [moved, first] = [this.#moved.get(control.name), control.first ?? control.value];
      return { ...control, first, value: first, ...(moved?.origin.startsWith(`${control.kind}:`) && moved) };
    }), true);
  }

  /**
   * Takes in what a run says of its controls.
   * @param {PanelData} data
   */
  answer(data) {
    this.#answered = data;
    const settled = this.#asked === undefined || this.#asked === data.values;
    if (settled) {
      // The values of controls that are not in sight wait for those to come back.
      this.#moved = parse(data.values);
      for (const { name, first } of data.controls) if (first === undefined) this.#moved.delete(name);
      if (this.dataset.state !== "still") this.dataset.state = "ready";
    }
    this.#show(data.controls, settled);
  }

  /**
   * Takes the pictures of the boards that the latest run has answered.
   * @param {Element} state
   */
  takePictures(state) {
    const picturesOf = (/** @type {Element} */ parent) => parent.querySelectorAll(":scope > gridbook-picture");
    picturesOf(this).forEach((picture) => picture.remove());
    this.#note.before(...picturesOf(state));
  }

  /**
   * @param {Control[]} controls
   * @param {boolean} settled whether their values are the reader's latest
   */
  #show(controls, settled) {
    const editable = this.dataset.state !== "still";
    this.#controls = controls.filter((c) => editable || c.kind !== "board");
    const elements = this.#controls.map((control) => {
      const widget = this.#widget(control);
      widget.update(control, settled, this.#moved.get(control.name)?.value);
      return widget.element;
    });
    const resettable = editable ? this.#controls.filter((control) => !this.#widget(control).resets) : [];
    say(this.#reset, this.#beforeReset ? "Undo" : "Reset");
    enable(this.#reset, Boolean(this.#beforeReset) || resettable.some(({ name }) => this.#moved.has(name)));
    const last = resettable.at(-1);
    if (last) elements.splice(this.#controls.indexOf(last) + 1, 0, this.#reset);
    arrange(this.#fields, elements);
  }

  /** @param {Control} control */
  #widget(control) {
    const key = `${control.kind} ${control.name}`;
    const widget = this.#widgets.get(key) ?? makers[control.kind](control, (value) => this.#move(control.name, value));
    this.#widgets.set(key, widget);
    return widget;
  }

  /**
   * @param {string} name
   * @param {string} [value]
   */
  #move(name, value) {
    const origin = this.#controls.find((control) => control.name === name)?.origin ?? "";
    if (value === undefined) this.#moved.delete(name);
    else this.#moved.set(name, { origin, value });
    this.#beforeReset = undefined;
    this.#ask();
  }

  #resetOrUndo() {
    const stay = this.#controls.filter((control) => this.#widget(control).resets).map(({ name }) => name);
    const now = this.#moved;
    this.#moved = this.#beforeReset ?? new Map([...now].filter(([name]) => stay.includes(name)));
    this.#beforeReset = this.#beforeReset ? undefined : now;
    this.#ask();
  }

  /** Has the cell run with the reader's values. */
  #ask() {
    const values = (this.#asked = JSON.stringify(Object.fromEntries(this.#moved)));
    this.#show(this.#controls, false);
    this.dataset.state = "busy";
    const event = new CustomEvent("gridbook-control", { bubbles: true, cancelable: true, detail: { values } });
    if (this.dispatchEvent(event)) this.#askKernel(values).catch(() => this.#lose());
  }

  /** @param {string} values */
  async #askKernel(values) {
    const comm = commTo(this.#token.split("/")[0]);
    await comm.opened;
    const reply = await comm.ask("#gridbook/move", { token: this.#token, values });
    if (this.#asked !== values) return;
    if (reply.gone) return this.#lose();
    this.dataset.state = "ready";
    // The output goes only to the tab that ran the cell.
    setTimeout(() => {
      if (reply.answered && this.#asked === values && this.#answered?.values !== values) this.#lose();
    }, outputTime);
  }

  /** Goes back to the values of the output in sight, which can no longer change. */
  #lose() {
    this.#asked = undefined;
    this.#still(why.gone);
    if (this.#answered) this.answer(this.#answered);
  }

  /** @param {string} reason */
  #still(reason) {
    this.dataset.state = "still";
    this.#fields.disabled = true;
    say(this.#note, reason);
  }
}

/** <gridbook-control-state> passes what a later run says to the panel of its cell. */
export class StateElement extends HTMLElement {
  #told = false;

  connectedCallback() {
    // The output may come into the page in one piece with its panel, or just before it.
    queueMicrotask(() => {
      let cell = this.parentElement;
      while (cell && !cell.querySelector("gridbook-control")) cell = cell.parentElement;
      const [panel, data] = [cell?.querySelector("gridbook-control"), dataOf(this)];
      if (this.#told || !(panel instanceof PanelElement) || data.v > version) return;
      this.#told = true;
      panel.takePictures(this);
      panel.answer(data);
    });
  }
}

/**
 * @param {string} [values] as JSON
 * @returns {Map<string, Values[string]>}
 */
function parse(values) {
  return new Map(Object.entries(JSON.parse(values || "{}")));
}

/**
 * Keeps arrows and letters from moving about a notebook, or changing its cells.
 * @param {KeyboardEvent} event
 */
function keepFromNotebook(event) {
  const newLine = event.target instanceof HTMLTextAreaElement && !event.shiftKey && !event.altKey;
  const forNotebook = event.ctrlKey || event.metaKey || event.key === "Escape" || (event.key === "Enter" && !newLine);
  if (!forNotebook) event.stopPropagation();
}
