// Measures tables and formulas, which cannot wrap, so that print.css can fit them to the paper.

/** The most ems that fit across the paper in type that is easy to read, and in the smallest. */
const [easyWidth, fullWidth] = [70, 120];

/**
 * Returns how narrow each box can be, in its own ems. All are changed before any
 * is measured, so that the page is laid out once.
 * @param {HTMLElement[]} boxes
 */
function leastWidths(boxes) {
  const before = boxes.map((box) => box.style.width);
  for (const box of boxes) box.style.width = "min-content";
  const widths = boxes.map((box) => box.scrollWidth / parseFloat(getComputedStyle(box).fontSize));
  boxes.forEach((box, i) => (box.style.width = before[i]));
  return widths;
}

addEventListener("beforeprint", () => {
  const all = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main table, gridbook-math[display]"));
  const boxes = [...all].filter((box) => !box.parentElement?.closest("table") && box.offsetWidth > 0);
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const sizes = boxes.map((box) => parseFloat(getComputedStyle(box).fontSize) / rem);

  leastWidths(boxes).forEach((width, i) => (boxes[i].dataset.fit = width > easyWidth ? "tight" : ""));
  leastWidths(boxes).forEach((width, i) => {
    const box = boxes[i];
    if (width > fullWidth) box.dataset.fit = "tight broken";
    box.style.setProperty("--size", `${sizes[i]}rem`);
    box.style.setProperty("--width", String(width));
    box.style.setProperty("--margins", box.closest("li, blockquote, .callout, .alert, details") ? "4rem" : "0.5rem");
  });
});

addEventListener("afterprint", () => {
  for (const box of document.querySelectorAll("[data-fit]")) box.removeAttribute("data-fit");
});
