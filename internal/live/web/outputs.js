// What a cell shows below its code. Go's own code for static pages draws all but
// plain text, so an output looks the same whether it was exported or made here.

import { arrange, h } from "../../web/shared/dom.js";
import { wordButton } from "../../web/shared/words.js";
import { supply } from "./parts.js";

/** @import { Failure, Output } from "./run/api.js" */
/** @import { Runner } from "./run/runner.js" */

/** A page stays quick with this many outputs in a cell, and this many characters in one of text. */
const MAX_BLOCKS = 300;
const MAX_TEXT = 100_000;
/** Milliseconds between drawings, while a program goes on writing. */
const PAUSE = 50;

/**
 * One output. Its node is out of date while it is `dirty`.
 * @typedef {{output?: Exclude<Output, {type: "clear"}>, node?: Element, dirty?: boolean, cut?: number}} Block
 */

/** The outputs of one run, in order. */
export class Transcript {
  /** @type {Block[]} */
  blocks = [];
  #clearing = false;
  #dropped = 0;

  /** @param {Output} output */
  add(output) {
    if (output.type === "clear") {
      this.#clearing = true; // It waits for the next output, so that an animation does not flicker.
      return;
    }
    this.#clear();
    const last = this.blocks.at(-1);
    const named = output.type === "display" && output.update
      ? this.blocks.filter((block) => block.output?.type === "display" && block.output.id === output.id)
      : [];
    if (named.length > 0) {
      for (const block of named) Object.assign(block, { output, dirty: true });
    } else if (this.#dropped > 0 || this.blocks.length >= MAX_BLOCKS) {
      this.#dropped++;
    } else if (output.type === "stream" && last?.output?.type === "stream" && last.output.name === output.name) {
      write(last, output.name, last.output.text + output.text);
    } else if (output.type === "stream") {
      this.blocks.push(write({}, output.name, output.text));
    } else {
      this.blocks.push({ output, dirty: true });
    }
  }

  /** @param {Failure | null} error */
  end(error) {
    this.#clear();
    if (this.#dropped > 0) {
      this.blocks.push({ node: terminal("stderr", `A page shows only the first ${MAX_BLOCKS} outputs of a cell.`) });
    }
    if (error) this.blocks.push({ node: terminal("error", error.traceback.join("\n") || error.value) });
  }

  /** Does what a "clear" asked for. The cell's controls stay. */
  #clear() {
    if (!this.#clearing) return;
    this.blocks = this.blocks.filter((block) => html(block).includes("<gridbook-control"));
    [this.#clearing, this.#dropped] = [false, 0];
  }
}

/**
 * Sets a block's text. Of a long one it keeps the start and the end.
 * @param {Block} block
 * @param {"stdout" | "stderr"} name
 * @param {string} text
 */
function write(block, name, text) {
  if (text.length > MAX_TEXT) {
    block.cut = (block.cut ?? 0) + text.length - MAX_TEXT;
    text = text.slice(0, MAX_TEXT / 2) + text.slice(-MAX_TEXT / 2);
  }
  return Object.assign(block, { output: { type: "stream", name, text }, dirty: true });
}

/** @param {Block} block */
function html({ output }) {
  return output?.type === "display" ? String(output.data["text/html"] ?? "") : "";
}

/**
 * Reports whether a block is what a run for a control shows in place of the panel.
 * @param {Block} block
 */
function isState(block) {
  return html(block).includes("<gridbook-control-state");
}

/**
 * @param {string} kind
 * @param {string} text
 */
function terminal(kind, text) {
  return h("pre", { class: `terminal ${kind}`, tabindex: 0 }, h("samp", {}, text.replace(/[\r\n]+$/, "")));
}

/** Draws transcripts in a cell's box of outputs. */
export class Outputs {
  #drawing = Promise.resolve();
  /** @type {Transcript | undefined} The one that waits to be drawn. */
  #next;

  /**
   * @param {HTMLElement} box
   * @param {Runner} runner
   */
  constructor(box, runner) {
    this.box = box;
    this.runner = runner;
    this.exported = new Transcript();
    this.exported.blocks = [...box.children].map((node) => ({ node }));
  }

