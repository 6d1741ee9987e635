// What package internal/trace writes, and what the modules of this folder pass around.
// Notebooks are saved with it: a change that an older trace would not survive needs a new version.

export interface Recorded {
  cells: { name: string; lines: Record<number, string> }[];
  functions: Func[];
  sites: Site[];
  /** The name of each variable. */
  variables: string[] | null;

  nodes: Node[];
  /** The caller of each call, or -1. */
  calls: number[];
  steps: Step[];
  /** The program's output, each piece with the first step by which it was there. */
  printed: { step: number; text: string }[];

  /** The number of steps before any is left out, if some are. */
  limit?: number;
  /** The steps end where a goroutine starts. */
  stopped?: boolean;
  running?: boolean;
  error?: string;
  /** For a check's answer. */
  verdict: { name: string; status: string; message: string; facts?: { label: string; value: string }[] } | null;
}

export interface Func {
  name: string;
  cell: number;
  /** Its first and last lines. */
  from: number;
  to: number;
  /** How many of the variables at its "call" site are parameters. */
  parameters: number;
  /** The variables that it takes from the functions around it. */
  captured?: number[];
  main?: boolean;
}

/** A place at which a step is recorded. With no kind, it is before a statement or at a function's end. */
export interface Site {
  function: number;
  line: number;
  kind?: "call" | "round";
  variables: number[];
  /** The elements that the line names, such as t[i-1][j]. */
  elements?: Expression[];
}

/** A number; ["var", variable]; [".", struct, field]; or "[", "len" or an operator, with its operands. */
export type Expression = number | [string, any, any?];

/** The text of a scalar, or the index of a node. Equal values are the same item. */
export type Item = string | number;

/** It has the fields of one of these groups. A length counts the elements that are not there too. */
export interface Node {
  list?: Item[];
  length?: number;
  array?: boolean;

  keys?: Item[];
  items?: Item[];

  type?: string;
  names?: string[];
  fields?: Item[];

  /** A pointer. */
  to?: Item;

  /** A board of one of the problems, and the number of its first row. */
  figure?: import("../../figure/types.js").Spec;
  text?: string;
  first?: number;

  /** A call at a site, with the values of the site's variables; or the package's variables that have these ids. */
  call?: number;
  site?: number;
  ids?: number[];
  values?: Item[];
}

export interface Step {
  /** The innermost calls under way, from the inside out, and then the outermost. */
  frames: number[];
  globals?: number;
  event?: "return" | "panic";
  results?: Item[];
}

export interface Call {
  parent?: Call;
  depth: number;
  function: Func;
  arguments: Item[];
  /** The steps at which it begins, and returns if it does. */
  from: number;
  to?: number;
  results?: Item[];
  /** It is of a recursive function, and an earlier call had the same arguments. */
  repeat?: boolean;
}

/** A variable, or a field of one that is shown apart. */
export interface Variable {
  id: number;
  /** It tells the variable, and the field, from all others. */
  key: string;
  name: string;
  path: string[];
  item: Item;
  /** What it was a step before, if it was there. */
  old?: Item;
  changed: boolean;
}

/** A call's variables, or with no call the package's. */
export interface Frame {
  call?: Call;
  site?: Site;
  /** All that are in scope, whole, by their ids. */
  items: Map<number, Item>;
  variables: Variable[];
}

/** All that one step shows. */
export interface Moment {
  index: number;
  step: Step;
  call: Call;
  site: Site;
  frames: Frame[];
  globals: Frame;
  /** It is a panic whose place was not recorded. */
  unseen: boolean;
}

export interface Cell {
  row: number;
  col: number;
}

/** What the code says of the elements of one variable. Each place is its indices, or its key. */
export interface Marks {
  /** Those that the next line names. */
  used: Item[][];
  /** Those that variables stand for, by the names of the variables. */
  named: Map<string, Item[]>;
}

/** A value as rows and columns. */
export interface Table {
  cells: (Cell & { item: Item })[];
  /** Its whole size, unless it is a map. */
  rows?: number;
  cols?: number;
}
