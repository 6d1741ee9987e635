// What package steps writes. Notebooks are saved with it: a change that an older
// recording would not survive needs a new version.

export interface Saved {
  v: number;
  /** What was left out. */
  note?: string;
  /** Step[] as JSON, deflated with no header, in base 64. */
  steps?: string;
  /** From version 2, in place of those: a Recorded of trace/types.d.ts, packed in the same way. */
  trace?: string;
}

/** Where a step is shown: a Screen for a figure, or the Panes of a trace. */
export interface Stage {
  element: HTMLElement;
  show(figure: any): void;
  fill(fills: boolean): void;
  clear(): void;
}

export interface Step {
  say: string;
  /** Asked before this step is shown. */
  ask?: Question;
  /** They make this step's figure from the one before. With none, that stays. */
  edits?: Edit[];
}

export interface Question {
  prompt: string;
  answer: string;
  /** If there are any, the reader chooses and does not type. */
  wrong?: string[];
}

/**
 * A figure's JSON is cut into pieces at every comma. A string is new pieces. A pair
 * moves through the old pieces, from the end of the last copy, and copies so many.
 */
export type Edit = string | [move: number, count: number];
