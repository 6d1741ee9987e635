// Makes an exported lesson live.
//
//   work, carry, handin     what the student did: in storage, in a later export, in a file
//   lesson                  the cells as they now read, and how each exercise stands
//   session, run/           building and running Go
//   board, cell, written    the cells in the page; editor, syntax and outputs are a cell's parts
//   desk, progress, notices all that is not in a cell

import { Board } from "./board.js";
import { belongs, carry } from "./carry.js";
import { Desk } from "./desk.js";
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
  const desk = new Desk(board);
  lesson.uses = (id) => session.now.get(id)?.uses ?? [];
  work.onChange = session.onChange = () => board.refresh();
  board.onRefresh = () => desk.refresh();
  board.refresh();

  // Only Go can tell which outputs the saved edits have made stale.
  const catchUp = () => Object.values(work.entries).some(({ source }) => source !== undefined) && session.edited();
  addEventListener("load", catchUp);
  addEventListener("focus", catchUp);
  addEventListener("beforeunload", (event) => {
    if (work.unsaved && desk.handedIn !== JSON.stringify(work.entries)) event.preventDefault();
  });
}

/**
 * Fits the saved work to this export of the lesson, which may be a later one, in another folder.
 * @param {Work} work
 * @param {PageData} page
 */
function resume(work, { cells }) {
  const earlier = work.elsewhere().find(({ entries }) => belongs(entries, cells));
  const { student, entries: saved } = earlier ?? work.saved;
  const { entries, moved, homeless } = carry(saved, cells);
  if (earlier || moved + homeless > 0) {
    work.change((now) => Object.assign(now, { student, entries: structuredClone(entries) }));
  }
  if (homeless > 0) {
    notify("carried", "The lesson has changed. Your work on cells that it no longer has is at the end of the page.");
  }
}

const element = document.querySelector("gridbook-live");
if (element) start(element);
