// A lesson as it now reads: the exported cells, the student's edits, and the cells
// that the student added. It knows nothing of the page's elements.

import { newID } from "./carry.js";

/** @import { Cell, Result } from "./run/api.js" */
/** @import { LessonCell, PageData, Place } from "./types.js" */
/** @import { Work } from "./work.js" */

/** @typedef {"todo" | "unchecked" | "failed" | "slow" | "passed" | "answered"} Standing */

const STUB_PANIC = "not written yet";

export class Lesson {
  /** @type {(id: string) => string[]} Returns the cells that one now uses, as far as that is known. */
  uses = () => [];

  /**
   * @param {PageData} page
   * @param {Work} work
   */
  constructor(page, work) {
    this.page = page;
    this.work = work;
    this.given = new Map(page.cells.map((cell) => [cell.id, cell]));
    this.exercises = page.cells.filter((cell) => cell.answer || cell.pieces);
    /** @type {Cell[]} The code cells as they were exported. */
    this.exported = page.cells.filter(({ code }) => code).map(({ id, name, source }) => ({ id, name, source }));
  }

  /** Returns the ids of all cells, in order. */
  order() {
    const own = this.#own();
    const cells = this.page.cells.flatMap((cell, i) => [cell, ...own.filter(({ index }) => index === i)]);
    return cells.map(({ id }) => id);
  }

  /**
   * Returns the code cells, for the runner.
   * @returns {Cell[]}
   */
  code() {
    let added = 0;
    return this.order()
      .filter((id) => this.given.get(id)?.code ?? true)
      .map((id) => ({ id, name: this.given.get(id)?.name ?? `your cell ${++added}`, source: this.source(id) }));
  }

  /** Returns the saved values of each cell's controls as JSON, by id. */
  controls() {
    const moved = Object.entries(this.work.entries).filter(([, { controls }]) => controls);
    return Object.fromEntries(moved.map(([id, { controls }]) => [id, JSON.stringify(controls)]));
  }

  /** @param {string} id */
  source(id) {
    return this.work.get(id).source ?? this.given.get(id)?.source ?? "";
  }

  /** @param {string} id */
  edited(id) {
    const { source, texts } = this.work.get(id);
    return source !== undefined || texts !== undefined;
  }

  /**
   * Reports whether the teacher has changed a cell since the student began to edit it.
   * @param {string} id
   */
  revised(id) {
    return this.edited(id) && this.given.has(id) && this.work.get(id).base !== this.given.get(id)?.source;
  }

  /**
   * @param {string} id
   * @param {string} source
   */
  edit(id, source) {
    const exported = this.given.get(id)?.source;
    if (source === exported) this.work.set(id, { source: undefined, base: exported });
    else this.save(id, { source });
  }

  /**
   * Saves something about a cell, with the text that it was done to.
   * @param {string} id
   * @param {import("./types.js").Entry} fields
   */
  save(id, fields) {
    const base = this.edited(id) ? this.work.get(id).base : this.given.get(id)?.source;
    this.work.set(id, { base, ...fields });
  }

  /**
   * Adds an empty cell below another, and returns its id.
   * @param {string} above
   */
  add(above) {
    const own = this.#own();
    const previous = own.find(({ id }) => id === above);
    const index = previous?.index ?? this.page.cells.findIndex(({ id }) => id === above);
    const next = own.find((cell) => cell.index === index && cell.order > (previous?.order ?? -Infinity));
    const low = previous?.order ?? (next?.order ?? 0) - 2;
    const order = (low + (next?.order ?? low + 2)) / 2;
    const id = newID();
    this.work.set(id, { source: "", place: { after: this.page.cells[index].id, index, order } });
    return id;
  }

  /**
   * Returns the ids of the answers that a cell checks.
   * @param {string} id
   */
  judgedBy(id) {
    return this.exercises.filter(({ checks }) => checks?.includes(id)).map((answer) => answer.id);
  }

