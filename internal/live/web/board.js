// All the cells in the page. After any change, `refresh` makes them agree with the
// lesson as it now reads, so typing, another tab and Open take the same way.

import { h } from "../../web/shared/dom.js";
import { wordButton } from "../../web/shared/words.js";
import { CodeCell } from "./cell.js";
import { contentOf, keepCell, restore } from "./earlier.js";
import { announce, notify } from "./notices.js";
import { WrittenAnswer } from "./written.js";

/** @import { Lesson } from "./lesson.js" */
/** @import { Session } from "./session.js" */
/** @import { Earlier } from "./types.js" */

export class Board {
  /** @type {Map<string, HTMLElement>} The element of each cell that shows something. */
  elements = new Map();
  /** @type {Map<string, CodeCell>} */
  cells = new Map();
  /** @type {WrittenAnswer[]} */
  #written = [];
  onRefresh = () => {};

  /**
   * @param {Lesson} lesson
   * @param {Session} session
   * @param {Element} end stands after the last cell
   */
  constructor(lesson, session, end) {
    this.lesson = lesson;
    this.session = session;
    for (const element of document.querySelectorAll("[data-gridbook-cell]")) {
      const given = lesson.given.get(element.getAttribute("data-gridbook-cell") ?? "");
      if (!given || !(element instanceof HTMLElement)) continue;
      this.elements.set(given.id, element);
      if (given.code) this.cells.set(given.id, new CodeCell(given.id, element, this));
      if (given.pieces) this.#written.push(new WrittenAnswer(given.id, element, lesson));
    }
    const add = wordButton("add", "+ Add a cell of your own", () => this.add(String(lesson.order().at(-1))));
    this.last = h("p", { class: "gbl-last", lang: "en" }, add);
    end.before(this.last);
    addEventListener("beforeprint", () => this.cells.forEach(({ editor }) => editor?.updateStatic()));
  }

  refresh() {
    this.#placeOwnCells();
    for (const cell of this.lesson.code()) this.cells.get(cell.id)?.refresh(cell);
    for (const answer of this.#written) answer.refresh();
    this.#markNumbers();
    this.onRefresh();
  }

  /**
   * Adds a cell of the student's own, and goes to it.
   * @param {string} above
   */
  add(above) {
    const cell = this.cells.get(this.lesson.add(above));
    cell?.editor?.focus();
    cell?.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} id of a cell of the student's own */
  remove(id) {
    const { work } = this.lesson;
    const [entries, name] = [{ [id]: work.get(id) }, this.cells.get(id)?.name];
    const above = this.lesson.order().slice(0, this.lesson.order().indexOf(id));
    keepCell(work, id, "delete");
    work.change((saved) => delete saved.entries[id]);
    above.map((other) => this.cells.get(other)?.tools.add).findLast((add) => add?.offsetParent)?.focus();
    this.session.edited();
    if (!contentOf(entries)) return announce(`You deleted ${name}.`);
    notify("deleted", `You deleted ${name}.`, { action: ["Undo", () => this.restore({ entries })] });
  }

  /** @param {Pick<Earlier, "entries" | "student" | "filed">} version */
  restore(version) {
    restore(this.lesson.work, version);
    this.session.edited();
  }

  #placeOwnCells() {
    const order = this.lesson.order();
    for (const [id, cell] of this.cells) {
      if (order.includes(id)) continue;
      cell.runs.stop();
      cell.element.remove();
      this.cells.delete(id);
      this.elements.delete(id);
    }
    /** @type {Element | undefined} */
    let above;
    for (const id of order) {
      const own = !this.lesson.given.has(id);
      const element = this.elements.get(id) ?? (own ? this.#makeOwnCell(id) : undefined);
      if (own && element && element.previousElementSibling !== above) {
        if (above) above.after(element);
        else if (!element.isConnected) this.last.before(element);
      }
      above = element ?? above;
    }
  }

  /** @param {string} id */
  #makeOwnCell(id) {
    const code = h("div", { class: "code" }, h("pre", { tabindex: 0 }, h("code")));
    const element = h("div", { class: "cell gbl-own", "data-gridbook-cell": id }, code);
    this.elements.set(id, element);
    this.cells.set(id, new CodeCell(id, element, this));
    return element;
  }

  /** Marks the numbers that export worked out for the prose, below code of the lesson that has been edited. */
  #markNumbers() {
    let stale = false;
    for (const { id, code, answer } of this.lesson.page.cells) {
      stale ||= code && !answer && this.lesson.edited(id);
      for (const number of code ? [] : this.elements.get(id)?.querySelectorAll("[data-go]") ?? []) {
        number.toggleAttribute("data-stale", stale);
        if (stale) number.setAttribute("title", "This is from the lesson's code, before your changes.");
        else number.removeAttribute("title");
      }
    }
  }
}
