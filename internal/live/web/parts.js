// A page holds only the parts of the runtime that its exported outputs need. When a
// student's output needs another, it comes from a file beside the page.

import { h } from "../../web/shared/dom.js";
import { notify } from "./notices.js";

/** @param {ParentNode} root */
const needsOf = (root) =>
  [...root.querySelectorAll("[data-needs]")].flatMap((element) => element.getAttribute("data-needs")?.split(" ") ?? []);

/** @type {Map<string, Promise<unknown>>} */
const loads = new Map(needsOf(document).map((need) => [need, Promise.resolve()]));

/**
 * Loads what the elements under root need. Without it they show their tables or their text.
 * @param {ParentNode} root
 */
export async function supply(root) {
  for (const need of needsOf(root)) {
    if (!loads.has(need)) loads.set(need, load(need));
    await loads.get(need);
  }
}

/** @param {string} need */
function load(need) {
  /** @type {Record<string, string> | undefined} Package assets sets it. */
  const addresses = /** @type {any} */ (self).gridbookParts;
  const src = addresses?.[need];
  if (!src) return Promise.resolve();
  return new Promise((done) => {
    const script = document.head.appendChild(h("script", { src }));
    script.onload = done;
    script.onerror = () => {
      loads.delete(need);
      const why = `An output cannot be drawn without the file ${src}. Copy the lesson's whole folder again.`;
      notify("part", why, { bad: true });
      done(undefined);
    };
  });
}
