// Lines and calls that can be chosen, by a click or by keyboard.

/**
 * Has a pane report the number in the data-choice of what is clicked. It is one stop for Tab:
 * the up and down arrows then move among its choices, and Enter takes one.
 * @param {HTMLElement} pane
 * @param {(choice: number) => void} onChoose
 */
export function offerChoices(pane, onChoose) {
  /** @param {EventTarget | null} target */
  const choose = (target) => {
    const choice = target instanceof Element && target.closest("[data-choice]")?.getAttribute("data-choice");
    if (choice) onChoose(Number(choice));
  };
  pane.addEventListener("click", ({ target }) => getSelection()?.isCollapsed !== false && choose(target));
  pane.addEventListener("keydown", (event) => {
    const move = new Map([["ArrowDown", 1], ["ArrowUp", -1], ["Enter", 0], [" ", 0]]).get(event.key);
    if (move === undefined || event.shiftKey) return;
    event.preventDefault();
    if (move === 0) return choose(event.target);
    const all = /** @type {HTMLElement[]} */ ([...pane.querySelectorAll("[data-choice]:not([data-state=future])")]);
    const from = event.target === pane ? pane.querySelector("[aria-current]") : event.target;
    all[all.findIndex((choice) => choice === from) + move]?.focus();
  });
}

/**
 * Scrolls a pane, and never the page, so that a part of it is in view with some room around.
 * @param {HTMLElement} pane
 * @param {Element} part
 */
export function reveal(pane, part) {
  const [outer, inner] = [pane.getBoundingClientRect(), part.getBoundingClientRect()];
  const margin = Math.min(2 * inner.height, outer.height / 4);
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    pane.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    pane.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
  }
}
