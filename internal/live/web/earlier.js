// Earlier versions of the work. Whatever takes work out of the page first keeps it here.
//
// They are a part of the saved work, so one write stores both a change and what it
// replaced. If storage is full it stores neither, and the old work is still there.

import { checksum } from "./handin.js";

/** @import { Earlier, Entries, Saved } from "./types.js" */
/** @import { Work } from "./work.js" */

/** How many versions are kept that are also in a file. Those that are in none all stay. */
const MOST_FILED = 10;

/** The fields of an entry that the student did not make. */
const INCIDENTAL = ["base", "place", "verdict"];

/**
 * Returns what a student has made, as text to compare, or "" if that is nothing.
 * @param {Entries} entries
 */
export function contentOf(entries) {
  return fieldsOf(entries).sort().join("\n");
}

/** @param {Entries} entries */
function fieldsOf(entries) {
  return Object.entries(entries).flatMap(([id, entry]) => Object.entries(entry)
    .filter(([field, value]) => !INCIDENTAL.includes(field) && value !== undefined && !(entry.place && value === ""))
    .map((field) => JSON.stringify([id, field])));
}

/**
 * Reports whether there is work that has changed since it was last handed in or opened.
 * @param {Saved} saved
 */
export function inNoFile({ entries, filed }) {
  const content = contentOf(entries);
  return content !== "" && checksum(content) !== filed;
}

/**
 * Notes that some work is in a file.
 * @param {Work} work
 * @param {Entries} entries
 */
export function markFiled(work, entries) {
  const sum = checksum(contentOf(entries));
  work.change((saved) => (saved.filed = sum));
}

/**
 * Keeps the work on one cell, which is about to be taken away.
 * @param {Work} work
 * @param {string} id
 * @param {Earlier["before"]} before
 */
export function keepCell(work, id, before) {
  const time = Date.now();
  work.change((saved) => keep(saved, { time, before, entries: pick(saved.entries, id) }));
}

/**
 * Keeps the values of a cell's controls, such as a drawn board, if their Reset is about to drop any.
 * @param {Work} work
 * @param {string} id
 * @param {Record<string, unknown>} next the values from now on, by name
 */
export function keepControls(work, id, next) {
  const { base, place, controls = {} } = work.get(id);
  if (Object.keys(controls).every((name) => Object.hasOwn(next, name))) return;
  const time = Date.now();
  work.change((saved) => keep(saved, { time, before: "reset", entries: { [id]: { base, place, controls } } }));
}

/**
 * Returns the code or the answer that Reset last took from a cell, unless there is new work in its place.
 * @param {Work} work
 * @param {string} id
 */
export function takenByReset(work, id) {
  const written = (/** @type {Entries} */ { [id]: entry }) => entry?.source !== undefined || entry?.texts;
  if (written(work.entries)) return undefined;
  return work.saved.earlier.find(({ before, entries }) => before === "reset" && written(entries));
}

/**
 * Replaces all of the work, and keeps what was there.
 * @param {Work} work
 * @param {{entries: Entries, student: string}} next
 * @param {Earlier["before"]} before
 * @param {boolean} [filed] whether next is in a file
 */
export function replaceAll(work, next, before, filed) {
  const time = Date.now();
  work.change((saved) => {
    const { entries, student } = saved;
    saved.earlier = saved.earlier.filter((other) => !same(other, next));
    if (contentOf(entries) !== contentOf(next.entries)) {
      keep(saved, { time, before, entries, student, filed: !inNoFile(saved) });
    }
    Object.assign(saved, { entries: structuredClone(next.entries), student: next.student });
    if (filed) saved.filed = checksum(contentOf(next.entries));
  });
}

/**
 * Puts a version back in the page, and keeps what it replaces.
 * @param {Work} work
 * @param {Pick<Earlier, "entries" | "student" | "filed">} version
 */
export function restore(work, version) {
  const { entries, student, filed } = version;
  if (student !== undefined) return replaceAll(work, { entries, student }, "restore", filed);
  const time = Date.now();
  work.change((saved) => {
    for (const [id, entry] of Object.entries(entries)) {
      const now = pick(saved.entries, id);
      // What the version lacks, such as input that was typed since, stays.
      const next = structuredClone({ ...now[id], ...entry });
      const staying = new Set(fieldsOf({ [id]: next }));
      if (fieldsOf(now).some((field) => !staying.has(field))) keep(saved, { time, before: "restore", entries: now });
      saved.entries[id] = next;
    }
    saved.earlier = saved.earlier.filter((other) => !same(other, version));
  });
}

/**
 * @param {Work} work
 * @param {Earlier} version
 */
export function discard(work, version) {
  work.change((saved) => (saved.earlier = saved.earlier.filter((other) => !same(other, version))));
}

/**
 * @param {Saved} saved
 * @param {Earlier} version
 */
function keep(saved, version) {
  if (!contentOf(version.entries)) return;
  const all = [structuredClone(version), ...saved.earlier.filter((other) => !same(other, version))];
  const surplus = all.filter(({ filed }) => filed).slice(MOST_FILED);
  saved.earlier = all.filter((other) => !surplus.includes(other));
}

/**
 * @param {Pick<Earlier, "entries" | "student">} a
 * @param {Pick<Earlier, "entries" | "student">} b
 */
function same(a, b) {
  return (a.student === undefined) === (b.student === undefined) && contentOf(a.entries) === contentOf(b.entries);
}

/**
 * @param {Entries} entries
 * @param {string} id
 * @returns {Entries}
 */
function pick(entries, id) {
  return Object.hasOwn(entries, id) ? { [id]: entries[id] } : {};
}