  /**
   * Shows a transcript so far, in place of all that was there.
   * @param {Transcript} transcript
   */
  show(transcript) {
    const waiting = this.#next;
    this.#next = transcript;
    if (waiting) return this.#drawing;
    const drawn = this.#drawing.then(() => {
      const { blocks } = /** @type {Transcript} */ (this.#next);
      this.#next = undefined;
      return this.#draw([...blocks]);
    });
    this.#drawing = drawn.then(() => new Promise((go) => setTimeout(go, PAUSE)));
    return drawn;
  }

  /**
   * Shows a run for a control. The panel of controls stays, with all that is above it.
   * @param {Transcript} transcript
   * @param {Element} panel
   */
  showAfter({ blocks }, panel) {
    const nodes = [...this.box.children];
    const kept = nodes.slice(0, nodes.findIndex((node) => node.contains(panel)) + 1);
    const joined = new Transcript();
    joined.blocks = [...kept.map((node) => ({ node })), ...blocks.slice(Math.max(blocks.findIndex(isState), 0))];
    return this.show(joined);
  }

  /**
   * Shows a run for a control whose code has changed. Only the panel stays.
   * @param {Transcript} transcript
   * @param {Element} panel
   */
  showAround({ blocks }, panel) {
    const node = [...this.box.children].find((child) => child.contains(panel));
    const joined = new Transcript();
    joined.blocks = [...blocks];
    joined.blocks.splice(Math.max(blocks.findIndex(isState), 0), 0, { node });
    return this.show(joined);
  }

  get panel() {
    return this.box.querySelector("gridbook-control");
  }

  /** @returns {(Element & {present?: () => void}) | undefined} The player of the first trace, if there is one. */
  get trace() {
    return this.box.querySelector("gridbook-steps:has(.gridbook-trace)") ?? undefined;
  }

  /**
   * Hides all that follows the panel of controls, or shows it again. Reports whether anything is hidden.
   * @param {boolean} hidden
   */
  hideAnswers(hidden) {
    const answers = this.box.querySelectorAll(":scope > :is(gridbook-control, :has(gridbook-control)) ~ *");
    answers.forEach((node) => node.toggleAttribute("data-unanswered", hidden));
    return hidden && answers.length > 0;
  }

  /** Puts the exported outputs back. */
  restore() {
    return this.show(this.exported);
  }

  /** Returns the start of what is shown, for a screen reader. */
  words() {
    return this.box.innerText.slice(0, 400);
  }

  /** @param {Block[]} blocks */
  async #draw(blocks) {
    await Promise.all(blocks.filter(({ dirty }) => dirty).map(async (block) => {
      block.dirty = false;
      block.node = await this.#render(block).catch((error) => terminal("error", `This cannot be drawn: ${error}`));
    }));
    // A node that stays is never moved: that would take a slider from under the finger.
    arrange(this.box, blocks.flatMap(({ node }) => node ?? []));
  }

  /** @param {Block} block */
  async #render({ output, cut }) {
    if (!output) return undefined;
    if (output.type === "stream") {
      const gap = cut ? `\n… ${cut.toLocaleString("en")} characters are left out …\n` : "";
      const text = output.text.slice(0, MAX_TEXT / 2) + gap + output.text.slice(MAX_TEXT / 2);
      const plain = !["\x1b", "\r", "\b"].some((control) => text.includes(control));
      if (plain) return text.trim() ? terminal(output.name, text) : undefined;
      output = { ...output, text };
    }
    // Unlike innerHTML, this lets an output's scripts run, as they do in a static page.
    const markup = await this.runner.render(Object.assign({ language: document.documentElement.lang }, output));
    const fragment = document.createRange().createContextualFragment(markup);
    await supply(fragment);
    // Where a verdict tells of %trace, a page has a button.
    const watch = () => this.box.dispatchEvent(new Event("gridbook-watch"));
    fragment.querySelector(".gridbook-watch")?.replaceChildren(wordButton("watch", "Watch it fail", watch));
    return fragment.firstElementChild ?? undefined;
  }
}
