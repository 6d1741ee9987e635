// The calls under way, and their variables.
import { h } from "../../shared/dom.js";
import { word } from "../words.js";
import { reveal } from "./choices.js";
import { marksOf } from "./marks.js";
import { resultText } from "./story.js";
import { areCharacters, characterOf, charactersOf, numberOf } from "./values.js";

/** @import { Pictures } from "./pictures.js" */
/** @import { Trace } from "./trace.js" */
/** @import { Frame, Item, Marks, Moment, Variable } from "./types.js" */

/** The elements of a row that are shown: for the innermost call, and for the others. */
const [longRow, shortRow] = [48, 16];

export class Stack {
  element = h("div", { class: "gbt-stack", role: "group", tabindex: 0, "aria-label": word("variables") });
  #trace;
  #pictures;
  /** @type {Set<Item>} The rows that this step has drawn so far. */
  #drawn = new Set();

  /**
   * @param {Trace} trace
   * @param {Pictures} pictures
   */
  constructor(trace, pictures) {
    this.#trace = trace;
    this.#pictures = pictures;
  }

  /**
   * @param {Moment} moment
   * @param {Map<string, Marks>} marks of the innermost call
   */
  show({ step, frames: [frame, ...callers], globals }, marks) {
    const trace = this.#trace;
    this.#drawn.clear();
    const returned = step.results?.length ? word("returnsValue", { value: resultText(trace, step.results, 80) }) : "";
    const cards = [this.#card(frame, marks, "current", returned)];
    if (globals.variables.length > 0) cards.push(this.#card(globals, marks, "package", ""));
    let depth = frame.call?.depth ?? 0;
    for (const caller of callers) {
      const skipped = depth - (depth = caller.call?.depth ?? 0) - 1;
      if (skipped > 0) cards.push(h("p", { class: "gbx-hint" }, word("moreCalls", { count: skipped })));
      cards.push(this.#card(caller, marksOf(trace, caller, globals, false), "caller",
        word("waits", { line: caller.site?.line ?? 0 })));
    }
    this.element.replaceChildren(...cards);
  }

  /** Scrolls to what has just changed, if that is out of sight. */
  reveal() {
    const changed = this.element.querySelector(".gbt-card:not([data-role=caller]) :is(.gbt-chip, samp)[data-changed]");
    if (changed) reveal(this.element, changed);
  }

  /**
   * @param {Frame} frame
   * @param {Map<string, Marks>} marks
   * @param {"current" | "caller" | "package"} role
   * @param {string} state
   */
  #card({ call, variables }, marks, role, state) {
    const trace = this.#trace;
    const title = call ? trace.title(call) : word("thePackage");
    const inTitle = (/** @type {Variable} */ { name, item }) =>
      typeof item === "string" &&
        call?.arguments.some((argument, i) => argument === item && trace.parameter(call, i) === name);
    const rows = [];
    const chips = [];
    for (const variable of variables) {
      const isDrawn = this.#drawn.has(variable.item) || this.#pictures.draws(variable);
      if (role === "caller" && (isDrawn || inTitle(variable))) continue; // A caller says only what is news.
      const room = role === "caller" ? shortRow : longRow;
      const row = !this.#pictures.draws(variable) && this.#row(variable, marks.get(variable.key), room);
      if (row) rows.push(row);
      else chips.push(this.#chip(variable));
    }
    for (const { item } of variables) if (typeof item === "number") this.#drawn.add(item);
    if (role === "current" && variables.length === 0) chips.push(h("span", { class: "gbx-hint" }, word("noVariables")));
    const head = h("div", { class: "gbt-head" }, h("b", {}, title), h("span", {}, state));
    return h("div", { class: "gbt-card", "data-role": role }, head, h("div", { class: "gbt-chips" }, ...chips),
      ...rows);
  }

  /** @param {Variable} variable */
  #chip(variable) {
    const { name, item, old, changed } = variable;
    const { values } = this.#trace;
    const { rows, cols } = values.table(item) ?? {};
    const size = rows === undefined ? `{${values.node(item).length}}` : `${rows}×${cols}`;
    const text = this.#pictures.draws(variable) ? values.node(item).text ?? size : values.text(item, 200);
    const chip = h("span", { class: "gbt-chip", "data-changed": changed }, h("var", {}, name), h("samp", {}, text));
    const was = changed && old !== undefined && !this.#pictures.draws(variable) ? values.text(old, 12) : "";
    if (was && was.length <= 12) chip.append(h("s", { title: word("was", { value: was }) }, was));
    return chip;
  }

  /**
   * Returns a slice, a map or a string that the code indexes as a row of boxes, with the variables that point into it.
   * @param {Variable} variable
   * @param {Marks | undefined} marks
   * @param {number} room
   */
  #row({ name, item, old, changed }, marks, room) {
    const { values } = this.#trace;
    /** @type {(of: Item | undefined) => [Item, Item][] | undefined} */
    const entriesOf = (of) => {
      const { keys, items = [], list = marks && charactersOf(of) } = values.node(of);
      return keys?.map((key, i) => [key, items[i]]) ?? list?.map((element, i) => [`${i}`, element]);
    };
    const entries = entriesOf(item);
    const { keys, length = entries?.length ?? 0 } = values.node(item);
    if (!entries || values.cell(item) || (entries.length === 0 && length > 0)) return undefined;

    const before = new Map(entriesOf(old));
    const letters = areCharacters(entries.map(([, element]) => element));
    const numbers = entries.map(([, element]) => (letters ? NaN : numberOf(element)));
    const most = Math.max(...numbers);
    const hasBars = numbers.every((n) => n >= 0) && most > Math.min(...numbers);
    /** @type {(key: Item, place: Item[]) => boolean} */
    const isAt = (key, [index]) => index === key || (!keys && numberOf(index) === numberOf(key));
    /** @type {(entry: [Item, Item]) => boolean} */
    const isWritten = ([key, element]) => changed && old !== undefined && before.get(key) !== element;
    const places = [...(marks?.used ?? []), ...(marks?.named.values() ?? [])];
    const written = entries.findIndex(isWritten);
    const interest = written >= 0 ? written : entries.findIndex(([key]) => places.some((place) => isAt(key, place)));
    // Of a long row, show the stretch where the work is, and leave out the zeros that end it.
    const from = Math.max(0, Math.floor(interest / room) * room);
    const filled = entries.findLastIndex(([, element]) => element !== "0" && element !== "false");
    const to = Math.min(from + room, length > room && !keys ? Math.max(filled, interest, 5) + 3 : length);
    const boxes = entries.slice(from, to).map(([key, element], i) => {
      const pointers = [...(marks?.named ?? [])]
        .filter(([, place]) => place.length === 1 && isAt(key, place)).map(([label]) => label);
      const value = h("samp", {
        "data-changed": isWritten([key, element]),
        "data-used": marks?.used.some((place) => isAt(key, place)),
      }, (letters && characterOf(element)) || values.text(element, 24, true));
      if (hasBars) value.style.setProperty("--gbt-bar", `${(100 * numbers[from + i]) / most}%`);
      return h("span", { class: "gbt-box" }, h("small", {}, values.text(key, 16, true)), value,
        h("b", {}, pointers.join(" ")));
    });
    const count = length - boxes.length;
    const rest = length === 0 ? word("empty") : count > 0 ? word("moreElements", { count }) : "";
    return h("div", { class: "gbt-row", "data-pointers": Boolean(marks) }, h("var", { "data-changed": changed }, name),
      h("div", {}, ...boxes, h("span", { class: "gbx-hint" }, rest)));
  }
}
