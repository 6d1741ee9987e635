// The question before a step, and the score.
import { button, h, message, onEnter, say } from "../shared/dom.js";
import { word } from "./words.js";

/** @import { Question } from "./types.js" */

/**
 * Returns an answer without what makes no difference: "(2, +3)" is "2 3".
 * @param {string} answer
 */
function normalise(answer) {
  const words = answer.normalize("NFKC").toLowerCase().replaceAll("−", "-").split(/[\s,;()[\]{}"']+/).filter(Boolean);
  // Numbers are compared as text, since a long one would be rounded.
  const plain = words.map((part) => part.replace(/^\+(?=\d)/, "").replace(/^(-?\d+)\.0*$/, "$1"));
  return plain.join(" ") || answer.trim();
}

export class Quiz {
  #prompt = h("p", { class: "gbx-prompt", "aria-live": "polite" });
  #answer = h("div", { class: "gbx-answer" });
  #score = h("span", { class: "gbx-score" });
  element = h("div", { class: "gbx-question", hidden: true }, this.#prompt, this.#answer, this.#score);

  /** @type {Question | undefined} */
  #question;
  /** @type {Map<Question, boolean>} whether each question that was tried was right the first time */
  #firstTries = new Map();
  #onRight;

  /** @param {() => void} onRight */
  constructor(onRight) {
    this.#onRight = onRight;
  }

  /** @param {Question | undefined} question */
  ask(question) {
    if (question === this.#question) return;
    this.#question = question;
    say(this.#prompt, question?.prompt);
    this.#answer.replaceChildren(...(question ? this.#form(question) : []));
    this.element.hidden = !question && this.#firstTries.size === 0;
  }

  /** The field or the first choice, if a question is open. */
  get field() {
    return /** @type {HTMLElement | null} */ (this.#answer.querySelector("input, button"));
  }

  /** @param {Question} question */
  #form(question) {
    const verdict = message();
    const judge = (/** @type {boolean} */ right) => {
      if (!this.#firstTries.has(question)) this.#firstTries.set(question, right);
      const tries = [...this.#firstTries.values()];
      say(this.#score, word("score", { right: tries.filter(Boolean).length, tries: tries.length }));
      if (right) this.#onRight();
      else say(verdict, word("wrong"), "bad");
    };
    if (question.wrong) {
      const choices = [question.answer, ...question.wrong].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
      return [...choices.map((choice) => button("choice", choice, () => judge(choice === question.answer))), verdict];
    }
    // A phone's number pad has no minus sign, so the field is for text.
    const field = h("input", { type: "text", name: "answer", autocomplete: "off", autocapitalize: "off", size: 10 });
    const check = () => {
      field.select();
      if (field.value.trim()) judge(normalise(field.value) === normalise(question.answer));
    };
    onEnter(field, check);
    return [h("label", { class: "gbx-control" }, word("answer"), field), button("check", word("check"), check), verdict];
  }
}
