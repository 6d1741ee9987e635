// A drawn figure as one picture: in SVG, and from that as a PNG.
import { newPen } from "./pen.js";
import { baseline, svg, typeOf } from "./svgpen.js";

/** @typedef {{text: string, width: number, height: number}} Picture an SVG file, and its size */

const margin = 16;
/** A PNG has so many pixels to each of the picture's, up to the longest side that phones allow a canvas. */
const [sharpness, longestSide] = [3, 4096];

/**
 * Returns the drawings and the text of some elements on white, as the page has laid them out.
 * @param {HTMLElement[]} parts
 * @returns {Picture}
 */
export function snapshot(parts) {
  const drawings = parts.flatMap((part) => [...part.querySelectorAll("svg:not(svg *), canvas")])
    .map((drawing) => ({ drawing, box: drawing.getBoundingClientRect() }));
  const lines = parts.flatMap(linesOf);
  const boxes = [...drawings, ...lines].map(({ box }) => box);
  const [left, top] = [Math.min(...boxes.map((b) => b.left)) - margin, Math.min(...boxes.map((b) => b.top)) - margin];
  const width = Math.ceil(Math.max(...boxes.map((b) => b.right)) + margin - left);
  const height = Math.ceil(Math.max(...boxes.map((b) => b.bottom)) + margin - top);

  const root = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, svg("rect", { width, height, fill: "#fff" }));
  for (const { drawing, box } of drawings) {
    const place = { x: Math.round(box.x - left), y: Math.round(box.y - top), width: box.width, height: box.height };
    const copy = drawing instanceof HTMLCanvasElement
      ? svg("image", { ...place, href: drawing.toDataURL() })
      : svg("svg", place, ...[...drawing.childNodes].map((node) => node.cloneNode(true)));
    root.append(copy);
  }
  for (const { text, box, style } of lines) {
    const type = typeOf(style);
    const place = { x: box.x - left, y: box.y + box.height / 2 + baseline * type["font-size"] - top };
    root.append(svg("text", { ...place, ...type, fill: style.color }, text));
  }
  const notInXML = /[^\t\n\r -\u{d7ff}\u{e000}-\u{fffd}\u{10000}-\u{10ffff}]/gu;
  return { text: new XMLSerializer().serializeToString(root).replace(notInXML, "\u{fffd}"), width, height };
}

/** @param {HTMLElement} part */
function linesOf(part) {
  /** @type {{text: string, box: DOMRect, style: CSSStyleDeclaration}[]} */
  const lines = [];
  for (const block of part.querySelectorAll(".gridbook-title, .gridbook-subtitle, .gridbook-key span > span")) {
    const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    const [line, letter, style] = [new Range(), new Range(), getComputedStyle(block)];
    let top = -Infinity;
    for (let node; (node = texts.nextNode()); ) {
      for (const { 0: text, index } of (node.textContent ?? "").matchAll(/\S/gu)) {
        letter.setStart(node, index);
        letter.setEnd(node, index + text.length);
        const box = letter.getBoundingClientRect();
        if (box.height === 0) continue;
        if (box.top > top + box.height / 2) line.setStart(node, index);
        else lines.pop();
        top = box.top;
        line.setEnd(node, index + text.length);
        lines.push({ text: line.toString(), box: line.getBoundingClientRect(), style });
      }
    }
  }
  return lines;
}

/**
 * @param {Picture} picture
 * @returns {Promise<Blob>}
 */
export async function toPNG({ text, width, height }) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const pen = newPen(width, height, Math.min(sharpness, longestSide / Math.max(width, height)));
  pen.drawImage(image, 0, 0, width, height);
  return new Promise((resolve, reject) =>
    pen.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("it is too large for a PNG")))));
}
