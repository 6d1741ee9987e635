// A plain go-echarts chart. What its author has set is kept. ECharts leaves no
// room for legends, sliders or the names of axes, so the rest is fitted round them.
import { legendEntries, legendHeight, legendLine, widths } from "./legend.js";
import { labelled, loggable } from "./scales.js";

/** @import { Option, Scene, Size, Theme } from "./types.js" */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Margins */

/** The room for a line of type, with its gap. */
const line = 24;
/** A chart narrower than this is on a phone. */
const phone = 480;

/** @type {(option: any) => Option[]} */
const listOf = (option) => [option ?? []].flat();

/**
 * @param {Option} given
 * @param {Size} size
 * @param {Theme} theme
 * @returns {Scene}
 */
export function plainScene(given, size, theme) {
  const { series, note } = loggable(given, given.series);
  /** @type {Option} */
  const option = { ...given, series };
  const margins = { left: 0, right: 0, top: 0, bottom: 0 };
  fitLegend(option, margins, size);
  fitControls(option, margins);
  option.series = fitPies(option.series, margins, size).map((s) => fitBox(s, margins, size));
  if (option.radar) option.radar = listOf(option.radar).map((radar) => fitRadar(radar, margins, size, theme));
  if (!option.xAxis) return { option, note };
  const upright = listOf(option.yAxis).every((y) => !y.data);
  option.xAxis = listOf(option.xAxis).map((x, i) => fitX(wrapped(labelled(x, upright), size), i, margins));
  // The label of a value that reaches the top stands above the chart, where the axis has its name.
  const nameGap = upright && option.series.some((/** @type {Option} */ s) => s.label?.show) ? 28 : 15;
  const raised = (/** @type {Option} */ y) => (isMiddle(y) ? y : { nameGap, ...y });
  option.yAxis = listOf(option.yAxis).map((y, i) => fitY(raised(labelled(y, false)), i, margins, size));
  const { left, right, top, bottom } = margins;
  const named = option.yAxis.some((/** @type {Option} */ y) => y.name && !isMiddle(y));
  const grid = { left: left + 8, right: right + 24, top: top + (named ? nameGap + 17 : 20), bottom: bottom + 8 };
  option.grid ??= { ...grid, containLabel: true };
  return { option, note, adjust: (chart) => clearOfLabels(chart, option) };
}

/**
 * Returns a distance as ECharts takes it, in pixels: 0 for a word such as "center".
 * @param {unknown} distance
 * @param {number} whole what 100% is
 */
function pixels(distance, whole) {
  return (parseFloat(`${distance}`) || 0) * (`${distance}`.endsWith("%") ? whole / 100 : 1);
}

/**
 * @param {Option} option
 * @param {Margins} margins
 * @param {Size} size
 */
function fitLegend(option, margins, size) {
  const { legend = {} } = option;
  const entries = legendEntries(option);
  if (entries.length === 0) return;
  if (legend.orient === "vertical") {
    const tall = entries.length * line;
    if (size.width < phone && tall < size.height / 2 && (legend.top ?? legend.bottom ?? legend.y) === undefined) {
      margins.top += tall; // There is no room beside it.
      return;
    }
    const side = legend.right !== undefined || (legend.left ?? legend.x) === "right" ? "right" : "left";
    margins[side] += Math.min(size.width / 3, entries.reduce((a, b) => Math.max(a, b)));
    return;
  }
  const whole = legendHeight(entries, size.width);
  option.legend = { type: whole > size.height / 4 ? "scroll" : "plain", ...legend };
  const height = option.legend.type === "scroll" ? legendLine : whole;
  const down = pixels(legend.top ?? legend.y, size.height);
  if (legend.bottom !== undefined || (legend.top ?? legend.y) === "bottom") {
    margins.bottom += height + pixels(legend.bottom, size.height);
  } else if (down > size.height / 2) margins.bottom += size.height - down;
  else margins.top += height + down;
}

/**
 * Keeps room for sliders, colour scales, and the marks that stick out of a chart.
 * @param {Option} option
 * @param {Margins} margins
 */
