// A pen that draws in SVG. It has as much of a canvas's pen as the figures use.
import { newPen } from "./pen.js";

/**
 * Makes an SVG element. An attribute that is undefined is left out.
 * @param {string} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(typeof value === "number" ? rounded(value) : value));
  }
  element.append(...children);
  return element;
}

/** @param {number} n */
function rounded(n) {
  return Math.round(n * 100) / 100;
}

/**
 * Returns a font as attributes, since many editors read no shorthand.
 * @param {{fontFamily: string, fontSize: string, fontWeight: string, fontStyle: string}} style
 */
export function typeOf({ fontFamily, fontSize, fontWeight, fontStyle }) {
  const slant = fontStyle === "normal" ? undefined : fontStyle;
  return { "font-family": fontFamily, "font-size": parseFloat(fontSize), "font-weight": fontWeight, "font-style": slant };
}

/** How far below the middle of a line its baseline is, in ems. Many editors know no other baseline. */
export const baseline = 0.34;

let gradients = 0;

class SvgPen {
  fillStyle = "#000";
  strokeStyle = "#000";
  lineWidth = 1;
  globalAlpha = 1;
  font = "";
  textAlign = "left";
  #dashes = "";
  #path = "";
  #ruler = newPen(1, 1, 1);
  #style = document.createElement("span").style;

  /**
   * @param {number} width
   * @param {number} height
   */
  constructor(width, height) {
    this.canvas = svg("svg", { width, height });
  }

  /** @param {string} text */
  measureText(text) {
    this.#ruler.font = this.font;
    return this.#ruler.measureText(text);
  }

  /** @type {(text: string, x: number, y: number) => void} The figures write all words by their middle. */
  fillText(text, x, y) {
    if (!text) return;
    this.#style.font = this.font;
    const type = typeOf(this.#style);
    const anchor = { center: "middle", right: "end" }[this.textAlign];
    const place = { x, y: y + baseline * type["font-size"], "text-anchor": anchor };
    this.canvas.append(svg("text", { ...place, ...type, fill: String(this.fillStyle) }, text));
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect(x, y, width, height) {
    this.canvas.append(svg("rect", { x, y, width, height, fill: String(this.fillStyle) }));
  }

  /** @param {number[]} dashes */
  setLineDash(dashes) {
    this.#dashes = dashes.join(" ");
  }

  /** @type {(command: string, ...numbers: number[]) => void} */
  #add(command, ...numbers) {
    this.#path += command + numbers.map(rounded).join(" ");
  }

  beginPath() {
    this.#path = "";
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.#add("M", x, y);
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    this.#add(this.#path ? "L" : "M", x, y);
  }

  /** @type {(x: number, y: number, radius: number) => void} The figures draw only whole circles. */
  arc(x, y, radius) {
    this.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, radius);
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect(x, y, width, height) {
    this.roundRect(x, y, width, height, 0);
  }

  /** @type {(x: number, y: number, width: number, height: number, r: number) => void} */
  roundRect(x, y, width, height, r) {
    const [right, bottom] = [x + width, y + height];
    this.moveTo(x + r, y);
    for (const [fromX, fromY, toX, toY] of [
      [right - r, y, right, y + r], [right, bottom - r, right - r, bottom],
      [x + r, bottom, x, bottom - r], [x, y + r, x + r, y],
    ]) {
      this.lineTo(fromX, fromY);
      if (r > 0) this.#add("A", r, r, 0, 0, 1, toX, toY);
    }
    this.#add("Z");
  }

  fill() {
    this.#draw({ fill: String(this.fillStyle) });
  }

  stroke() {
    const dashes = this.#dashes || undefined;
    this.#draw({ fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, "stroke-dasharray": dashes });
  }

  /** @param {Record<string, string | number | undefined>} paint */
  #draw(paint) {
    const opacity = this.globalAlpha < 1 ? this.globalAlpha : undefined;
    if (this.#path) this.canvas.append(svg("path", { d: this.#path, ...paint, opacity }));
  }

  /** Returns a gradient that runs across whatever it fills. */
  createLinearGradient() {
    const id = `gridbook-gradient-${++gradients}`;
    const gradient = this.canvas.appendChild(svg("linearGradient", { id }));
    return {
      /** @type {(offset: number, colour: string) => void} */
      addColorStop: (offset, colour) => gradient.append(svg("stop", { offset, "stop-color": colour })),
      toString: () => `url(#${id})`,
    };
  }
}

/**
 * Is like newPen, but the pen's canvas is an SVG element.
 * @param {number} width
 * @param {number} height
 */
export function newSvgPen(width, height) {
  return /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (new SvgPen(width, height)));
}
