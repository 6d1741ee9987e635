// The words of buttons, in the page's language. Package page puts its translations in the page.
import { button } from "./dom.js";

/** @type {Record<string, string> | undefined} */
let translations;

/**
 * Returns English words in the page's language, or as they are if it has no others.
 * @param {string} english
 * @param {Record<string, string | number>} values take the places of their names in braces
 */
export function word(english, values = {}) {
  const known = (translations ??= JSON.parse(document.getElementById("gridbook-words")?.textContent ?? "{}"));
  const text = Object.hasOwn(known, english) ? String(known[english]) : english;
  return text.replace(/\{(\w+)\}/g, (place, name) => String(values[name] ?? place));
}

/**
 * Makes a button that says some words in the page's language, even among messages in English.
 * @type {typeof button}
 */
export function wordButton(name, english, onClick) {
  const label = word(english);
  const element = button(name, label, onClick);
  if (label !== english) Object.assign(element, { lang: document.documentElement.lang, dir: "auto" });
  return element;
}
