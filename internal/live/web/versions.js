// The list of earlier versions in "Your work", from which each can be read and brought back.

import { h, say } from "../../web/shared/dom.js";
import { word, wordButton } from "../../web/shared/words.js";
import { discard } from "./earlier.js";
import { ask } from "./notices.js";

/** @import { Board } from "./board.js" */
/** @import { Earlier } from "./types.js" */

/** @type {Record<Earlier["before"], string>} */
const buttons = { open: "Open", reset: "Reset", delete: "Delete", undo: "Undo", restore: "Bring back" };

export class Versions {
  #summary = h("summary");
  #list = h("ol");
  element = h("details", { class: "gbl-versions" }, this.#summary, this.#list);
  #listed = "";

  /**
   * @param {Board} board
   * @param {(text: string) => void} tell says what a button has done
   */
  constructor(board, tell) {
    this.board = board;
    this.tell = tell;
  }

  refresh() {
    const { earlier } = this.board.lesson.work.saved;
    const listed = earlier.map(({ time }) => time).join();
    this.element.hidden = earlier.length === 0;
    if (listed === this.#listed) return;
    this.#listed = listed;
    say(this.#summary, `${word("Earlier versions")} (${earlier.length})`);
    this.#list.replaceChildren(...earlier.map((version) => this.#row(version)));
  }

  /** @param {Earlier} version */
  #row(version) {
    const when = new Date(version.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
    const title = `${this.#name(version)}, before ${buttons[version.before]}`;
    const texts = Object.values(version.entries).flatMap(({ source, texts = [], input, controls = {} }) =>
      [source, ...texts, input, ...Object.entries(controls).map(([name, { value }]) => `${name}:\n${value}`)]);
    const text = h("pre", { tabindex: 0, dir: "auto" }, texts.filter(Boolean).join("\n\n"));
    const bringBack = wordButton("restore", "Bring back", () => {
      this.board.restore(version);
      this.#done(`The version of ${when} is back in the page.`);
    });
    const remove = wordButton("discard", "Discard", async () => {
      if (!(await ask(`Discard "${title}" of ${when}? This cannot be undone.`, "Discard"))) return;
      discard(this.board.lesson.work, version);
      this.#done("That version is discarded.");
    });
    return h("li", {}, h("details", {}, h("summary", {}, title, h("small", {}, when)), text), bringBack, remove);
  }

  /** @param {Earlier} version */
  #name({ entries, student }) {
    if (student !== undefined) return student ? `All of ${student}'s work` : "All of your work";
    const [id] = Object.keys(entries);
    if (entries[id]?.texts) return "A written answer";
    const given = this.board.lesson.given.get(id);
    if (entries[id]?.controls && entries[id].source === undefined) {
      return `The controls of ${given?.name ?? "a cell of your own"}`;
    }
    return given ? `The code of ${given.name}` : "A cell of your own";
  }

  /** @param {string} text */
  #done(text) {
    this.tell(text);
    this.#summary.focus(); // The button has gone with its row.
  }
}
