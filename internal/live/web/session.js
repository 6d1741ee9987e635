// The runner, as the cells use it: loaded when an exercise is read or on the first edit,
// warmed when typing pauses, and asked which cells each one depends on.

import { causeOf } from "../../web/shared/data.js";
import { notify } from "./notices.js";

/** @import { Cell, Description } from "./run/api.js" */
/** @import { Runner } from "./run/runner.js" */
/** @import { Lesson } from "./lesson.js" */

/** Milliseconds without a key, after which typing has paused. */
const PAUSE = 400;
/** Milliseconds with an exercise in view, after which the reader is likely to try it. */
const STAY = 3000;

export class Session {
  /** @type {number | undefined} How much of the toolchain is loaded, while it loads. */
  progress;
  /** Called when `progress` or a description has changed. */
  onChange = () => {};
  /** @type {Map<string, Description>} The cells as they read at the last pause. */
  now = new Map();
  /** @type {Map<string, Description>} The cells as they were exported. */
  exported = new Map();
  /** @type {Promise<boolean> | undefined} */
  #loading;
  /** @type {{text: string, all: Promise<Map<string, Description>>} | undefined} The last question and its answer. */
  #described;
  #failed = false;
  #timer = 0;

  /**
   * @param {Lesson} lesson
   * @param {Runner} runner
   */
  constructor(lesson, runner) {
    this.lesson = lesson;
    this.runner = runner;
  }

  /**
   * Loads the toolchain, and reports whether it is there. A notice says why not.
   * @param {boolean} [again] try once more if it has failed
   */
  load(again) {
    if (again && this.#failed) this.#loading = undefined;
    return (this.#loading ??= this.#load());
  }

  async #load() {
    this.#failed = false;
    const report = (/** @type {number | undefined} */ fraction) => {
      this.progress = fraction;
      this.onChange();
    };
    try {
      report(0);
      await this.runner.load(report);
      // A run need not wait for this. Of a session that has failed, that run says why.
      this.#ask(this.lesson.exported).then((exported) => {
        this.exported = exported;
        this.onChange();
      }, () => {});
      notify("toolchain", "");
    } catch (error) {
      this.#failed = true;
      notify("toolchain", causeOf(error), { bad: true, action: ["Try again", () => this.load(true)] });
    }
    report(undefined);
    return !this.#failed;
  }

  /**
   * Tells the session that code has changed.
   * @param {string} [id] the cell that is likely to be run next
   */
  edited(id) {
    const loaded = this.load();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      if (!(await loaded)) return;
      const cells = this.lesson.code();
      if (cells.some((cell) => cell.id === id)) {
        this.runner.warm(cells, String(id), this.lesson.judgedBy(String(id)).length > 0);
      }
      await this.describe(cells);
    }, PAUSE);
  }

  /**
   * Gets the tools ready once a reader stays at an exercise. Scrolling past one loads nothing.
   * @param {Map<string, Element>} elements by the id of their cell
   */
  watchExercises(elements) {
    /** @type {Map<Element, number>} */
    const timers = new Map();
    const checks = new Map(this.lesson.exercises.map(({ id, checks }) => [elements.get(id), checks?.[0]]));
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        clearTimeout(timers.get(target));
        if (!isIntersecting) continue;
        timers.set(target, setTimeout(async () => {
          observer.disconnect();
          if (this.#loading) return;
          // A reader who has asked for nothing is not told that it is missing.
          const isThere = await this.runner.load().then(() => true, () => false);
          if (isThere && !this.#loading) this.edited(checks.get(target));
        }, STAY));
      }
    });
    for (const [element, check] of checks) if (element && check) observer.observe(element);
  }

  /**
   * Describes the cells as they now read, and keeps that in `now`.
   * @param {Cell[]} cells
   */
  async describe(cells) {
    const text = JSON.stringify(cells);
    if (this.#described?.text !== text) this.#described = { text, all: this.#ask(cells) };
    const { all } = this.#described;
    // Of a session that has failed, the next run says why.
    const described = await all.catch(() => void (this.#described = undefined));
    if (described && this.#described?.all === all) this.now = described;
    this.onChange();
    return described ?? this.now;
  }

  /** @param {Cell[]} cells */
  async #ask(cells) {
    return new Map((await this.runner.describe(cells)).map((description) => [description.id, description]));
  }
}
