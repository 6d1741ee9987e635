// What the page says of its lesson, and what is saved of a student's work.

/** The JSON in <gridbook-live>. internal/live/element.go writes it. */
export interface PageData {
  /** The notebook's file name, without its extension. */
  name: string;
  toolchain: import("./run/api.js").Toolchain;
  /** The notebook of this edition, without outputs. */
  notebook: Notebook;
  /** One for each cell of the notebook, in order. */
  cells: LessonCell[];
}

export interface LessonCell {
  id: string;
  /** What messages call it, such as "cell 3". */
  name: string;
  code: boolean;
  /** As it was exported. */
  source: string;
  /** It is code that the student is to write. */
  answer?: boolean;
  /** For such an answer, the ids of the cells that check it. */
  checks?: string[];
  /** It is a check with no verdicts, such as a test of nbgrader's, which passes if it runs without an error. */
  graded?: boolean;
  /** Why it cannot run in a page. */
  unrunnable?: string;
  /** For prose with written answers: its source in pieces, of which every second one is a blank. */
  pieces?: string[];
}

/** As much of nbformat 4 as a page reads. */
export interface Notebook {
  cells: NotebookCell[];
  metadata: Record<string, any>;
}

export interface NotebookCell {
  id?: string;
  cell_type: string;
  source: string | string[];
  [other: string]: unknown;
}

/** Version 2 of a lesson's work in localStorage. Version 1 had neither `filed` nor `earlier`. */
export interface Saved {
  version: number;
  /** When it last changed, in milliseconds since 1970. */
  time: number;
  /** What the student gave as their name. */
  student: string;
  entries: Entries;
  /** A checksum of the work that was last handed in or opened. */
  filed?: string;
  /** The latest first. */
  earlier: Earlier[];
}

/** Work that a button took out of the page: all of it, or that on one cell. */
export interface Earlier {
  time: number;
  before: "open" | "reset" | "delete" | "undo" | "restore";
  entries: Entries;
  /** Only a version of all the work has one. */
  student?: string;
  /** It was handed in or opened as it is, so a file has it too. */
  filed?: boolean;
}

/** By cell id. */
export type Entries = Record<string, Entry>;

/** What a student did to one cell. */
export interface Entry {
  /** The cell as it was exported then, by which a later export finds it if its id has changed. */
  base?: string;
  /** The student's code. */
  source?: string;
  /** The written answers, one for each blank. */
  texts?: string[];
  /** Standard input. */
  input?: string;
  /** The values of the controls that the student has moved. */
  controls?: import("../../web/control/types.js").Values;
  /** Only a cell that the student added has one. */
  place?: Place;
  /** How the cell's checks last ended. */
  verdict?: SavedVerdict;
}

export interface Place {
  /** The id of the lesson's cell that it follows. */
  after: string;
  /** That cell's index, for when a later export has no such id. */
  index: number;
  /** Sorts the cells that follow the same one. */
  order: number;
}

export interface SavedVerdict {
  passed: boolean;
  /** Why not, if that is no wrong answer: some of the stub is left, or time ran out. */
  because?: "todo" | "slow";
  /** What it scored in its subtasks, and out of how much. */
  score?: [number, number];
  /** The student's code in each cell that the check used; null for a cell that was as exported. */
  basis: Record<string, string | null>;
  /** It is from version 1, which ran an edited check as it read. */
  asEdited?: boolean;
}

/** What a hand-in has in its metadata, at gridbook.work. */
export interface HandInNote {
  version: number;
  student: string;
  /** A checksum of each cell as it was exported, by id: it tells an edit from an older text of the lesson. */
  exported: Record<string, string>;
  /** The entries' base, texts, input and controls, by id. */
  bases: Record<string, string>;
  texts: Record<string, string[]>;
  inputs: Record<string, string>;
  /** Earlier hand-ins have none. */
  controls: Record<string, Entry["controls"]>;
}
