// A recorded run of a cell: its calls, what each step shows, and the ways to move through it.
import { word } from "../words.js";
import { endingOf, sentenceOf } from "./story.js";
import { Values } from "./values.js";

/** @import { Call, Frame, Func, Item, Moment, Node, Recorded, Site, Variable } from "./types.js" */

/**
 * Returns the calls of the functions that are ever under way twice at once, by function.
 * @param {Call[]} all
 */
function recursiveCalls(all) {
  /** @type {Map<Func, Call[]>} */
  const calls = new Map();
  /** @type {Map<Call | undefined, Set<Func>>} */
  const underWay = new Map([[undefined, new Set()]]);
  all.forEach((call) => {
    const above = underWay.get(call.parent) ?? new Set();
    if (above.has(call.function)) calls.set(call.function, []);
    underWay.set(call, above.has(call.function) ? above : new Set([...above, call.function]));
  });
  all.forEach((call) => calls.get(call.function)?.push(call));
  return calls;
}

export class Trace {
  /** What the first step is called. */
  first = 1;
  /** @type {Call[]} */
  calls = [];
  /** @type {Moment | undefined} */
  #latest;

  /** @param {Recorded} recorded */
  constructor(recorded) {
    this.recorded = recorded;
    this.values = new Values(recorded.nodes);
    /** For each step, its site and its call. A trace asks no questions. */
    this.steps = recorded.steps.map((step, index) => {
      const { call: id = 0, site: at = 0, values = [] } = recorded.nodes[step.frames[0]];
      const [site, parent] = [recorded.sites[at], this.calls[recorded.calls[id]]];
      const func = recorded.functions[site.function];
      const depth = parent ? parent.depth + 1 : 0;
      const given = values.slice(0, func.parameters);
      const call = (this.calls[id] ??= { parent, depth, function: func, arguments: given, from: index });
      if (step.event === "return") Object.assign(call, { to: index, results: step.results });
      return { site, call, ask: undefined };
    });
    this.recursive = recursiveCalls(this.calls);
    const seen = new Set();
    for (const call of [...this.recursive.values()].flat()) {
      call.repeat = call.arguments.length > 0 && seen.has(this.keyOf(call));
      seen.add(this.keyOf(call));
    }
  }

  /** What is left out. */
  get note() {
    const { limit } = this.recorded;
    return limit ? word(limit < this.steps.length ? "limit" : "firstSteps", { step: limit }) : "";
  }

  /**
   * Returns what calls of one function with equal arguments have in common.
   * @param {Call} call
   */
  keyOf(call) {
    return JSON.stringify([this.steps[call.from].site.function, call.arguments]);
  }

  /** @param {number} index */
  sentence(index) {
    return sentenceOf(this, this.figure(index));
  }

  /** @param {number} index */
  ending(index) {
    return index === this.steps.length - 1 ? endingOf(this) : undefined;
  }

