// What all charts with axes share: the labels of a scale, and the values that it has no place for.
import { place, tick, written } from "./numbers.js";

/** @import { Option } from "./types.js" */

/**
 * Returns an axis whose numbers are short and keep apart, unless its author says otherwise.
 * @param {Option} axis
 * @param {boolean} places whether it runs along the bottom and holds no measured values
 * @returns {Option}
 */
export function labelled(axis, places) {
  const numeric = axis.type ? axis.type === "value" || axis.type === "log" : !axis.data;
  // ECharts hides a label only if it overlaps another. The clear box round each makes touching count.
  const apart = { hideOverlap: true, padding: [0, 4], backgroundColor: "transparent" };
  if (axis.type === "time") return { ...axis, axisLabel: { ...apart, ...axis.axisLabel } };
  if (!numeric) return axis;
  const asValue = (/** @type {number} */ value) => tick(value, axis.type === "log" ? 1e3 : 1e4);
  const formatter = places && axis.type !== "log" ? (/** @type {number} */ value) => place(value, asValue) : asValue;
  const inFull = (/** @type {Option} */ { value }) => place(value, (v) => written(v, 12));
  return {
    ...(axis.type !== "log" && endsOfTiny(Boolean(axis.scale))),
    ...axis,
    axisLabel: { formatter, ...apart, ...axis.axisLabel },
    axisPointer: { ...axis.axisPointer, label: { formatter: inFull, ...axis.axisPointer?.label } },
  };
}

/**
 * ECharts rounds the ends of a scale to ten decimals, which flattens smaller values. This
 * returns the options that give such a scale round ends, and leave any other to ECharts.
 * @param {boolean} floating whether the scale may leave out 0
 */
function endsOfTiny(floating) {
  /** @type {(round: (n: number) => number, which: 0 | 1) => (data: {min: number, max: number}) => number | null} */
  const end = (round, which) => ({ min, max }) => {
    const ends = floating && min < max ? [min, max] : [Math.min(0, min), Math.max(0, max)];
    const span = ends[1] - ends[0];
    if (!(span > 0 && span < 1e-6)) return null;
    const step = 10 ** Math.floor(Math.log10(span));
    return Number((round(Number((ends[which] / step).toPrecision(12))) * step).toPrecision(12));
  };
  return { min: end(Math.floor, 0), max: end(Math.ceil, 1) };
}

/**
 * Returns the options that put ticks at powers of ten too small for ECharts, which rounds those to 0.
 * @param {number} least
 * @param {number} most
 */
export function ticksOfTiny(least, most) {
  if (least >= 1e-9) return {};
  const [low, high] = [Math.round(Math.log10(least)), Math.ceil(Math.log10(most))];
  const step = Math.ceil((high - low) / 8) || 1;
  const count = Math.max(1, Math.ceil((high - low) / step)) + 1;
  const customValues = Array.from({ length: count }, (_, i) => Number(`1e${low + i * step}`));
  return { max: customValues.at(-1), axisTick: { show: false, customValues }, axisLabel: { customValues } };
}

/**
 * Returns series with gaps for the values of 0 or less that lie on a logarithmic
 * axis, and a sentence that says so if there are any.
 * @param {Option} option
 * @param {Option[]} all
 */
export function loggable(option, all) {
  const axisOf = (/** @type {string} */ name, /** @type {Option} */ s) =>
    [option[name] ?? []].flat()[s[`${name}Index`] ?? 0] ?? {};
  let gaps = 0;
  const series = all.map((s) => {
    const [x, y] = [axisOf("xAxis", s), axisOf("yAxis", s)];
    if (!s.data || (x.type !== "log" && y.type !== "log") || !["line", "bar", "scatter"].includes(s.type)) return s;
    const misfit = (/** @type {unknown} */ value, /** @type {Option} */ axis) =>
      axis?.type === "log" && typeof value === "number" && value <= 0;
    const data = s.data.map((/** @type {any} */ item) => {
      const value = item?.value ?? item;
      const lost = Array.isArray(value) ? misfit(value[0], x) || misfit(value[1], y) : misfit(value, y.data ? x : y);
      if (!lost) return item;
      gaps++;
      return Array.isArray(value) ? [misfit(value[0], x) ? "-" : value[0], "-"] : "-";
    });
    return { ...s, data };
  });
  const some = gaps === 1 ? "1 value of 0 or less has" : `${gaps} values of 0 or less have`;
  return { series, note: gaps ? `${some} no place on a logarithmic scale: see the table.` : "" };
}
