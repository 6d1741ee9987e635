// Reading recorded values: as text, as cells and tables, and what has changed in them.
import { word } from "../words.js";

/** @import { Cell, Item, Node, Table } from "./types.js" */

/** The names that make two numbers a cell: the row's, and the column's. */
const cellFields = [["row", "col"], ["row", "column"], ["r", "c"], ["i", "j"], ["y", "x"]];

/**
 * Returns the number that an item is, or NaN.
 * @param {Item | undefined} item
 */
export function numberOf(item) {
  return typeof item === "string" && /^-?\d[\d.e+-]*( '.+')?$/u.test(item) ? parseFloat(item) : NaN;
}

/**
 * Returns the character that a byte or a rune may be.
 * @param {Item | undefined} item
 */
export function characterOf(item) {
  return typeof item === "string" ? /^\d+ '(.)'$/u.exec(item)?.[1] : undefined;
}

/**
 * Returns the characters of a string that has no escape in it, each as a rune's item.
 * @param {Item | undefined} item
 */
export function charactersOf(item) {
  const text = typeof item === "string" ? /^"([^\\]*)"$/.exec(item)?.[1] : undefined;
  return text === undefined ? undefined : [...text].map((c) => `${c.codePointAt(0)} '${c}'`);
}

/**
 * Reports whether some items are best read as characters: each is one, or is zero.
 * @param {Item[]} items
 */
export function areCharacters(items) {
  return items.some(characterOf) && items.every((item) => item === "0" || characterOf(item));
}

export class Values {
  /** @param {Node[]} nodes */
  constructor(nodes) {
    this.nodes = nodes;
  }

  /**
   * Returns what an item is, or points to.
   * @param {Item | undefined} item
   * @returns {Node}
   */
  node(item) {
    const node = typeof item === "number" ? this.nodes[item] : {};
    return node.to === undefined ? node : this.node(node.to);
  }

  /**
   * @param {Item | undefined} item
   * @param {string} name
   */
  field(item, name) {
    const { names, fields } = this.node(item);
    return fields?.[names?.indexOf(name) ?? -1];
  }

  /**
   * Returns a value in about so many characters.
   * @param {Item} item
   * @param {boolean} [inner] it is part of another, so its type goes without saying
   * @returns {string}
   */
  text(item, room = 60, inner = false) {
    if (typeof item === "string") return item.length > room + 8 ? `${item.slice(0, Math.max(room, 8))}…` : item;
    const { to, text, list, length = 0, keys, items = [], type, names, fields = [] } = this.nodes[item];
    if (to !== undefined) return (this.node(to).figure || this.isText(to) ? "" : "&") + this.text(to, room - 1, inner);
    if (text) return text;
    /** @type {(count: number, part: (i: number, room: number) => string, all?: number) => string} */
    const join = (count, part, all = count) => {
      const parts = [];
      for (let left = room - 2; parts.length < count && left > 0; left -= parts[parts.length - 1].length + 2) {
        parts.push(part(parts.length, left));
      }
      return [...parts, ...(parts.length < all ? ["…"] : [])].join(", ");
    };
    if (list) {
      const letters = areCharacters(list) && list.map((c) => (c === "0" ? c : `'${characterOf(c)}'`));
      return `[${join(list.length, (i, left) => (letters ? letters[i] : this.text(list[i], left, true)), length)}]`;
    }
    if (keys?.length === 0 && length > 0) return word("tooLarge", { count: length });
    if (keys) {
      const entries = join(keys.length, (i, left) =>
        `${this.text(keys[i], left, true)}: ${this.text(items[i], left, true)}`);
      return `{${entries}}`;
    }
    if (this.cell(item)) return `(${fields.join(", ")})`;
    if (fields.length === 0) return type || "{}";
    const named = join(fields.length, (i, left) => `${names?.[i]}: ${this.text(fields[i], left - 6, true)}`);
    return `${inner ? "" : type}{${named}}`;
  }

  /** @param {Item} item */
  isText(item) {
    return typeof item === "string" && item.startsWith('"');
  }

  /**
   * Returns the cell that a value is: two integers, in an array or with the names of a row and a column.
   * @param {Item | undefined} item
   * @param {boolean} [anyNames] whatever they are called
   * @returns {Cell | undefined}
   */
  cell(item, anyNames) {
    const { array, list, names, fields } = this.node(item);
    const pair = (array ? list : fields)?.map(numberOf);
    if (pair?.length !== 2 || !pair.every(Number.isInteger)) return undefined;
    const [a, b] = names?.map((name) => name.toLowerCase()) ?? [];
    if (cellFields.some(([row, col]) => row === b && col === a)) return { row: pair[1], col: pair[0] };
    const known = array || anyNames || cellFields.some(([row, col]) => row === a && col === b);
    return known ? { row: pair[0], col: pair[1] } : undefined;
  }

  /**
   * Returns a value as a table, if it is a slice of slices, a picture in strings or a map keyed by a cell.
   * @param {Item | undefined} item
   * @returns {Table | undefined}
   */
  table(item) {
    const { list, length, keys, items = [] } = this.node(item);
    if (keys?.length && this.cell(keys[0], true)) {
      return { cells: keys.map((key, i) => ({ row: 0, col: 0, ...this.cell(key, true), item: items[i] })) };
    }
    if (!list?.length || this.cell(list[0])) return undefined;
    const lines = list.map((line) => this.node(line).list ?? charactersOf(line));
    // Strings are a picture, and not words, if they have one length and some mark that is no letter.
    const isPicture = () => lines.every((line) => line?.length === lines[0]?.length) &&
      /[^\p{L}\d",]/u.test(list.join());
    if (!lines.every(Boolean) || (typeof list[0] === "string" && !isPicture())) return undefined;
    return {
      cells: lines.flatMap((line = [], row) => line.map((element, col) => ({ row, col, item: element }))),
      rows: length,
      cols: Math.max(...list.map((line, row) => this.node(line).length ?? lines[row]?.length ?? 0)),
    };
  }

  /**
   * Returns the part of a value that has changed, if it is only one, and else the whole.
   * @param {string} name
   * @param {Item | undefined} old
   * @param {Item} item
   * @returns {[name: string, item: Item][]}
   */
  changes(name, old, item) {
    const [a, b] = [this.node(old), this.node(item)];
    /** @type {[string, Item | undefined, Item][]} */
    let parts = [];
    if (a.list && b.list && a.list.length <= b.list.length && !this.cell(item)) {
      parts = b.list.map((part, i) => [`${name}[${i}]`, a.list?.[i], part]);
    } else if (a.keys && b.keys && a.keys.length <= b.keys.length) {
      const before = new Map(a.keys.map((key, i) => [key, a.items?.[i]]));
      parts = b.keys.map((key, i) => [`${name}[${this.text(key, 20, true)}]`, before.get(key), b.items?.[i] ?? ""]);
    } else if (a.fields && b.fields && a.type === b.type && !this.cell(item)) {
      parts = b.fields.map((part, i) => [`${name}.${b.names?.[i]}`, a.fields?.[i], part]);
    }
    parts = parts.filter(([, before, now]) => before !== now);
    const few = parts.length === 1 || (parts.length === 2 && b.list);
    return few ? parts.flatMap((part) => this.changes(...part)) : [[name, item]];
  }
}
