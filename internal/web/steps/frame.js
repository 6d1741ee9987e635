// A recording's parts, put together. It looks and answers keys as an explorer does.
import { fullScreenButton } from "../explorer/fullscreen.js";
import { Player } from "../explorer/player.js";
import { followTheme } from "../figure/theme.js";
import { button, enable, h, keepingFocus, say } from "../shared/dom.js";
import { Quiz } from "./quiz.js";
import { Screen } from "./screen.js";
import { Panes } from "./trace/panes.js";
import { Trace } from "./trace/trace.js";
import { word } from "./words.js";

/** @import { Action } from "../explorer/protocol.js" */
/** @import { Timeline } from "./timeline.js" */

/** How far each key moves. Clickers send Page Down and Page Up, or the arrows. */
const clickerKeys = new Map([["PageDown", 1], ["PageUp", -1]]);
const arrowKeys = new Map([["ArrowRight", 1], ["ArrowLeft", -1]]);
/** What has its own use for the arrows. */
const withArrows = "[type=text], [type=range], select, .gridbook-scroller";

export class Frame {
  element = h("div", { class: "gbx gbs mathjax_ignore", role: "group", "aria-label": word("steps"), tabindex: -1 });
  /** @type {import("./types.js").Stage} */
  screen;

  #feedback = h("p", { class: "gbx-feedback" });
  #sentence = h("p", { class: "gbx-status" });
  #ending = h("div", { hidden: true });
  #predict = h("input", { type: "checkbox", role: "switch", name: "predict", checked: true });
  #quiz = new Quiz(() => this.#answered());
  #player;
  #timeline;
  #step = 0;
  /** @type {Map<string, HTMLElement>} The button that each key presses with Shift. */
  #jumps = new Map();
  #unwatch = () => {};

  /**
   * @param {Timeline | Trace} timeline
   * @param {(on: boolean) => void} showStills
   */
  constructor(timeline, showStills) {
    this.#timeline = timeline;
    this.#player = new Player(async (action) => this.#move(action), timeline.first);
    this.screen = timeline instanceof Trace ? this.#equip(timeline) : new Screen();
    const stills = button("stills", word("stills"), () => {
      stills.ariaPressed = String(stills.ariaPressed !== "true");
      showStills(stills.ariaPressed === "true");
    });
    stills.ariaPressed = "false";
    const asks = timeline.steps.some((step) => step.ask);
    const tools = h("div", { class: "gbx-toolbar gbx-row" },
      h("label", { class: "gbx-control gbx-switch", hidden: !asks }, this.#predict, word("predict")),
      h("span", { class: "gbx-hint" }, timeline.note),
      stills, fullScreenButton(this.element, (full) => this.screen.fill(full)));
    const said = h("div", { role: "status" }, this.#feedback, this.#sentence, this.#ending);
    const story = h("div", { class: "gbx-story" }, said, this.#quiz.element);
    const parts = [this.screen.element, story, this.#player.element];
    if (timeline instanceof Trace) parts.reverse();
    this.element.append(h("div", { class: "gbs-body" }, ...parts), tools);
    this.#predict.addEventListener("change", () => this.#quiz.ask(this.#questionAt(this.#step)));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * Gives the player what a trace needs besides, and returns the trace's screen.
   * @param {Trace} trace
   */
  #equip(trace) {
    const go = (/** @type {number} */ step) => {
      this.#player.pause();
      this.#move({ kind: "step", name: "to", value: String(step) });
    };
    const buttons = /** @type {const} */ ([["over", "ArrowRight"], ["out", "ArrowUp"]]).map(([name, key]) => {
      const jump = button(name, word(name), () => go(trace[name](this.#step)));
      this.#jumps.set(key, jump);
      return Object.assign(jump, { title: word(`${name}Title`) });
    });
    this.#player.element.firstElementChild?.after(h("div", { class: "gbx-segments" }, ...buttons));
    this.element.toggleAttribute("data-trace", true);
    return new Panes(trace, go);
  }

  /** Draws the step that was last in view. The element must be in the page. */
  open() {
    this.#unwatch = followTheme(this.element);
    this.#show(this.#step);
  }

  close() {
    this.#unwatch();
    this.#player.pause();
    this.screen.clear();
  }

  /**
   * Returns the question that is asked while a step is in view.
   * @param {number} step
   */
  #questionAt(step) {
    return this.#predict.checked ? this.#timeline.steps[step + 1]?.ask : undefined;
  }

  /**
   * Does what the player asks. Going forward ends at a question, and so does play.
   * @param {Action} action
   */
  #move({ name, value }) {
    const from = this.#step;
    let to = Math.max(0, Math.min(this.#timeline.steps.length - 1, Number(value) + (name === "by" ? from : 0)));
    for (let step = from + 1; name === "by" && step < to; step++) if (this.#questionAt(step)) to = step;
    const passed = to === from + 1 && this.#questionAt(from);
    say(this.#feedback, passed ? word("theAnswer", { answer: passed.answer }) : "");
    this.#show(to);
    return this.#questionAt(to) ? {} : { state: { step: to } };
  }

  #answered() {
    this.#player.pause();
    say(this.#feedback, word("right", { answer: this.#questionAt(this.#step)?.answer ?? "" }), "good");
    this.#show(this.#step + 1);
  }

  /** @param {number} step */
  #show(step) {
    this.#step = step;
    const timeline = this.#timeline;
    const ending = timeline instanceof Trace && timeline.ending(step);
    this.#ending.hidden = !ending;
    this.#ending.replaceChildren(ending || "");
    say(this.#sentence, timeline.sentence(step));
    keepingFocus(this.element, () => this.screen.show(timeline.figure(step)), () => this.element);
    keepingFocus(this.element, () => this.#quiz.ask(this.#questionAt(step)), () => this.#quiz.field ?? this.element);
    const frame = { steps: this.#timeline.steps.length - 1 };
    this.#player.update({ state: { step, mode: "step" }, frame }, { kind: "step" });
    for (const jump of this.#jumps.values()) enable(jump, step < frame.steps);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return; // a notebook is still saved
    event.stopPropagation(); // and none of its other shortcuts fires
    const usesArrows = target instanceof Element && target.matches(withArrows);
    const by = clickerKeys.get(key) ?? (usesArrows ? undefined : arrowKeys.get(key));
    const jump = event.shiftKey ? this.#jumps.get(key) : undefined;
    if (by === undefined && !jump) return;
    event.preventDefault();
    if (jump) jump.click();
    else this.#player.by(by ?? 0);
  }
}