  /**
   * Returns all that a step shows.
   * @param {number} index
   * @returns {Moment}
   */
  figure(index) {
    if (this.#latest?.index === index) return this.#latest;
    const { nodes, steps, limit = Infinity } = this.recorded;
    const [step, before] = [steps[index], steps[index - 1]];
    const earlier = before?.frames.map((frame) => nodes[frame]) ?? [];
    const frames =
      step.frames.map((frame) => this.#frame(nodes[frame], earlier.find(({ call }) => call === nodes[frame].call)));
    const globals = this.#frame(nodes[step.globals ?? -1] ?? {}, nodes[before?.globals ?? -1]);
    // A variable that a closure shares with the calls around it is shown once.
    const captured = new Set();
    for (const frame of frames) {
      frame.variables = frame.variables.filter(({ id }) => !captured.has(id));
      frame.call?.function.captured?.forEach((id) => captured.add(id));
    }
    const { call, site } = this.steps[index];
    const unseen = step.event === "panic" && index >= limit;
    return (this.#latest = { index, step, call, site, frames, globals, unseen });
  }

  /**
   * @param {Node} node
   * @param {Node | undefined} before
   * @returns {Frame}
   */
  #frame(node, before) {
    const [items, olds] = [this.#itemsOf(node), this.#itemsOf(before ?? {})];
    const call = this.calls[node.call ?? -1];
    const variables = [...items].flatMap(([id, item]) => {
      const [name, old] = [this.nameOf(id), olds.get(id)];
      const changed = old === undefined ? Boolean(call && before) : old !== item;
      return item === "func" ? [] : this.#split({ id, key: `${id}`, name, path: [], item, old, changed });
    });
    return { call, site: this.recorded.sites[node.site ?? -1], items, variables };
  }

  /** @param {number} id */
  nameOf(id) {
    return this.recorded.variables?.[id] ?? "";
  }

  /** @param {Node} frame */
  #itemsOf({ ids, site = -1, values = [] }) {
    return new Map(values.map((item, i) => [(ids ?? this.recorded.sites[site].variables)[i], item]));
  }

  /**
   * Returns a struct as its fields if any of those is a picture, and anything else as it is.
   * @param {Variable} variable
   * @returns {Variable[]}
   */
  #split(variable) {
    const { values } = this;
    const { names = [], fields = [] } = values.node(variable.item);
    const isPicture = (/** @type {Item} */ field) => {
      const { list, keys, figure } = values.node(field);
      return (list ?? keys ?? figure) && !values.cell(field);
    };
    if (variable.path.length > 1 || !fields.some(isPicture)) return [variable];
    return names.flatMap((name, i) => {
      const old = values.field(variable.old, name);
      return fields[i] === "func" ? [] : this.#split({
        id: variable.id, key: `${variable.key}.${name}`, name: `${variable.name}.${name}`,
        path: [...variable.path, name], item: fields[i], old, changed: variable.changed && old !== fields[i],
      });
    });
  }

  /**
   * Returns some of the values that a variable has in the whole run, evenly spread, with its last.
   * @param {Variable} variable
   * @param {number} most
   */
  history({ id, path }, most) {
    const items = new Set();
    for (const { ids, site = -1, values } of this.recorded.nodes) {
      if (values) items.add(values[(ids ?? this.recorded.sites[site].variables).indexOf(id)]);
    }
    items.delete(undefined);
    const stride = Math.ceil(items.size / most);
    return [...items].filter((_, i) => (items.size - 1 - i) % stride === 0)
      .map((item) => path.reduce((whole, name) => this.values.field(whole, name), item));
  }

  /**
   * Returns a call as the code would write it.
   * @param {Call} call
   */
  title(call, room = 24) {
    if (call.function.main) return word("theCell");
    const shown = call.arguments.map((item, i) => this.brief(item, this.parameter(call, i), room));
    return `${call.function.name}(${shown.join(", ")})`;
  }

  /**
   * @param {Call} call
   * @param {number} index
   */
  parameter(call, index) {
    return this.nameOf(this.steps[call.from].site.variables[index]);
  }

  /**
   * Returns an argument's value if that is short, and else its name.
   * @param {Item} item
   * @param {string} name
   * @param {number} room
   */
  brief(item, name, room) {
    const text = this.values.text(item, room + 1, true);
    const isPicture = this.values.node(item).figure ?? this.values.table(item);
    return text.length > room || item === "func" || isPicture ? name : text;
  }

  /**
   * Returns the first step after one, going round at the end if asked, that passes a test.
   * @param {number} from
   * @param {(step: {site: Site, call: Call}) => boolean} test
   */
  #find(from, test, round = false) {
    const found = this.steps.findIndex((step, i) => i > from && test(step));
    return found >= 0 ? found : round ? this.steps.findIndex(test) : this.steps.length - 1;
  }

  /**
   * Returns the step after a line and all the calls that it makes.
   * @param {number} from
   */
  over(from) {
    const { call } = this.steps[from];
    return call.to === from ? from + 1 : this.#find(from, (step) => step.call.depth <= call.depth);
  }

  /**
   * Returns the step at which the call under way returns; or from there, that at which its caller does.
   * @param {number} from
   */
  out(from) {
    const { call } = this.steps[from];
    const leaving = call.to === from ? call.parent : call;
    return leaving?.to ?? this.#find(from, (step) => step.call.depth < (leaving?.depth ?? 0));
  }

  /**
   * Returns the next step at a line, or -1 if it never runs.
   * @param {number} from
   * @param {number} cell
   * @param {number} line
   */
  atLine(from, cell, line) {
    return this.#find(from, ({ site, call }) => site.line === line && call.function.cell === cell, true);
  }
}
