// The messages between the page and the solver. internal/explorer defines them,
// and says what each field means.

export interface Cell { row: number; col: number }
export interface Note { tone?: string; text: string }
export interface Option { value: string; label: string }

export interface Score { right: number; asked?: number[] }

/** The page reads only these fields, and hands the others back as they came. */
export interface State {
  board: string;
  mode?: string;
  predict?: boolean;
  settings?: Record<string, string>;
  step?: number;
  cursor?: Cell;
  moves?: Cell[];
  score?: Score;
  feedback?: Note;
}

export interface Action { kind: string; name?: string; value?: string; cells?: Cell[] }

export interface Control {
  kind: "choice" | "number" | "text" | "button";
  name: string;
  label: string;
  value: string;
  options?: Option[];
  min: number;
  max: number;
  disabled?: boolean;
  error?: string;
}

export interface Mark { shape: string; tone: string; boxes?: number[]; texts?: string[] }
export interface NodeMark { node: string; tone: string; text?: string }

export interface Pane {
  figure: string;
  spec?: any;
  input?: "clicks" | "drags" | "typing";
  secret?: boolean;
  marks?: Mark[];
  nodes?: NodeMark[];
}

export interface Question { prompt: string; field?: string; options?: Option[] }
export interface List { title: string; items?: Note[] }
export interface Table { title: string; header: string[]; rows: string[][]; current: number }

export interface View {
  controls?: Control[];
  hint: string;
  panes: Pane[];
  status?: Note;
  question?: Question;
  lists?: List[];
  tables?: Table[];
}

export interface Chrome {
  title: string;
  modes: Option[];
  presets: string[];
  cases?: string[];
  steps: number;
  cursor: string;
  link?: string;
  search?: Option;
}

export interface Shown { state: State; view: View; frame: Chrome }
export interface Response extends Partial<Shown> { error?: string; copy?: { text: string; caveat?: string } }
export type Send = (action: Action) => Promise<Response>;

/** What a cell or a page says about its explorer. */
export interface Config {
  v: number;
  problem: string;
  board: string;
  cases?: string[];
  mode?: string;
  predict?: boolean;
  settings?: Record<string, string>;
  page?: boolean;
  /** It is the editor of a control, which a cell's own code answers. */
  control?: boolean;
  /** For a control, the board that Reset goes to. */
  home?: string;
}
