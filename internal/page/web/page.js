// The page's buttons, which appear only where scripts run, and its links.

for (const button of document.querySelectorAll(".tools button")) button.removeAttribute("hidden");
document.querySelector('[data-action="print"]')?.addEventListener("click", () => print());

/** @param {Element} code */
async function copy(code) {
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    return true;
  } catch {
    // Frames and plain http have no clipboard, but can copy a selection.
    getSelection()?.selectAllChildren(code);
    return document.execCommand("copy");
  }
}

const template = /** @type {HTMLTemplateElement} */ (document.getElementById("gridbook-copy"));
for (const code of document.querySelectorAll(".code > pre")) {
  const button = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const label = button.textContent;
  button.addEventListener("click", async () => {
    if (!(await copy(code))) return;
    button.textContent = button.dataset.copied ?? "";
    setTimeout(() => (button.textContent = label), 1500);
  });
  code.after(button);
}

// Editors spell a heading's id in different ways, such as "#Why-not?" and "#why-not".
function followLooseLink() {
  const loose = (/** @type {string} */ id) => id.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const wanted = loose(new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "");
  if (!wanted || document.querySelector(":target")) return;
  [...document.querySelectorAll(".prose [id]")].find((heading) => loose(heading.id) === wanted)?.scrollIntoView();
}
followLooseLink();
addEventListener("hashchange", followLooseLink);
