// Paints the solver's marks over a figure. It knows shapes, not what they mean.
import { places, typeSize } from "../figure/board.js";
import { font, smallestType } from "../figure/pen.js";

/** @import { Mark, NodeMark } from "./protocol.js" */
/** @import { Box, Theme } from "../figure/types.js" */

/**
 * @typedef {object} Sheet where a board lies on the canvas, and its colours
 * @property {CanvasRenderingContext2D} pen
 * @property {Box} origin the top left cell
 * @property {Theme} theme
 * @property {(tone: string) => string} colour
 */

/** @typedef {(sheet: Sheet, boxes: Box[], mark: Mark) => void} Painter */

/** @param {number} unit the side of a cell */
const thickness = (unit) => Math.max(2, Math.min(5, unit / 11));

/** @type {Record<string, Painter>} */
const painters = {
  fill({ pen, origin: { width: unit }, colour }, boxes) {
    for (const { x, y, width, height } of boxes) pen.fillRect(x, y, width + 0.5, height + 0.5);
    if (unit < 9) return;
    pen.fillStyle = colour("grid");
    for (const { x, y, width, height } of boxes) {
      for (let dx = 0; dx < width + 1; dx += unit) pen.fillRect(x + dx - 0.5, y, 1, height);
      for (let dy = 0; dy < height + 1; dy += unit) pen.fillRect(x, y + dy - 0.5, width, 1);
    }
  },
  frame({ pen, origin, theme }, boxes, { tone }) {
    // Sources lie side by side, so each is drawn a little within its box.
    const line = thickness(origin.width) * (tone === "source" || boxes.length > 20 ? 0.6 : 1);
    const inset = tone === "source" && origin.width > 20 ? 0.6 * line : 0;
    pen.beginPath();
    for (const { x, y, width, height } of boxes) pen.rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset);
    strokeWithHalo(pen, line, theme, tone);
  },
  disc({ pen, origin: { width: unit }, theme }, boxes) {
    Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 1.5 });
    for (const { x, y } of boxes) {
      pen.beginPath();
      pen.arc(x + unit / 2, y + unit / 2, Math.max(4, unit * 0.26), 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    }
  },
  ring({ pen, origin, theme }, boxes, { tone }) {
    pen.beginPath();
    for (const { x, y, width } of boxes) {
      const radius = Math.max(3, width * 0.38);
      pen.moveTo(x + width / 2 + radius, y + width / 2);
      pen.arc(x + width / 2, y + width / 2, radius, 0, 2 * Math.PI);
    }
    strokeWithHalo(pen, thickness(origin.width) * 0.8, theme, tone);
  },
  arrow({ pen, origin: { width: unit }, theme }, boxes, { tone }) {
    pen.beginPath();
    for (let i = 0; i + 1 < boxes.length; i += 2) {
      // An arrow stops short of both middles, where the cells have their words.
      const [from, to] = [boxes[i], boxes[i + 1]];
      const at = (/** @type {number} */ part) =>
        [from.x + unit / 2 + part * (to.x - from.x), from.y + unit / 2 + part * (to.y - from.y)];
      const [[x0, y0], [x1, y1]] = unit < 16 ? [at(0), at(1)] : [at(0.31), at(0.69)];
      const angle = Math.atan2(y1 - y0, x1 - x0);
      pen.moveTo(x0, y0);
      for (const turn of [-0.6, 0.6]) {
        pen.lineTo(x1, y1);
        pen.lineTo(x1 - 0.15 * unit * Math.cos(angle + turn), y1 - 0.15 * unit * Math.sin(angle + turn));
      }
    }
    strokeWithHalo(pen, thickness(unit) * 0.7, theme, tone);
  },
  label({ pen, origin: { width: unit } }, boxes, { texts = [] }) {
    const size = typeSize(places.middle, unit);
    if (size >= smallestType) write(pen, boxes, texts, size, unit);
    // A dot stands for a text that would be too small.
    else for (const { x, y } of boxes) pen.fillRect(x + 0.3 * unit, y + 0.3 * unit, 0.4 * unit, 0.4 * unit);
  },
  corner({ pen, origin: { width: unit } }, boxes, { texts = [] }) {
    const size = typeSize(places.right, unit);
    if (size < smallestType) return;
    Object.assign(pen, { font: font(size, 600), textAlign: "right" });
    boxes.forEach(({ x, y }, i) => pen.fillText(texts[i], x + places.right.x * unit, y + places.right.y * unit));
  },
  badge({ pen, origin: { width: unit }, theme }, boxes, { texts = [] }) {
    if (typeSize(places.right, unit) >= smallestType) return;
    const legible = 0.25 * unit >= 0.6 * smallestType;
    const radius = legible ? 0.65 * smallestType : Math.max(1.25, 0.15 * unit);
    const middles = boxes.map(({ x, y }) => [x + unit - radius - 0.5, y + radius + 0.5]);
    pen.beginPath();
    for (const [x, y] of middles) {
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    pen.fill();
    if (!legible) return;
    Object.assign(pen, { fillStyle: theme.paper, font: font(smallestType + 1, 700) });
    middles.forEach(([x, y], i) => pen.fillText(texts[i], x, y + 0.5));
  },
};

