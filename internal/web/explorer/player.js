// The step player: play, pause, step, back, scrub and speed.
import { enable, h, say } from "../shared/dom.js";
import { word, wordButton } from "../shared/words.js";

/** @import { Action } from "./protocol.js" */

const speeds = [0.5, 1, 2, 5, 20, 100, 1000]; // steps a second
const mostFrames = 20; // a second; faster play takes several steps at once

export class Player {
  #first = wordButton("first", "First", () => this.#go("to", 0));
  #back = wordButton("back", "Back", () => this.by(-1));
  #play = wordButton("play", "Play", () => (this.#playing ? this.pause() : this.#start()));
  #next = wordButton("next", "Next", () => this.by(1));
  #last = wordButton("last", "Last", () => this.#go("to", this.#steps));
  #scrub = h("input", { type: "range", name: "scrub", min: 0, "aria-label": word("Step") });
  #count = h("span", { class: "gbx-count" });
  #speed = h("select", { name: "speed", "aria-label": word("Steps a second") },
    ...speeds.map((n) => h("option", { value: n, selected: n === 1 }, `${n} / s`)));
  element = h("div", { class: "gbx-player gbx-row", role: "group", "aria-label": word("Player") },
    h("div", { class: "gbx-segments" }, this.#first, this.#back, this.#play, this.#next, this.#last),
    this.#scrub, this.#count, this.#speed);

  #send;
  #countFrom;
  #step = 0;
  #steps = 0;
  #scrubs = 0; // those not answered yet, during which the thumb is the user's
  /** @type {object | undefined} the run of play in progress */
  #playing;

  /**
   * @param {(action: Action) => Promise<{state?: object}>} send takes a step; an answer with no state ends play
   * @param {number} countFrom what the first step is called
   */
  constructor(send, countFrom = 0) {
    this.#send = send;
    this.#countFrom = countFrom;
    this.#scrub.addEventListener("input", async () => {
      this.#scrubs++;
      await this.#go("to", this.#scrub.valueAsNumber);
      if (--this.#scrubs === 0) this.#scrub.value = String(this.#step);
    });
  }

  /**
   * @param {{state: {step?: number, mode?: string}, frame: {steps: number}}} shown
   * @param {Action} action
   */
  update({ state, frame }, action) {
    this.#step = state.step ?? 0;
    this.#steps = frame.steps;
    this.element.hidden = state.mode !== "step";
    if (this.element.hidden || !["step", "point", "move", "found"].includes(action.kind)) this.pause();
    this.#scrub.max = String(this.#steps);
    if (this.#scrubs === 0) this.#scrub.value = String(this.#step);
    const numbers = { step: this.#countFrom + this.#step, steps: this.#countFrom + this.#steps };
    say(this.#count, word("Step {step} of {steps}", numbers));
    for (const b of [this.#first, this.#back]) enable(b, this.#step > 0);
    for (const b of [this.#next, this.#last]) enable(b, this.#step < this.#steps);
    enable(this.#play, this.#steps > 0);
  }

  /** @param {number} steps forward, or back if negative */
  by(steps) {
    return this.#go("by", steps);
  }

  pause() {
    this.#playing = undefined;
    say(this.#play, word("Play"));
  }

  /**
   * @param {"to" | "by"} name
   * @param {number} n
   */
  #go(name, n) {
    this.pause();
    return this.#send({ kind: "step", name, value: String(n) });
  }

  async #start() {
    const run = (this.#playing = {});
    say(this.#play, word("Pause"));
    let name = this.#step < this.#steps ? "by" : "to"; // at the end, play starts again
    while (run === this.#playing) {
      const speed = Number(this.#speed.value);
      const stride = Math.ceil(speed / mostFrames);
      const beat = new Promise((resolve) => setTimeout(resolve, (1000 * stride) / speed));
      const { state } = await this.#send({ kind: "step", name, value: String(name === "by" ? stride : 0) });
      if (run === this.#playing && (!state || this.#step >= this.#steps)) this.pause();
      name = "by";
      await beat;
    }
  }
}
