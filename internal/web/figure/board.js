// A board: heatmap series for its cells, line series for outlines and arrows,
// and layers of words.
import { boxOf, cellOf, planeOf, rulerScale, slanted } from "./frame.js";
import { scaleOf } from "./options.js";
import { drawShape, fit, font, shorten, smallestType } from "./pen.js";
import { inkOn } from "./theme.js";

/* global echarts */
/** @import { Frame, Layer, Layout, Option, Scene, Theme } from "./types.js" */
/** @typedef {{row: number, col: number, fill: string, border?: string}} Cell */

/** ECharts makes an object of every cell. With more than this in view, they are painted directly. */
const manyCells = 300;

/**
 * Where each layer's words stand in a cell, and their type, as parts of its side.
 * In a small cell the type may be larger by as much as boost.
 */
export const places = {
  middle: { x: 0.5, y: 0.52, room: 0.8, size: 0.38, boost: 1.9, weight: 600, align: "center" },
  left: { x: 0.08, y: 0.18, room: 0.6, size: 0.2, boost: 1.35, weight: 400, align: "left" },
  right: { x: 0.94, y: 0.16, room: 0.6, size: 0.18, boost: 1.3, weight: 600, align: "right" },
  foot: { x: 0.5, y: 0.83, room: 0.84, size: 0.18, boost: 1.15, weight: 400, align: "center" },
};

/**
 * Returns the size of the type for a place, in a cell that is unit pixels wide.
 * @param {typeof places.middle} place
 * @param {number} unit
 */
export function typeSize(place, unit) {
  return place.size * unit * Math.min(place.boost, Math.max(0.9, (52 / unit) ** 0.5));
}

/**
 * @param {Option} option
 * @param {Layout} layout
 * @param {Frame} frame
 * @param {Theme} theme
 * @returns {Scene}
 */
export function boardScene(option, layout, frame, theme) {
  const direct = frame.cols * frame.rows > manyCells;
  const scale = scaleOf(option);
  /** @type {Cell[]} */
  const cells = [];
  const series = option.series.map((/** @type {Option} */ s, /** @type {number} */ i) => {
    if (s.type === "line") return thinned(s, frame.unitX);
    if (s.type !== "heatmap") return s;
    const data = (s.data ?? []).filter((/** @type {number[]} */ [x, y]) =>
      x >= frame.x && x < frame.x + frame.cols && y >= frame.y && y < frame.y + frame.rows);
    const border = frame.unitX >= 9 ? s.itemStyle.borderColor : undefined;
    const fillOf = i === 0 && scale ? shades(scale) : () => s.itemStyle.color;
    for (const [col, row, value] of data) cells.push({ row, col, fill: fillOf(value), border });
    const itemStyle = { ...s.itemStyle, borderColor: border };
    return { ...s, itemStyle, data: direct ? [] : data, label: { show: false }, progressive: 0, silent: true };
  });
  const plane = planeOf(frame);
  const layers = layout.layers ?? [];
  /** @type {(axis: Option, length: number) => Option} */
  const numbered = (axis, length) =>
    ({ data: Array.from({ length }, (_, i) => `${i + (layout.first ?? 0)}`), ...axis });
  const { rowWidth, colWidth } = layout.names ?? {};
  // Larger numbers must still fit beside their cells.
  const grown = Math.max(1, Math.min(rulerScale(layout), frame.unitX / 18));
  const above = { position: "top", grown, width: colWidth, rotate: slanted(layout) ? 45 : 0 };
  const [columns, rows] = [numbered(option.xAxis[0], layout.width), numbered(option.yAxis[0], layout.height)];
  const label = option.series[0]?.label ?? {};
  return {
    option: {
      ...option, series, grid: plane.grid,
      xAxis: [ruler(columns, frame.x, frame.cols, frame.unitX, theme, above), plane.x],
      yAxis: [ruler(rows, frame.y, frame.rows, frame.unitY, theme, { inverse: true, grown, width: rowWidth }), plane.y],
      visualMap: scale ? { ...scale, inRange: { color: scale.colours }, show: false, seriesIndex: 0 } : [],
    },
    paint(pen) {
      if (direct) paintFills(pen, cells, frame);
      const inks = new Map([...new Set(cells.map((c) => c.fill))].map((fill) => [fill, inkOn(fill, theme)]));
      for (const layer of layers) {
        if (layer.at === "tip" || (layer.at !== "shape" && label.show === false)) continue;
        const draw = layer.at === "shape" ? shapePainter(pen, frame) : wordPainter(pen, layer, places[layer.at], frame);
        for (const cell of draw ? cells : []) {
          const word = wordAt(layer, cell.row * layout.width + cell.col);
          if (!word) continue;
          pen.fillStyle = label.color ?? inks.get(cell.fill);
          draw?.(word, cell);
        }
      }
    },
    tip(x, y) {
      const cell = cellOf(frame, x, y);
      if (!cell) return null;
      const lines = layers.filter((l) => l.at === "tip").map((l) => wordAt(l, cell.row * layout.width + cell.col));
      const [row, column] = [rows.data[cell.row], columns.data[cell.col]];
      const heading = `${rowWidth ? row : `Row ${row}`}, ${colWidth ? column : `column ${column}`}`;
      return [heading, ...lines.filter(Boolean)];
    },
  };
}

