// A student's work as a notebook, and back. A hand-in is the lesson's notebook with
// the same ids and metadata, the student's sources, and added cells under new ids.

import { carry, newID } from "./carry.js";

/** @import { Entries, Entry, HandInNote, LessonCell, Notebook, NotebookCell, PageData, Saved } from "./types.js" */

const VERSION = 1;

/**
 * Returns the text of the .ipynb file.
 * @param {PageData} page
 * @param {Saved} work
 * @param {string[]} order the ids of all cells, the student's own among them
 */
export function writeHandIn(page, { entries, student }, order) {
  /** @type {HandInNote} */
  const note = { version: VERSION, student, exported: {}, bases: {}, texts: {}, inputs: {}, controls: {} };
  const cells = order.map((id) => {
    const { base, source, texts, input, controls } = entries[id] ?? {};
    if (base !== undefined && (source !== undefined || texts)) note.bases[id] = base;
    if (texts) note.texts[id] = texts;
    if (input) note.inputs[id] = input;
    if (controls) note.controls[id] = controls;
    const index = page.cells.findIndex((cell) => cell.id === id);
    if (index < 0) {
      return { cell_type: "code", execution_count: null, id, metadata: {}, outputs: [], source: lines(source ?? "") };
    }
    const given = page.cells[index];
    note.exported[id] = checksum(given.source);
    const filled = texts && given.pieces ? fill(given.pieces, texts) : undefined;
    return { ...page.notebook.cells[index], source: lines(filled ?? source ?? given.source) };
  });
  const { metadata } = page.notebook;
  const gridbook = { ...metadata.gridbook, work: note };
  return JSON.stringify({ ...page.notebook, cells, metadata: { ...metadata, gridbook } }, null, 1) + "\n";
}

/**
 * Returns the work in a hand-in, which may have been changed in JupyterLab since.
 * It throws an Error that says why a file cannot be opened.
 * @param {PageData} page
 * @param {string} text
 * @param {(text: string) => Promise<string[]>} match finds the lesson's cells in any notebook
 * @returns {Promise<{entries: Entries, student: string, leftOut: number}>} leftOut counts prose that a page has no
 *   place for
 */
export async function readHandIn(page, text, match) {
  const notebook = parse(text);
  /** @type {Partial<HandInNote>} */
  const note = notebook.metadata?.gridbook?.work ?? {};
  if (Number(note.version) > VERSION) throw new Error("it was saved by a newer version of this lesson");
  const indexOf = (/** @type {NotebookCell} */ { id }) => page.cells.findIndex((cell) => cell.id === id);
  // A file that this lesson's page has saved says so itself, and opens even where Go is not there.
  const vouchedFor = page.cells.filter(({ id, source }) => note.exported?.[id] === checksum(source));
  if (2 * vouchedFor.length <= page.cells.length) {
    for (const [i, id] of (await match(text)).entries()) notebook.cells[i].id = id || notebook.cells[i].id;
  }

  /** @type {Entries} */
  const entries = {};
  const seen = new Set();
  let [index, leftOut] = [0, 0];
  for (const [order, cell] of notebook.cells.entries()) {
    // A cell that was copied with its id is one of the student's own.
    const id = typeof cell.id === "string" && !seen.has(cell.id) ? cell.id : newID();
    seen.add(id);
    const given = page.cells.find((other) => other.id === id);
    if (given) index = indexOf(cell);
    const source = [cell.source].flat().join("").replace(/\r\n?/g, "\n");
    const input = typeof note.inputs?.[id] === "string" ? note.inputs[id] : undefined;
    const controls = controlsOf(note.controls?.[id]);
    const noted = Array.isArray(note.texts?.[id]) ? note.texts[id].map(String) : undefined;
    const base = typeof note.bases?.[id] === "string" ? note.bases[id] : given?.source ?? source;

    if (source === given?.source || checksum(source) === note.exported?.[id]) {
      if (input || controls) entries[id] = { base: given?.source ?? source, input, controls };
    } else if (cell.cell_type === "code" && (given ? given.code : note.exported?.[id])) {
      entries[id] = { base, source, input, controls };
    } else if (cell.cell_type === "code") {
      const place = { after: page.cells[index].id, index, order };
      entries[given ? newID() : id] = { source, input, controls, place };
    } else if (given?.pieces || (!given && noted)) {
      entries[id] = { base, texts: textsOf(source, given, noted) };
    } else if (source.trim()) {
      leftOut++;
    }
  }
  return { entries: carry(entries, page.cells).entries, student: String(note.student ?? ""), leftOut };
}

/**
 * @param {string} text
 * @returns {Notebook}
 */
function parse(text) {
  let notebook;
  try {
    notebook = JSON.parse(text);
  } catch {
    throw new Error("it is not a notebook, or it is damaged");
  }
  const isCell = (/** @type {any} */ cell) => typeof cell?.source === "string" || Array.isArray(cell?.source);
  if (!Array.isArray(notebook?.cells) || !notebook.cells.every(isCell)) throw new Error("it is not a notebook");
  return notebook;
}

/**
 * Returns the well-formed values among those that a file has for a cell's controls.
 * @param {Entry["controls"]} noted
 */
function controlsOf(noted) {
  const all = Object.entries(noted ?? {});
  const whole = all.filter(([, moved]) => typeof moved?.origin === "string" && typeof moved.value === "string");
  return whole.length > 0 ? Object.fromEntries(whole) : undefined;
}

/**
 * Returns prose with the answers in place of its blanks. A blank with no answer stays. As in the page,
 * the last one takes the answers that are left if a later export has fewer blanks.
 * @param {string[]} pieces
 * @param {string[]} texts
 */
function fill(pieces, texts) {
  const last = (pieces.length >> 1) - 1;
  const answers = texts.map((text, i) => (i === last ? texts.slice(last).filter(Boolean).join("\n\n") : text));
  return pieces.map((piece, i) => (i % 2 && answers[i >> 1]?.trim() ? answers[i >> 1] : piece)).join("");
}

/**
 * Returns the written answers in a cell of prose.
 * @param {string} source
 * @param {LessonCell | undefined} given
 * @param {string[] | undefined} noted the answers as they were handed in
 */
function textsOf(source, given, noted) {
  const pieces = given?.pieces;
  if (noted && pieces && fill(pieces, noted) === source) return noted;
  // If the question reads otherwise in this export, only the note can tell it from the answers.
  const stillThere = noted?.every((text) => source.includes(text)) ? noted : undefined;
  return (pieces && between(source, pieces)) ?? stillThere ?? [source];
}

/**
 * Undoes fill, if the text around the blanks is unchanged.
 * @param {string} source
 * @param {string[]} pieces
 */
function between(source, pieces) {
  const [first, last] = [pieces[0], pieces[pieces.length - 1]];
  if (!source.startsWith(first) || !source.endsWith(last)) return undefined;
  const texts = [];
  for (let i = 1, at = first.length; i < pieces.length; i += 2) {
    const next = pieces[i + 1];
    const end = i + 2 === pieces.length ? source.length - last.length : source.indexOf(next, at);
    if (end < at) return undefined;
    texts.push(source.slice(at, end).replace(pieces[i], ""));
    at = end + next.length;
  }
  return texts;
}

/**
 * Splits text as Jupyter stores it.
 * @param {string} text
 */
function lines(text) {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** @param {string} text */
export function checksum(text) {
  return [...text].reduce((sum, letter) => (sum * 131 + Number(letter.codePointAt(0))) % 0x7fffffff, 7).toString(36);
}
