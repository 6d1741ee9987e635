// The runs of one code cell: what starts and stops them, and what their outputs
// were made from. The cell draws what this holds.

import { announce } from "./notices.js";
import { Transcript } from "./outputs.js";

/** @import { Board } from "./board.js" */
/** @import { Outputs } from "./outputs.js" */
/** @import { Cell, Failure, Fault, Result, RunOptions } from "./run/api.js" */

/** @type {Partial<Record<Failure["name"], string>>} The status after each kind of failure, if not "Error". */
const endings = {
  CompileError: "Does not compile",
  Interrupted: "Stopped",
  Timeout: "Out of time",
  Unsupported: "Not run",
};

/** The values of a cell's controls while none has been moved. */
const UNMOVED = "{}";
/** Milliseconds after which a run for a control shows what it has so far, in place of the last output. */
const BRIEF_RUN = 300;

export class Runs {
  /** What the run that is under way is doing, or how the last one ended. */
  status = "";
  /** @type {Failure | null} Why the last run failed, or one of its checks. */
  failure = null;
  /** Whether a check among the outputs failed for want of time. */
  slow = false;
  /** Whether the last run was to be traced, and had no step. */
  untraced = false;
  /** @type {AbortController | undefined} Ends the run that is under way. */
  #current;
  /** @type {{cells: Cell[], uses: string[], input?: string} | undefined} Exported outputs have none. */
  #basis;
  /** @type {string[]} The cells in which the last run marked faults. */
  #marked = [];
  /** @type {string | undefined} The latest values of the cell's controls, while it runs for them. */
  #values;
  /** @type {string | undefined} The values at which the controls in sight stand. */
  #inSight = UNMOVED;
  /** @type {string | undefined} The values that the outputs were made for, unless they are exported. */
  #answered;

  /**
   * @param {string} id
   * @param {Outputs} outputs
   * @param {Board} board
   */
  constructor(id, outputs, board) {
    this.id = id;
    this.outputs = outputs;
    this.board = board;
    this.lesson = board.lesson;
    this.session = board.session;
  }

  get running() {
    return this.#current !== undefined;
  }

  get forControls() {
    return this.#values !== undefined;
  }

  /** Whether the outputs are still those of the export. */
  get exported() {
    return this.#basis === undefined;
  }

  /** Whether the outputs were made from code or input that has changed since. */
  get stale() {
    const { id, lesson, session } = this;
    const { cells = lesson.exported, uses = session.exported.get(id)?.uses ?? [], input } = this.#basis ?? {};
    const all = [id, ...uses, ...lesson.uses(id), ...lesson.judgedBy(id)];
    const then = (/** @type {string} */ used) => cells.find((cell) => cell.id === used)?.source ?? "";
    return all.some((used) => then(used) !== lesson.source(used)) || input !== lesson.work.get(id).input;
  }

