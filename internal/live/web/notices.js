// What the page has to tell the student, apart from any one cell.

import { h } from "../../web/shared/dom.js";
import { wordButton } from "../../web/shared/words.js";

const stack = h("div", { class: "gbl-notices", lang: "en", dir: "ltr", role: "status" });
const spoken = h("div", { class: "unseen", lang: "en", role: "status", id: "gridbook-spoken" });
/** @type {Map<string, string>} The last text of each topic, so that one that was dismissed stays away. */
const told = new Map();

/** Puts the notices in the page. A screen reader follows only a region that was there before its text. */
export function mountNotices() {
  document.body.append(stack, spoken);
}

/**
 * Shows a notice until it is dismissed or replaced.
 * @param {string} topic it replaces the notice of the same topic
 * @param {string} text "" only takes that one away
 * @param {{bad?: boolean, action?: [label: string, act: () => void]}} [options]
 */
export function notify(topic, text, { bad, action } = {}) {
  if (told.get(topic) === text && !action) return;
  told.set(topic, text);
  stack.querySelector(`[data-topic="${topic}"]`)?.remove();
  if (!text) return;
  const notice = h("div", { class: "gbl-notice", "data-topic": topic, "data-bad": bad }, h("p", {}, text));
  if (action) {
    const [label, act] = action;
    notice.append(wordButton("act", label, () => {
      notify(topic, "");
      act();
    }));
  }
  notice.append(wordButton("dismiss", "Dismiss", () => notice.remove()));
  stack.append(notice);
}

/**
 * Asks a question, and reports whether the student agreed. A course site's frame may forbid `confirm`.
 * @param {string} question
 * @param {string} label of the button that agrees
 * @returns {Promise<boolean>}
 */
export function ask(question, label) {
  const cancel = wordButton("cancel", "Cancel", () => dialog.close());
  const dialog = h("dialog", { class: "gbl-dialog gbl-question", lang: "en", dir: "ltr", "aria-label": question },
    h("p", {}, question), h("div", { class: "gbl-row" }, wordButton("agree", label, () => dialog.close("yes")), cancel));
  document.body.append(dialog);
  dialog.showModal();
  cancel.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}

/**
 * Has a screen reader say something that others can see.
 * @param {string} text
 */
export function announce(text) {
  spoken.replaceChildren(h("p", {}, text));
}
