// A cell's code. It stays the page's static text until it comes near the screen or
// is wanted, so that a long lesson opens at once; then it becomes CodeMirror. The
// static text remains, for paper.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { Annotation, Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { acceptFirst, coloured, completion, go } from "./syntax.js";

/** @import { Text } from "@codemirror/state" */
/** @import { Completion, Fault } from "./run/api.js" */

/**
 * @typedef {object} Owner
 * @property {string} label the editor's name, for a screen reader
 * @property {(source: string) => void} edit
 * @property {() => void} run
 * @property {() => void} format
 * @property {(offset: number) => Promise<Completion>} complete
 */

/** Marks a change that the owner knows of already. */
const known = Annotation.define();

/** @type {WeakMap<Element, Editor>} */
const editors = new WeakMap();
const nearScreen = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && editors.get(target)?.mount()),
  { rootMargin: "600px" },
);

// Tab indents, but not for someone who is only passing through the page with it.
let tabbing = false;
addEventListener("keydown", ({ key }) => (tabbing = key === "Tab"), true);
addEventListener("pointerdown", () => (tabbing = false), true);

export class Editor {
  /** @type {EditorView | undefined} */
  #view;

  /**
   * @param {HTMLElement} block a `.code` element
   * @param {string} source what it shows
   * @param {Owner} owner
   */
  constructor(block, source, owner) {
    this.block = block;
    this.source = this.exported = source;
    this.owner = owner;
    this.pre = /** @type {HTMLElement} */ (block.querySelector("pre"));
    this.exportedNodes = [...this.pre.childNodes];
    this.pre.addEventListener("focus", () => this.focus());
    editors.set(block, this);
    nearScreen.observe(block);
  }

  mount() {
    if (this.#view) return this.#view;
    nearScreen.unobserve(this.block);
    this.#view = new EditorView({ doc: this.source, extensions: this.#extensions() });
    this.pre.after(this.#view.dom);
    this.block.classList.add("gbl-mounted");
    return this.#view;
  }

  focus() {
    this.mount().focus();
  }

  /**
   * Shows the source as it is saved, which another tab may have changed.
   * @param {string} source
   */
  show(source) {
    if (source === this.source) return;
    this.source = source;
    if (this.#view) this.replace(source, [known.of(true), Transaction.addToHistory.of(false)]);
    else this.updateStatic();
  }

  /** Brings the static text up to date. */
  updateStatic() {
    this.pre.replaceChildren(...(this.source === this.exported ? this.exportedNodes : [coloured(this.source)]));
  }

  /**
   * Replaces the text in one step that can be undone. The cursor keeps its place
   * among the characters that are not white space, as it should after gofmt.
   * @param {string} source
   * @param {Annotation<any>[]} [annotations]
   */
  replace(source, annotations = [commands.isolateHistory.of("full")]) {
    const view = this.mount();
    const { doc, selection } = view.state;
    const insert = view.state.toText(source);
    if (insert.eq(doc)) return;
    const before = doc.sliceString(0, selection.main.head).replace(/\s/g, "").length;
    const last = [...insert.toString().matchAll(/\S/g)].slice(0, before).at(-1);
    const anchor = last ? last.index + 1 : 0;
    view.dispatch({ changes: { from: 0, to: doc.length, insert }, selection: { anchor }, annotations });
    this.mark([]);
  }

  get canUndo() {
    return Boolean(this.#view && commands.undoDepth(this.#view.state));
  }

  undo() {
    commands.undo(this.mount());
  }

  /**
   * Marks faults on their lines, in place of the earlier ones.
   * @param {Fault[]} faults
   */
  mark(faults) {
    if (!this.#view && faults.length === 0) return;
    const view = this.mount();
    view.dispatch(setDiagnostics(view.state, faults.map((fault) => diagnostic(view.state.doc, fault))));
  }

  #extensions() {
    const { owner } = this;
    const act = (/** @type {() => void} */ action) => () => (action(), true);
    return [
      go,
      completion((offset) => owner.complete(offset)),
      [commands.history(), lineNumbers(), highlightSpecialChars(), indentOnInput(), bracketMatching(), closeBrackets()],
      keymap.of([
        { key: "Shift-Enter", run: act(() => owner.run()) },
        { key: "Mod-Enter", run: act(() => owner.run()) },
        { key: "Shift-Alt-f", run: act(() => owner.format()) },
        { key: "Tab", run: acceptFirst },
        { key: "Tab", run: indent, shift: commands.indentLess },
        ...closeBracketsKeymap,
        ...commands.defaultKeymap,
        ...commands.historyKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of(() => ({
        "aria-label": owner.label,
        "aria-describedby": "gridbook-keys",
        tabindex: "0",
      })),
      EditorView.domEventObservers({
        focus: (_, view) => view.setTabFocusMode(tabbing),
        mousedown: (_, view) => view.setTabFocusMode(false),
        keydown: ({ key }, view) => {
          if (!["Tab", "Shift"].includes(key)) view.setTabFocusMode(key === "Escape");
        },
      }),
      // The bar at the top of the page would hide the line that is being typed.
      EditorView.scrollMargins.of(() => ({ top: 64 })),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((transaction) => transaction.annotation(known))) return;
        this.source = state.doc.toString();
        owner.edit(this.source);
      }),
    ];
  }
}

/** @param {EditorView} view */
function indent(view) {
  return view.state.selection.main.empty ? commands.insertTab(view) : commands.indentMore(view);
}

/**
 * Underlines the word at a fault, or its whole line if it has no column.
 * @param {Text} doc
 * @param {Fault} fault
 */
function diagnostic(doc, { line: number, column, message }) {
  const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
  const start = column > 0 ? Math.min(column - 1, line.length) : Math.max(line.text.search(/\S/), 0);
  const extent = column > 0 ? /^([\p{L}\p{N}_]+|.?)/u : /^.*/;
  const length = extent.exec(line.text.slice(start))?.[0].length ?? 0;
  const from = line.from + start;
  return { from, to: from + length, message, severity: /** @type {const} */ ("error") };
}
