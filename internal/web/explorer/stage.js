// The figures of an explorer, side by side, and the focus on the first: the board.
import { h, say } from "../shared/dom.js";
import { keyField, watchPointer } from "./input.js";
import { PaneView } from "./pane.js";

/** @import { Action, Shown } from "./protocol.js" */

/** How far the board, and any other figure, may pass its usual size. */
const enlargements = [{ page: 1.2, full: 3 }, { page: 1, full: 1.5 }];

/** The height, in pixels, of all but the figures while a question is asked below them. */
const aroundQuestion = 480;

export class Stage {
  #spoken = h("span", { class: "gbx-unseen", "aria-live": "polite" });
  #field;
  element;
  /** @type {PaneView[]} */
  #panes = [];
  /** @type {Shown | undefined} */
  #shown;
  #act;
  #byKeys = true; // the board has the focus, or last moved, by the keyboard
  #full = false;
  #resizes = new ResizeObserver(() => this.#full && requestAnimationFrame(() => this.#redraw()));

  /** @param {(action: Action) => void} act */
  constructor(act) {
    this.#act = act;
    this.#field = keyField((action) => {
      this.#byKeys = true;
      act(action);
    });
    this.#field.addEventListener("focus", () => this.#panes[0]?.showCursor(this.#cursor()));
    this.#field.addEventListener("blur", () => {
      this.#byKeys = true;
      this.#panes[0]?.showCursor();
    });
    this.element = h("div", { class: "gbx-stage" }, this.#field, this.#spoken);
    this.#resizes.observe(this.element);
  }

  /** The names of the figures that need not be sent again. */
  get drawn() {
    return this.#panes.map((pane) => pane.figure);
  }

  get views() {
    return this.#panes.map((pane) => pane.view);
  }

  /**
   * @param {Shown} shown
   * @param {Action} action
   */
  update(shown, action) {
    const wasAsking = this.#askingBelow;
    const { view: { panes }, state: { cursor }, frame } = (this.#shown = shown);
    for (const pane of this.#panes.splice(panes.length)) pane.dispose();
    while (this.#panes.length < panes.length) this.#add();
    this.#field.inputMode = panes[0].input === "typing" ? "text" : "none";
    panes.forEach((pane, i) => this.#panes[i].show(pane, i === 0 ? this.#cursor() : undefined));
    if (wasAsking !== this.#askingBelow) this.#redraw();
    if (cursor && ["move", "key", "press"].includes(action.kind)) {
      this.#panes[0].view.reveal(cursor.row, cursor.col);
      say(this.#spoken, frame.cursor);
      // A phone scrolls to the focused field, so that had better be on the cell.
      const origin = this.#field.offsetParent?.getBoundingClientRect().top ?? 0;
      this.#field.style.top = `${this.#panes[0].view.cellBox(cursor.row, cursor.col).top - origin}px`;
    }
    const [row, col] = panes[0].marks?.findLast((mark) => mark.tone === "focus")?.boxes ?? [];
    // A zoomed board follows the steps.
    if (action.kind === "step" && row !== undefined) this.#panes[0].view.reveal(row, col);
  }

  /** @param {boolean} full whether the figures fill the stage, and not the stage fit them */
  fill(full) {
    this.#full = full;
    this.#redraw();
  }

  /** Frees the figures. The next update must bring them all anew. */
  clear() {
    for (const pane of this.#panes.splice(0)) pane.dispose();
  }

  #redraw() {
    for (const pane of this.#panes) pane.view.draw();
  }

  /** Whether questions are asked below the figures. Beside a lone figure, they have room of their own. */
  get #askingBelow() {
    const shown = this.#shown;
    return Boolean(shown?.state.predict && shown.state.mode === "step" && shown.view.panes.length > 1);
  }

  #cursor() {
    const wanted = this.#byKeys || this.#shown?.view.panes[0].input === "typing";
    return wanted && document.activeElement === this.#field ? this.#shown?.state.cursor : undefined;
  }

  #add() {
    /** @type {PaneView} */
    const pane = new PaneView({
      maxHeight: () => this.#room(pane),
      enlarge: () => enlargements[Math.min(1, this.#panes.indexOf(pane))][this.#full ? "full" : "page"],
    });
    watchPointer(pane, this.#act, () => {
      this.#byKeys = false;
      this.#field.focus({ preventScroll: true });
    });
    this.#panes.push(pane);
    this.element.append(pane.element);
  }

  /**
   * Returns the height for a pane's drawing: in a page, little enough that the
   * player, and any question, is in sight below it.
   * @param {PaneView} pane
   */
  #room({ element, view }) {
    const fillsScreen = this.#full && getComputedStyle(this.element).flexGrow !== "0";
    if (!fillsScreen && this.#askingBelow) return Math.max(280, Math.min(640, innerHeight - aroundQuestion));
    if (!fillsScreen) return Math.max(340, Math.min(640, innerHeight * 0.56));
    const words = /** @type {HTMLElement} */ (element.firstElementChild).offsetHeight - view.surface.offsetHeight;
    return this.element.clientHeight - Math.max(words, 40) - 4;
  }
}
