// In a live deck, the output of a long cell is on the slide after its code. When the
// cell is run, the output comes to the code, until that slide is left.

/** @param {HTMLElement} slides */
export function keepOutputsInSight(slides) {
  for (const home of /** @type {NodeListOf<HTMLElement>} */ (slides.querySelectorAll("[data-outputs-of]"))) {
    const cell = slides.querySelector(`[data-gridbook-cell="${CSS.escape(home.dataset.outputsOf ?? "")}"]`);
    const [outputs, slide] = [home.firstElementChild, cell?.closest("section")];
    if (!cell || !outputs || !slide || slide.contains(home)) continue;
    const observer = new MutationObserver(() => {
      const place = !slide.matches(".present") ? home : cell.hasAttribute("data-running") ? cell : outputs.parentElement;
      if (outputs.parentElement !== place) place?.append(outputs);
    });
    observer.observe(cell, { attributeFilter: ["data-running"] });
    observer.observe(slide, { attributeFilter: ["class"] });
  }
}