/**
 * @param {Layer} layer
 * @param {number} cell its place, row by row
 */
function wordAt({ words, digits = 0, cells }, cell) {
  if (cells === undefined) return words[cell];
  let index = 0;
  for (let i = 0; i < digits; i++) index = 64 * index + cells.charCodeAt(cell * digits + i) - 63;
  return words[index];
}

/**
 * Returns a function from a value to its colour.
 * @param {{min: number, max: number, colours: string[]}} scale
 */
function shades({ min, max, colours }) {
  const known = new Map();
  return (/** @type {number} */ value) => {
    const part = Math.max(0, Math.min(1, (value - min) / (max - min || 1)));
    if (!known.has(value)) known.set(value, echarts.color.lerp(part, colours));
    return known.get(value);
  };
}

/**
 * A line has its full width beside cells of 40 pixels, and less beside smaller.
 * @param {Option} series
 * @param {number} unit
 */
function thinned(series, unit) {
  const width = (series.lineStyle?.width ?? 2) * Math.min(1, (unit / 40) ** 0.55);
  const ends = series.lineStyle?.type === "dotted" ? { type: [3, 4] } : { cap: "round", join: "round" };
  return { ...series, z: 4, silent: true, progressive: 0, lineStyle: { ...series.lineStyle, ...ends, width } };
}

/**
 * Returns the axis that labels rows or columns: every one, or round numbers.
 * @param {Option} axis
 * @param {number} first
 * @param {number} count
 * @param {number} unit
 * @param {Theme} theme
 * @param {Option} side where it lies, by how much its type is grown, and the width and slant of its labels, if they are names
 */
function ruler(axis, first, count, unit, theme, { width, rotate, grown, ...side }) {
  const labels = axis.data;
  const room = grown * (side.inverse || rotate ? 14 : (width ?? 6 + 7 * String(labels.at(-1) ?? "").length));
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => n * unit >= room * (n > 1 ? 1.5 : 1)) ?? 1000;
  const isRound = (/** @type {number} */ i) =>
    (Number(labels[i]) || i) % step === 0 && (step === 1 || i > 0 || labels[i] === "0");
  const interval = width ? (/** @type {number} */ i) => i % step === 0 : isRound;
  const names = width ? { width: width * grown, rotate, overflow: "truncate", color: theme.ink } : {};
  const off = { show: false };
  return {
    ...axis, ...side, type: "category", min: first, max: first + count - 1,
    axisLine: off, axisTick: off, splitLine: off, splitArea: off,
    axisLabel: { color: theme.muted, fontSize: 11 * grown, margin: 7, ...names, ...axis.axisLabel, interval },
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Cell[]} cells
 * @param {Frame} frame
 */
function paintFills(pen, cells, frame) {
  for (const { row, col, fill } of cells) {
    const { x, y, width } = boxOf(frame, col, row);
    pen.fillStyle = fill;
    pen.fillRect(x, y, width + 0.5, width + 0.5); // The overlap leaves no seam.
  }
  for (const { row, col, border } of cells) {
    if (!border) continue;
    const { x, y, width } = boxOf(frame, col, row);
    pen.fillStyle = border;
    pen.fillRect(x, y, width, 1);
    pen.fillRect(x, y, 1, width);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Frame} frame
 */
function shapePainter(pen, frame) {
  if (frame.unitX < 4) return null;
  return (/** @type {string} */ shape, /** @type {Cell} */ cell) =>
    drawShape(pen, shape, boxOf(frame, cell.col, cell.row));
}

/**
 * Returns a function that writes a layer's word in a cell, or null if the cells
 * are too small. Short words share one size; a long one shrinks, then is cut.
 * @param {CanvasRenderingContext2D} pen
 * @param {Layer} layer
 * @param {typeof places.middle} place
 * @param {Frame} frame
 */
function wordPainter(pen, layer, place, frame) {
  const unit = frame.unitX;
  const room = place.room * unit;
  const wanted = typeSize(place, unit);
  if (wanted < smallestType) return null;
  const longest = layer.words.reduce((a, b) => (b.length <= 4 && b.length >= a.length ? b : a), "");
  const shared = fit(pen, longest, room, wanted, place.weight);
  if (shared < smallestType) return null;
  /** @type {Map<string, {type: string, text: string}>} */
  const set = new Map();
  let current = "";
  pen.textAlign = /** @type {CanvasTextAlign} */ (place.align);
  pen.textBaseline = "middle";
  return (/** @type {string} */ word, /** @type {Cell} */ cell) => {
    let setting = set.get(word);
    if (!setting) {
      current = font(Math.max(smallestType, fit(pen, word, room * 1.1, shared, place.weight)), place.weight);
      pen.font = current;
      set.set(word, (setting = { type: current, text: shorten(pen, word, room * 1.1) }));
    }
    if (setting.type !== current) pen.font = current = setting.type;
    const { x, y } = boxOf(frame, cell.col, cell.row);
    pen.fillText(setting.text, x + place.x * unit, y + place.y * unit);
  };
}
