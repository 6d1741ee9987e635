// What markup.Spec writes, and what the modules of this folder pass around.

/** ECharts options, which a user may have changed in any way. */
export type Option = Record<string, any>;

export interface Spec {
  version: number;
  /** The height in pixels of a chart with axes. */
  height?: number;
  /** Its size as CSS lengths, where its author gave those. */
  cssWidth?: string;
  cssHeight?: string;
  /** The name of a go-echarts theme. */
  theme?: string;
  /** What was left out of the options. */
  note?: string;
  option: Option & { gridbook?: Layout };
}

/** What a figure of package charts adds to its options. */
export interface Layout {
  /** By how much the view has enlarged the unit. Go does not set it. */
  enlarge?: number;
  kind: "board" | "network" | "plot";
  /** The extent of the plane, in units. A board's unit is a cell. */
  width: number;
  height: number;
  /** The most pixels to a unit. */
  unit: number;
  /** Pixels to a vertical unit in a tree, which zooms only sideways. */
  level?: number;
  /** The number of a board's first row and column. */
  first?: number;
  /** The pixels that the names of a board's rows and columns take, where they have names and not numbers. */
  names?: { rowWidth?: number; colWidth?: number };
  /** The graph has what ECharts would draw badly, such as loops, so the runtime paints all of it. */
  painted?: boolean;
  layers?: Layer[];
  key?: KeyEntry[];
  /** The twin of each colour in a dark theme. */
  dark?: Record<string, string>;
}

/** One word for each cell of a board. */
export interface Layer {
  at: "middle" | "left" | "right" | "foot" | "shape" | "tip";
  words: string[];
  /** The length of each index in cells. */
  digits?: number;
  /**
   * An index into words for each cell, row by row, in base 64: "?" is 0 and "~" is 63.
   * A recorded step has none: its words are those of each cell in turn.
   */
  cells?: string;
}

/** A line of the key. It takes the colour of the series or category of that name. */
export interface KeyEntry {
  label: string;
  shape?: string;
  text?: string;
}

export interface Theme {
  dark: boolean;
  ink: string;
  muted: string;
  rule: string;
  paper: string;
}

/** The part of the plane that is in view, and where it lies on the canvas. */
export interface Frame {
  /** The canvas, in pixels. */
  width: number;
  height: number;
  /** The pixel of the point (x, y). */
  left: number;
  top: number;
  x: number;
  y: number;
  /** The units in view. */
  cols: number;
  rows: number;
  unitX: number;
  unitY: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A figure, made ready for one frame. */
export interface Scene {
  option: Option;
  /** What the drawing leaves out. */
  note?: string;
  /** Returns more options, which depend on how ECharts has laid out the first. */
  adjust?(chart: import("echarts").ECharts): Option | null;
  /** Paints what ECharts does not: words that fit themselves to their room. */
  paint?(pen: CanvasRenderingContext2D): void;
  /** The tooltip at a pixel: a heading, then lines. */
  tip?(x: number, y: number): string[] | null;
  nodes?: Map<string, Box>;
}
