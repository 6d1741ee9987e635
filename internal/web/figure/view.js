// A View draws a figure in any element, and keeps it right for the element's
// width, the page's theme and the printer.
//
// What is around a figure may enlarge it with a transform, and overrule its settings
// with the CSS properties --gridbook-height and --gridbook-enlarge. After a change to
// these, it sends the window the event "gridbook-room".
import { h, scaleOf } from "../shared/dom.js";
import { boardScene } from "./board.js";
import { headingOf, keyOf, notesOf } from "./caption.js";
import { boxOf, cellOf } from "./frame.js";
import { networkScene, nodeAt } from "./network.js";
import { notesOn, themed } from "./options.js";
import { newPen } from "./pen.js";
import { plainScene } from "./plain.js";
import { plotScene } from "./plot.js";
import { saveButtons } from "./save.js";
import { snapshot, toPNG } from "./snapshot.js";
import { newSvgPen } from "./svgpen.js";
import { fontFamily, isPrinting, themeOf, themeOn, watchTheme } from "./theme.js";
import { placeTip, watchTaps } from "./tip.js";
import { Viewport } from "./viewport.js";

/* global echarts */
/** @import { Box, Frame, Option, Scene, Size, Spec, Theme } from "./types.js" */
/** @typedef {{clientX: number, clientY: number}} Pointer */

/**
 * @typedef {object} Settings
 * @property {boolean} [drag] whether the mouse drags a zoomed figure (it does)
 * @property {boolean} [tips] whether pointing shows a tooltip (it does)
 * @property {() => number} [maxHeight] of the drawing, in pixels
 * @property {() => number} [enlarge] by how much cells and nodes may pass their usual size
 * @property {() => void} [onDraw] called after each drawing, whatever caused it
 * @property {(copy: View) => void} [onSave] adds to the copy that is saved what onDraw adds to the view
 * @property {boolean} [vector] whether it is such a copy, which is drawn in SVG
 */

/** The room on paper, and in an element that has no width yet. */
const page = { width: 640, height: 560 };
/** A cell on paper, as a part of its size on screen: about a centimetre. */
const printedCell = 0.75;
/** The most that a chart with axes is stretched. */
const widestPlot = 820;
/** The most room that a saved drawing takes, and the least for the words around it. */
const [savedSide, savedWords] = [2000, 520];
/** Stands in an SVG drawing for what a pen paints, so that ECharts puts it in the right layer. */
const paintedLayer = "data:,painted";

