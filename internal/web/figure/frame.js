// Geometry: how much of a figure's plane fits, and where its points fall.

/** @import { Box, Frame, Layout } from "./types.js" */

/** Room kept for the scroll bars of a zoomed figure. */
const scrollBar = 16;

/**
 * Reports whether the names of a board's columns are too long to stand level.
 * @param {Layout} layout
 */
export function slanted(layout) {
  return (layout.names?.colWidth ?? 0) > 25;
}

/**
 * Returns by how much a board's row and column labels grow: they do once it is enlarged for a projector.
 * @param {Layout} layout
 */
export function rulerScale({ enlarge = 1 }) {
  return enlarge >= 2 ? 1.6 : 1;
}

/** @param {Layout} layout */
function margins(layout) {
  if (layout.kind !== "board") return { left: 0, top: 0, right: 0, bottom: 0 };
  const { rowWidth = 0, colWidth = 0 } = layout.names ?? {};
  const rulers = rulerScale(layout);
  const slant = slanted(layout) ? Math.round(colWidth * rulers * Math.SQRT1_2) : 0;
  const left = 12 + Math.round(rulers * Math.max(rowWidth, 7 * String(layout.height).length));
  return { left, top: 11 + Math.round(11 * rulers) + slant, right: Math.max(6, slant), bottom: 6 };
}

/**
 * Returns the pixels to a unit at which the whole plane fits the room.
 * @param {Layout} layout
 * @param {{width: number, height: number}} room
 */
export function fittingUnit(layout, room) {
  const { left, top, right, bottom } = margins(layout);
  const across = (room.width - left - right) / layout.width;
  const down = layout.level ? Infinity : (room.height - top - bottom) / layout.height;
  return Math.max(1e-3, Math.min(layout.unit, across, down));
}

/**
 * Returns the frame that shows the plane from a corner, at a zoom of 1 or more.
 * A board shows only whole cells, each a whole number of pixels.
 * @param {Layout} layout
 * @param {{width: number, height: number}} room
 * @param {number} zoom
 * @param {{x: number, y: number}} corner
 * @returns {Frame}
 */
export function frameOf(layout, room, zoom, corner) {
  const { left, top, right, bottom } = margins(layout);
  const board = layout.kind === "board";
  const exact = Math.min(layout.unit, fittingUnit(layout, room) * zoom);
  const unitX = board && exact >= 5 ? Math.floor(exact) : exact;
  const unitY = layout.level ? Math.min(layout.level, room.height / layout.height) : unitX;
  /** @type {(all: number, pixels: number, unit: number) => number} */
  const inView = (all, pixels, unit) => {
    if (zoom === 1 || all * unit <= pixels + 0.01) return all;
    const units = (pixels - scrollBar) / unit;
    return board ? Math.max(1, Math.floor(units)) : units;
  };
  const cols = inView(layout.width, room.width - left - right, unitX);
  const rows = inView(layout.height, room.height - top - bottom, unitY);
  /** @type {(at: number, most: number) => number} */
  const start = (at, most) => Math.max(0, Math.min(most, board ? Math.round(at) : at));
  return {
    left, top, cols, rows, unitX, unitY,
    x: start(corner.x, layout.width - cols),
    y: start(corner.y, layout.height - rows),
    width: Math.max(1, Math.round(left + cols * unitX + right)),
    height: Math.max(1, Math.round(top + rows * unitY + bottom)),
  };
}

/**
 * Returns the pixels of a rectangle of the plane.
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 * @returns {Box}
 */
export function boxOf(frame, x, y, cols = 1, rows = 1) {
  return {
    x: frame.left + (x - frame.x) * frame.unitX,
    y: frame.top + (y - frame.y) * frame.unitY,
    width: cols * frame.unitX,
    height: rows * frame.unitY,
  };
}

/**
 * Returns the cell at a pixel, counted from 0.
 * @param {Frame} frame
 * @param {number} x
 * @param {number} y
 */
export function cellOf(frame, x, y) {
  const col = Math.floor((x - frame.left) / frame.unitX);
  const row = Math.floor((y - frame.top) / frame.unitY);
  const inView = col >= 0 && row >= 0 && col < frame.cols && row < frame.rows;
  return inView ? { row: frame.y + row, col: frame.x + col } : null;
}

/**
 * Returns the ECharts grid of a frame, and hidden axes that count its units.
 * @param {Frame} frame
 */
export function planeOf(frame) {
  const hidden = { type: "value", show: false };
  return {
    grid: { left: frame.left, top: frame.top, width: frame.cols * frame.unitX, height: frame.rows * frame.unitY },
    x: { ...hidden, min: frame.x, max: frame.x + frame.cols },
    y: { ...hidden, min: frame.y, max: frame.y + frame.rows, inverse: true },
  };
}