function fitControls(option, margins) {
  if (option.toolbox?.show) margins.top = Math.max(margins.top, legendLine);
  if (option.series.some((/** @type {Option} */ s) => s.markPoint)) margins.top += line;
  if (option.series.some((/** @type {Option} */ s) => s.markLine)) margins.right += 40;
  for (const zoom of listOf(option.dataZoom).filter(({ type, show }) => type !== "inside" && show !== false)) {
    const upright = zoom.orient === "vertical" || (zoom.yAxisIndex !== undefined && zoom.xAxisIndex === undefined);
    margins[upright ? "right" : "bottom"] += 48;
  }
  for (const map of listOf(option.visualMap).filter(({ show }) => show !== false)) {
    const width = map.type === "piecewise" || map.pieces ? 110 : 64;
    if (map.orient === "horizontal") margins[map.top && map.top !== "bottom" ? "top" : "bottom"] += 56;
    else margins[map.right !== undefined || map.left === "right" ? "right" : "left"] += width;
  }
}

/** @param {Option} axis */
function isMiddle(axis) {
  return axis.nameLocation === "middle" || axis.nameLocation === "center";
}

/**
 * ECharts drops the names of categories that do not fit side by side. If there
 * are few, this wraps them instead, or slants them if a word is too long for that.
 * @param {Option} axis
 * @param {Size} size
 */
function wrapped(axis, size) {
  const names = listOf(axis.data).map(String);
  const width = (size.width - 80) / names.length - 6;
  const fit = (/** @type {string[]} */ texts) => Math.max(0, ...widths(texts)) <= width;
  if (names.length > 12 || axis.axisLabel?.rotate || fit(names)) return axis;
  const way = fit(names.flatMap((name) => name.split(" "))) ? { width, overflow: "break" } : { rotate: 45, width: 110 };
  return { ...axis, axisLabel: { interval: 0, overflow: "truncate", ...way, ...axis.axisLabel } };
}

/**
 * Puts an x axis's name under its middle, or keeps room for it where it is.
 * @param {Option} given
 * @param {number} index
 * @param {Margins} margins
 */
function fitX(given, index, margins) {
  if (!given.name) return given;
  const axis = { nameLocation: "middle", ...given };
  const above = given.position ? given.position === "top" : index > 0;
  if (isMiddle(axis)) margins[above ? "top" : "bottom"] += line;
  else margins[axis.nameLocation === "start" ? "left" : "right"] += widths([given.name])[0];
  return axis;
}

/**
 * Starts a y axis's name at the axis, so that it runs over the chart and not off its edge.
 * @param {Option} given
 * @param {number} index
 * @param {Margins} margins
 * @param {Size} size
 */
function fitY(given, index, margins, size) {
  const side = (given.position ?? (index ? "right" : "left")) === "right" ? "right" : "left";
  const wrapping = given.data && Math.max(...widths(given.data)) > size.width * 0.3;
  const axisLabel = { ...(wrapping && { width: size.width * 0.3, overflow: "break" }), ...given.axisLabel };
  if (!given.name) return { ...given, axisLabel };
  if (isMiddle(given)) {
    margins[side] += line;
    return { ...given, axisLabel };
  }
  const nameTextStyle = { align: side, ...given.nameTextStyle };
  return { nameLocation: given.inverse ? "start" : "end", ...given, axisLabel, nameTextStyle };
}

/**
 * Returns the options that move each name in the middle of an axis beyond the
 * axis's labels. Only once ECharts has chosen those is their size known.
 * @param {any} chart
 * @param {Option} option
 */
