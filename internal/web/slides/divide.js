// Cuts a block that is too tall for a slide: between items, rows, paragraphs or lines.

/** What must stay whole: it is drawn, edited or folded as one. */
const whole = "[data-needs], .gbl-code, [data-outputs-of], [data-gridbook-cell].cell, details, thead";

/** @typedef {{range: Range, top: number, isBreak: boolean}} Cut */

/**
 * Takes the end off a block, and returns it as a block. It returns null if there is nowhere to cut.
 * @param {HTMLElement} block
 * @param {number} wanted the height in the window at which to cut
 * @param {number} lowest that below which it may not
 */
export function divide(block, wanted, lowest) {
  const { top } = block.getBoundingClientRect();
  const cost = (/** @type {Cut} */ cut) => Math.abs(cut.top - wanted) + (cut.isBreak ? 0 : (lowest - top) / 4);
  const [best] = cutsIn(block).filter((cut) => cut.top > top + 20 && cut.top <= lowest).sort((a, b) => cost(a) - cost(b));
  if (!best) return null;
  const { range } = best;
  const container = range.startContainer instanceof Element ? range.startContainer : null;
  range.setEnd(block, block.childNodes.length);
  const rest = /** @type {HTMLElement} */ (block.cloneNode(false));
  rest.append(range.extractContents());
  rest.removeAttribute("data-gridbook-cell");
  rest.toggleAttribute("data-continued", true);

  const [list, head] = [rest.querySelector("ol"), container?.closest("table")?.tHead];
  if (container instanceof HTMLOListElement && list) list.start = container.start + container.children.length;
  if (head) rest.querySelector("table")?.prepend(head.cloneNode(true));
  return rest;
}

/**
 * @param {HTMLElement} block
 * @returns {Cut[]}
 */
function cutsIn(block) {
  const cuts = [];
  for (const element of block.querySelectorAll("li + li, tr + tr, p:not(.callout-title) + :is(p, ul, ol, div)")) {
    if (element.closest(whole)) continue;
    const range = new Range();
    range.setStartBefore(element);
    cuts.push({ range, top: element.getBoundingClientRect().top, isBreak: !element.matches("li *, td *") });
  }
  for (const pre of block.querySelectorAll("pre")) {
    if (pre.closest(whole)) continue;
    const texts = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
      for (const { 0: ends, index } of (text.textContent ?? "").matchAll(/\n+/g)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        const { bottom } = range.getClientRects()[0] ?? { bottom: Infinity };
        range.setStart(text, index + ends.length);
        cuts.push({ range, top: bottom, isBreak: ends.length > 1 });
      }
    }
  }
  return cuts;
}
