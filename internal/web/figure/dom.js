/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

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
 * Returns the pixels that a CSS length has in an element, or 0 if it is none.
 * @param {HTMLElement} element
 * @param {string | undefined} length
 * @param {number} whole what 100% is
 */
export function lengthIn(element, length, whole) {
  if (!length) return 0;
  const probe = make("div", "");
  probe.style.width = /^\d+$/.test(length) ? `${length}px` : length;
  if (!probe.style.width) return 0;
  const room = make("div", "", probe);
  room.style.cssText = `position:absolute;width:${whole}px`;
  element.append(room);
  const { offsetWidth } = probe;
  room.remove();
  return offsetWidth;
}
