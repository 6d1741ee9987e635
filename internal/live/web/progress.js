// Which exercises are passed: in the bar, in the contents, and as a list.

import { h, say } from "../../web/shared/dom.js";
import { word } from "../../web/shared/words.js";

/** @import { Board } from "./board.js" */
/** @import { Standing } from "./lesson.js" */

/** @type {Record<Standing, string>} */
export const standings = {
  todo: `○ ${word("To do")}`,
  unchecked: `◐ ${word("Not checked")}`,
  failed: `✗ ${word("Not yet")}`,
  slow: `◷ ${word("Out of time")}`,
  passed: `✓ ${word("Passed")}`,
  answered: `✎ ${word("Answered")}`,
};

export class Progress {
  /**
   * @param {Board} board
   * @param {() => void} leave is called before going to an exercise
   */
  constructor(board, leave) {
    this.lesson = board.lesson;
    const shown = this.lesson.exercises.filter(({ id }) => board.elements.has(id));
    const headings = shown.map(({ id }) => headingOf(/** @type {Element} */ (board.elements.get(id))));
    this.rows = shown.map((exercise, i) => {
      const element = /** @type {HTMLElement} */ (board.elements.get(exercise.id));
      // A heading names an exercise only if it has no other.
      const heading = headings.filter((other) => other === headings[i]).length === 1 ? headings[i] : undefined;
      const link = h("a", { href: "#", dir: "auto" }, heading?.textContent || `Exercise ${i + 1}`);
      /** @type {HTMLElement | null} It is found now, as a deck may move it out of its cell. */
      const blank = element.querySelector(".gbl-written :is(textarea, input)");
      link.addEventListener("click", (event) => {
        event.preventDefault();
        leave();
        (blank ?? element).dispatchEvent(new Event("gridbook-wanted", { bubbles: true })); // A deck goes to its slide.
        (heading ?? element).scrollIntoView();
        board.cells.get(exercise.id)?.editor?.mount();
        /** @type {HTMLElement | null} */
        const field = blank ?? element.querySelector(".cm-content");
        field?.focus({ preventScroll: true });
      });
      const inContents = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".contents a"))]
        .find(({ hash }) => decodeURIComponent(hash.slice(1)) === heading?.id);
      const tick = h("span", { class: "gbl-tick", role: "img" });
      inContents?.append(tick);
      const worth = h("span", { class: "gbl-worth", dir: "auto" }, element.dataset.points ?? "");
      return { exercise, link, worth, tick, status: h("span", { class: "gbl-status" }), pip: h("i") };
    });
    const items = this.rows.map(({ link, worth, status }) => h("li", {}, link, worth, status));
    this.list = h("ol", { class: "gbl-list" }, ...items);
    this.count = h("span");
    this.pips = h("span", { class: "gbl-pips", "aria-hidden": "true" }, ...this.rows.map(({ pip }) => pip));
  }

  refresh() {
    let done = 0;
    for (const { exercise, status, pip, tick } of this.rows) {
      const standing = this.lesson.standing(exercise);
      const finished = standing === "passed" || standing === "answered";
      const [sign, ...words] = standings[standing].split(" ");
      if (finished) done++;
      say(status, standings[standing] + this.lesson.score(exercise), standing);
      say(pip, "", standing);
      say(tick, sign, standing);
      tick.setAttribute("aria-label", words.join(" "));
      tick.hidden = standing === "todo";
    }
    say(this.count, `${done}/${this.rows.length}`);
    return `${done}/${this.rows.length} exercises done`;
  }
}

/**
 * Returns the last heading before the place for an answer.
 * @param {Element} cell
 */
function headingOf(cell) {
  const place = cell.querySelector(".answer") ?? cell;
  return [...document.querySelectorAll("main .prose :is(h2, h3, h4, h5, h6)")]
    .findLast((heading) => heading.compareDocumentPosition(place) & Node.DOCUMENT_POSITION_FOLLOWING);
}
