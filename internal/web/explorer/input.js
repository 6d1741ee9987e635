// Turns the mouse, a finger and the keys into actions on cells and nodes.
import { h } from "../shared/dom.js";

/** @import { PaneView } from "./pane.js" */
/** @import { Action, Cell } from "./protocol.js" */
/** @typedef {(action: Action) => void} Act */

const moves = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"];

/**
 * Makes the unseen field that has the focus while a board does. Being a field,
 * it gets a phone's keyboard, dead keys and input methods for free.
 * @param {Act} act
 */
export function keyField(act) {
  const field = h("input", {
    type: "text", name: "board", class: "gbx-keys",
    autocomplete: "off", autocapitalize: "off", autocorrect: "off", spellcheck: "false",
    "aria-label": "Board. Arrow keys move, and Enter presses the cell.",
  });
  field.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (moves.includes(key)) act({ kind: "move", value: key });
    else if (key === "Enter" || key === " ") act({ kind: "press" });
    else if (key === "Backspace" || key === "Delete") act({ kind: "key", value: key });
    else return;
    event.preventDefault();
  });
  const take = () => {
    for (const value of [...field.value.normalize()].slice(0, 100)) act({ kind: "key", value });
    field.value = "";
  };
  field.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || take());
  field.addEventListener("compositionend", take);
  // Several lines, or a spreadsheet's cells, are a board and not keys.
  field.addEventListener("paste", (event) => {
    const value = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\n\r\t]/.test(value.trim())) return;
    event.preventDefault();
    act({ kind: "open", value });
  });
  return field;
}

/**
 * @param {PaneView} pane
 * @param {Act} act
 * @param {() => void} onPress gives the board the focus
 */
export function watchPointer(pane, act, onPress) {
  const { view, view: { surface } } = pane;
  /** @type {Cell | null} where the stroke in progress is */
  let stroke = null;
  let stroked = false; // the next click ends a stroke
  let pointed = "";

  const point = (/** @type {MouseEvent | null} */ event) => {
    const cell = event && pane.input && view.cellAt(event);
    const target = cell ? { cells: [cell] } : { value: (event && view.nodeAt(event)) ?? "" };
    if (JSON.stringify(target) !== pointed) act({ kind: "point", ...target });
    pointed = JSON.stringify(target);
  };
  const press = (/** @type {MouseEvent} */ event) => {
    const cell = view.cellAt(event);
    if (!cell) return null;
    onPress();
    act({ kind: "press", cells: [cell] });
    return cell;
  };

  surface.addEventListener("pointerdown", (event) => {
    stroked = pane.input === "drags";
    if (!stroked || event.button !== 0 || !event.isPrimary) return;
    stroke = press(event);
    if (stroke) surface.setPointerCapture(event.pointerId);
  });
  surface.addEventListener("pointermove", (event) => {
    if (!stroke) return void (event.pointerType !== "touch" && point(event));
    const cell = event.isPrimary && view.cellAt(event);
    const cells = cell ? line(stroke, cell) : [];
    if (cells.length > 0) act({ kind: "drag", cells });
    stroke = cells.at(-1) ?? stroke;
  });
  surface.addEventListener("lostpointercapture", () => (stroke = null));
  surface.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && point(null));
  // A click, unlike a touch, is never the start of a scroll.
  surface.addEventListener("click", (event) => {
    if (!pane.input) point(event);
    else if (stroked) onPress();
    else press(event);
  });
  // The browser would take the focus from the board's field. But a frame that
  // lacks the focus gets it in no other way; the click then gives it to the field.
  surface.addEventListener("mousedown", (event) => {
    if (pane.input && view.cellAt(event) && document.hasFocus()) event.preventDefault();
  });
}

/**
 * Returns the cells after one, up to another: a fast pointer skips some.
 * @param {Cell} from
 * @param {Cell} to
 */
function line(from, to) {
  const [rows, cols] = [to.row - from.row, to.col - from.col];
  const length = Math.max(Math.abs(rows), Math.abs(cols));
  return Array.from({ length }, (_, i) => ({
    row: from.row + Math.round(((i + 1) * rows) / length),
    col: from.col + Math.round(((i + 1) * cols) / length),
  }));
}
