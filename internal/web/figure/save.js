// The buttons that save a figure.
import { causeOf } from "../shared/data.js";
import { button, download, h, say } from "../shared/dom.js";
import { word, wordButton } from "../shared/words.js";
import { toPNG } from "./snapshot.js";

/**
 * Returns a button that opens the choice of a format, with or without the title.
 * @param {(titled: boolean) => import("./snapshot.js").Picture} picture
 * @param {() => string} title names the file
 */
export function saveButtons(picture, title) {
  const titled = h("input", { type: "checkbox", name: "titled", checked: true });
  const failure = h("span");
  const save = async (/** @type {"svg" | "png"} */ format) => {
    try {
      const drawn = picture(titled.checked);
      const file = format === "png" ? await toPNG(drawn) : new Blob([drawn.text], { type: "image/svg+xml" });
      const words = title().toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["figure"];
      download(file, `${[...words.join("-")].slice(0, 60).join("")}.${format}`);
      say(failure);
    } catch (error) {
      say(failure, `This figure cannot be saved: ${causeOf(error)}.`);
    }
  };
  const choices = h("span", { hidden: true, "aria-live": "polite" },
    button("svg", "SVG", () => save("svg")), button("png", "PNG", () => save("png")),
    h("label", {}, titled, word("With its title")), failure);
  const toggle = wordButton("save-figure", "Save", () => {
    choices.hidden = !choices.hidden;
    toggle.ariaExpanded = String(!choices.hidden);
  });
  toggle.ariaExpanded = "false";
  const element = h("div", { class: "gridbook-save" }, toggle, choices);
  // In a notebook, Enter and the space bar would also be taken for commands.
  element.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && event.stopPropagation());
  return element;
}
