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
    ...axis,
    axisLabel: { formatter, ...apart, ...axis.axisLabel },
    axisPointer: { ...axis.axisPointer, label: { formatter: inFull, ...axis.axisPointer?.label } },
  };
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
