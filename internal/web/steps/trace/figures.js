// A variable as a figure for the View: the specs that package charts would make of it, with marks.
// They are made here, so that a traced program records only values and need not link that package.
import { word } from "../words.js";
import { areCharacters, characterOf, numberOf } from "./values.js";

/** @import { KeyEntry, Layer, Option, Spec } from "../../figure/types.js" */
/** @import { Trace } from "./trace.js" */
/** @import { Cell, Frame, Item, Marks, Table, Variable } from "./types.js" */

/** The colours of package charts, each with its twin for a dark page. A test holds them to its palette. */
const palette = {
  plain: ["#f7f8fa", "#272c37"], solid: ["#39414f", "#949daf"], grey: ["#d9dde4", "#3a414f"],
  rule: ["#c5cbd6", "#4b5363"], ink: ["#1c2230", "#f2f4f8"], accent: ["#b3165c", "#ff8fc0"],
};
const tones = [["#9cc7ee", "#2b6099"], ["#f7b977", "#9c5a14"], ["#9bd8be", "#1d6b53"], ["#fbf0b4", "#6e6218"],
  ["#c5bdf0", "#584e9e"]];
const strokes = [["#0072b2", "#5cb3f0"], ["#d55e00", "#f59a4e"], ["#009e73", "#3ecba3"], ["#a67c00", "#e3cb52"]];
const sequential = [["#fdf3c4", "#38361f"], ["#a5dbc6", "#1c5f55"], ["#5b9fe0", "#2a6eb8"]];
const diverging = [["#ec9234", "#a85d0c"], ["#f9cf9c", "#6e4a20"], ["#f6f6f4", "#292e39"], ["#b0d2f2", "#29507c"],
  ["#5a9fe0", "#2a6fb8"]];
const dark = Object.fromEntries([...Object.values(palette), ...tones, ...strokes, ...sequential, ...diverging]);

/** Pixels to a cell, at most. */
const unit = 42;
/** Rows or columns that are shown. A table with more than `roomy` shows only the part that is ever used. */
const [maxSide, roomy] = [64, 24];
/** A number of this size beside small ones stands for infinity, and is off the scale. */
const huge = 1e9 - 1;

/**
 * What a table holds: the range of its ordinary numbers, and the rectangle of its cells that are not zero.
 * @typedef {{low: number, high: number, top: number, left: number, bottom: number, right: number}} Extent
 */

/**
 * @param {Table[]} tables
 * @param {Extent} [start]
 */
export function extentOf(tables, start) {
  const e = { low: Infinity, high: -Infinity, top: Infinity, left: Infinity, bottom: -Infinity, right: -Infinity,
    ...start };
  for (const { cells, rows } of tables) {
    for (const { row, col, item } of cells) {
      const n = numberOf(item);
      if (Math.abs(n) < huge) [e.low, e.high] = [Math.min(e.low, n), Math.max(e.high, n)];
      if (rows !== undefined && (item === "0" || item === "false")) continue;
      [e.top, e.bottom, e.left, e.right] =
        [Math.min(e.top, row), Math.max(e.bottom, row), Math.min(e.left, col), Math.max(e.right, col)];
    }
  }
  return e;
}

/**
 * Returns the rows, or the columns, to show.
 * @param {number | undefined} all
 * @param {number} from
 * @param {number} to
 */
function rangeOf(all, from, to) {
  if (all === undefined) return from <= to ? [from, Math.min(maxSide, to - from + 1)] : [0, 1];
  return [0, Math.max(1, all <= roomy ? all : Math.min(all, maxSide, Math.max(4, to + 2)))];
}

/**
 * Returns a table as a heatmap if it holds numbers, and else as a grid.
 * @param {Trace} trace
 * @param {Table} table
 * @param {Extent} extent of the whole run, so that a cell keeps its place and its colour
 * @returns {{spec: Spec, corner: Cell}}
 */