export class View {
  #settings;
  #viewport;
  #heading = h("div", { class: "gridbook-heading" });
  #canvas = h("div", { class: "gridbook-canvas" });
  #key = h("div", { class: "gridbook-key" });
  #tip = h("div", { class: "gridbook-tip" });
  /** It has the figure's width, but not the height that drawing changes. */
  #ruler = h("div", { class: "gridbook-ruler" });
  #root;
  #untap;
  #resizes = new ResizeObserver(() => this.#refresh());
  #listening = new AbortController();
  #unwatch = watchTheme(() => {
    // JupyterLab hides the page to change its theme, too briefly for an observer
    // to notice. A fresh observation reports when there is a width again.
    this.#resizes.unobserve(this.#ruler);
    this.#resizes.observe(this.#ruler);
    this.#refresh();
  });

  /** @type {Spec | null} */
  #spec = null;
  /** @type {{scene: Scene, frame: Frame | null, conditions: string} | null} */
  #drawn = null;
  /** @type {{instance: import("echarts").ECharts, kind: string} | null} */
  #chart = null;

  /**
   * @param {HTMLElement} host
   * @param {Settings} settings
   */
  constructor(host, settings = {}) {
    this.#settings = settings;
    this.#viewport = new Viewport(() => this.draw(), settings.drag ?? true);
    /** The element over the drawing, which gets its pointer events. */
    this.surface = this.#viewport.surface;
    this.surface.append(this.#canvas);
    this.#canvas.setAttribute("role", "img");
    this.#tip.hidden = true;
    const save = saveButtons((titled) => this.picture(titled), () => this.#heading.firstChild?.textContent ?? "");
    const foot = h("div", { class: "gridbook-foot" }, this.#key, this.#viewport.buttons, save);
    this.#root = h("div", { class: "gridbook-view mathjax_ignore" },
      this.#heading, this.#viewport.scroller, foot, this.#tip, this.#ruler);
    host.append(this.#root);
    this.#resizes.observe(this.#ruler);
    addEventListener("gridbook-room", () => this.#refresh(), { signal: this.#listening.signal });
    for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
      this.surface.addEventListener(type, (event) => this.#point(event));
    }
    this.surface.addEventListener("pointerleave", (event) => {
      if (event.pointerType !== "touch") this.#tip.hidden = true;
    });
    this.#untap = watchTaps(this.surface, () => this.#closeTips());
  }

  /**
   * Draws a figure in place of the last. It throws if that cannot be done.
   * @param {Spec} spec
   */
  show(spec) {
    this.#spec = spec;
    this.draw();
  }

  /** Draws the figure again, as after a change to what the settings return. */
  draw() {
    const spec = this.#spec;
    if (!spec) return;
    const ratio = isPrinting() ? 3 : devicePixelRatio * this.scale;
    const theme = themeOf(this.#root);
    const option = themed(spec, theme);
    const layout = spec.option.gridbook;
    this.#root.dataset.theme = theme.dark ? "dark" : "light";
    this.#tip.hidden = true;
    this.#heading.replaceChildren(...headingOf(option.title));
    const description = [option.title?.text || "Chart", option.title?.subtext];
    this.#canvas.setAttribute("aria-label", description.filter(Boolean).join(". "));
    if (!Array.isArray(option.title)) delete option.title; // Several titles are placed by their author.
    const onCanvas = themeOn(option.backgroundColor, theme);
    const { scene, frame, size } = this.#stage(spec, option, onCanvas);
    this.#heading.append(...notesOf([...notesOn(spec), scene.note]));
    this.#root.dataset.kind = layout?.kind ?? "plot";
    const hasKey = layout && spec.option.legend?.show !== false;
    this.#key.replaceChildren(...(hasKey ? keyOf(option, layout, theme, this.#newPen) : []));
    this.#render(scene, size, ratio, onCanvas);
    this.#drawn = { scene, frame, conditions: this.#conditions() };
    this.#settings.onDraw?.();
  }

  /**
   * Fits a figure to the room that there is.
   * @param {Spec} spec
   * @param {Option} option
   * @param {Theme} theme
   */
  #stage(spec, option, theme) {
    const [given, room] = [spec.option.gridbook, this.#room()];
    if (!given || given.kind === "plot") {
      const size = this.#plotSize(spec, room);
      this.#viewport.resize(size);
      const colours = { backgroundColor: theme.paper, borderColor: theme.rule, textStyle: { color: theme.ink } };
      option.tooltip = { confine: true, ...colours, ...option.tooltip };
      const scene = given ? plotScene(option, size.width, theme) : plainScene(option, size, theme);
      return { scene, frame: null, size };
    }
    const enlarge = isPrinting() && given.kind === "board" ? printedCell : this.#enlargement();
    const layout = { ...given, enlarge, unit: given.unit * enlarge, level: given.level && given.level * enlarge };
    const frame = this.#viewport.frame(layout, room, isPrinting());
    const scene = layout.kind === "board"
      ? boardScene(option, layout, frame, theme)
      : networkScene(option, frame, theme, enlarge, Boolean(layout.painted));
    Object.assign(scene.option, { tooltip: { show: false }, legend: { show: false } });
    return { scene, frame, size: frame };
  }

  /**
   * Returns the size that a chart with axes asks for, as far as there is room.
   * @param {Spec} spec
   * @param {Size} room
   */
  #plotSize({ height = 400, cssWidth, cssHeight }, room) {
    const width = lengthIn(this.#ruler, cssWidth, room.width) || widestPlot;
    const wanted = lengthIn(this.#ruler, cssHeight, room.height) || height;
    const fitted = this.#property("height") ?? Math.min(wanted, this.#settings.maxHeight?.() ?? wanted);
    return { width: Math.min(room.width, width), height: fitted };
  }

  /**
   * Returns a number that the page sets for its figures, if it does.
   * @param {"height" | "enlarge"} name
   */
  #property(name) {
    return parseFloat(getComputedStyle(this.#root).getPropertyValue(`--gridbook-${name}`)) || undefined;
  }

  #enlargement() {
    return this.#property("enlarge") ?? this.#settings.enlarge?.() ?? 1;
  }

  /** How many of the window's pixels one of the drawing's takes. */
  get scale() {
    return scaleOf(this.#root);
  }

  #room() {
    if (isPrinting()) return page;
    const usual = Math.max(420, Math.min(720, innerHeight * 0.82));
    const height = this.#property("height") ?? this.#settings.maxHeight?.() ?? usual;
    return { width: this.#root.clientWidth || page.width, height: Math.max(60, height) };
  }

  /** All that a drawing depends on, besides its figure and the zoom. */
  #conditions() {
    const room = [this.#root.clientWidth, this.#property("height"), (devicePixelRatio * this.scale).toFixed(2)];
    return [...room, themeOf(this.#root).dark, isPrinting()].join();
  }

  #refresh() {
    const hidden = this.#root.clientWidth === 0 && !isPrinting();
    if (!hidden && this.#drawn && this.#drawn.conditions !== this.#conditions()) this.draw();
  }

  /**
   * @param {Scene} scene
   * @param {Size} size
   * @param {number} ratio
   * @param {Theme} theme
   */
  #render(scene, { width, height }, ratio, theme) {
    /** @type {Option} */
    const option = { backgroundColor: "transparent", textStyle: { fontFamily }, ...scene.option, animation: false };
    const { vector } = this.#settings;
    if (vector) option.series = option.series.map((/** @type {Option} */ s) => ({ ...s, progressive: 0 }));
    const pen = scene.paint && this.#newPen(width, height, ratio);
    if (pen) {
      scene.paint?.(pen);
      const image = vector ? paintedLayer : pen.canvas;
      option.graphic = [{ type: "image", silent: true, z: 3, style: { image, width, height } }];
    }
    const kind = [theme.dark, ratio, width, height].join();
    if (this.#chart?.kind !== kind) {
      this.#chart?.instance.dispose();
      /** @type {import("echarts").EChartsInitOpts} */
      const settings = { width, height, devicePixelRatio: ratio, renderer: vector ? "svg" : "canvas" };
      this.#chart = { kind, instance: echarts.init(this.#canvas, theme.dark ? "dark" : null, settings) };
    }
    this.#chart.instance.setOption(option, { notMerge: true });
    const more = scene.adjust?.(this.#chart.instance);
    if (more) this.#chart.instance.setOption(more);
    if (pen && vector) this.#canvas.querySelector(`[href="${paintedLayer}"]`)?.replaceWith(pen.canvas);
  }

  get #newPen() {
    return this.#settings.vector ? newSvgPen : newPen;
  }

  /** Closes the view's own tooltip, and that of ECharts with its line across the chart. */
  #closeTips() {
    this.#tip.hidden = true;
    this.#chart?.instance.dispatchAction({ type: "updateAxisPointer", currTrigger: "leave" });
    this.#chart?.instance.dispatchAction({ type: "hideTip" });
  }

  /** @param {PointerEvent} event */
  #point(event) {
    const wanted = this.#settings.tips !== false && this.#spec?.option.tooltip?.show !== false && !event.buttons;
    placeTip(this.#tip, (wanted && this.#drawn?.scene.tip?.(...this.#pixel(event))) || null, event);
  }

  /**
   * @param {Pointer} pointer
   * @returns {[number, number]}
   */
  #pixel({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [(clientX - left) / this.scale, (clientY - top) / this.scale];
  }

  /** @param {Box} box */
  #onScreen(box) {
    const { left, top } = this.surface.getBoundingClientRect();
    const { scale } = this;
    return new DOMRect(left + box.x * scale, top + box.y * scale, box.width * scale, box.height * scale);
  }

  /**
   * Returns the cell of a board under a pointer, counted from 0.
   * @param {Pointer} pointer
   */
  cellAt(pointer) {
    return this.#drawn?.frame ? cellOf(this.#drawn.frame, ...this.#pixel(pointer)) : null;
  }

  /**
   * Returns where a cell is in the window.
   * @param {number} row
   * @param {number} col
   */
  cellBox(row, col) {
    return this.#drawn?.frame ? this.#onScreen(boxOf(this.#drawn.frame, col, row)) : new DOMRect();
  }

  /**
   * Returns the name of the node under a pointer.
   * @param {Pointer} pointer
   */
  nodeAt(pointer) {
    return nodeAt(this.#drawn?.scene.nodes ?? new Map(), ...this.#pixel(pointer));
  }

  /**
   * Returns where a node is in the window.
   * @param {string} name
   */
  nodeBox(name) {
    const box = this.#drawn?.scene.nodes?.get(name);
    return box ? this.#onScreen(box) : null;
  }

  /**
   * Scrolls a zoomed board so that a cell is in view.
   * @param {number} row
   * @param {number} col
   */
  reveal(row, col) {
    this.#viewport.reveal(col + 0.5, row + 0.5);
  }

  /** Returns where the cells in view are in the window. */
  clipBox() {
    const frame = this.#drawn?.frame;
    return frame ? this.#onScreen(boxOf(frame, frame.x, frame.y, frame.cols, frame.rows)) : new DOMRect();
  }

  /**
   * Turns tooltips on or off.
   * @param {boolean} on
   */
  tooltips(on) {
    this.#settings = { ...this.#settings, tips: on };
    this.#tip.hidden = true;
  }

  /**
   * Returns the whole figure with its key, in light colours and at its own size, however it is shown.
   * @param {boolean} titled
   */
  picture(titled) {
    const spec = /** @type {Spec} */ (this.#spec);
    // The copy is styled as this view is, in a player or an explorer.
    const frame = ["gbx", "gbs"].filter((name) => this.#root.closest(`.${name}`)).join(" ");
    const style = `position:fixed;top:0;left:${-2 * savedSide}px;width:${savedSide}px`;
    const host = document.body.appendChild(h("div", { class: frame, "data-gridbook-light": true, style }));
    const copy = new View(host, { vector: true, maxHeight: () => savedSide });
    try {
      copy.show(titled ? spec : { ...spec, option: { ...spec.option, title: undefined } });
      host.style.width = `${Math.max(savedWords, copy.surface.offsetWidth + 2)}px`;
      this.#settings.onSave?.(copy);
      return snapshot([copy.#heading, copy.surface, copy.#key]);
    } finally {
      copy.dispose();
      host.remove();
    }
  }

  /** Returns the picture, with its title, as a PNG. */
  image() {
    return toPNG(this.picture(true));
  }

  dispose() {
    this.#resizes.disconnect();
    this.#unwatch();
    this.#listening.abort();
    this.#untap();
    this.#chart?.instance.dispose();
    this.#root.remove();
    this.#spec = this.#drawn = this.#chart = null;
  }
}

/**
 * Returns the pixels that a CSS length has in an element, or 0 if it is none.
 * @param {HTMLElement} element
 * @param {string | undefined} length
 * @param {number} whole what 100% is
 */
function lengthIn(element, length, whole) {
  if (!length) return 0;
  const probe = h("div");
  probe.style.width = /^\d+$/.test(length) ? `${length}px` : length;
  if (!probe.style.width) return 0;
  const room = h("div", {}, probe);
  room.style.cssText = `position:absolute;width:${whole}px`;
  element.append(room);
  const { offsetWidth } = probe;
  room.remove();
  return offsetWidth;
}
