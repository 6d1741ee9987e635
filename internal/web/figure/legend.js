// The room that ECharts' own legend takes.
import { font, newPen } from "./pen.js";

/** @import { Option } from "./types.js" */

/** The height of a line of a legend. */
export const legendLine = 27;

/**
 * Returns the pixels that each text takes in a chart's usual type.
 * @param {unknown[]} texts
 */
export function widths(texts) {
  const pen = newPen(1, 1, 1);
  pen.font = font(12);
  return texts.map((text) => pen.measureText(`${text}`).width);
}

/**
 * Returns the width of each entry of a chart's legend.
 * @param {Option} option
 */
export function legendEntries({ legend, series }) {
  if (legend?.show === false) return [];
  const namesIn = (/** @type {Option} */ s) => {
    const byItem = ["pie", "funnel", "radar"].includes(s.type) && s.data?.some((/** @type {Option} */ d) => d?.name);
    return (byItem ? s.data : (s.categories ?? [s])).map((/** @type {Option} */ item) => item?.name);
  };
  const names = new Set(legend?.data ?? series.flatMap(namesIn));
  return widths([...names].filter(Boolean)).map((width) => width + 46);
}

/**
 * Returns the height of a legend, which wraps.
 * @param {number[]} entries
 * @param {number} width
 */
export function legendHeight(entries, width) {
  let [lines, used] = [0, Infinity];
  for (const entry of entries) [lines, used] = used + entry > width ? [lines + 1, entry] : [lines, used + entry];
  return lines * legendLine;
}
