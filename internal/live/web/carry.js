// Carries work over to a later export of its lesson, in which cells may have been
// corrected, given new ids or removed. Nothing that a student wrote is dropped.

/** @import { Entries, Entry, LessonCell } from "./types.js" */

/** The share of their words that two texts have in common, at the least, if they are one cell. */
const ALIKE = 0.6;

/**
 * Returns the entries under the ids that their cells now have. Work on a cell that
 * is gone, or has no place for it now, becomes a cell of the student's own, at the end.
 * @param {Entries} entries
 * @param {LessonCell[]} cells
 * @returns {{entries: Entries, moved: number, homeless: number}}
 */
export function carry(entries, cells) {
  /** @type {Entries} */
  const carried = {};
  let [moved, homeless] = [0, 0];
  for (const [id, entry] of Object.entries(entries)) {
    if (entry.place || cells.some((cell) => cell.id === id && suits(cell, entry))) {
      carried[id] = entry;
      continue;
    }
    const free = cells.filter((cell) => !(cell.id in entries || cell.id in carried) && suits(cell, entry));
    const match = mostAlike(entry.base ?? "", free);
    // A drawn board is of no use without the code that shows it.
    const code = entry.source ?? (entry.controls && entry.base);
    const source = code ?? entry.texts?.join("\n\n").replace(/^/gm, "// ");
    if (match) {
      carried[match.id] = entry;
      moved++;
    } else if (source !== undefined) {
      const index = cells.length - 1;
      const place = { after: cells[index].id, index, order: ++homeless };
      carried[newID()] = { source, input: entry.input, controls: entry.controls, place };
    }
  }
  return { entries: carried, moved, homeless };
}

/**
 * Reports whether some entries are work on this lesson, and not on another of the same name.
 * @param {Entries} entries
 * @param {LessonCell[]} cells
 */
export function belongs(entries, cells) {
  const all = Object.values(entries);
  const fitting = all.filter(({ place, base }) =>
    place ? cells.some(({ id }) => id === place.after) : mostAlike(base ?? "", cells));
  return fitting.length > all.length / 2;
}

/** Returns an id for a cell of the student's own. */
export function newID() {
  return `own-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

/**
 * @param {LessonCell} cell
 * @param {Entry} entry
 */
function suits(cell, entry) {
  return entry.texts ? Boolean(cell.pieces) : cell.code;
}

/**
 * @param {string} text
 * @param {LessonCell[]} cells
 */
function mostAlike(text, cells) {
  const words = wordsOf(text);
  const scored = cells.map((cell) => {
    const others = wordsOf(cell.source);
    const shared = [...words].filter((word) => others.has(word)).length;
    return { cell, score: shared / Math.max(words.size, others.size, 1) };
  });
  return scored.filter(({ score }) => score >= ALIKE).sort((a, b) => b.score - a.score)[0]?.cell;
}

/** @param {string} text */
function wordsOf(text) {
  return new Set(text.match(/[\p{L}\p{N}_]+/gu));
}
