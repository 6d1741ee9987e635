// Numbers as a chart writes them.

/**
 * Writes a number, to at most so many significant digits but with every digit before the point.
 * @param {unknown} value
 * @param {number} digits
 */
export function written(value, digits) {
  if (typeof value !== "number" || Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(2).replace(/\.?0*e\+?/, "e");
  const rounding = size >= 10 ** (digits - 1) ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
  return value.toLocaleString("en", rounding);
}

/**
 * Writes a number in a few characters, as "1.2M" from the given size on.
 * @param {unknown} value
 * @param {number} large
 */
export function brief(value, large) {
  const shortened = typeof value === "number" && Math.abs(value) >= large && Math.abs(value) < 1e15;
  if (!shortened) return written(value, 4);
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * Writes the label of a tick. It is shortened only if that loses nothing, or
 * neighbouring ticks would read the same.
 * @param {number} value
 * @param {number} large
 */
export function tick(value, large) {
  return Number(value.toPrecision(3)) === value ? brief(value, large) : written(value, 12);
}

/**
 * Writes a place along the bottom of a chart. One of four digits may be a year, so it has no comma.
 * @param {number} value
 * @param {(value: number) => string} write for all others
 */
export function place(value, write) {
  return Math.abs(value) < 1e4 ? written(value, 12).replace(",", "") : write(value);
}
