// A code cell in the page: its editor, its buttons, and the note above its outputs.

import { h, say } from "../../web/shared/dom.js";
import { word, wordButton } from "../../web/shared/words.js";
import { keepCell, keepControls, takenByReset } from "./earlier.js";
import { Editor } from "./editor.js";
import { announce } from "./notices.js";
import { Outputs } from "./outputs.js";
import { standings } from "./progress.js";
import { Runs } from "./runs.js";

/** @import { Board } from "./board.js" */
/** @import { Cell } from "./run/api.js" */

/** The page around may be in another language. */
const english = { lang: "en", dir: "ltr" };

export class CodeCell {
  name = "";
  /** @type {boolean | undefined} Whether the student has opened or closed the box for standard input. */
  #wantsInput;
  /** @type {string | undefined} The code as the Undo button last left it. */
  #undone;

  /**
   * @param {string} id
   * @param {HTMLElement} element its `.cell`, or the fold around that
   * @param {Board} board
   */
  constructor(id, element, board) {
    this.id = id;
    this.element = element;
    this.board = board;
    this.lesson = board.lesson;
    this.session = board.session;
    this.given = this.lesson.given.get(id);
    this.body = element.querySelector(":scope > .cell") ?? element;
    /** @returns {HTMLElement | null} */
    const part = (/** @type {string} */ name) => this.body.querySelector(`:scope > ${name}, :scope > .fold > ${name}`);

    this.box = part(".outputs") ?? this.body.appendChild(h("div", { class: "outputs" }));
    this.runs = new Runs(id, new Outputs(this.box, this.session.runner), board);
    this.box.addEventListener("gridbook-control", (event) => {
      event.preventDefault();
      const { values } = /** @type {CustomEvent} */ (event).detail;
      keepControls(this.lesson.work, id, JSON.parse(values));
      this.runs.control(values, /** @type {Element} */ (event.target));
    });
    this.box.addEventListener("gridbook-watch", () => this.run({ trace: true, watch: true }));
    this.noteText = h("span");
    this.again = wordButton("again", "Run", () => this.#runOrStop());
    this.patient = wordButton("patient", "Run with no time limit", () => this.#runPatiently());
    this.note = h("p", { class: "gbl-note", ...english, hidden: true }, this.noteText, this.again, this.patient);
    this.box.before(this.note);

    this.input = this.#makeInput();
    this.inputBox = h("label", { class: "gbl-input", ...english, hidden: true }, word("Standard input"), this.input);
    this.tools = this.#makeTools();
    const block = part(".code");
    if (!block) return; // The teacher shows only its outputs.
    this.editor = new Editor(block, this.given?.source ?? "", this);
    block.append(this.inputBox, h("div", { class: "gbl-tools", ...english }, ...Object.values(this.tools)));
    block.classList.add("gbl-code");
    block.addEventListener("focusin", () => block.classList.add("gbl-used"));
    block.closest("details")?.addEventListener("toggle", () => board.refresh());
  }

  #makeTools() {
    const { id, given } = this;
    /** @type {(name: string, label: string, title: string, act: () => void) => HTMLButtonElement} */
    const tool = (name, label, title, act) => Object.assign(wordButton(name, label, act), { title });
    return {
      run: tool("run", "Run", "Shift-Enter", () => this.#runOrStop()),
      trace: tool("trace", "Trace", "Run it, and watch each step", () => this.run({ trace: true })),
      status: h("span", { class: "gbl-status" }),
      undo: tool("undo", "Undo", "Take back the last change", () => this.#undo()),
      format: tool("format", "Format", "gofmt (Shift-Alt-F)", () => this.format()),
      input: tool("input", "Input", "Give the program standard input", () => this.#toggleInput()),
      add: tool("add", "+ Cell", "Add a cell of your own below", () => this.board.add(id)),
      reset: given
        ? tool("reset", "Reset", "Bring back the lesson's code", () => this.#reset(given.source))
        : tool("delete", "Delete", "Remove this cell", () => this.board.remove(id)),
      name: h("span", { class: "gbl-name" }),
    };
  }

  #makeInput() {
    const input = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "off" });
    input.addEventListener("input", () => {
      this.#wantsInput = true; // It stays when its last letter is deleted.
      this.lesson.save(this.id, { input: input.value || undefined });
    });
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.shiftKey) return;
      event.preventDefault();
      this.run();
    });
    return input;
  }

  get label() {
    return `${this.given?.answer ? "Your answer" : "Go code"}, ${this.name}`;
  }

  /** @param {string} source */
  edit(source) {
    this.runs.edited();
    this.lesson.edit(this.id, source);
    this.session.edited(this.given?.checks?.[0] ?? this.id);
  }

  /** @param {number} offset */
  async complete(offset) {
    const cells = this.lesson.code();
    if (!(await this.session.load())) return { from: offset, to: offset, candidates: [] };
    return this.session.runner.complete(cells, this.id, offset);
  }

  async format() {
    const source = this.lesson.source(this.id);
    if (!(await this.session.load(true))) return;
    const formatted = await this.session.runner.format(source);
    if (this.lesson.source(this.id) !== source) return; // It was typed in meanwhile.
    this.editor?.replace(formatted);
    announce(formatted === source ? "Formatting changed nothing." : "Formatted.");
  }

  /** @param {{trace?: boolean, watch?: boolean}} [options] */
  run(options) {
    this.box.closest("details")?.setAttribute("open", "");
    return this.runs.run(options);
  }

  #runOrStop() {
    if (this.runs.running) this.runs.stop();
    else this.run();
  }

  #runPatiently() {
    this.runs.run(this.lesson.verdict(this.id) === "slow" ? { timeout: 0, check: true } : { timeout: 0 });
  }

  #undo() {
    const { id, lesson, editor } = this;
    const taken = takenByReset(lesson.work, id);
    if (editor?.canUndo) {
      // Redo does not outlast the page, so keep the code from which a row of clicks starts.
      if (lesson.edited(id) && lesson.source(id) !== this.#undone) keepCell(lesson.work, id, "undo");
      editor.undo();
      this.#undone = lesson.source(id);
    } else if (taken) {
      this.board.restore(taken);
    }
    if (this.tools.undo.hidden) this.tools.run.focus();
  }

  /** @param {string} source */
  #reset(source) {
    keepCell(this.lesson.work, this.id, "reset");
    this.editor?.replace(source);
    this.runs.reset();
    this.tools.undo.focus(); // Reset itself has just gone.
    announce(`${this.name} is reset. Undo brings your code back.`);
  }

  #toggleInput() {
    this.#wantsInput = this.inputBox.hidden;
    this.board.refresh();
    this.input.focus();
  }

  /**
   * Brings all that is shown up to date.
   * @param {Cell} cell as it now reads
   */
  refresh({ name, source }) {
    const { id, lesson, runs, tools } = this;
    this.name = name;
    this.editor?.show(source);
    const { progress } = this.session;
    const status = runs.running && progress !== undefined ? `Loading Go… ${Math.round(100 * progress)}%` : runs.status;
    const standing = this.given?.answer ? lesson.standing(this.given) : undefined;
    const score = this.given ? lesson.score(this.given) : "";

    this.body.toggleAttribute("data-running", runs.running);
    if (standing) this.body.setAttribute("data-standing", standing);
    const runLabel = this.given?.checks ? "Run and check" : "Run";
    for (const [element, label] of /** @type {const} */ ([[tools.run, runLabel], [this.again, "Run"]])) {
      say(element, word(runs.running ? "Stop" : label));
      element.setAttribute("aria-label", `${element.textContent} ${name}`);
    }
    if (standing && ["", "Done"].includes(status)) say(tools.status, standings[standing] + score, standing);
    else say(tools.status, status, runs.failure ? "failed" : "");
    say(tools.name, name);
    const isReset = Boolean(takenByReset(lesson.work, id));
    tools.undo.hidden = !this.editor?.canUndo && !isReset;
    tools.undo.toggleAttribute("data-reset", isReset);
    tools.reset.hidden = Boolean(this.given) && !lesson.edited(id);

    const input = lesson.work.get(id).input ?? "";
    if (this.input.value !== input) this.input.value = input;
    const readsInput = this.session.now.get(id)?.readsInput;
    this.inputBox.hidden = !(this.#wantsInput ?? (input || readsInput));
    tools.input.setAttribute("aria-expanded", String(!this.inputBox.hidden));
    this.#refreshNote(status);
  }

  /**
   * Says, between the code and the outputs, what the student should know of them.
   * @param {string} status
   */
  #refreshNote(status) {
    const { id, lesson, runs, box } = this;
    const refusal = this.session.now.get(id)?.unrunnable ?? this.given?.unrunnable;
    const shows = box.children.length > 0;
    const stale = shows && runs.stale;
    // After a reload a check has its exported output, though its verdict is remembered.
    const remembered = stale && runs.exported ? lesson.verdict(id) : undefined;
    const unanswered = runs.refreshControls();
    const folded = !this.editor || Boolean(this.editor.block.closest("details:not([open])"));
    // A check that has no place in the page has its button in the answer's cell.
    const checks = [id, ...(this.given?.checks ?? []).filter((check) => !this.board.cells.has(check))];
    const timedOut = runs.failure?.name === "Timeout" || (runs.slow && !runs.exported && !stale) ||
      checks.some((check) => lesson.verdict(check) === "slow");
    const judged = lesson.judgedBy(id);

    let text = "";
    if (refusal) {
      text = `${refusal[0].toUpperCase()}${refusal.slice(1)}.`;
      if (shows && runs.exported) text += " The output is from the export.";
    } else if (runs.running && !runs.forControls) {
      text = folded || stale ? status : "";
    } else if (timedOut && (remembered || !stale)) {
      text = remembered ? "This check ran out of time when it last ran." : "Does it only need more time?";
    } else if (remembered !== undefined) {
      text = `Your answer ${remembered === "passed" ? "passed" : "failed"} this check when it last ran.`;
    } else if (judged.length > 0 && !judged.includes(id) && lesson.edited(id)) {
      text = "You have changed this check. Your mark comes from the one that was handed out: run your answer.";
    } else if (unanswered) {
      text = "The controls are as you left them. Run the cell to see its output for them.";
    } else if (stale) {
      text = "Out of date: the code has changed since this output.";
    } else if (runs.untraced) {
      text = "There is nothing to trace yet. Trace a cell that calls a function, or an answer that is written.";
    } else if (lesson.revised(id)) {
      text = "Your teacher has changed this cell since you edited it. Reset shows the new text.";
    }
    say(this.noteText, text);
    this.note.hidden = !text;
    this.again.hidden = Boolean(refusal) || !(folded || unanswered);
    this.patient.hidden = !timedOut || runs.running;
    box.toggleAttribute("data-stale", stale);
    box.toggleAttribute("data-superseded", remembered !== undefined);
  }
}