export function tableFigure({ values }, table, extent) {
  const [top, height] = rangeOf(table.rows, extent.top, extent.bottom);
  const [left, width] = rangeOf(table.cols, extent.left, extent.right);
  const shown = table.cells.filter(({ row, col }) => row - top < height && col - left < width);
  const letters = areCharacters(shown.map(({ item }) => item));
  const [words, tips] = [Array(width * height).fill(""), Array(width * height).fill("")];
  /** @type {Map<string, number[][]>} The cells of each colour. The first are those on the scale. */
  const areas = new Map([["", []]]);
  /** @type {(colour: string, row: number, col: number, value?: number) => void} */
  const fill = (colour, row, col, value = 0) => {
    if (!areas.has(colour)) areas.set(colour, []);
    areas.get(colour)?.push([col, row, value]);
  };
  for (const { row, col, item } of shown) {
    const [at, n] = [(row - top) * width + col - left, letters ? NaN : numberOf(item)];
    tips[at] = values.text(item, 120);
    words[at] = Number.isNaN(n) ? shortText(characterOf(item) ?? values.text(item, 12, true)) : shortNumber(n);
    // A zero is most often a cell that is yet to be filled.
    const colour = Math.abs(n) < huge && n !== 0 ? "" : Math.abs(n) >= huge ? palette.grey[0] : toneOf(words[at], item);
    fill(colour, row - top, col - left, n || 0);
  }
  if (table.rows === undefined) { // the cells that a map lacks
    tips.forEach((tip, at) => tip || fill(palette.plain[0], Math.floor(at / width), at % width));
  }

  const reach = Math.max(extent.high, -extent.low);
  const hasBothSigns = extent.low < -1 && extent.high > 0; // −1 alone most often stands for "not yet"
  const [min, max, colours] = hasBothSigns ? [-reach, reach, diverging] : [extent.low, extent.high, sequential];
  const scale =
    { min, max, text: [shortNumber(max), shortNumber(min)], inRange: { color: colours.map(([light]) => light) } };
  const labels = (/** @type {number} */ from, /** @type {number} */ length) =>
    [{ data: Array.from({ length }, (_, i) => `${from + i}`) }];
  /** @type {Layer[]} */
  const layers = [{ at: "middle", words }, { at: "tip", words: tips }];
  const option = {
    xAxis: labels(left, width), yAxis: labels(top, height), visualMap: min < max && !letters ? [scale] : [],
    series: [...areas].map(([colour, data]) =>
      ({ type: "heatmap", data,
        itemStyle: { color: colour || tones[0][0], borderColor: palette.rule[0], borderWidth: 1 } })),
    gridbook: { kind: /** @type {const} */ ("board"), width, height, unit, layers, dark },
  };
  let note = shown.length < table.cells.length ? word("someEntries") : "";
  if ((table.rows ?? 0) > height || (table.cols ?? 0) > width) {
    note = word("topLeft", { shown: `${height}×${width}`, whole: `${table.rows}×${table.cols}` });
  }
  return { spec: { version: 1, note, option }, corner: { row: top, col: left } };
}

/** @param {number} n */
function shortNumber(n) {
  const rounded = Number.isInteger(n) ? n : Number(n.toPrecision(3));
  const text = Math.abs(n) >= 1e7 ? n.toExponential(0).replace("+", "") : `${rounded}`;
  return text.replace("-", "−");
}

/** @param {string} text */
function shortText(text) {
  return new Map([["true", "✓"], ["false", ""], ["{}", "✓"]]).get(text) ?? text.replace(/^"(.*)"$/, "$1");
}

/**
 * @param {string} text what a cell shows
 * @param {Item} item
 */
function toneOf(text, item) {
  if (text === "#") return palette.solid[0];
  if (text === "✓") return tones[0][0];
  const isMark = typeof item === "string" && [...text].length === 1 && !". 0_-".includes(text);
  return isMark ? tones[(text.codePointAt(0) ?? 0) % tones.length][0] : palette.plain[0];
}

