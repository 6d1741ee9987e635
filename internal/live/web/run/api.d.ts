// What runner.js takes from the editors of a live page, and gives to them.

/** Which files beside the page it needs. Export writes it; only the runner reads it. */
export interface Toolchain {
  /** Scripts, by their address from the page, with their sizes in bytes. */
  parts: { path: string; size: number }[];
}

/** A code cell as it now reads. */
export interface Cell {
  id: string;
  /** What errors call it, such as "cell 3". No two cells of a page share a name. */
  name: string;
  source: string;
}

/** One piece of output, in the order in which the program gave it. */
export type Output =
  | { type: "stream"; name: "stdout" | "stderr"; text: string }
  | {
      type: "display";
      /** By MIME type, as in a notebook: binary data is in base64. */
      data: Record<string, any>;
      metadata: Record<string, any>;
      /** Names the display, or is empty. With `update`, it replaces the earlier one of that name. */
      id: string;
      update: boolean;
      /** It shows the cell's final expression. */
      result: boolean;
    }
  | { type: "clear" };

/** A message about a place in a cell. */
export interface Fault {
  /** The cell's id. It may be a cell above the one that was run. */
  cell: string;
  /** Counted from 1. */
  line: number;
  /** Counted from 1 in UTF-16 units; 0 if only the line is known. */
  column: number;
  message: string;
}

/** Why a cell failed, in the kernel's words. */
export interface Failure {
  /** "Unsupported" means that nothing ran, since the cell cannot run in a page. */
  name:
    | "CompileError"
    | "CommandError"
    | "Panic"
    | "ExitError"
    | "Interrupted"
    | "Timeout"
    | "OutputLimit"
    | "Unsupported"
    | "SetupError";
  /** The message, on one line. */
  value: string;
  /** The whole report in plain text, which repeats the message. */
  traceback: string[];
  /** The lines to mark. */
  faults: Fault[];
}

/** How a check ended. What the student reads of it comes as an Output. */
export interface Verdict {
  name: string;
  /** "todo" is for an answer that is not written yet. */
  status: "passed" | "todo" | "failed";
  /** It failed because a board took too long. */
  slow: boolean;
  /** What it scores in its subtasks, and out of how much. */
  score?: [number, number];
}

export interface Result {
  error: Failure | null;
  verdicts: Verdict[];
  /** For a check, the ids of the cells whose code it took from the student. */
  used?: string[];
}

export interface RunOptions {
  onOutput?: (output: Output) => void;
  /** Told when the cell starts to be built, and to run. Until then it waits for the load, or for its turn. */
  onPhase?: (phase: "building" | "running") => void;
  /** All of standard input: a program in a page cannot wait for more. */
  stdin?: string;
  /** It runs again for a control: it builds only if the program has changed, and keeps no values. */
  again?: boolean;
  /** The cell is a check, to be run as marking would: as it was handed out, and with the lesson's given code. */
  check?: boolean;
  /** The cell is run as if it had %trace. */
  trace?: boolean;
  /** The values of controls as JSON, by cell, for the cells above that are run for their variables. */
  controls?: Record<string, string>;
  /** More environment variables, such as GRIDBOOK_CONTROLS. */
  env?: Record<string, string>;
  /**
   * How many seconds the program may run outside its checks: 30 unless given. With 0 there is no limit, and a
   * check allows ten times its usual time for a board.
   */
  timeout?: number;
  /** Stops this run, whether it is waiting, being built or running. */
  signal: AbortSignal;
}

/** What is known of a cell without compiling it. */
export interface Description {
  id: string;
  /** A sentence that says why it cannot run in a page, or "". */
  unrunnable: string;
  /** Its program mentions standard input. */
  readsInput: boolean;
  /** The ids of the cells above that give it code, a value, a file or a variable: an edit makes its output stale. */
  uses: string[];
}

/** What could replace the text from `from` to `to`, best first. Offsets are in UTF-16 units. */
export interface Completion {
  from: number;
  to: number;
  /** A kind is one of JupyterLab's: function, class, instance, module, keyword, magic and so on. */
  candidates: { text: string; kind: string; detail: string }[];
}
