// A chart with axes from package charts: Lines or Bars. What the author has set
// is kept; the rest gets defaults that fit the page.
import { legendEntries, legendHeight } from "./legend.js";
import { brief, written } from "./numbers.js";
import { labelled, loggable, ticksOfTiny } from "./scales.js";

/** @import { Option, Scene, Theme } from "./types.js" */

/** Patterns that tell bars apart without colour. */
const patterns = [
  null,
  { dashArrayX: [1, 0], dashArrayY: [2, 5], rotation: -Math.PI / 4 },
  { symbol: "circle", dashArrayX: [[3, 3], [0, 3, 3, 0]], dashArrayY: [3, 2], symbolSize: 0.9 },
  { dashArrayX: [1, 0], dashArrayY: [2, 5], rotation: Math.PI / 4 },
  { dashArrayX: [2, 5], dashArrayY: [1, 0] },
  { dashArrayX: [1, 0], dashArrayY: [2, 4] },
].map((pattern) => pattern && { color: "rgba(255,255,255,0.55)", ...pattern });

/**
 * @param {Option} option
 * @param {number} width
 * @param {Theme} theme
 * @returns {Scene}
 */
export function plotScene(option, width, theme) {
  const [x, y] = [option.xAxis[0], option.yAxis[0]];
  const sideways = y.type === "category";
  const floor = (sideways ? x : y).type === "log" ? logFloor(option.series) : 0;
  const most = allValues(option.series).reduce((a, b) => (b > a ? b : a), floor);
  const values = floor ? { min: floor, startValue: floor, ...ticksOfTiny(floor, most) } : {};
  // The label of a bar that reaches the top stands above the chart, where the axis has its name.
  const nameGap = !sideways && option.series.some((/** @type {Option} */ s) => s.type === "bar") ? 28 : 15;
  const doubles = option.series[0]?.data?.every((/** @type {number[]} */ at) => Number.isInteger(Math.log2(at[0])));
  const along = sideways ? values : x.type === "log" && doubles ? { logBase: 2, min: "dataMin", max: "dataMax" } : {};
  const grid = {
    left: sideways ? 16 : 8, right: sideways ? 52 : 24, bottom: x.name ? 30 : 8, containLabel: true,
    top: legendHeight(legendEntries(option), width) + (y.name ? nameGap + 17 : 20),
  };
  const below = axis(labelled(x, !sideways), theme, { ...along, nameLocation: "middle", nameGap: 28 });
  const up = sideways ? { nameLocation: "start" } : { ...values, nameGap };
  const beside = axis(labelled(y, false), theme, up, width * 0.28);
  const all = option.series.map((/** @type {Option} */ s, /** @type {number} */ i) => styled(s, i, floor, theme));
  const { series, note } = loggable(option, all);
  return {
    note,
    option: {
      grid, ...option, series,
      legend: { top: 0, left: 0, itemGap: 14, textStyle: { color: theme.ink }, ...option.legend },
      xAxis: [below, ...option.xAxis.slice(1)],
      yAxis: [beside, ...option.yAxis.slice(1)],
    },
  };
}

/** @param {any} item a value, or a point */
function valueOf(item) {
  return Array.isArray(item) ? item[1] : item;
}

/** @param {Option[]} series */
function allValues(series) {
  return series.flatMap((s) => s.data.map(valueOf));
}

/**
 * Returns the power of ten at which a logarithmic scale starts.
 * @param {Option[]} series
 */
function logFloor(series) {
  const least = allValues(series).reduce((a, b) => (b > 0 && b < a ? b : a), Infinity);
  const floor = least === Infinity ? 1 : 10 ** Math.floor(Math.log10(least));
  return series[0]?.type === "bar" ? Math.min(1, floor) : floor;
}

/**
 * Returns a series with its labels and pattern. On a logarithmic scale, which
 * starts at floor, a bar of 0 or less has no length, but keeps its label.
 * @param {Option} series
 * @param {number} index
 * @param {number} floor 0 for a linear scale
 * @param {Theme} theme
 */
function styled(series, index, floor, theme) {
  const given = (/** @type {number} */ i) => valueOf(series.data[i]);
  const formatter = (/** @type {Option} */ p) => brief(given(p.dataIndex), 1e6);
  const labels = {
    labelLayout: { hideOverlap: true },
    tooltip: { valueFormatter: (/** @type {unknown} */ _, /** @type {number} */ i) => written(given(i), 7) },
    label: { color: theme.ink, fontSize: 11, formatter, ...series.label },
  };
  if (series.type !== "bar") return { ...series, ...labels };
  const unseen = { value: floor, itemStyle: { color: "transparent", decal: { color: "transparent" } } };
  return {
    ...series, ...labels, barMinHeight: floor ? 2 : 0,
    data: series.data.map((/** @type {any} */ item) => (floor && valueOf(item) <= 0 ? unseen : item)),
    itemStyle: { decal: patterns[index % patterns.length], ...series.itemStyle },
  };
}

/**
 * @param {Option} given
 * @param {Theme} theme
 * @param {Option} defaults
 * @param {number} [labelWidth] at which a category's name wraps
 */
function axis(given, theme, defaults, labelWidth) {
  const wrapping = given.type === "category" && labelWidth && { width: labelWidth, overflow: "break", interval: 0 };
  return {
    axisTick: { show: false },
    ...defaults,
    nameTextStyle: { color: theme.muted, ...(labelWidth && { align: "left" }) },
    axisLine: { lineStyle: { color: theme.muted } },
    splitLine: { lineStyle: { color: theme.rule } },
    ...given,
    axisLabel: { color: theme.muted, ...wrapping, ...defaults.axisLabel, ...given.axisLabel },
  };
}
