// Words and small shapes on a canvas. Words are never read as markup or templates.
import { fontFamily } from "./theme.js";

/** @import { Box } from "./types.js" */

/** The smallest legible type, in pixels. Words that would be smaller drop out. */
export const smallestType = 7.5;

/**
 * Makes a canvas of a size in CSS pixels, and returns its pen.
 * @param {number} width
 * @param {number} height
 * @param {number} ratio device pixels to a CSS pixel
 */
export function newPen(width, height, ratio) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width * ratio));
  canvas.height = Math.max(1, Math.round(height * ratio));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(ratio, ratio);
  return pen;
}

/**
 * @param {number} size
 * @param {number} weight
 */
export function font(size, weight = 400) {
  return `${weight} ${size}px ${fontFamily}`;
}

/**
 * Returns the size of type, at most the given one, at which text fits a width.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 * @param {number} size
 */
export function fit(pen, text, width, size, weight = 400) {
  pen.font = font(100, weight);
  return Math.min(size, (100 * width) / pen.measureText(text).width);
}

/**
 * Returns as much of text as fits a width in the pen's font.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} width
 */
export function shorten(pen, text, width) {
  if (pen.measureText(text).width <= width + 0.5) return text;
  const letters = [...text].slice(0, 80);
  while (letters.length > 1 && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * Draws a mark that tells a cell apart without colour, in the pen's fill style.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} shape "corner", "arrow", "cross" or "ring"
 * @param {Box} box
 */
export function drawShape(pen, shape, { x, y, width: size }) {
  pen.beginPath();
  pen.strokeStyle = pen.fillStyle;
  pen.lineWidth = Math.max(1, size / 22);
  if (shape === "corner") {
    const leg = Math.min(size * 0.4, 3 + size * 0.16);
    pen.moveTo(x, y + size - leg);
    pen.lineTo(x, y + size);
    pen.lineTo(x + leg, y + size);
    pen.fill();
  } else if (shape === "arrow") {
    pen.lineWidth = size / 8;
    pen.moveTo(x, y + size / 2);
    pen.lineTo(x + size * 0.9, y + size / 2);
    pen.moveTo(x + size * 0.6, y + size * 0.2);
    pen.lineTo(x + size * 0.9, y + size / 2);
    pen.lineTo(x + size * 0.6, y + size * 0.8);
    pen.stroke();
  } else if (shape === "cross") {
    for (const [from, to] of [[0.3, 0.7], [0.7, 0.3]]) {
      pen.moveTo(x + size * from, y + size * 0.3);
      pen.lineTo(x + size * to, y + size * 0.7);
    }
    pen.stroke();
  } else {
    pen.arc(x + size / 2, y + size / 2, size * 0.28, 0, 2 * Math.PI);
    pen.stroke();
  }
}
