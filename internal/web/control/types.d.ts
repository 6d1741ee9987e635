// What a program says of its controls. internal/display/panel defines it.

export interface Control {
  kind: "slider" | "choice" | "checkbox" | "text" | "board";
  name: string;
  value: string;
  min?: number;
  max?: number;
  step?: number;
  options?: string[];
  problem?: string;
}

export interface PanelData { v: number; token?: string; values?: string; controls: Control[] }

export interface Widget {
  element: HTMLElement;
  /** Takes on a control's range, and its value too unless the reader has moved it since. */
  update(control: Control, settled: boolean): void;
}
