// The variables that are tables or boards, each in a Screen of its own.
import { arrange, h, say } from "../../shared/dom.js";
import { Screen } from "../screen.js";
import { word } from "../words.js";
import { extentOf, marked, tableFigure } from "./figures.js";

/** @import { Extent } from "./figures.js" */
/** @import { Trace } from "./trace.js" */
/** @import { Item, Marks, Moment, Variable } from "./types.js" */

const mostPictures = 4;
/** How many of a variable's values are looked at for its extent. */
const samples = 24;

export class Pictures {
  #more = h("p", { class: "gbx-hint" });
  element = h("div", { class: "gbt-pictures" });
  /** @type {{screen: Screen, shows?: string}[]} */
  places = [];
  /** @type {Map<string, Extent | undefined>} */
  #extents = new Map();
  /** @type {string[]} */
  #marked = [];
  #trace;
  #room;
  #count = 0;

  /**
   * @param {Trace} trace
   * @param {() => {height: number, enlarge: number}} room for all the pictures together
   */
  constructor(trace, room) {
    this.#trace = trace;
    this.#room = room;
  }

  /**
   * Reports whether any step has a picture.
   * @param {Trace} trace
   */
  static needed({ recorded, values }) {
    const items = new Set(recorded.nodes.flatMap((node) => node.values ?? []));
    const withFields = (/** @type {Item} */ item) => [item, ...(values.node(item).fields ?? [])];
    return [...items].flatMap(withFields).flatMap(withFields)
      .some((item) => values.node(item).figure ?? values.table(item));
  }

  /**
   * Reports whether a variable is drawn here. A map that will be keyed by cells is, while it is still empty.
   * @param {Variable} variable
   */
  draws(variable) {
    const { values } = this.#trace;
    const { figure, keys, length } = values.node(variable.item);
    return Boolean(figure ?? values.table(variable.item) ?? (keys && length === 0 && this.#extent(variable)));
  }

  /** @param {Variable} variable */
  #extent(variable) {
    if (!this.#extents.has(variable.key)) {
      const tables = this.#trace.history(variable, samples).flatMap((item) => this.#trace.values.table(item) ?? []);
      this.#extents.set(variable.key, tables.length > 0 ? extentOf(tables) : undefined);
    }
    return this.#extents.get(variable.key);
  }

  /**
   * @param {Moment} moment
   * @param {Map<string, Marks>} marks
   */
  show({ frames: [frame, ...callers], globals }, marks) {
    // A table that is passed from call to call is drawn once, under its innermost name.
    /** @type {Variable[]} */
    const drawn = [];
    for (const { variables } of [frame, globals, ...callers]) {
      const isNew = (/** @type {Variable} */ v) =>
        !drawn.some(({ key, item }) => key === v.key || this.#isSame(item, v.item));
      drawn.push(...variables.filter((variable) => isNew(variable) && this.draws(variable)));
    }
    const left = drawn.splice(mostPictures);
    say(this.#more, left.length > 0 ? word("morePictures", { names: left.map(({ name }) => name).join(", ") }) : "");
    // Boards come first, so that pictures keep their places as calls come and go.
    const rank = (/** @type {Variable} */ v) => (this.#trace.values.node(v.item).figure ? 0 : 1);
    drawn.sort((a, b) => rank(a) - rank(b));
    this.#count = drawn.length;
    while (this.places.length < drawn.length) this.places.push({ screen: this.#newScreen() });
    arrange(this.element, [...drawn.map((_, i) => this.places[i].screen.element), this.#more]);
    drawn.forEach((variable, i) => {
      const spec = marked(this.#trace, this.#figure(variable), variable, marks.get(variable.key), frame, this.#marked);
      const lines = spec.option.series.filter((/** @type {{type: string}} */ { type }) => type === "line");
      const shows = JSON.stringify([variable.key, variable.item, lines, drawn.length]);
      if (this.places[i].shows !== shows) this.places[i].screen.show(spec);
      this.places[i].shows = shows;
    });
  }

  /**
   * @param {Item} a
   * @param {Item} b
   */
  #isSame(a, b) {
    return typeof a === "number" && this.#trace.values.node(a) === this.#trace.values.node(b);
  }

  /** @param {Variable} variable */
  #figure(variable) {
    const { figure, first = 0 } = this.#trace.values.node(variable.item);
    if (figure) return { spec: figure, corner: { row: first, col: first } };
    const table = this.#trace.values.table(variable.item) ?? { cells: [] };
    return tableFigure(this.#trace, table, extentOf([table], this.#extent(variable)));
  }

  #newScreen() {
    return new Screen({
      maxHeight: () => this.#room().height / (this.#count > 1 ? 1.7 : 1),
      enlarge: () => this.#room().enlarge,
    });
  }

  redraw() {
    for (const { screen } of this.places) screen.view?.draw();
  }

  clear() {
    for (const { screen } of this.places.splice(0)) screen.clear();
  }
}
