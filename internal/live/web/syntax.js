// Go in an editor: its colours, which are those of a static page, and completion.

import {
  acceptCompletion, autocompletion, moveCompletionSelection, selectedCompletion,
} from "@codemirror/autocomplete";
import { goLanguage } from "@codemirror/lang-go";
import { indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { h } from "../../web/shared/dom.js";

/** @import { CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Completion } from "./run/api.js" */

const colours = tagHighlighter([
  { tag: tags.comment, class: "comment" },
  { tag: [tags.keyword, tags.modifier], class: "keyword" },
  { tag: [tags.string, tags.character], class: "string" },
  { tag: tags.number, class: "number" },
  { tag: [tags.bool, tags.null, tags.typeName], class: "builtin" },
  { tag: [tags.function(tags.variableName), tags.function(tags.definition(tags.variableName))], class: "call" },
  { tag: tags.function(tags.propertyName), class: "call" },
]);

// Go's grammar knows nothing of a cell's lines that start with % or !.
const commandLines = new MatchDecorator({ regexp: /^[%!].*/g, decoration: Decoration.mark({ class: "command" }) });
const commands = ViewPlugin.define(
  (view) => ({
    marks: commandLines.createDeco(view),
    update(update) {
      this.marks = commandLines.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

export const go = [goLanguage, indentUnit.of("\t"), syntaxHighlighting(colours), Prec.highest(commands)];

/**
 * Returns code in colour, with no editor.
 * @param {string} source
 */
export function coloured(source) {
  const code = h("code");
  const put = (/** @type {string} */ text, /** @type {string} */ classes) =>
    code.append(classes ? h("span", { class: classes }, text) : text);
  highlightCode(source, goLanguage.parser.parse(source), colours, put, () => code.append("\n"));
  return code;
}

/**
 * Offers names while one is typed. None is chosen until an arrow key or Tab says
 * so, and Enter therefore still ends the line.
 * @param {(offset: number) => Promise<Completion>} complete
 */
export function completion(complete) {
  /** @param {CompletionContext} context */
  async function source(context) {
    const within = syntaxTree(context.state).resolveInner(context.pos, -1).name;
    const inWords = ["LineComment", "BlockComment", "String", "Rune", "Number"].includes(within);
    if (!context.explicit && (inWords || !context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*$|\.$/u))) return null;
    const found = await complete(context.pos).catch(() => undefined); // A run will say what is wrong.
    if (!found) return null;
    const options = found.candidates.map(({ text, kind, detail }) => ({ label: text, type: kind, detail }));
    return { from: found.from, options, validFor: /^[\p{L}\p{N}_]*$/u };
  }
  return autocompletion({ override: [source], selectOnOpen: false, icons: false });
}

/**
 * Takes the chosen completion, or else the first.
 * @param {EditorView} view
 */
export function acceptFirst(view) {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}
