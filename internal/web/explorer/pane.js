// One figure of an explorer, with a canvas over it for the marks. The figure is
// drawn only when it changes; a step or a hover repaints the marks alone.
import { themeOf } from "../figure/theme.js";
import { View } from "../figure/view.js";
import { h } from "../shared/dom.js";
import { paintMark, paintNode } from "./marks.js";

/** @import { Cell, Pane } from "./protocol.js" */

export class PaneView {
  element = h("div", { class: "gbx-pane" });
  view;
  #canvas = h("canvas", { class: "gbx-marks" });
  /** @type {Pane | undefined} */
  #pane;
  /** @type {Cell | undefined} */
  #cursor;

  /** @param {{maxHeight(): number, enlarge(): number}} room */
  constructor(room) {
    const onSave = (/** @type {View} */ copy) => this.#paintCopy(copy);
    this.view = new View(this.element, { ...room, drag: false, onDraw: () => this.#paint(), onSave });
    this.view.surface.append(this.#canvas);
  }

  get figure() {
    return this.#pane?.figure ?? "";
  }

  /** What the board takes from the user, if anything. */
  get input() {
    return this.#pane?.input;
  }

  /**
   * @param {Pane} pane
   * @param {Cell} [cursor] if it is to be shown
   */
  show(pane, cursor) {
    const fresh = pane.spec && pane.figure !== this.#pane?.figure;
    if (pane.secret !== this.#pane?.secret) this.view.tooltips(!pane.secret);
    this.#pane = pane;
    this.#cursor = cursor;
    this.element.dataset.input = pane.input ?? "";
    if (fresh) this.view.show(pane.spec);
    else this.#paint();
  }

  /** @param {Cell} [cursor] */
  showCursor(cursor) {
    if (this.#pane) this.show(this.#pane, cursor);
  }

  #paint() {
    const { view } = this;
    const under = view.surface.querySelector("canvas");
    if (!under || under === this.#canvas) return;
    this.#canvas.width = under.width; // which also clears it
    this.#canvas.height = under.height;
    this.#paintMarks(view, this.#canvas, under.width / parseFloat(under.style.width) / view.scale);
  }

  /** @param {View} copy of the figure, which is being saved */
  #paintCopy(copy) {
    const ratio = 3;
    const [width, height] = [ratio * copy.surface.offsetWidth, ratio * copy.surface.offsetHeight];
    this.#paintMarks(copy, copy.surface.appendChild(h("canvas", { class: "gbx-marks", width, height })), ratio);
  }

  /**
   * @param {View} view
   * @param {HTMLCanvasElement} canvas lies over its drawing
   * @param {number} ratio the canvas's pixels to one of the window's
   */
  #paintMarks(view, canvas, ratio) {
    if (!this.#pane) return;
    // The pen works in the window's pixels, as the view reports its boxes.
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const { left, top } = view.surface.getBoundingClientRect();
    pen.setTransform(ratio, 0, 0, ratio, -left * ratio, -top * ratio);
    const style = getComputedStyle(view.surface);
    const sheet = {
      pen,
      origin: view.cellBox(0, 0),
      theme: themeOf(view.surface),
      colour: (/** @type {string} */ tone) => style.getPropertyValue(`--gbx-${tone}`),
    };
    for (const mark of this.#pane.nodes ?? []) {
      const box = view.nodeBox(mark.node);
      if (box) paintNode(sheet, box, mark);
    }
    const clip = view.clipBox();
    pen.rect(clip.x - 3, clip.y - 3, clip.width + 6, clip.height + 6); // room for an outline on the edge
    pen.clip();
    for (const mark of this.#pane.marks ?? []) paintMark(sheet, mark);
    const cursor = this.#cursor;
    if (cursor) paintMark(sheet, { shape: "frame", tone: "ink", boxes: [cursor.row, cursor.col, 1, 1] });
  }

  dispose() {
    this.view.dispose();
    this.element.remove();
  }
}
