// All that the player of steps and of traces says. A name in braces stands for a value.
// internal/page/buttons.json has the translations, by the English text.
import { word as translated } from "../shared/words.js";

const words = {
  steps: "Steps",
  stills: "Stills",
  still: "Step {step} of {steps}",
  cannotPlay: "These steps cannot be played here: {cause}.",
  cannotDraw: "This figure cannot be drawn: {cause}.",
  newer: "they were recorded by a newer gridbook",

  predict: "Predict",
  answer: "Answer",
  check: "Check",
  theAnswer: "The answer: {answer}",
  right: "Right: {answer}",
  wrong: "Not that. Try again, or press Next to see.",
  score: "{right} of {tries} right at the first try",

  over: "Step over",
  overTitle: "Run this line, with all the calls in it (Shift and →)",
  out: "Step out",
  outTitle: "Run until this call returns (Shift and ↑)",
  code: "Code",
  goToLine: "Line {line}: go to the next time that it runs",
  times: "×{count}",
  variables: "Variables",
  noVariables: "no variables yet",
  theCell: "the cell",
  thePackage: "package variables",
  waits: "waits at line {line}",
  returnsValue: "returns {value}",
  moreCalls: "… and {count} more",
  was: "was {value}",
  empty: "empty",
  moreElements: "… {count} more",
  tooLarge: "{count} entries, too many to show",
  printed: "Printed so far",
  justWritten: "just written",
  lineUses: "this line uses",
  topLeft: "Only the top-left {shown} of {whole} cells are shown.",
  someEntries: "Entries far from the others are not shown.",
  morePictures: "No room for {names}.",

  tree: "Calls of {names}",
  fit: "Fit",
  callCount: "So far: {count}.",
  repeats: "↻ marks arguments that an earlier call had: {count}.",
  memoSaves: "A memo would save the paler calls below those: {count}.",

  watchFailure: "This is {name} on the smallest board found on which it fails.",
  watchSuccess: "This is {name} on one of the boards that it gets right.",
  called: "{call} begins.",
  calledAgain: "{call} begins, with the same arguments as an earlier call.",
  isNow: "{name} is now {value}.",
  next: "Line {line} is next.",
  round: "A round of the loop on line {line} begins.",
  returns: "{call} returns {value}.",
  returnsNothing: "{call} is done.",
  finished: "The cell has finished.",
  panics: "Line {line} panics.",
  panicsUnseen: "A panic comes in a step that is left out.",
  gap: "Steps are left out before this one.",
  limit: "This run is long. After step {step}, loops and new calls are left out, and it shows only how it ends.",
  firstSteps: "These are only the first {step} steps.",
  running: "The program is still running.",
  goroutine: "The steps end here, where a goroutine starts. The program went on.",
  exited: "The program ended here.",
  passed: "On this board the answer is right.",
  actual: "your answer",
  expected: "expected",
  problem: "problem",
  panic: "panic",
  status: "exit status",
};

/** @typedef {keyof typeof words} Key */

/**
 * @param {Key} key
 * @param {Record<string, string | number>} [values]
 */
export function word(key, values = {}) {
  return translated(words[key], values);
}

/**
 * Returns the word for a label that a check gave, or else the label.
 * @param {string} label
 */
export function labelled(label) {
  return Object.hasOwn(words, label) ? word(/** @type {Key} */ (label)) : label;
}
