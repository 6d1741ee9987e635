// One widget for each kind of control.
import { h, say } from "../shared/dom.js";

/** @import { Control, Widget } from "./types.js" */
/**
 * A widget calls `moved` with its new value, or with none to give the control back to the cell.
 * @typedef {(control: Control, moved: (value?: string) => void) => Widget} Maker
 */

/**
 * @param {Control} control
 * @param {Node[]} fields
 */
const labelled = (control, ...fields) => h("label", { class: "gbc-row" }, h("span", {}, control.name), ...fields);

/** @type {Maker} */
function slider(control, moved) {
  const input = h("input", { type: "range", name: control.name });
  const shown = h("span", { class: "gbc-value", "aria-hidden": "true" });
  let [lo, hi] = [0, 0];
  // An input stops only at whole steps from its lower end. So it is given round ends, which stand for the true ones.
  const position = () => String(Math.min(Math.max(input.valueAsNumber, lo), hi));
  const tell = (/** @type {string} */ value) => say(shown, (input.ariaValueText = value));
  input.addEventListener("input", () => {
    tell(position());
    moved(position());
  });
  return {
    element: labelled(control, input, shown),
    update({ min = 0, max = 0, step = 1, value }, settled) {
      [lo, hi] = [min, max];
      const tidy = (/** @type {number} */ n) => (Number.isInteger(n) ? n : Number(n.toPrecision(15)));
      const ends = { min: tidy(Math.floor(tidy(lo / step)) * step), max: tidy(Math.ceil(tidy(hi / step)) * step) };
      Object.assign(input, ends, { step });
      if (settled) input.value = Number(value) <= lo ? input.min : Number(value) >= hi ? input.max : value;
      tell(settled ? value : position());
    },
  };
}

/** @type {Maker} */
function choice(control, moved) {
  const select = h("select", { name: control.name });
  select.addEventListener("change", () => moved(select.value));
  return {
    element: labelled(control, select),
    update({ options = [], value }, settled) {
      const same = options.length === select.length && options.every((text, i) => text === select.options[i].value);
      if (!same) select.replaceChildren(...options.map((text) => h("option", { value: text }, text)));
      if (settled || !same) select.value = value;
    },
  };
}

/** @type {Maker} */
function checkbox(control, moved) {
  const input = h("input", { type: "checkbox", name: control.name });
  input.addEventListener("change", () => moved(String(input.checked)));
  return {
    element: labelled(control, input),
    update({ value }, settled) {
      if (settled) input.checked = value === "true";
    },
  };
}

/** @type {Maker} */
function text(control, moved) {
  const attributes = { name: control.name, spellcheck: "false", autocapitalize: "off" };
  const input = control.kind === "text" ? h("input", { type: "text", ...attributes })
    : h("textarea", { rows: Math.min(Math.max(control.value.split("\n").length, 4), 12), ...attributes });
  input.addEventListener("input", () => moved(input.value));
  return {
    element: labelled(control, input),
    update({ value }, settled) {
      if (settled && input.value !== value) input.value = value; // setting it would move the caret
    },
  };
}

/**
 * An explorer that only edits, with its answers hidden: the cell gives those.
 * @type {Maker}
 */
function board(control, moved) {
  const element = h("div", { class: "gbc-board", role: "group", "aria-label": control.name });
  /** @type {string | undefined} The board in the editor. */
  let shown;
  /** Where the editor's Reset goes. */
  let home = "";
  element.addEventListener("gridbook-board", (event) => {
    shown = /** @type {CustomEvent<string>} */ (event).detail;
    moved(shown === home ? undefined : shown);
  });
  return {
    element,
    resets: true,
    update({ problem, value, first }, settled, drawn) {
      if (shown !== undefined && (!settled || shown === value || shown === drawn)) return;
      [shown, home] = [value, first ?? value];
      const config = { v: 1, problem, board: value, home, mode: "edit", predict: true, control: true };
      const explorer = document.createElement("gridbook-explorer");
      explorer.append(h("script", { type: "application/json" }, JSON.stringify(config)));
      element.replaceChildren(explorer);
    },
  };
}

export const makers = { slider, choice, checkbox, text, textarea: text, board };
