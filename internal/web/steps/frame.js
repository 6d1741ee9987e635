// A recording's parts, put together. It looks and answers keys as an explorer does.
import { fullScreenButton } from "../explorer/fullscreen.js";
import { Player } from "../explorer/player.js";
import { followTheme } from "../figure/theme.js";
import { button, h, keepingFocus, say } from "../shared/dom.js";
import { Quiz } from "./quiz.js";
import { Screen } from "./screen.js";

/** @import { Action } from "../explorer/protocol.js" */
/** @import { Timeline } from "./timeline.js" */

/** How far each key moves. Clickers send Page Down and Page Up, or the arrows. */
const clickerKeys = new Map([["PageDown", 1], ["PageUp", -1]]);
const arrowKeys = new Map([["ArrowRight", 1], ["ArrowLeft", -1]]);
/** What has its own use for the arrows. */
const withArrows = "[type=text], [type=range], select, .gridbook-scroller";

export class Frame {
  element = h("div", { class: "gbx gbs mathjax_ignore", role: "group", "aria-label": "Steps", tabindex: -1 });
  screen = new Screen();

  #feedback = h("p", { class: "gbx-feedback" });
  #sentence = h("p", { class: "gbx-status" });
  #predict = h("input", { type: "checkbox", role: "switch", name: "predict", checked: true });
  #quiz = new Quiz(() => this.#answered());
  #player;
  #timeline;
  #step = 0;
  #unwatch = () => {};

  /**
   * @param {Timeline} timeline
   * @param {string} note what was left out
   * @param {(on: boolean) => void} showStills
   */
  constructor(timeline, note, showStills) {
    this.#timeline = timeline;
    this.#player = new Player(async (action) => this.#move(action), timeline.first);
    const stills = button("stills", "Stills", () => {
      stills.ariaPressed = String(stills.ariaPressed !== "true");
      showStills(stills.ariaPressed === "true");
    });
    stills.ariaPressed = "false";
    const asks = timeline.steps.some((step) => step.ask);
    const tools = h("div", { class: "gbx-toolbar gbx-row" },
      h("label", { class: "gbx-control gbx-switch", hidden: !asks }, this.#predict, "Predict"),
      h("span", { class: "gbx-hint" }, note),
      stills, fullScreenButton(this.element, (full) => this.screen.fill(full)));
    const said = h("div", { role: "status" }, this.#feedback, this.#sentence);
    const story = h("div", { class: "gbx-story" }, said, this.#quiz.element);
    this.element.append(h("div", { class: "gbs-body" }, this.screen.element, story, this.#player.element), tools);
    this.#predict.addEventListener("change", () => this.#quiz.ask(this.#questionAt(this.#step)));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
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
    say(this.#feedback, passed ? `The answer: ${passed.answer}` : "");
    this.#show(to);
    return this.#questionAt(to) ? {} : { state: { step: to } };
  }

  #answered() {
    this.#player.pause();
    say(this.#feedback, `Right: ${this.#questionAt(this.#step)?.answer}`, "good");
    this.#show(this.#step + 1);
  }

  /** @param {number} step */
  #show(step) {
    this.#step = step;
    this.screen.show(this.#timeline.figure(step));
    say(this.#sentence, this.#timeline.steps[step].say);
    keepingFocus(this.element, () => this.#quiz.ask(this.#questionAt(step)), () => this.#quiz.field ?? this.element);
    const frame = { steps: this.#timeline.steps.length - 1 };
    this.#player.update({ state: { step, mode: "step" }, frame }, { kind: "step" });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return; // a notebook is still saved
    event.stopPropagation(); // and none of its other shortcuts fires
    const usesArrows = target instanceof Element && target.matches(withArrows);
    const by = clickerKeys.get(key) ?? (usesArrows ? undefined : arrowKeys.get(key));
    if (by === undefined) return;
    event.preventDefault();
    this.#player.by(by);
  }
}
