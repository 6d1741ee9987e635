// One widget for each kind of control.
import { h, say } from "../shared/dom.js";

/** @import { Control, Widget } from "./types.js" */
/** @typedef {(control: Control, moved: (value: string) => void) => Widget} Maker */

/**
 * @param {Control} control
 * @param {Node[]} fields
 */
const labelled = (control, ...fields) => h("label", { class: "gbc-row" }, h("span", {}, control.name), ...fields);

/** @type {Maker} */
function slider(control, moved) {
  const input = h("input", { type: "range", name: control.name });
  const shown = h("span", { class: "gbc-value", "aria-hidden": "true" });
  input.addEventListener("input", () => {
    say(shown, input.value);
    moved(input.value);
  });
  return {
    element: labelled(control, input, shown),
    update({ min = 0, max = 0, step, value }, settled) {
      Object.assign(input, { min, max, step });
      if (settled) input.value = value;
      say(shown, settled ? value : input.value);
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
  const input = h("input", { type: "text", name: control.name, spellcheck: "false", autocapitalize: "off" });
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
  let given = "";
  let drawn = false;
  element.addEventListener("gridbook-board", (event) => {
    drawn = true;
    moved(/** @type {CustomEvent<string>} */ (event).detail);
  });
  return {
    element,
    update({ problem, value }) {
      if (drawn || value === given) return;
      given = value;
      const config = { v: 1, problem, board: value, mode: "edit", predict: true, control: true };
      const explorer = document.createElement("gridbook-explorer");
      explorer.append(h("script", { type: "application/json" }, JSON.stringify(config)));
      element.replaceChildren(explorer);
    },
  };
}

export const makers = { slider, choice, checkbox, text, board };