/**
 * Strokes the path so that it shows on any colour. A source is dashed, so that
 * it differs from the focus without colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} lineWidth
 * @param {Theme} theme
 * @param {string} tone
 */
function strokeWithHalo(pen, lineWidth, theme, tone) {
  Object.assign(pen, { strokeStyle: theme.paper, lineWidth: lineWidth + 2 }).stroke();
  if (tone === "source") Object.assign(pen, { lineCap: "butt" }).setLineDash([2.5 * lineWidth, 1.5 * lineWidth]);
  Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth }).stroke();
}

/**
 * Writes a text in the middle of each box, unless they would be too small.
 * @param {CanvasRenderingContext2D} pen
 * @param {Box[]} boxes
 * @param {string[]} texts
 * @param {number} size
 * @param {number} room
 */
function write(pen, boxes, texts, size, room) {
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 1);
  size = Math.min(size, (1.3 * room) / longest);
  if (size < smallestType) return;
  pen.font = font(size, 600);
  boxes.forEach(({ x, y, width, height }, i) => pen.fillText(texts[i] ?? "", x + width / 2, y + 0.52 * height));
}

/**
 * @param {Sheet} sheet
 * @param {string} tone
 * @param {() => void} paint
 */
function inTone({ pen, colour }, tone, paint) {
  pen.save();
  Object.assign(pen, {
    fillStyle: colour(tone), textAlign: "center", textBaseline: "middle", lineJoin: "round", lineCap: "round",
  });
  paint();
  pen.restore();
}

/**
 * @param {Sheet} sheet
 * @param {Mark} mark
 */
export function paintMark(sheet, mark) {
  const { x, y, width: unit } = sheet.origin;
  const numbers = mark.boxes ?? [];
  /** @type {Box[]} */
  const boxes = [];
  for (let i = 0; i < numbers.length; i += 4) {
    const [top, left, height, width] = numbers.slice(i, i + 4).map((cells) => cells * unit);
    boxes.push({ y: y + top, x: x + left, height, width });
  }
  inTone(sheet, mark.tone, () => painters[mark.shape](sheet, boxes, mark));
}

/**
 * Rings a node, veils it or, if the mark has a text, gives it a badge.
 * @param {Sheet} sheet
 * @param {Box} box
 * @param {NodeMark} mark
 */
export function paintNode(sheet, { x, y, width, height }, { tone, text }) {
  const { pen, theme } = sheet;
  inTone(sheet, tone, () => {
    const small = Math.min(width, height) < 16;
    pen.beginPath();
    if (tone === "veil") {
      pen.fillRect(x - 1, y - 1, width + 2, height + 2);
    } else if (!text) {
      const gap = small ? 2 : 4;
      pen.roundRect(x - gap, y - gap, width + 2 * gap, height + 2 * gap, gap + 4);
      strokeWithHalo(pen, small || tone === "source" ? 2 : 3.5, theme, tone);
    } else if (small) {
      pen.fillRect(x, y, width, height);
    } else {
      const size = Math.max(16, height * 0.4);
      const wide = Math.max(size, size * 0.45 * text.length + 4);
      const badge = { x: x + width - size * 0.6, y: y - size * 0.4, width: wide, height: size };
      pen.roundRect(badge.x, badge.y, wide, size, size);
      pen.fill();
      pen.fillStyle = theme.paper;
      write(pen, [badge], [text], size * 0.72, wide);
    }
  });
}
