// An explorer's parts, put together. Every problem has this one frame; what is
// in it comes from the solver.
import { followTheme } from "../figure/theme.js";
import { button, enable, h, keepingFocus, message, report, say } from "../shared/dom.js";
import { watchClicks } from "./click.js";
import { Controls, segments } from "./controls.js";
import { fullScreenButton } from "./fullscreen.js";
import { Panels } from "./panels.js";
import { Player } from "./player.js";
import { Progress } from "./progress.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { Toolbar } from "./toolbar.js";

/** @import { Keeper } from "./keep.js" */
/** @import { Action, Config, Shown } from "./protocol.js" */

export class Frame {
  element = h("div", { class: "gbx mathjax_ignore", role: "group", tabindex: -1 });
  stage = new Stage((action) => this.#do(action));
  store;

  #notice = message();
  #hint = h("p", { class: "gbx-hint" });
  #predict = h("input", { type: "checkbox", role: "switch", name: "predict" });
  #undo = button("undo", "Undo", () => this.store.undo());
  #modes = segments("mode", "Mode", (value) => this.#do({ kind: "mode", value }));
  #switching = 0; // clicks on the switch that are not answered yet
  #unwatch = () => {};
  #keeper;
  #controls;
  #player;
  #panels;
  #progress;
  #toolbar;

  /**
   * @param {Config} config
   * @param {Keeper} keeper
   * @param {() => void} onReady called before each drawing, for which the element must be in the page
   */
  constructor(config, keeper, onReady) {
    const { problem, board, mode, predict, settings, page = false } = config;
    this.#keeper = keeper;
    const ready = watchClicks(this.element);
    this.store = new Store(problem, { board, mode, predict, settings }, {
      onShow: (shown, action) => {
        onReady();
        keepingFocus(this.element, () => this.#show(shown, action), () => this.element);
      },
      drawn: () => this.stage.drawn,
      ready,
      onBusy: (busy) => {
        this.element.toggleAttribute("data-busy", busy);
        this.#progress.busy(busy);
      },
    });
    const { send } = this.store;
    this.#controls = new Controls(send);
    this.#player = new Player(send);
    this.#panels = new Panels(send);
    this.#progress = new Progress(problem, this.store, ready);
    this.#toolbar = new Toolbar(send, { problem, page, image: () => this.stage.views[0].image() });
    if (config.cases) this.#toolbar.offer(config.cases);

    const main = h("div", { class: "gbx-main" },
      this.#controls.top, this.stage.element, this.#hint, this.#player.element);
    const details = h("div", { class: "gbx-details" }, this.#controls.bottom, this.#panels.lists, this.#panels.tables);
    const side = h("div", { class: "gbx-side" }, this.#panels.story, this.#progress.element, details);
    const body = h("div", { class: "gbx-body" }, main, side);
    this.element.append(this.#makeHead(), this.#notice, body, this.#toolbar.element);
    this.#predict.addEventListener("change", () => this.#switchPredict());
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** Shows the board, and gives the reason if that cannot be done. */
  async open() {
    this.#unwatch = followTheme(this.element);
    const last = this.store.shown?.state;
    if (last) return (await this.store.open(last)).error;
    return this.#keeper.open(this.store, (text, tone) => say(this.#notice, text, tone));
  }

  /** Frees the workers and the figures. The state is kept for the next open. */
  close() {
    this.#unwatch();
    this.#player.pause();
    this.#progress.stop();
    this.store.stop();
    this.stage.clear();
  }

  /** @param {Action} action */
  async #do(action) {
    const response = await this.store.send(action);
    if (response.error) report(this.#notice, response);
  }

  /** Once the solver has answered, or been cancelled, the switch shows what holds. */
  async #switchPredict() {
    this.#switching++;
    await this.#do({ kind: "predict", value: String(this.#predict.checked) });
    if (--this.#switching === 0) this.#predict.checked = Boolean(this.store.shown?.state.predict);
  }

  #makeHead() {
    const predict = h("label", { class: "gbx-control gbx-switch" }, this.#predict, "Predict");
    const reset = button("reset", "Reset", () => this.store.open(this.store.home));
    const fullScreen = fullScreenButton(this.element, (full) => this.stage.fill(full));
    return h("div", { class: "gbx-head gbx-row gbx-apart" },
      h("div", { class: "gbx-row" }, this.#modes.element, predict),
      h("div", { class: "gbx-row" }, this.#undo, reset, fullScreen));
  }

  /**
   * @param {Shown} shown
   * @param {Action} action
   */
  #show(shown, action) {
    const { state, view, frame } = shown;
    this.element.setAttribute("aria-label", `${frame.title} explorer`);
    this.#modes.set(frame.modes, state.mode);
    this.element.dataset.mode = state.mode;
    if (this.#switching === 0) this.#predict.checked = Boolean(state.predict);
    enable(this.#undo, this.store.canUndo);
    if (!["point", "move", "found"].includes(action.kind)) say(this.#notice);
    say(this.#hint, view.hint);
    this.#controls.update(view.controls ?? [], action);
    this.#player.update(shown, action);
    this.#panels.update(shown);
    this.#toolbar.update(shown, action);
    this.#progress.update(shown);
    this.stage.update(shown, action);
    this.#keeper.save(shown, action, this.store);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    const command = event.ctrlKey || event.metaKey;
    if (command && key.toLowerCase() === "s") return; // a notebook is still saved
    event.stopPropagation(); // and none of its other shortcuts fires

    if (target instanceof HTMLTextAreaElement) return;
    const stepping = this.element.dataset.mode === "step" || this.element.classList.contains("gbx-full");
    const inField = target instanceof Element && target.matches('[type="number"], [type="text"]:not([name="board"])');
    if (stepping && (key === "PageDown" || key === "PageUp")) this.#player.by(key === "PageDown" ? 1 : -1);
    else if (command && key === "z" && !inField) this.store.undo();
    else return;
    event.preventDefault();
  }
}
