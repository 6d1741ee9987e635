// Zoom and pan. A zoomed figure scrolls like any other box, so the wheel, a
// finger and the arrow keys do what they always do; Ctrl with the wheel zooms.
import { h } from "../shared/dom.js";
import { word } from "../shared/words.js";
import { fittingUnit, frameOf } from "./frame.js";

/** @import { Frame, Layout } from "./types.js" */

/** A figure offers zoom when it is drawn at less than this part of its usual size. */
const cramped = 0.7;

export class Viewport {
  /** Holds the canvas, and stays in view while the box around it scrolls. */
  surface = h("div", { class: "gridbook-surface" });
  #extent = h("div", {}, this.surface);
  scroller = h("div", { class: "gridbook-scroller" }, this.#extent);
  buttons = h("div", { class: "gridbook-zoom" },
    button("−", "Zoom out", () => this.zoomBy(1 / 2)),
    button("+", "Zoom in", () => this.zoomBy(2)),
    button(word("Fit"), "Fit the whole figure", () => this.zoomBy(0)));

  #zoom = 1;
  #most = 1;
  #corner = { x: 0, y: 0 };
  #scrolled = { left: 0, top: 0 };
  /** @type {{layout: Layout, room: {width: number, height: number}, frame: Frame} | null} */
  #last = null;
  #redraw;

  /**
   * @param {() => void} redraw
   * @param {boolean} drag whether the mouse drags a zoomed figure
   */
  constructor(redraw, drag) {
    this.#redraw = redraw;
    this.scroller.addEventListener("scroll", () => this.#follow());
    this.scroller.addEventListener("wheel", (event) => {
      if (!(event.ctrlKey || event.metaKey) || this.#most === 1) return;
      event.preventDefault();
      const { left, top } = this.surface.getBoundingClientRect();
      this.zoomBy(2 ** Math.max(-0.5, Math.min(0.5, -event.deltaY / 100)), event.clientX - left, event.clientY - top);
    }, { passive: false });
    if (drag) this.#enableDrag();
  }

  #enableDrag() {
    /** @type {{x: number, y: number} | null} */
    let grip = null;
    this.surface.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse" || event.button !== 0 || this.#zoom === 1) return;
      grip = { x: event.clientX + this.scroller.scrollLeft, y: event.clientY + this.scroller.scrollTop };
      this.surface.setPointerCapture(event.pointerId);
    });
    this.surface.addEventListener("pointermove", (event) => {
      if (grip) this.scroller.scrollTo(grip.x - event.clientX, grip.y - event.clientY);
    });
    this.surface.addEventListener("lostpointercapture", () => (grip = null));
  }

  #follow() {
    const { scrollLeft: left, scrollTop: top } = this.scroller;
    if (!this.#last || (left === this.#scrolled.left && top === this.#scrolled.top)) return;
    this.#corner = { x: left / this.#last.frame.unitX, y: top / this.#last.frame.unitY };
    this.#redraw();
  }

  /**
   * Zooms about a pixel of the canvas, by default its middle.
   * @param {number} factor
   * @param {number} [x]
   * @param {number} [y]
   */
  zoomBy(factor, x, y) {
    if (!this.#last) return;
    const { layout, room, frame } = this.#last;
    const [dx, dy] = [(x ?? frame.width / 2) - frame.left, (y ?? frame.height / 2) - frame.top];
    this.#zoom = Math.max(1, Math.min(this.#most, this.#zoom * factor));
    const next = frameOf(layout, room, this.#zoom, frame);
    this.#corner = { x: frame.x + dx / frame.unitX - dx / next.unitX, y: frame.y + dy / frame.unitY - dy / next.unitY };
    this.#redraw();
  }

  /**
   * Scrolls a point of the plane into view, if it is not.
   * @param {number} x
   * @param {number} y
   */
  reveal(x, y) {
    const frame = this.#last?.frame;
    if (!frame || (x >= frame.x && x <= frame.x + frame.cols && y >= frame.y && y <= frame.y + frame.rows)) return;
    this.#corner = { x: x - frame.cols / 2, y: y - frame.rows / 2 };
    this.#redraw();
  }

  /**
   * Returns the frame for a plane in a room, and sizes the scrolling box for it.
   * The zoom is kept for as long as the plane keeps its extent.
   * @param {Layout} layout
   * @param {{width: number, height: number}} room
   * @param {boolean} whole whether to show everything, this once
   */
  frame(layout, room, whole) {
    const before = this.#last?.layout;
    if (before?.width !== layout.width || before.height !== layout.height) this.#zoom = 1;
    const most = layout.unit / fittingUnit(layout, room);
    this.#most = most * cramped > Math.max(1, layout.enlarge ?? 1) ? most : 1;
    const zoom = whole ? 1 : (this.#zoom = Math.min(this.#zoom, this.#most));
    const frame = frameOf(layout, room, zoom, this.#corner);
    this.#last = { layout, room, frame };
    this.resize(frame, (layout.width - frame.cols) * frame.unitX, (layout.height - frame.rows) * frame.unitY);
    this.scroller.scrollTo(Math.round(this.#corner.x * frame.unitX), Math.round(this.#corner.y * frame.unitY));
    this.#scrolled = { left: this.scroller.scrollLeft, top: this.scroller.scrollTop };
    this.buttons.hidden = this.#most === 1;
    const atItsEnd = [zoom === 1, zoom === this.#most, zoom === 1]; // of each button
    atItsEnd.forEach((off, i) => this.buttons.children[i].setAttribute("aria-disabled", `${off}`));
    return frame;
  }

  /**
   * Sizes the box for a canvas, and for the pixels that lie beyond it.
   * @param {{width: number, height: number}} canvas
   */
  resize({ width, height }, beyondX = 0, beyondY = 0) {
    const { scroller } = this;
    const scrolls = beyondX > 0 || beyondY > 0;
    this.buttons.hidden = true;
    this.surface.style.cssText = `width:${width}px;height:${height}px`;
    this.#extent.style.cssText = `width:${width + beyondX}px;height:${height + beyondY}px`;
    const overflows = [beyondX, beyondY].map((beyond) => (beyond > 0 ? "scroll" : "hidden"));
    scroller.style.overflow = scrolls ? overflows.join(" ") : "";
    scroller.style.width = `${width + (scrolls ? scroller.offsetWidth - scroller.clientWidth : 0)}px`;
    scroller.style.height = `${height + (scrolls ? scroller.offsetHeight - scroller.clientHeight : 0)}px`;
    if (scrolls) scroller.tabIndex = 0;
    else scroller.removeAttribute("tabindex");
  }
}

/**
 * @param {string} text
 * @param {string} name
 * @param {() => void} onclick
 */
function button(text, name, onclick) {
  return Object.assign(h("button", { type: "button", title: name, "aria-label": name }, text), { onclick });
}
