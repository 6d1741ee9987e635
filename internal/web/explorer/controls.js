// The widgets that a problem asks for: tools, sizes and fields.
import { arrange, button, enable, h, message, onEnter, report } from "../shared/dom.js";

/** @import { Action, Control, Option, Send } from "./protocol.js" */
/**
 * @typedef {object} Widget
 * @property {HTMLElement} element
 * @property {(control: Control, afresh: boolean) => void} update afresh drops what was typed and not taken
 */
/** @typedef {(value: string) => ReturnType<Send>} Setter */

const typingPause = 300; // milliseconds after a key before a text box is read

/** The actions that bring another board as a whole, to which nothing typed before belongs. */
const replacing = ["show", "undo", "open", "file", "preset", "random", "link"];

export class Controls {
  #row = h("div", { class: "gbx-row" });
  #message = message();
  /** Goes above the board. */
  top = h("div", { class: "gbx-controls" }, this.#row, this.#message);
  /** Goes below the board. */
  bottom = h("div", { class: "gbx-fields" });

  /**
   * A widget is made once and never again, so that it keeps its focus and what
   * is typed in it, whatever comes and goes around it.
   * @type {Map<string, {widget: Widget, stale: boolean}>}
   */
  #made = new Map();
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Control[]} controls
   * @param {Action} action
   */
  update(controls, action) {
    if (replacing.includes(action.kind)) for (const entry of this.#made.values()) entry.stale = true;
    if (replacing.includes(action.kind) || action.kind === "mode") report(this.#message, {});
    const elements = controls.map((control) => {
      const key = `${control.kind} ${control.name}`;
      const { widget, stale } = this.#made.get(key) ?? { widget: this.#make(control), stale: true };
      widget.update(control, stale);
      this.#made.set(key, { widget, stale: false });
      return widget.element;
    });
    const box = controls.findIndex((control) => control.kind === "text");
    arrange(this.bottom, box < 0 ? [] : elements.splice(box));
    arrange(this.#row, elements);
  }

  /**
   * @param {Control} control
   * @returns {Widget}
   */
  #make(control) {
    /** @type {Setter} */
    const set = (value) => this.#send({ kind: "set", name: control.name, value });
    const setAndReport = async (/** @type {string} */ value) => report(this.#message, await set(value));
    switch (control.kind) {
      case "choice": {
        const row = segments(control.name, control.label, setAndReport);
        const label = h("span", { class: "gbx-label", "aria-hidden": "true" }, control.label);
        const element = h("div", { class: "gbx-control" }, label, row.element);
        return { element, update: (c) => row.set(c.options ?? [], c.value) };
      }
      case "number":
        return spinner(control, set, this.#message);
      case "text":
        return textBox(control, set);
      default: {
        const element = button(control.name, control.label, () => setAndReport(""));
        return { element, update: (c) => enable(element, !c.disabled) };
      }
    }
  }
}

/**
 * @param {Control} control
 * @param {Setter} set
 * @param {HTMLElement} place for its errors
 * @returns {Widget}
 */
function spinner({ name, label, min, max }, set, place) {
  const field = h("input", { type: "number", name, min, max, inputmode: "numeric" });
  const { submit, update } = bind(field, set, place);
  field.addEventListener("change", submit);
  onEnter(field, submit);
  return { element: h("label", { class: "gbx-control" }, h("span", { class: "gbx-label" }, label), field), update };
}

/**
 * A text box applies as the user types.
 * @param {Control} control
 * @param {Setter} set
 * @returns {Widget}
 */
function textBox({ name, label }, set) {
  const field = h("textarea", { name, rows: 3, spellcheck: "false", autocapitalize: "off" });
  const place = message();
  const { update } = bind(field, set, place, typingPause);
  return { element: h("div", {}, h("label", {}, h("span", { class: "gbx-label" }, label), field), place), update };
}

/**
 * Keeps a field and the solver in step. The field is never rewritten under the user's hands.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {Setter} set
 * @param {HTMLElement} place for its errors
 * @param {number} [pause] after a key, from which the text is sent though the field is not left
 */
function bind(field, set, place, pause) {
  let typing = false; // the field has newer text than any that was sent
  let timer = 0;
  let unanswered = 0;
  let last = "";
  /** @type {string | undefined} Why the board has taken only a part of the field. */
  let partly;
  const submit = async () => {
    clearTimeout(timer);
    typing = false;
    unanswered++;
    const response = await set(field.value);
    report(place, { error: response.error ?? partly }, field);
    unanswered--;
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    typing = true;
    if (pause) timer = setTimeout(submit, pause);
  });
  field.addEventListener("blur", () => typing && submit());
  /** @type {Widget["update"]} */
  const update = ({ value, error }, afresh) => {
    partly = error;
    // What the user sent comes back tidied, and perhaps after their next change: it stays as it was typed.
    if (!typing && (afresh || (value !== last && unanswered === 0))) {
      field.value = value;
      report(place, { error }, field);
    }
    last = value;
  };
  return { submit, update };
}

/**
 * Makes a row of buttons of which one is on.
 * @param {string} name
 * @param {string} label
 * @param {(value: string) => void} onChoose
 */
export function segments(name, label, onChoose) {
  const element = h("div", { class: "gbx-segments", role: "group", "aria-label": label });
  return {
    element,
    /**
     * @param {Option[]} options
     * @param {string | undefined} chosen
     */
    set(options, chosen) {
      const present = [...element.querySelectorAll("button")];
      arrange(element, options.map(({ value, label }) => {
        const choice = present.find((b) => b.value === value) ?? button(name, label, () => onChoose(value));
        choice.value = value;
        choice.setAttribute("aria-pressed", String(value === chosen));
        return choice;
      }));
    },
  };
}
