// What a program says of its controls. internal/display/panel defines it.

export interface Control {
  kind: "slider" | "choice" | "checkbox" | "text" | "textarea" | "board";
  name: string;
  value: string;
  /** Stands for its kind and its first value. Earlier notebooks have none. */
  origin?: string;
  /** The cell's own value, if `value` is the reader's. */
  first?: string;
  min?: number;
  max?: number;
  step?: number;
  options?: string[];
  problem?: string;
}

/** The controls that the reader has moved, by name. */
export type Values = Record<string, { origin: string; value: string }>;

export interface PanelData { v: number; token?: string; values?: string; controls: Control[] }

export interface Widget {
  element: HTMLElement;
  /** It has a Reset of its own, so the panel's leaves it alone. */
  resets?: boolean;
  /**
   * Takes on a control's range, and its value too unless the reader has moved it since.
   * `moved` is the text that the reader gave, which the program may have put otherwise.
   */
  update(control: Control, settled: boolean, moved?: string): void;
}
