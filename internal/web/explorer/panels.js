// What is said about the board: the sentence, the question, lists and tables.
import { button, h, message, onEnter, report, say } from "../shared/dom.js";

/** @import { List, Question, Send, Shown, Table } from "./protocol.js" */

export class Panels {
  #feedback = h("p", { class: "gbx-feedback" });
  #status = h("p", { class: "gbx-status" });
  #prompt = h("p", { class: "gbx-prompt" });
  #answer = h("div", { class: "gbx-answer" });
  #score = h("span", { class: "gbx-score" });
  #question = h("div", { class: "gbx-question" }, this.#prompt, this.#answer, this.#score);
  /** The sentence for this step, and the question on the next. */
  story = h("div", { class: "gbx-story" }, h("div", { role: "status" }, this.#feedback, this.#status), this.#question);
  lists = h("div", { class: "gbx-lists" });
  tables = h("div", { class: "gbx-tables" });

  #send;
  #asked = "";
  #listed = "";

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    this.#prompt.setAttribute("aria-live", "polite");
  }

  /** @param {Shown} shown */
  update({ state, view }) {
    const { status, question, lists = [], tables = [] } = view;
    say(this.#feedback, state.feedback?.text, state.feedback?.tone);
    say(this.#status, status?.text, status?.tone);
    say(this.#prompt, question?.prompt);
    const answered = state.score?.asked?.length ?? 0;
    say(this.#score, answered ? `${state.score?.right} of ${answered} right at the first try` : "");
    this.#question.hidden = !state.predict || state.mode !== "step" || !(question || answered);

    const asked = JSON.stringify([state.step, question, view.panes[0].figure]);
    if (asked !== this.#asked) {
      this.#asked = asked;
      // Through a step that asks nothing, the frame holds the focus for the next one that does.
      const focused = document.activeElement;
      const hadFocus = this.#answer.contains(focused) || focused === this.#answer.closest(".gbx");
      this.#answer.replaceChildren(...(question ? this.#form(question) : []));
      if (hadFocus) this.#answer.querySelector("input")?.focus({ preventScroll: true });
    }
    const listed = JSON.stringify([lists, tables]);
    if (listed !== this.#listed) {
      this.#listed = listed;
      this.lists.replaceChildren(...lists.map(list));
      this.tables.replaceChildren(...tables.map(table));
    }
  }

  /** @param {Question} question */
  #form({ field, options }) {
    if (!field && !options) return [];
    // A phone's number pad has no minus sign, so the field is for text.
    const inputs = options?.map((o) => h("input", { type: "checkbox", name: "answer", value: o.value })) ??
      [h("input", { type: "text", name: "answer", autocomplete: "off", size: 5 })];
    const place = message();
    const check = async () => {
      const value = inputs.filter((input) => !options || input.checked).map((input) => input.value).join(" ");
      report(place, await this.#send({ kind: "answer", value }));
      if (!options && inputs[0].isConnected) inputs[0].select();
    };
    const labels = inputs.map((input, i) => {
      onEnter(input, check);
      if (options) return h("label", { class: "gbx-chip" }, input, options[i].label);
      return h("label", { class: "gbx-control" }, field ?? "", input);
    });
    return [...labels, button("check", "Check", check), place];
  }
}

/** @param {List} list */
function list({ title, items = [] }) {
  const chips = items.map(({ tone, text }) =>
    h("li", { class: "gbx-chip", "data-tone": tone }, tone === "bad" || tone === "spent" ? h("s", {}, text) : text));
  return h("div", { class: "gbx-list" }, h("p", { class: "gbx-label" }, title), h("ul", {}, ...chips));
}

/** @param {Table} table */
function table({ title, header, rows, current }) {
  const body = rows.map(([name, ...cells], i) =>
    h("tr", { "aria-current": i === current && "true" },
      h("th", { scope: "row" }, name), ...cells.map((text) => h("td", {}, text))));
  return h("table", {},
    h("caption", { class: "gbx-label" }, title),
    h("thead", {}, h("tr", {}, ...header.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, ...body));
}