  /**
   * Records how a check ended, as it was handed out.
   * @param {string} id
   * @param {Result} result
   * @param {Cell[]} used the student's cells in its program, as they read when it ran
   */
  judge(id, { error, verdicts }, used) {
    // A program that ends before its check has begun has passed nothing.
    const checked = verdicts.length > 0 || Boolean(this.given.get(id)?.graded);
    const passed = !error && checked && verdicts.every(({ status }) => status === "passed");
    const faults = verdicts.filter(({ status }) => status !== "passed");
    const isSlow = error?.name === "Timeout" || (faults.length > 0 && faults.every(({ slow }) => slow));
    const isToDo = error?.value.endsWith(STUB_PANIC) || (faults.length > 0 && faults.every((v) => v.status === "todo"));
    const because = isSlow ? "slow" : isToDo ? "todo" : undefined;
    const edits = used.map((cell) => [cell.id, cell.source === this.given.get(cell.id)?.source ? null : cell.source]);
    const score = verdicts.find((verdict) => verdict.score)?.score;
    this.save(id, { verdict: { passed, because, score, basis: Object.fromEntries(edits) } });
  }

  /**
   * Returns how a check ended, or undefined if it has not run on the code as it now reads.
   * @param {string} id
   * @returns {Standing | undefined}
   */
  verdict(id) {
    const { base, verdict } = this.work.get(id);
    if (!verdict || (!this.edited(id) && base !== this.given.get(id)?.source)) return undefined;
    const { passed, because, asEdited, basis = {} } = verdict;
    // Editing a check changes no mark, unless its cell has the answer too.
    const counts = (/** @type {string} */ used) => used !== id || Object.hasOwn(basis, id);
    if (asEdited && !this.given.get(id)?.answer) return undefined;
    // A cell that the check did not use then may now declare one of its names.
    const unchanged = (/** @type {string} */ used) => (this.work.get(used).source ?? null) === (basis[used] ?? null);
    if (![...Object.keys(basis), ...this.uses(id)].filter(counts).every(unchanged)) return undefined;
    return passed ? "passed" : because ?? "failed";
  }

  /**
   * @param {LessonCell} exercise
   * @returns {Standing}
   */
  standing({ id, source, checks = [] }) {
    const verdicts = checks.map((check) => this.verdict(check));
    if (checks.length > 0 && verdicts.every((verdict) => verdict === "passed")) return "passed";
    /** @type {Standing[]} */
    const faults = ["failed", "slow", "todo"];
    const fault = faults.find((kind) => verdicts.includes(kind));
    const { source: code = source, texts = [] } = this.work.get(id);
    const isWritten = ![squeeze(source), ""].includes(squeeze(code)) || texts.some(squeeze);
    return fault ?? (!isWritten ? "todo" : checks.length > 0 ? "unchecked" : "answered");
  }

  /**
   * Returns what an exercise now scores in its subtasks, as words to follow its standing, or "".
   * @param {LessonCell} exercise
   */
  score({ checks = [] }) {
    const scores = checks.map((check) => this.verdict(check) && this.work.get(check).verdict?.score);
    return scores.map((score) => (score ? ` · ${score.map((n) => +Number(n).toFixed(2)).join("/")}` : "")).join("");
  }

  /** Returns the student's own cells in order, each with the index of the lesson's cell that it follows. */
  #own() {
    const { cells } = this.page;
    const indexOf = (/** @type {Place} */ { after, index }) => {
      const found = cells.findIndex(({ id }) => id === after);
      return found >= 0 ? found : Math.min(index, cells.length - 1);
    };
    return Object.entries(this.work.entries)
      .flatMap(([id, { place }]) => (place ? { id, index: indexOf(place), order: place.order } : []))
      .sort((a, b) => a.order - b.order);
  }
}

/** @param {string} text */
function squeeze(text) {
  return text.replace(/\s/g, "");
}
