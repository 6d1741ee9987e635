// Which colours a figure is drawn in, and when that changes.

/* global echarts */
/** @import { Theme } from "./types.js" */

/** @type {Theme} */
const light = { dark: false, ink: "#1c2230", muted: "#566073", rule: "#d3d8e0", paper: "#ffffff" };
/** @type {Theme} */
const dark = { dark: true, ink: "#f2f4f8", muted: "#aab3c2", rule: "#3d4554", paper: "#171a21" };

export const fontFamily = 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif';

let printing = false;

export function isPrinting() {
  return printing;
}

/**
 * Returns the theme that the page declares, or else the one that suits the
 * colour of its text. Paper is always light, and so is a figure that is being saved.
 * @param {Element} element
 */
export function themeOf(element) {
  if (printing || element.closest("[data-gridbook-light]")) return light;
  const jupyter = document.body?.dataset.jpThemeLight;
  if (jupyter) return jupyter === "false" ? dark : light;
  const declared = document.documentElement.dataset.theme;
  if (declared === "dark" || declared === "light") return declared === "dark" ? dark : light;
  return isDark(getComputedStyle(element).color, true) ? light : dark;
}

/**
 * Reports whether white shows better than black on a colour.
 * @param {unknown} colour
 * @param {boolean} otherwise the answer for what is no plain, opaque colour
 */
export function isDark(colour, otherwise) {
  const rgba = typeof colour === "string" && echarts.color.parse(colour);
  if (!rgba || rgba[3] < 0.5) return otherwise;
  const [r, g, b] = rgba.map((c) => (c / 255) ** 2.2);
  return 0.2126 * r + 0.7152 * g + 0.0722 * b < 0.21;
}

/**
 * Returns the theme that suits a background: the given one, if that shows through.
 * @param {unknown} fill
 * @param {Theme} theme
 */
export function themeOn(fill, theme) {
  return isDark(fill, theme.dark) ? dark : light;
}

/**
 * Returns the colour for words on a fill.
 * @param {unknown} fill
 * @param {Theme} theme
 */
export function inkOn(fill, theme) {
  return themeOn(fill, theme).ink;
}

/** @type {Set<() => void>} */
const watchers = new Set();
let listening = false;

/**
 * Calls back when the theme may have changed, and before and after printing.
 * @param {() => void} callback
 * @returns {() => void} a function that ends the calls
 */
export function watchTheme(callback) {
  if (!listening) listen();
  watchers.add(callback);
  return () => watchers.delete(callback);
}

/**
 * Keeps an element's data-theme that of the page around it.
 * @param {HTMLElement} element
 * @returns {() => void} a function that ends this
 */
export function followTheme(element) {
  const follow = () => {
    element.dataset.theme = themeOf(element.parentElement ?? document.body).dark ? "dark" : "light";
  };
  follow();
  return watchTheme(follow);
}

function listen() {
  listening = true;
  const notify = () => watchers.forEach((callback) => callback());
  const observer = new MutationObserver(notify);
  for (const root of [document.documentElement, document.body]) {
    if (root) observer.observe(root, { attributeFilter: ["class", "data-theme", "data-jp-theme-light"] });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", notify);
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, () => {
      printing = type === "beforeprint";
      notify();
    });
  }
}