  /** The saved values of the cell's controls, as JSON. */
  get #kept() {
    return JSON.stringify(this.lesson.work.get(this.id).controls ?? {});
  }

  /**
   * Puts the controls at their saved values, which a reload, Open or another tab may have
   * brought. It hides outputs that were made for other values, and reports whether it has.
   */
  refreshControls() {
    const kept = this.#kept;
    if (!this.running && this.#inSight !== kept) {
      [this.#inSight, this.#answered] = [kept, undefined];
      this.outputs.panel?.setAttribute("data-kept", kept);
    }
    const answered = this.#answered ?? (this.exported ? UNMOVED : undefined);
    return !this.running && this.outputs.hideAnswers(answered !== kept);
  }

  stop() {
    this.#current?.abort();
  }

  /** Forgets how the last run ended, as the code has changed. */
  edited() {
    if (!this.running) [this.status, this.failure, this.untraced] = ["", null, false];
  }

  /** Ends any run, and shows the exported outputs again. */
  async reset() {
    this.stop();
    [this.#current, this.#basis, this.status, this.failure] = [undefined, undefined, "", null];
    this.#mark([]);
    await this.outputs.restore();
    this.#inSight = undefined;
    this.board.refresh();
  }

  /**
   * Runs the cell, and then its checks if it is an answer. A check that the student has
   * edited runs as it reads, and gives no mark. With `trace`, it shows the steps of the cell's own
   * run if that has any, and else those of its checks; with `watch` too, always those of its checks.
   * @param {{timeout?: number, check?: boolean, trace?: boolean, watch?: boolean}} [options]
   */
  run(options = {}) {
    const judged = this.lesson.judgedBy(this.id);
    const isCheck = judged.includes(this.id) || (judged.length > 0 && !this.lesson.edited(this.id));
    return this.#start(async (signal) => {
      const checks = this.lesson.given.get(this.id)?.checks ?? [];
      const trace = options.trace && !(options.watch && checks.length > 0 && !checks.includes(this.id));
      let { error } = await this.#execute(this.id, { check: isCheck, ...options, trace, signal });
      const words = [this.outputs.words()];
      let player = trace ? this.outputs.trace : undefined;
      for (const id of checks) {
        if (error || id === this.id) continue;
        this.#say("Checking…");
        // A check that has no place in the page shows its outputs here.
        const check = this.board.cells.get(id)?.runs;
        const wanted = { ...options, trace: options.trace && !player };
        if (check) error = await check.#check(signal, wanted);
        else ({ error } = await this.#execute(id, { ...wanted, signal, check: true }));
        words.push((check ?? this).outputs.words());
        player ??= (check ?? this).outputs.trace;
      }
      if (options.trace && !signal.aborted) {
        this.untraced = !player && !error;
        player?.present?.();
      }
      if (!signal.aborted) announce(`${error ? "Failed" : "Ran"}. ${words.join(" ")}`);
      return error;
    });
  }

  /**
   * Saves the values of the cell's controls, and runs it for them. A slider makes changes
   * faster than they can run, so each run takes the latest.
   * @param {string} values
   * @param {Element} panel
   */
  async control(values, panel) {
    const underWay = this.forControls;
    this.#values = this.#inSight = values;
    const moving = underWay || this.#start(async (signal) => {
      /** @type {Failure | null} */
      let error = null;
      for (let ran; ran !== this.#values && !signal.aborted; ) {
        ran = this.#values;
        error = await this.#move(String(ran), panel, signal);
      }
      return error;
    });
    this.lesson.save(this.id, { controls: values === UNMOVED ? undefined : JSON.parse(values) });
    if (underWay) return;
    await moving;
    this.#values = undefined;
  }

  /**
   * Runs the cell once for some values of its controls.
   * @param {string} values
   * @param {Element} panel
   * @param {AbortSignal} signal
   */
  async #move(values, panel, signal) {
    const { id, lesson, outputs, session, stale } = this;
    const [cells, { input }, transcript] = [lesson.code(), lesson.work.get(id), new Transcript()];
    let slow = false;
    const showSoFar = () => slow && !signal.aborted && outputs.showAfter(transcript, panel);
    const timer = setTimeout(() => {
      slow = true;
      showSoFar();
    }, BRIEF_RUN);
    this.#say("Running…");
    const running = session.runner.run(cells, id, {
      signal,
      again: true,
      stdin: input,
      controls: lesson.controls(),
      // Code that has been edited may give a control another first value, as in a cell's own run.
      env: { GRIDBOOK_CONTROLS: values, GRIDBOOK_KEPT_CONTROLS: stale ? values : "" },
      onOutput: (output) => {
        transcript.add(output);
        showSoFar();
      },
    });
    const describing = stale || this.exported ? session.describe(cells) : undefined;
    const { error } = await running;
    clearTimeout(timer);
    const described = signal.aborted ? undefined : await describing;
    if (signal.aborted) return error;

    transcript.end(error);
    await (stale ? outputs.showAround(transcript, panel) : outputs.showAfter(transcript, panel));
    if (signal.aborted) return error;
    this.#answered = values;
    if (described) {
      this.#basis = { cells, uses: described.get(id)?.uses ?? [], input };
      this.#mark(error?.faults ?? []);
    }
    return error;
  }

  /**
   * Runs the cell as the check of an answer.
   * @param {AbortSignal} outer stops it too
   * @param {{timeout?: number, trace?: boolean}} [options]
   */
  async #check(outer, options) {
    await this.#start(async (signal) => {
      outer.addEventListener("abort", () => this.stop(), { signal });
      return (await this.#execute(this.id, { ...options, signal, check: true })).error;
    });
    return this.failure;
  }

  /**
   * Does a run, in place of any that is under way.
   * @param {(signal: AbortSignal) => Promise<Failure | null>} task
   */
  async #start(task) {
    this.stop();
    const run = (this.#current = new AbortController());
    [this.failure, this.slow, this.untraced] = [null, false, false];
    this.#say("Waiting…");
    let [status, failure] = ["Go is not loaded", /** @type {Failure | null} */ (null)];
    try {
      const stopped = new Promise((done) => run.signal.addEventListener("abort", () => done(false)));
      if (await Promise.race([this.session.load(true), stopped])) {
        failure = await task(run.signal);
        status = failure ? endings[failure.name] ?? "Error" : "Done";
      }
    } finally {
      if (this.#current === run) {
        [this.#current, this.failure] = [undefined, failure];
        this.#say(run.signal.aborted ? "Stopped" : status);
        run.abort(); // which removes the listeners that were tied to it
      }
    }
  }

  /**
   * Runs a cell's program, and shows here what it gives.
   * @param {string} id
   * @param {RunOptions} options
   * @returns {Promise<Result>}
   */
  async #execute(id, options) {
    const run = this.#current;
    const cells = this.lesson.code();
    const { input } = this.lesson.work.get(id);
    const [transcript, kept] = [new Transcript(), this.#kept];
    const running = this.session.runner.run(cells, id, {
      ...options,
      stdin: input,
      controls: this.lesson.controls(),
      env: { GRIDBOOK_KEPT_CONTROLS: id === this.id ? kept : "" },
      onPhase: (phase) => this.#current === run && this.#say(phase === "building" ? "Compiling…" : "Running…"),
      onOutput: (output) => {
        transcript.add(output);
        if (this.#current === run) this.outputs.show(transcript);
      },
    });
    const describing = this.session.describe(cells); // The session does this while the compiler works.
    const result = await running;
    const { error } = result;
    if (error?.name === "Unsupported") await describing; // which has the reason
    if (this.#current !== run || error?.name === "Unsupported") return result;

    this.#inSight = this.#answered = kept;
    transcript.end(error);
    const shown = this.outputs.show(transcript);
    this.#mark(error?.faults ?? []);
    // Stop waits for nothing, and gives no verdict.
    const ended = error?.name === "Interrupted" || error?.name === "SetupError";
    const described = (ended ? this.session.now : await describing).get(id);
    const uses = [...(described?.uses ?? []), ...this.lesson.judgedBy(id), ...(result.used ?? [])];
    await shown;
    if (this.#current !== run) return result;
    this.#basis = { cells, uses, input };
    this.slow = result.verdicts.some(({ slow }) => slow);
    if (options.check && !ended) this.lesson.judge(id, result, cells.filter((cell) => uses.includes(cell.id)));
    return result;
  }

  /** @param {Fault[]} faults */
  #mark(faults) {
    const now = faults.map(({ cell }) => cell);
    for (const id of new Set([this.id, ...this.#marked, ...now])) {
      this.board.cells.get(id)?.editor?.mark(faults.filter(({ cell }) => cell === id));
    }
    this.#marked = now;
  }

  /** @param {string} status */
  #say(status) {
    this.status = status;
    this.board.refresh();
  }
}
