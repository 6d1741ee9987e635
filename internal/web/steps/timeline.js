// The recorded steps, and the figure of any one of them.
import { fromBase64, inflate } from "../shared/data.js";
import { Trace } from "./trace/trace.js";
import { word } from "./words.js";

/** @import { Spec } from "../figure/types.js" */
/** @import { Edit, Saved, Step } from "./types.js" */

/** The newest format that this runtime reads. */
const version = 2;

/** The whole figure is kept at every so many steps, so that any step is only a few edits away. */
const stride = 32;

/**
 * @param {Saved} saved
 * @returns {Promise<Timeline | Trace>}
 */
export async function unpack(saved) {
  if (!(saved.v <= version)) throw new Error(word("newer"));
  const data = await inflate("deflate-raw", fromBase64(saved.trace ?? saved.steps ?? "")).json();
  return saved.trace ? new Trace(data) : new Timeline(data, saved.note ?? "");
}

export class Timeline {
  /** @type {string[][]} the pieces before step 0, step stride, and so on */
  #kept = [[]];

  /**
   * @param {Step[]} steps
   * @param {string} note what was left out
   */
  constructor(steps, note) {
    this.note = note;
    // A question is asked at the step before its own. One that comes first gets an empty step.
    const opensAsking = Boolean(steps[0].ask);
    this.steps = opensAsking ? [{ say: "" }, ...steps] : steps;
    /** What the first step is called. */
    this.first = opensAsking ? 0 : 1;
  }

  /** @param {number} index */
  sentence(index) {
    return this.steps[index].say;
  }

  /**
   * Returns the figure in view at a step, if there is one yet.
   * @param {number} index
   * @returns {Spec | null}
   */
  figure(index) {
    const nearest = Math.min(Math.floor(index / stride), this.#kept.length - 1);
    let pieces = this.#kept[nearest];
    for (let i = nearest * stride; i <= index; i++) {
      if (i % stride === 0) this.#kept[i / stride] = pieces;
      const { edits } = this.steps[i];
      if (edits) pieces = edited(pieces, edits);
    }
    return pieces.length > 0 ? JSON.parse(pieces.join(",")) : null;
  }
}

/**
 * @param {string[]} old
 * @param {Edit[]} edits
 */
function edited(old, edits) {
  const pieces = [];
  let at = 0;
  for (const edit of edits) {
    if (typeof edit === "string") {
      for (const piece of edit.split(",")) pieces.push(piece);
    } else {
      at += edit[0];
      for (const end = at + edit[1]; at < end; at++) pieces.push(old[at]);
    }
  }
  return pieces;
}
