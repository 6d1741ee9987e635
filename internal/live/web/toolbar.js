// "Your work": the buttons in the page's bar, and the dialog with the list of
// exercises, Hand in, Open and the earlier versions.

import { causeOf } from "../../web/shared/data.js";
import { button, download, h, say } from "../../web/shared/dom.js";
import { word, wordButton } from "../../web/shared/words.js";
import { contentOf, inNoFile, markFiled, replaceAll } from "./earlier.js";
import { readHandIn, writeHandIn } from "./handin.js";
import { announce, ask, notify } from "./notices.js";
import { Progress } from "./progress.js";
import { Reminder } from "./reminder.js";
import { Versions } from "./versions.js";

/** @import { Board } from "./board.js" */
/** @import { Entries } from "./types.js" */

/** The largest file that Open reads, in bytes. One with many outputs is a few megabytes. */
const MAX_FILE = 64 << 20;

export class Toolbar {
  /** @type {string | undefined} The work that Open brought. Its Undo is offered until that changes. */
  #opened;

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.lesson = board.lesson;
    this.work = board.lesson.work;
    this.progress = new Progress(board, () => this.dialog.close());
    this.versions = new Versions(board, (text) => say(this.message, text, "passed"));
    this.reminder = new Reminder(() => this.#show(this.student));

    this.student = h("input", { type: "text", name: "student", autocomplete: "name", maxlength: 80, dir: "auto" });
    this.student.addEventListener("input", () => {
      const { value } = this.student;
      this.work.change((saved) => (saved.student = value));
    });
    this.student.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) this.#handIn();
    });
    this.picker = h("input", { type: "file", name: "file", hidden: true });
    this.picker.addEventListener("change", () => this.#open());
    this.message = h("p", { class: "gbl-message", role: "status" });
    this.storage = h("p", { class: "gbl-small" });
    this.copy = h("textarea", { readonly: true, rows: 4, "aria-label": "The notebook, as text" });
    this.fallback = h("details", { class: "gbl-small", hidden: true }, h("summary", {}, "No file was saved?"),
      "Some course sites forbid downloads. Copy this text into a file whose name ends in .ipynb.", this.copy);
    this.copy.addEventListener("focus", () => this.copy.select());
    this.dialog = this.#makeDialog();

    const words = { lang: "en", dir: "ltr" };
    this.summary = button("progress", "", () => this.#show());
    this.summary.append(this.progress.pips, this.progress.count);
    this.summary.hidden = this.progress.rows.length === 0;
    this.loading = h("progress", { class: "gbl-loading", "aria-label": "Loading Go", ...words, hidden: true });
    this.handIn = wordButton("handin", "Hand in", () => this.#show(this.student));
    const open = wordButton("open", "Open", () => this.picker.click());
    open.title = "Go on with work that you saved with Hand in";
    const buttons = h("div", { class: "gbl-toolbar", ...words }, this.summary, open, this.handIn, this.loading);
    document.querySelector(".bar .tools")?.after(buttons);
    document.body.append(this.dialog);
  }

  #makeDialog() {
    const checkAll = wordButton("checkall", "Check all", () => this.#checkAll());
    checkAll.hidden = !this.lesson.exercises.some(({ checks }) => checks);
    const close = wordButton("close", "Close", () => this.dialog.close());
    // In the bar, the lesson's own download would be taken for the student's work, and handed in.
    const original = document.querySelector(".bar .tools a[download]");
    original?.removeAttribute("class");
    original?.replaceChildren(word("Download the lesson as it was handed out"));
    return h("dialog", { class: "gbl-dialog", lang: "en", dir: "ltr", "aria-labelledby": "gridbook-work" },
      h("div", { class: "gbl-row" }, h("h2", { id: "gridbook-work" }, word("Your work")), checkAll, close),
      this.progress.list,
      h("label", {}, word("Your name"), this.student),
      h("div", { class: "gbl-row" },
        wordButton("save", "Save the notebook to hand in", () => this.#handIn()),
        wordButton("open", "Open a saved one…", () => this.picker.click()),
        this.picker),
      this.message,
      this.fallback,
      this.storage,
      this.versions.element,
      h("p", { class: "gbl-small" }, original ?? ""),
      h("p", { class: "gbl-small", id: "gridbook-keys" },
        "In a cell, Shift-Enter runs it, Ctrl-Space lists names, Shift-Alt-F formats, and Escape then Tab leaves it."));
  }

  /** @param {HTMLElement} [first] gets the focus */
  #show(first) {
    say(this.message);
    this.fallback.hidden = true;
    if (!this.dialog.open) this.dialog.showModal();
    first?.focus();
  }

  refresh() {
    const { progress } = this.board.session;
    this.loading.hidden = progress === undefined;
    this.loading.value = progress ?? 0;
    this.summary.title = this.summary.ariaLabel = this.progress.refresh();
    if (this.student.value !== this.work.saved.student) this.student.value = this.work.saved.student;
    const { trouble } = this.work;
    const due = inNoFile(this.work.saved);
    const saved = `This browser saves your work as you type${due ? ", but your latest changes are in no file" : ""}. ` +
      "To go on at another computer, open the notebook there.";
    say(this.storage, trouble || saved, trouble && "failed");
    this.handIn.toggleAttribute("data-due", due);
    this.handIn.title = due ? "Your latest changes are in no file" : "";
    this.reminder.refresh(due && !trouble);
    this.versions.refresh();
    if (this.#opened !== undefined && this.#opened !== contentOf(this.work.entries)) {
      this.#opened = undefined;
      notify("undo", "");
    }
    notify("storage", trouble, { bad: true });
  }

  async #checkAll() {
    const written = this.lesson.exercises.filter(({ id, checks }) => checks && this.lesson.edited(id));
    say(this.message, written.length > 0 ? "Checking…" : "There is no answer to check yet.");
    for (const { id } of written) await this.board.cells.get(id)?.run();
    if (written.length > 0) say(this.message, `${this.progress.refresh()}.`);
  }

  #handIn() {
    const { page } = this.lesson;
    const text = writeHandIn(page, this.work.saved, this.lesson.order());
    const student = this.work.saved.student.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim().replaceAll(" ", "-");
    const name = `${student ? `${student}_` : ""}${page.name}.ipynb`;
    download(new Blob([text], { type: "application/x-ipynb+json" }), name);
    markFiled(this.work, this.work.entries);
    this.copy.value = text;
    this.fallback.hidden = false;
    say(this.message, `Your browser is saving ${name}. Give that file to your teacher.`, "passed");
  }

  /** @param {string} text */
  #match = async (text) => {
    const { session } = this.board;
    if (await session.load(true)) return session.runner.match(text);
    throw new Error("only Go can tell whether it is a notebook of this lesson, and Go is not loaded");
  };

  async #open() {
    const file = this.picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > MAX_FILE) throw new Error(`it is larger than ${MAX_FILE >> 20} MB`);
      const { entries, student, leftOut } = await readHandIn(this.lesson.page, await file.text(), this.#match);
      if (await this.#mayReplace(file.name, entries)) this.#replace(file.name, { entries, student }, leftOut);
    } catch (error) {
      this.#show();
      say(this.message, `${file.name} cannot be opened: ${causeOf(error)}.`, "failed");
    }
    this.picker.value = ""; // The same file may be chosen again.
  }

  /**
   * Asks the student, if Open would replace work that is in no file.
   * @param {string} name of the file
   * @param {Entries} entries in it
   */
  async #mayReplace(name, entries) {
    const { saved, trouble } = this.work;
    if (!inNoFile(saved) || contentOf(entries) === contentOf(saved.entries)) return true;
    const kept = `You can bring it back from Earlier versions, under Hand in${trouble && ", until you leave the page"}.`;
    return ask(`This page has work that is in no file. Replace it with the work in ${name}? ${kept}`, "Replace");
  }

  /**
   * @param {string} name of the file
   * @param {{entries: Entries, student: string}} next
   * @param {number} leftOut
   */
  #replace(name, next, leftOut) {
    const { entries, student } = this.work.saved;
    const before = { entries, student, filed: !inNoFile(this.work.saved) };
    replaceAll(this.work, next, "open", true);
    this.board.session.edited();
    this.dialog.close();
    const lost = leftOut > 0 ? ` It has other text, in ${leftOut} of its cells, that a page cannot show.` : "";
    const undo = () => {
      this.board.restore(before);
      announce("Your earlier work is back.");
    };
    notify("undo", `The page now has the work in ${name}.${lost}`, { action: ["Undo", undo] });
    this.#opened = contentOf(next.entries);
  }
}
