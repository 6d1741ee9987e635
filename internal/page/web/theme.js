// Sets the theme before the first paint: the reader's choice, or else the system's.
const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const key = "gridbook-theme";

/** @type {string | null} */
let chosen = null;
try {
  chosen = localStorage.getItem(key);
} catch {
  // A sandboxed frame has no storage.
}

const apply = () => {
  root.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  const button = document.querySelector('[data-action="theme"]');
  button?.setAttribute("aria-pressed", String(root.dataset.theme === "dark"));
};
apply();
system.addEventListener("change", apply);

addEventListener("DOMContentLoaded", () => {
  apply();
  document.querySelector('[data-action="theme"]')?.addEventListener("click", () => {
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
    try {
      localStorage.setItem(key, chosen);
    } catch {
      // The choice then lasts as long as the page.
    }
  });
});
