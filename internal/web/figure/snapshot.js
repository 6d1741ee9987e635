// A drawn figure as one picture.
import { newPen } from "./pen.js";

const margin = 16;

/**
 * Paints the canvases and the text of some elements as the page has laid them
 * out, and returns that as a PNG.
 * @param {HTMLElement[]} parts
 * @param {string} paper
 * @returns {Promise<Blob>}
 */
export function snapshot(parts, paper) {
  const canvases = parts.flatMap((part) => [...part.querySelectorAll("canvas")])
    .map((canvas) => ({ canvas, box: canvas.getBoundingClientRect() }));
  const words = parts.flatMap(wordsOf);
  const boxes = [...canvases, ...words].map(({ box }) => box);
  const [left, top] = [Math.min(...boxes.map((b) => b.left)), Math.min(...boxes.map((b) => b.top))];
  const width = Math.max(...boxes.map((b) => b.right)) - left + 2 * margin;
  const height = Math.max(...boxes.map((b) => b.bottom)) - top + 2 * margin;
  const pen = newPen(width, height, 2);
  pen.fillStyle = paper;
  pen.fillRect(0, 0, width, height);
  pen.translate(margin - left, margin - top);
  for (const { canvas, box } of canvases) pen.drawImage(canvas, box.x, box.y, box.width, box.height);
  pen.textBaseline = "middle";
  for (const { text, box, style } of words) {
    pen.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    pen.fillStyle = style.color;
    pen.fillText(text, box.x, box.y + box.height / 2);
  }
  return new Promise((resolve, reject) =>
    pen.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the figure is too large for a picture")))));
}

/** @param {HTMLElement} part */
function wordsOf(part) {
  const words = [];
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node; (node = walker.nextNode()); ) {
    const style = getComputedStyle(node.parentElement ?? part);
    for (const { 0: text, index } of (node.textContent ?? "").matchAll(/[^\s-]+-?|-/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + text.length);
      const box = range.getBoundingClientRect();
      if (box.width) words.push({ text, box, style });
    }
  }
  return words;
}
