// Puts groups of blocks on slides, by measuring them. A figure is not drawn yet, so
// slides.css gives it the least room that it should get.
import { h } from "../shared/dom.js";
import { divide } from "./divide.js";
import { headingOf } from "./outline.js";

/** @import { Group } from "./outline.js" */

/** What is too tall by no more than this is made smaller, and not cut: a slide, and one block. */
const [squeeze, squeezeAlone] = [1.15, 1.25];

/** What is taller than so many slides scrolls on one. */
const longest = 6;

/**
 * @param {Group[]} groups
 * @param {HTMLElement} slides
 */
export function paginate(groups, slides) {
  slides.classList.add("gbd-measuring");
  for (const group of groups) place(group, slides);
  slides.classList.remove("gbd-measuring");
  for (const body of slides.querySelectorAll(".gbd-body")) markFragments(body);
  for (const outputs of slides.querySelectorAll(".outputs")) outputs.toggleAttribute("data-prevent-swipe", true);
}

/**
 * @param {Group} group
 * @param {HTMLElement} slides
 */
function place({ title, blocks }, slides) {
  let body = newSlide(slides, title);
  const room = /** @type {HTMLElement} */ (body.parentElement).clientHeight;
  blocks.forEach(fitCode);
  body.append(...blocks);
  if (body.offsetHeight <= room * squeeze) return;

  body.replaceChildren();
  const waiting = [...blocks];
  for (let block; (block = waiting.shift()); ) {
    const above = [...body.children].filter((other) => other.clientHeight > 0);
    body.append(block);
    if (body.offsetHeight <= room || block.offsetHeight === 0) continue;
    if (above.some((other) => !headingOf(other))) {
      const belongsAbove = waiting.length === 0 || block.querySelector(":scope > details");
      if (belongsAbove && body.offsetHeight <= room * squeeze) continue;
      body = newSlide(slides, title);
      body.append(block);
      takeAlong(above, block, body, room);
    }
    if (body.offsetHeight <= room * squeezeAlone || body.offsetHeight > room * longest) continue;
    const share = body.offsetHeight / Math.ceil(body.offsetHeight / room);
    const { top } = body.getBoundingClientRect();
    const rest = divide(block, top + share, top + room);
    if (!rest) continue;
    waiting.unshift(rest);
    body = newSlide(slides, title);
  }
}

/**
 * Moves to a block's new slide what belongs before it: its heading, the sentence that
 * introduces a cell, or the code of an output.
 * @param {Element[]} above the blocks on the slide that it left
 * @param {HTMLElement} block
 * @param {HTMLElement} body
 * @param {number} room
 */
function takeAlong(above, block, body, room) {
  const last = /** @type {Element} */ (above.at(-1));
  const leavesSome = above.slice(0, -1).some((other) => !headingOf(other));
  if (headingOf(last)) return body.prepend(last);
  if (block.matches(".prose") || !leavesSome || last.querySelector(".outputs > *, :scope > details")) return;
  const [parent, next] = [last.parentNode, last.nextSibling];
  body.prepend(last);
  if (body.offsetHeight > room * squeeze) parent?.insertBefore(last, next);
  else takeAlong(above.slice(0, -1), /** @type {HTMLElement} */ (last), body, room);
}

/**
 * Adds a slide, and returns the element for its blocks.
 * @param {HTMLElement} slides
 * @param {Element | undefined} title of the part of the lesson, for its foot
 */
function newSlide(slides, title) {
  const body = h("div", { class: "gbd-body" });
  const foot = h("div", { class: "gbd-foot", "aria-hidden": "true" });
  foot.append(...[...title?.childNodes ?? []].map((node) => node.cloneNode(true)));
  for (const link of foot.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  slides.append(h("section", {}, h("div", { class: "gbd-room" }, body), foot));
  return body;
}

/**
 * Tells the style sheet how long the lines of a block's code and text are.
 * @param {HTMLElement} block
 */
function fitCode(block) {
  for (const pre of block.querySelectorAll("pre")) {
    const lines = (pre.textContent ?? "").replaceAll("\t", "  ").split("\n");
    const columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
    (pre.matches(".code > *") ? pre.parentElement : pre)?.style.setProperty("--columns", String(columns));
  }
}

/**
 * Has fragments, and the teacher's solutions, wait for a click. What opens a slide has had its click.
 * @param {Element} body
 */
function markFragments(body) {
  const waiting = body.querySelectorAll('[data-fragment], .solution, [data-kind="solution"]');
  const first = /** @type {HTMLElement | null} */ (body.querySelector(":scope > :not(aside)"));
  let [fragment, index] = [first?.dataset.fragment, -1];
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (waiting)) {
    const own = element.dataset.fragment;
    if (element.closest("aside") || (own && own === first?.dataset.fragment)) continue;
    if (!own && element.closest("[data-continued]")) continue;
    if (!own || own !== fragment) index++;
    fragment = own ?? fragment;
    element.classList.add("fragment");
    element.dataset.fragmentIndex = String(index);
  }
}