function clearOfLabels(chart, option) {
  const wanted = (/** @type {Option} */ axis) => axis.name && isMiddle(axis) && axis.nameGap === undefined;
  if (![...option.xAxis, ...option.yAxis].some(wanted)) return null;
  const gaps = (/** @type {"xAxis" | "yAxis"} */ kind) => listOf(option[kind]).map((axis, i) => {
    if (!wanted(axis)) return {};
    const labels = chart.getModel().getComponent(kind, i).axis.getViewLabels();
    const longest = Math.max(0, ...widths(labels.map((/** @type {Option} */ label) => label.formattedLabel)));
    const width = Math.min(longest, axis.axisLabel?.width ?? Infinity);
    const turn = (Math.abs(axis.axisLabel?.rotate ?? 0) + (kind === "yAxis" ? 90 : 0)) * (Math.PI / 180);
    const height = 12 * (axis.axisLabel?.overflow === "break" ? Math.ceil((1.3 * longest) / width) : 1);
    return { nameGap: 18 + width * Math.abs(Math.sin(turn)) + height * Math.abs(Math.cos(turn)) };
  });
  return { xAxis: gaps("xAxis"), yAxis: gaps("yAxis") };
}

/**
 * Returns the middle of the room within the margins, and its half width and half height.
 * @param {Margins} margins
 * @param {Size} size
 */
function roomOf({ left, right, top, bottom }, { width, height }) {
  const [across, down] = [(width - left - right) / 2, (height - top - bottom) / 2];
  return { center: [left + across, top + down], across, down };
}

/**
 * Shrinks the pies in the middle of a chart, all by one factor, until their labels fit beside them.
 * @param {Option[]} series
 * @param {Margins} margins
 * @param {Size} size
 */
function fitPies(series, margins, size) {
  const pies = series.filter((s) => s.type === "pie" && !s.center);
  const { center, across, down } = roomOf(margins, size);
  const radii = (/** @type {Option} */ { radius = "75%" }) =>
    (Array.isArray(radius) ? radius : [0, radius]).map((r) => pixels(r, Math.min(size.width, size.height) / 2));
  const labelWidth = (/** @type {Option} */ { label = {}, data = [] }) => {
    if (label.show === false || (label.position && !["outside", "outer"].includes(label.position))) return 0;
    const names = widths(data.slice(0, 100).map((/** @type {Option} */ item) => item?.name ?? ""));
    return 30 + Math.max(0, ...names) + (label.formatter ? 50 : 0);
  };
  const most = (/** @type {Option} */ pie) => Math.min(down - line, Math.max(across * 0.4, across - labelWidth(pie)));
  const factor = Math.max(0.1, Math.min(1, ...pies.map((pie) => most(pie) / radii(pie)[1])));
  return series.map((s) => (!pies.includes(s) ? s : {
    ...s, center, radius: radii(s).map((r) => r * factor),
    label: { overflow: "break", lineHeight: 14, bleedMargin: 2, ...s.label },
    labelLine: { ...(factor < 1 && { length: 10, length2: 8 }), ...s.labelLine },
  }));
}

/**
 * Shrinks a radar until the names of its axes fit beside it.
 * @param {Option} radar
 * @param {Margins} margins
 * @param {Size} size
 * @param {Theme} theme
 */
function fitRadar(radar, margins, size, theme) {
  if (radar.center) return radar;
  const { center, across, down } = roomOf(margins, size);
  const longest = Math.max(0, ...widths(listOf(radar.indicator).map(({ name = "" }) => name)));
  const radius = Math.min(down - 1.5 * line, Math.max(across * 0.3, across - longest - 18));
  return { center, radius, ...radar, axisName: { color: theme.muted, ...radar.axisName } };
}

/**
 * Keeps room beside a flow, a funnel or a ring of nodes for the names that stick out of it.
 * @param {Option} series
 * @param {Margins} margins
 * @param {Size} size
 */
function fitBox(series, margins, size) {
  const ring = series.type === "graph" && series.layout === "circular";
  const placed = ["left", "right", "top", "bottom", "width", "height"].some((key) => key in series);
  if (placed || !(ring || ["sankey", "funnel"].includes(series.type))) return series;
  const longest = Math.max(0, ...widths(listOf(series.data).slice(0, 100).map(({ name = "" }) => name)));
  const beside = Math.min(size.width / 3, (ring ? longest / 2 : longest) + 16);
  const { left, right, top, bottom } = margins;
  const box = { left: left + (ring ? beside : 8), right: right + beside, top: top + line, bottom: bottom + line };
  return { ...box, ...series };
}
