// Makes an exported lesson live.
//
//   work, carry, handin     what the student did: in storage, in a later export, in a file
//   earlier, versions       what Open, Reset and Delete took away, and the list of it
//   lesson                  the cells as they now read, and how each exercise stands
//   session, run/           building and running Go
//   board, cell, written    the cells in the page; editor, syntax and outputs are a cell's parts
//   toolbar, progress       all that is not in a cell; so are notices and reminder

import { Board } from "./board.js";
import { belongs, carry } from "./carry.js";
import { Toolbar } from "./toolbar.js";
import { inNoFile } from "./earlier.js";
import { Lesson } from "./lesson.js";
import { mountNotices, notify } from "./notices.js";
import { Runner } from "./run/runner.js";
import { Session } from "./session.js";
import { Work } from "./work.js";

/** @import { PageData } from "./types.js" */

/** @param {Element} element the page's <gridbook-live> */
function start(element) {
  /** @type {PageData} */
  const page = JSON.parse(String(element.textContent));
  document.documentElement.toggleAttribute("data-gridbook-live", true);
  mountNotices();

  const edition = document.querySelector('meta[name="gridbook-edition"]')?.getAttribute("content") ?? "";
  const work = new Work(`${edition}:${page.name}`, location.pathname.replace(/[^/]*$/, ""));
  resume(work, page);
  const lesson = new Lesson(page, work);
  const session = new Session(lesson, new Runner(page.toolchain));
  const board = new Board(lesson, session, element);
  const toolbar = new Toolbar(board);
  lesson.uses = (id) => session.now.get(id)?.uses ?? [];
  work.onChange = session.onChange = () => board.refresh();
  board.onRefresh = () => toolbar.refresh();
  board.refresh();
  session.watchExercises(board.elements);

  // Only Go can tell which outputs the saved edits have made stale.
  const catchUp = () => Object.values(work.entries).some(({ source }) => source !== undefined) && session.edited();
  addEventListener("load", catchUp);
  addEventListener("focus", catchUp);
  addEventListener("beforeunload", (event) => {
    const { saved, unsaved } = work;
    if (unsaved && (inNoFile(saved) || saved.earlier.some(({ filed }) => !filed))) event.preventDefault();
  });
}

/**
 * Fits the saved work to this export of the lesson, which may be a later one, in another folder.
 * @param {Work} work
 * @param {PageData} page
 */
function resume(work, { cells }) {
  const adopted = work.elsewhere().find((saved) =>
    belongs(Object.assign({}, ...saved.earlier.map(({ entries }) => entries), saved.entries), cells));
  const saved = adopted ?? work.saved;
  const versions = [saved, ...saved.earlier];
  const carried = versions.map(({ entries }) => carry(entries, cells));
  if (adopted || carried.some(({ moved, homeless }) => moved + homeless > 0)) {
    const [present, ...earlier] = versions.map((version, i) => ({ ...version, entries: carried[i].entries }));
    work.change((now) => Object.assign(now, structuredClone({ ...present, earlier })));
  }
  if (carried[0].homeless > 0) {
    notify("carried", "The lesson has changed. Your work on cells that it no longer has is at the end of the page.");
  }
}

const element = document.querySelector("gridbook-live");
if (element) start(element);
