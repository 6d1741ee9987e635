// <gridbook-control> holds a cell's controls. A move goes to the live page that
// cancels its event, or else to Jupyter's kernel, and either runs the cell again.
// data-state reads "ready", "busy" while the cell runs, or "still".
import { dataOf } from "../shared/data.js";
import { arrange, h, say } from "../shared/dom.js";
import { commTo, inJupyter } from "./socket.js";
import { makers } from "./widgets.js";

/** @import { Control, PanelData, Widget } from "./types.js" */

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
  #fields = h("fieldset", { class: "gbc mathjax_ignore", "aria-label": "Controls" });
  #note = h("p", { class: "gbc-note", role: "status" });
  /** @type {Map<string, Widget>} by kind and name */
  #widgets = new Map();
  /** @type {Map<string, string>} only what the reader has moved, so that the rest follow the program */
  #moved = new Map();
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
    this.dataset.state = "ready";
    this.prepend(this.#fields);
    this.append(this.#note);
    this.#fields.addEventListener("keydown", keepFromNotebook);
    if (!inLivePage() && !(inJupyter() && this.#token)) this.#still(inJupyter() ? why.kernel : why.page);
    this.answer(data);
  }

  /**
   * Takes in what a run says of its controls.
   * @param {PanelData} data
   */
  answer(data) {
    this.#answered = data;
    const settled = this.#asked === undefined || this.#asked === data.values;
    const editable = this.dataset.state !== "still";
    const widgets = data.controls.filter((c) => editable || c.kind !== "board").map((control) => {
      const widget = this.#widget(control);
      widget.update(control, settled);
      return widget.element;
    });
    arrange(this.#fields, widgets);
    if (settled && editable) this.dataset.state = "ready";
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
   * @param {string} value
   */
  #move(name, value) {
    this.#moved.set(name, value);
    const values = (this.#asked = JSON.stringify(Object.fromEntries(this.#moved)));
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
    // A page that was reloaded no longer takes the output of the cells that ran before.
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
  connectedCallback() {
    // The output may come into the page in one piece with its panel, or just before it.
    queueMicrotask(() => {
      let cell = this.parentElement;
      while (cell && !cell.querySelector("gridbook-control")) cell = cell.parentElement;
      const [panel, data] = [cell?.querySelector("gridbook-control"), dataOf(this)];
      if (panel instanceof PanelElement && data.v <= version) panel.answer(data);
    });
  }
}

/**
 * Keeps arrows and letters from moving about a notebook, or changing its cells.
 * @param {KeyboardEvent} event
 */
function keepFromNotebook(event) {
  if (!event.ctrlKey && !event.metaKey && event.key !== "Enter" && event.key !== "Escape") event.stopPropagation();
}
