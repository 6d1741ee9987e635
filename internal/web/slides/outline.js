// Cuts a lesson's cells into blocks, and groups those as Jupyter's slide types and the headings say.

/**
 * What an author puts on one slide. Its blocks include the notes.
 * @typedef {{title: Element | undefined, blocks: HTMLElement[]}} Group
 */

const headings = "h1, h2, h3, h4, h5, h6";
const blockTags = `${headings}, p, ul, ol, dl, div, blockquote, details, pre, hr, gridbook-diagram`;
/** What stays with the box in which a live page takes a written answer. */
const ofAnswerBox = ".gbl-written + *, .gbl-written-tools";

/**
 * Returns the heading that a block is, if it is one.
 * @param {Element} block
 */
export function headingOf(block) {
  return block.matches(".prose") && block.firstElementChild?.matches(headings) ? block.firstElementChild : undefined;
}

/**
 * @param {HTMLElement} source holds the cells, and is left with what is none
 * @returns {Group[]}
 */
export function outline(source) {
  /** @type {Group[]} */
  const groups = [{ title: undefined, blocks: [] }];
  let fragments = 0;
  let fragment = "";
  const startSlide = () => {
    const { title, blocks } = groups[groups.length - 1];
    if (blocks.some((block) => block.localName !== "aside")) groups.push({ title, blocks: [] });
    fragment = "";
  };
  const isUnderHeading = () => {
    const { blocks } = groups[groups.length - 1];
    return blocks.every((block) => headingOf(block)?.matches(":not(h1)"));
  };

  const cells = source.querySelectorAll(":scope > :not(gridbook-live, .gbl-last)");
  for (const cell of /** @type {NodeListOf<HTMLElement>} */ (cells)) {
    const type = cell.dataset.slide;
    if (type === "slide" || type === "subslide") startSlide();
    if (type === "fragment") fragment = String(++fragments);
    for (const block of blocksOf(cell)) {
      const heading = headingOf(block);
      if (heading && !type && !isUnderHeading()) startSlide();
      const group = groups[groups.length - 1];
      group.title = heading ?? group.title;
      if (fragment && type !== "notes") block.dataset.fragment = fragment;
      group.blocks.push(block);
    }
  }
  return groups;
}

/**
 * Cuts prose at each paragraph or the like, and parts code from its outputs. The element of
 * a cell stays that of its code, or of its last paragraph, since a live page holds on to it.
 * @param {HTMLElement} cell
 * @returns {HTMLElement[]}
 */
function blocksOf(cell) {
  if (cell.hidden) return [];
  if (cell.matches(".prose")) {
    /** @type {Node[][]} */
    const runs = [];
    for (const node of cell.childNodes) {
      const isBlock = node instanceof Element && node.matches(blockTags) && !node.matches(ofAnswerBox);
      const isFirst = runs.length === 0 && (node instanceof Element || node.textContent?.trim());
      if (isBlock || isFirst) runs.push([]);
      runs.at(-1)?.push(node);
    }
    return runs.map((run, i) => (i === runs.length - 1 ? cell : holding(cell, run)));
  }
  const outputs = cell.querySelector(":scope.cell > .outputs");
  const isLive = cell.hasAttribute("data-gridbook-cell");
  if (!outputs) return cell.hasChildNodes() ? [cell] : [];
  if (isLive) { // whose outputs are replaced together
    if (!outputs.hasChildNodes() || cell.querySelector(":scope > .fold") || !cell.querySelector(".code")) return [cell];
    const below = holding(cell, [outputs]);
    below.dataset.outputsOf = cell.dataset.gridbookCell;
    return [cell, below];
  }
  const shown = [...outputs.children].filter((output) => !output.querySelector(":scope > .screen-only"));
  outputs.remove();
  const below = shown.map((output) => holding(cell, [holding(outputs, [output])]));
  return cell.hasChildNodes() ? [cell, ...below] : below;
}

/**
 * Returns a new element with the classes of another.
 * @param {Element} like
 * @param {Node[]} nodes
 */
function holding({ className }, nodes) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...nodes);
  return element;
}
