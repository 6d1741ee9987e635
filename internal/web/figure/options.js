// Turns the options that Go wrote into those for this page's theme.
import { paletteOf } from "./palettes.js";

/** @import { Option, Spec, Theme } from "./types.js" */

/** The newest format that this runtime draws. */
const version = 1;

/** Kinds of chart that need an ECharts extension, or a map. */
const extensions = /3D$|^(surface|wordCloud|liquidFill|map)$/;

/** The options in which a chart's author may write a function. Data never is one. */
const codeKeys = /^(formatter|valueFormatter|renderItem|symbolSize|position|color|min|max|interval)$/;

/**
 * Returns a copy of a figure's options, with its dark colours if need be, and a
 * colour on each series and category. It throws if they cannot be drawn.
 * @param {Spec} spec
 * @param {Theme} theme
 * @returns {Option}
 */
export function themed(spec, theme) {
  if (!(spec.version <= version)) throw new Error("it was made by a newer gridbook");
  const { gridbook: layout, ...rest } = spec.option;
  const option = { ...paletteOf(spec.theme ?? ""), ...copy(rest, "", (theme.dark && layout?.dark) || {}) };
  option.series = [option.series ?? []].flat();
  const needy = option.geo ? { type: "geo" } : option.series.find((/** @type {Option} */ s) => extensions.test(s.type));
  if (needy) throw new Error(`a ${needy.type} chart needs more than ECharts itself`);
  if (layout && layout.kind !== "plot") spendPalette(option);
  return option;
}

/**
 * Returns what a figure asks for and does not get, in sentences.
 * @param {Spec} spec
 */
export function notesOn({ note = "", theme }) {
  return [note, theme && !paletteOf(theme) ? `The theme “${theme}” is not known here.` : ""];
}

/**
 * @param {any} value
 * @param {string} key the option that holds the value
 * @param {Record<string, string>} twins
 * @returns {any}
 */
function copy(value, key, twins) {
  if (typeof value === "string") {
    if (codeKeys.test(key) && /^__f__[^]*__f__$/.test(value)) return compile(value.slice(5, -5));
    return /color$/i.test(key) && Object.hasOwn(twins, value) ? twins[value] : value;
  }
  if (value === null || typeof value !== "object" || key === "dataset" || key === "value") return value;
  if (Array.isArray(value)) {
    // Lists of points are long, hold no colour and are never changed.
    return key === "data" && Array.isArray(value[0]) ? value : value.map((item) => copy(item, key, twins));
  }
  return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, copy(v, k, twins)]));
}

/**
 * Returns the value of the code that go-echarts' opts.FuncOpts marked. Where a
 * page forbids that, or the code is wrong, ECharts' default takes its place.
 * @param {string} code
 */
function compile(code) {
  try {
    return Function(`return (${code})`)();
  } catch (error) {
    console.warn("gridbook: left out a chart's function:", error);
    return undefined;
  }
}

/**
 * Gives the palette's colours, in turn, to the areas that have none.
 * @param {Option} option
 */
function spendPalette(option) {
  const palette = option.color?.length ? option.color : ["#9ec5ee"];
  let next = 0;
  for (const area of areas(option)) {
    area.itemStyle = { ...area.itemStyle, color: area.itemStyle?.color ?? palette[next++ % palette.length] };
  }
}

/**
 * Returns the series of cells and the categories of nodes.
 * @param {Option} option
 * @returns {Option[]}
 */
export function areas(option) {
  return option.series.flatMap((/** @type {Option} */ s) => s.categories ?? (s.type === "heatmap" ? [s] : []));
}

/**
 * Returns the colour scale of the first series, if it has one. go-echarts can
 * only add a visual map, so a later one changes the first.
 * @param {Option} option
 * @returns {{min: number, max: number, colours: string[], text: string[]} | null}
 */
export function scaleOf(option) {
  const { min = 0, max = 1, inRange, text = [] } = Object.assign({}, ...[option.visualMap ?? []].flat());
  return inRange?.color?.length ? { min, max, colours: inRange.color, text } : null;
}
