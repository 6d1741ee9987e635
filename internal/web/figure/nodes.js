// The nodes of a network on a canvas, and their words.
import { fit, font, shorten, smallestType } from "./pen.js";

/** @import { Box, Option } from "./types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Box & {item: Option, scale: number}} Placed */

/** @param {Box | undefined} box */
export function middle(box) {
  return box ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : { x: NaN, y: NaN };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @param {Placed} node */
function cornerRadius({ item, width, height }) {
  return Math.min(width, height) / (item.symbol === "circle" ? 2 : 4);
}

/**
 * Reports whether a node, with a gap round it, covers a point.
 * @param {Placed} node
 * @param {Point} point
 * @param {number} gap
 */
export function covers(node, point, gap) {
  const [centre, radius] = [middle(node), cornerRadius(node)];
  const beyondX = Math.abs(point.x - centre.x) - (node.width / 2 - radius);
  const beyondY = Math.abs(point.y - centre.y) - (node.height / 2 - radius);
  return Math.hypot(Math.max(0, beyondX), Math.max(0, beyondY)) <= radius + gap;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Placed} node
 * @param {Option} style an ECharts item style
 */
export function drawNode(pen, node, { color, borderColor, borderWidth, borderType }) {
  const { x, y, width, height } = node;
  Object.assign(pen, { fillStyle: color, strokeStyle: borderColor, lineWidth: borderWidth });
  pen.setLineDash(borderType === "dashed" ? [4, 2] : []);
  pen.beginPath();
  pen.roundRect(x, y, width, height, cornerRadius(node));
  pen.fill();
  if (width > 3) pen.stroke();
}

/**
 * Writes a node's text, and under it its note if both are legible.
 * @param {CanvasRenderingContext2D} pen
 * @param {Placed} node
 */
export function writeNode(pen, node) {
  const { text = "", note = "", symbol } = node.item;
  const { x, y } = middle(node);
  const room = node.width * (symbol === "circle" ? 0.78 : 0.88);
  const grown = Math.max(1, node.scale);
  const small = note ? fit(pen, note.slice(0, 24), room, Math.min(11 * grown, node.height * 0.3)) : 0;
  const both = small >= smallestType;
  const size = fit(pen, text.slice(0, 24), room, Math.min(14 * grown, node.height * (both ? 0.37 : 0.6)), 600);
  if (size < smallestType && node.scale < 1) return;
  pen.font = font(Math.max(size, smallestType), 600);
  pen.fillText(shorten(pen, text, room), x, y + (both ? -0.5 * small : 0.5));
  if (!both) return;
  pen.font = font(small);
  pen.fillText(shorten(pen, note, room), x, y + 0.62 * size);
}
