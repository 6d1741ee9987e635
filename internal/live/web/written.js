// The text boxes of one cell of prose, which take the place of its blanks.

import { h } from "../../web/shared/dom.js";
import { word, wordButton } from "../../web/shared/words.js";
import { keepCell, restore, takenByReset } from "./earlier.js";

/** @import { Lesson } from "./lesson.js" */

export class WrittenAnswer {
  /**
   * @param {string} id
   * @param {Element} element
   * @param {Lesson} lesson
   */
  constructor(id, element, lesson) {
    this.id = id;
    this.lesson = lesson;
    const blanks = [...element.querySelectorAll("p.answer, span.answer")];
    // A blank inside a block of code or a formula is only text in the page. Its box goes at the end.
    const wanted = (lesson.given.get(id)?.pieces?.length ?? 0) >> 1;
    while (blanks.length < wanted) blanks.push(element.appendChild(h("p", { class: "answer" }, "Your answer")));
    this.fields = blanks.map((blank, i) => {
      const field = blank.localName === "p"
        ? h("textarea", { rows: 4, dir: "auto" })
        : h("input", { type: "text", dir: "auto", "aria-label": `Blank ${i + 1} of ${blanks.length}` });
      const words = blank.localName === "p" ? [...blank.childNodes].map((node) => node.cloneNode(true)) : [];
      // The blank stays for paper, which shows the answer in it, or room to write one.
      const printed = h("span", { class: "gbl-printed" });
      blank.before(h("label", { class: "gbl-written", "data-inline": blank.localName !== "p" }, ...words, field));
      blank.append(printed);
      field.addEventListener("input", () => this.#save(this.fields.map((other) => other.field.value)));
      return { blank, field, printed };
    });
    this.reset = wordButton("reset", "Reset", () => this.#resetOrUndo());
    this.tools = element.appendChild(h("p", { class: "gbl-written-tools", lang: "en" }, this.reset));
  }

  #resetOrUndo() {
    const { work } = this.lesson;
    const taken = takenByReset(work, this.id);
    if (taken) return restore(work, taken);
    keepCell(work, this.id, "reset");
    this.#save([]);
  }

  /** @param {string[]} texts */
  #save(texts) {
    this.lesson.save(this.id, { texts: texts.some(Boolean) ? texts : undefined });
  }

  refresh() {
    const { texts = [] } = this.lesson.work.get(this.id);
    for (const [i, { blank, field, printed }] of this.fields.entries()) {
      // If a later export has fewer blanks, the last one takes the answers that are left.
      const last = i === this.fields.length - 1;
      const text = last ? texts.slice(i).join(field.localName === "input" ? " " : "\n\n") : texts[i] ?? "";
      if (field.value !== text) field.value = text;
      if (printed.textContent !== text) printed.textContent = text;
      blank.toggleAttribute("data-answered", text !== "");
    }
    const taken = takenByReset(this.lesson.work, this.id);
    this.reset.textContent = word(taken ? "Undo reset" : "Reset");
    this.reset.hidden = texts.length === 0 && !taken;
  }
}
