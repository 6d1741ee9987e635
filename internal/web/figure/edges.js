// The edges of a network on a canvas: straight, bent or looped, with their arrows and words.
import { covers, middle, overlap } from "./nodes.js";
import { font, shorten } from "./pen.js";

/** @import { Box, Option, Theme } from "./types.js" */
/** @import { Placed, Point } from "./nodes.js" */

/**
 * @typedef {object} Edge
 * @property {Option} item
 * @property {Placed} target
 * @property {boolean} arrow
 * @property {(along: number) => Point} at its point from 0, the source's middle, to 1, the target's
 * @property {Point[]} points enough of those to draw it with straight lines
 */

/** The straight lines that make up a curve. */
const pieces = 24;

/**
 * @param {Option} item an ECharts link
 * @param {Placed} source
 * @param {Placed} target
 * @returns {Edge}
 */
export function edgeBetween(item, source, target) {
  const bend = item.lineStyle?.curveness ?? 0;
  const at = source === target ? loop(source, bend) : arc(middle(source), middle(target), bend);
  const count = bend || source === target ? pieces : 1;
  const points = Array.from({ length: count + 1 }, (_, i) => at(i / count));
  return { item, target, at, points, arrow: item.symbol?.[1] === "arrow" };
}

/**
 * Returns a parabola whose middle lies to one side, by half of bend times its length.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bend
 */
function arc(from, to, bend) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  return (/** @type {number} */ along) => {
    const aside = 2 * along * (1 - along) * bend;
    return { x: from.x + along * dx + aside * dy, y: from.y + along * dy - aside * dx };
  };
}

/**
 * Returns a petal that stands on a node.
 * @param {Placed} node
 * @param {number} larger by what part it exceeds the usual size
 */
function loop(node, larger) {
  const { x, y } = middle(node);
  const height = node.height * (1.15 + larger / 2);
  return (/** @type {number} */ along) => {
    const out = Math.sin(Math.PI * along);
    return { x: x - 0.7 * height * out * Math.cos(Math.PI * along), y: y - height * out };
  };
}

/** @param {Edge} edge */
export function bounds({ points }) {
  const [xs, ys] = [points.map((p) => p.x), points.map((p) => p.y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/**
 * Returns the distance from an edge to a pixel.
 * @param {Edge} edge
 * @param {number} x
 * @param {number} y
 */
export function distance({ points }, x, y) {
  let least = Infinity;
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const along = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, Math.hypot(from.x + along * dx - x, from.y + along * dy - y));
  }
  return least;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Edge} edge
 * @param {Option} style an ECharts line style
 */
export function drawEdge(pen, edge, { color, width, opacity = 1 }) {
  Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: width, globalAlpha: opacity });
  pen.beginPath();
  for (const { x, y } of edge.points) pen.lineTo(x, y);
  pen.stroke();
  pen.globalAlpha = 1;
  if (edge.arrow) drawHead(pen, edge, Math.max(3, (9 + width) * edge.target.scale));
}

/**
 * Draws an arrow's head where an edge meets its target.
 * @param {CanvasRenderingContext2D} pen
 * @param {Edge} edge
 * @param {number} size
 */
function drawHead(pen, { at, target }, size) {
  /** Halves its way to the point of the edge's second half that is a gap away from the target. */
  const pointAt = (/** @type {number} */ gap) => {
    let [outside, inside] = [0.5, 1];
    while (inside - outside > 1e-3) {
      const along = (outside + inside) / 2;
      if (covers(target, at(along), gap)) inside = along;
      else outside = along;
    }
    return at(outside);
  };
  const [tip, base] = [pointAt(-1), pointAt(size)];
  const [dx, dy] = [0.42 * (tip.x - base.x), 0.42 * (tip.y - base.y)];
  pen.beginPath();
  pen.moveTo(tip.x, tip.y);
  pen.lineTo(base.x + dy, base.y - dx);
  pen.lineTo(base.x - dy, base.y + dx);
  pen.fill();
}

/**
 * Writes an edge's text on it, level, where it covers no node or other text,
 * and if it can no other edge.
 * @param {CanvasRenderingContext2D} pen
 * @param {Edge} edge
 * @param {number} size
 * @param {Box[]} taken gains the text's box
 * @param {Edge[]} edges
 * @param {Theme} theme
 */
export function writeEdge(pen, edge, size, taken, edges, theme) {
  pen.font = font(size);
  const text = shorten(pen, edge.item.text, 120);
  const [width, height] = [pen.measureText(text).width + 5, size + 2];
  const free = [0.5, 0.57, 0.43, 0.64, 0.36, 0.71, 0.29, 0.78, 0.22]
    .map(edge.at)
    .map(({ x, y }) => ({ x: x - width / 2, y: y - height / 2, width, height }))
    .filter((box) => !taken.some((other) => overlap(box, other)));
  const clearBy = (/** @type {number} */ gap) => free.find((box) => {
    const { x, y } = middle(box);
    return edges.every((other) => other === edge || distance(other, x, y) >= gap);
  });
  const box = clearBy(Math.min(24, width * 0.85)) ?? clearBy(height) ?? free[0];
  if (!box) return;
  taken.push(box);
  pen.fillStyle = theme.paper;
  pen.beginPath();
  pen.roundRect(box.x, box.y, width, height, 4);
  pen.fill();
  pen.fillStyle = theme.muted;
  pen.fillText(text, box.x + width / 2, box.y + height / 2 + 0.5);
}
