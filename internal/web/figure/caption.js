// A figure's title and key. They are HTML, so that they wrap and can be read aloud.
import { h } from "../shared/dom.js";
import { areas, scaleOf } from "./options.js";
import { drawShape, font } from "./pen.js";
import { inkOn } from "./theme.js";

/** @import { KeyEntry, Layout, Option, Theme } from "./types.js" */
/** @typedef {typeof import("./pen.js").newPen} PenMaker */

const swatchSize = 18;

/**
 * Returns the lines of a title option as elements.
 * @param {Option | undefined} title
 */
export function headingOf(title = {}) {
  if (title.show === false) return [];
  const lines = [
    ["gridbook-title", title.text, title.textStyle],
    ["gridbook-subtitle", title.subtext, title.subtextStyle],
  ];
  return lines.filter(([, text]) => text).map(([className, text, style = {}]) => {
    // A cell's coordinates stay on one line.
    const parts = `${text}`.split(/(\(\d+, \d+\))/)
      .map((part, i) => (i % 2 ? h("span", { class: "gridbook-unbroken" }, part) : part));
    const line = h("div", { class: className }, ...parts);
    const { color = "", fontFamily = "", fontStyle = "", fontWeight = "", fontSize } = style;
    Object.assign(line.style, { color, fontFamily, fontStyle, fontWeight, textAlign: title.left ?? "" });
    if (fontSize) line.style.fontSize = `${fontSize}px`;
    return line;
  });
}

/**
 * Returns sentences on what a figure leaves out as elements.
 * @param {(string | undefined)[]} notes
 */
export function notesOf(notes) {
  return notes.flatMap((note) => (note ? [h("div", { class: "gridbook-subtitle gridbook-note" }, note)] : []));
}

/**
 * Returns the entries of a figure's key as elements.
 * @param {Option} option
 * @param {Layout} layout
 * @param {Theme} theme
 * @param {PenMaker} newPen
 */
export function keyOf(option, layout, theme, newPen) {
  const named = [...areas(option), ...option.series];
  const entries = (layout.key ?? []).map((entry) => {
    const series = named.find((s) => s.name === entry.label);
    return h("span", {}, swatch(swatchPen(swatchSize, newPen), entry, series, theme), h("span", {}, entry.label));
  });
  const scale = scaleOf(option);
  if (!scale) return entries;
  const [high = scale.max, low = scale.min] = scale.text;
  const pen = swatchPen(96, newPen);
  const ramp = pen.createLinearGradient(0, 0, 96, 0);
  scale.colours.forEach((colour, i) => ramp.addColorStop(i / Math.max(1, scale.colours.length - 1), colour));
  pen.fillStyle = ramp;
  pen.fillRect(0, 3, 96, swatchSize - 6);
  return [h("span", {}, h("span", {}, `${low}`), pen.canvas, h("span", {}, `${high}`)), ...entries];
}

/**
 * @param {number} width
 * @param {PenMaker} newPen
 */
function swatchPen(width, newPen) {
  const pen = newPen(width, swatchSize, 3);
  pen.canvas.style.cssText = `width:${width}px;height:${swatchSize}px`;
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {KeyEntry} entry
 * @param {Option | undefined} series the one that it stands for
 * @param {Theme} theme
 */
function swatch(pen, { shape = "square", text = "" }, series, theme) {
  const [half, inner] = [swatchSize / 2, swatchSize - 2];
  const fill = series?.itemStyle?.color ?? theme.paper;
  const line = series?.lineStyle;
  pen.fillStyle = fill;
  pen.strokeStyle = line?.color ?? (shape === "line" ? theme.ink : theme.muted);
  pen.lineWidth = Math.min(2.5, line?.width ?? (shape === "line" ? 2.5 : 0.8));
  if (series?.itemStyle?.borderType === "dashed") pen.setLineDash([3, 2]);
  pen.beginPath();
  if (shape === "line") pen.rect(0, half, swatchSize, 0);
  else if (shape === "circle") pen.arc(half, half, half - 1, 0, 2 * Math.PI);
  else if (shape !== "arrow") pen.rect(1, 1, inner, inner);
  pen.fill();
  pen.stroke();
  pen.fillStyle = inkOn(fill, theme);
  if (!["square", "circle", "line"].includes(shape)) drawShape(pen, shape, { x: 1, y: 1, width: inner, height: inner });
  pen.font = text.length > 1 ? font(10) : font(11, 600);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, half, half + 1);
  return pen.canvas;
}