/**
 * Returns a board's figure with its marks, and their key.
 * @param {Trace} trace
 * @param {{spec: Spec, corner: Cell}} figure the corner is what its top-left cell is called
 * @param {Variable} variable
 * @param {Marks | undefined} marks
 * @param {Frame} frame the call whose variables may be cells
 * @param {string[]} known the names that have had a mark, each of which keeps its colour
 * @returns {Spec}
 */
export function marked({ values }, { spec, corner }, variable, marks, frame, known) {
  const layout = /** @type {import("../../figure/types.js").Layout} */ (spec.option.gridbook);
  /** @type {Option[]} */
  const series = [...spec.option.series];
  /** @type {KeyEntry[]} */
  const key = [...(layout.key ?? [])];
  /** @type {(name: string, cells: Cell[], inset: number, lineStyle: Option) => void} */
  const outline = (name, cells, inset, lineStyle) => {
    const data = cells.map(({ row, col }) => [col - corner.col, row - corner.row])
      .filter(([x, y]) => x >= 0 && y >= 0 && x < layout.width && y < layout.height)
      .map(([x, y]) => [x + inset, y + inset, x + 1 - inset, y + 1 - inset])
      .flatMap(([x0, y0, x1, y1]) => [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0], ["-", "-"]]);
    if (data.length === 0) return;
    const itemStyle = lineStyle.type ? { borderType: "dashed" } : undefined; // for the key
    const label = `${name} `; // which is so the name of none of a board's own series
    series.push({ name: label, type: "line", xAxisIndex: 1, yAxisIndex: 1, symbol: "none", lineStyle, itemStyle, data });
    key.push({ label });
  };
  /** @type {(place: Item[]) => Cell[]} */
  const cellAt = (place) => {
    const cell = place.length > 1 ? { row: numberOf(place[0]), col: numberOf(place[1]) } : values.cell(place[0], true);
    return cell ? [cell] : [];
  };

  const named = new Map([...(marks?.named ?? [])].map(([name, place]) => [name, cellAt(place)]));
  const { list: isSlice, figure: isBoard } = values.node(variable.item);
  for (const { name, item } of frame.variables) {
    const cells = (values.cell(item) ? [item] : values.node(item).list ?? []).filter((cell) => values.cell(cell));
    // A cell that counts from 1 is an index only if the code uses it as one.
    const fits = !isSlice || !["joc.Cell", "crossword.Cell"].includes(values.node(cells[0]).type ?? "");
    if (fits && !named.has(name) && name !== variable.name) {
      named.set(name, cells.flatMap((cell) => values.cell(cell) ?? []));
    }
  }
  const taken = new Set();
  const names = [...named.keys()].filter((name) => named.get(name)?.length).slice(0, strokes.length);
  known.push(...names.filter((name) => !known.includes(name)));
  for (const name of known.filter((one) => names.includes(one))) {
    let i = known.indexOf(name) % strokes.length;
    while (taken.has(i)) i = (i + 1) % strokes.length;
    taken.add(i);
    outline(name, named.get(name) ?? [], 0.07 + 0.045 * i, { color: strokes[i][0], width: 3 });
  }
  outline(word("lineUses"), marks?.used.flatMap(cellAt) ?? [], 0, { color: palette.ink[0], width: 3, type: "dotted" });
  const changed = isBoard ? [] : written(values.table(variable.old), values.table(variable.item), variable);
  outline(word("justWritten"), changed, 0, { color: palette.accent[0], width: 5 });
  const option = { ...spec.option, title: { text: variable.name }, series, gridbook: { ...layout, unit, key } };
  return { ...spec, option };
}

/**
 * Returns the cells that differ from a step before.
 * @param {Table | undefined} old
 * @param {Table | undefined} table
 * @param {Variable} variable
 */
function written(old, table, variable) {
  if (!variable.changed || variable.old === undefined) return [];
  const before = new Map(old?.cells.map(({ row, col, item }) => [`${row} ${col}`, item]));
  return table?.cells.filter(({ row, col, item }) => before.get(`${row} ${col}`) !== item) ?? [];
}
