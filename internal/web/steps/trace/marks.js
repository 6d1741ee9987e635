// Which elements the code is about: those that the next line names, and those that variables stand for.
import { charactersOf, numberOf } from "./values.js";

/** @import { Trace } from "./trace.js" */
/** @import { Expression, Frame, Item, Marks } from "./types.js" */

/** @type {Record<string, (a: number, b: number) => number>} */
const operators = {
  "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b,
  "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b,
};

/**
 * Returns the marks on each variable that a call indexes, by the variable's key.
 * @param {Trace} trace
 * @param {Frame} frame
 * @param {Frame} globals
 * @param {boolean} aboutToRun whether the frame's line is
 */
export function marksOf(trace, frame, globals, aboutToRun) {
  const { values } = trace;

  /** @type {(x: Expression) => Item | undefined} */
  const evaluate = (x) => {
    if (typeof x === "number") return `${x}`;
    const [operator, a, b] = x;
    if (operator === "var") return frame.items.get(a) ?? globals.items.get(a);
    const left = evaluate(a);
    if (operator === ".") return values.field(left, b);
    const { list = charactersOf(left), length = list?.length, keys, items } = values.node(left);
    if (operator === "len") return length?.toString();
    const right = evaluate(b);
    if (operator === "[") return list ? list[numberOf(right)] : items?.[keys?.indexOf(right ?? "") ?? -1];
    const result = operators[operator](numberOf(left), numberOf(right));
    return Number.isFinite(result) ? `${result}` : undefined;
  };
  /**
   * Spells a variable, or a field of one.
   * @type {(x: Expression, name: (id: number) => string) => string | undefined}
   */
  const spell = (x, name) => {
    if (typeof x === "number" || (x[0] !== "var" && x[0] !== ".")) return undefined;
    const whole = x[0] === "var" ? name(x[1]) : spell(x[1], name);
    return whole && x[0] === "." ? `${whole}.${x[2]}` : whole;
  };

  /** @type {Map<string, Marks>} */
  const all = new Map();
  for (const site of trace.recorded.sites) {
    for (let x of site.function === frame.site?.function ? site.elements ?? [] : []) {
      /** @type {Expression[]} */
      const indices = [];
      for (; typeof x !== "number" && x[0] === "["; x = x[1]) indices.unshift(x[2]);
      const key = spell(x, String);
      if (!key) continue;
      const marks = all.get(key) ?? { used: /** @type {Item[][]} */ ([]), named: new Map() };
      all.set(key, marks);
      const place = indices.flatMap((index) => evaluate(index) ?? []);
      if (place.length < indices.length) continue;
      if (site === frame.site && aboutToRun) marks.used.push(place);
      const names = indices.map((index) => spell(index, (id) => trace.nameOf(id)));
      // The cell t[p.row][p.col] is p.
      if (names.every(Boolean)) marks.named.set(names.join(", ").replace(/^(.+)\.\w+, \1\.\w+$/, "$1"), place);
    }
  }
  return all;
}
