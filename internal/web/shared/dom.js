// Building elements. Text only ever becomes text nodes, never markup.

/**
 * Makes an element. An attribute that is false or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes]
 * @param {(Node | string)[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * Makes a button. Its name is for style sheets and tests.
 * @param {string} name
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(name, label, onClick) {
  const element = h("button", { type: "button", name }, label);
  element.addEventListener("click", () => {
    if (element.getAttribute("aria-disabled") !== "true") onClick();
  });
  return element;
}

/**
 * Turns a button on or off. A truly disabled button would drop the focus, and
 * the next key would go to the notebook.
 * @param {HTMLElement} element
 * @param {boolean} on
 */
export function enable(element, on) {
  element.setAttribute("aria-disabled", String(!on));
}

/**
 * Sets an element's text only if it differs, so that it is not read out again.
 * @param {HTMLElement} element
 * @param {string} [text]
 * @param {string} [tone]
 */
export function say(element, text = "", tone = "") {
  if (element.textContent !== text) element.textContent = text;
  element.dataset.tone = tone;
}

/** Makes the place for a message about a field. */
export function message() {
  return h("p", { class: "gbx-message", role: "alert" });
}

/**
 * Shows the error of a response, or clears the last one.
 * @param {HTMLElement} place
 * @param {{error?: string}} response
 * @param {HTMLElement} [field] where the user typed what was refused
 */
export function report(place, response, field) {
  say(place, response.error, "bad");
  field?.setAttribute("aria-invalid", String(Boolean(response.error)));
}

/**
 * Calls back on Enter. A form would do this, but a sandboxed frame blocks forms.
 * @param {HTMLElement} field
 * @param {() => void} callback
 */
export function onEnter(field, callback) {
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) callback();
  });
}

/**
 * Makes elements the children of parent. Those that it has already are not moved,
 * and so must be in order: an element that is moved loses the focus.
 * @param {Element} parent
 * @param {Element[]} elements
 */
export function arrange(parent, elements) {
  for (const child of [...parent.children]) if (!elements.includes(child)) child.remove();
  elements.forEach((element, i) => {
    if (parent.children[i] !== element) parent.insertBefore(element, parent.children[i] ?? null);
  });
}

/**
 * Redraws a part of the page. If that removes or hides what had the focus, the
 * focus goes to a fallback, so that the next key does not go to the page around.
 * @param {HTMLElement} part
 * @param {() => void} redraw
 * @param {() => HTMLElement} fallback
 */
export function keepingFocus(part, redraw, fallback) {
  const hadFocus = part.contains(document.activeElement);
  redraw();
  const focused = document.activeElement;
  const keptFocus = part.contains(focused) && focused?.getClientRects().length;
  if (hadFocus && !keptFocus) fallback().focus({ preventScroll: true });
}

/**
 * Returns by how much transforms enlarge an element, as on a slide.
 * @param {HTMLElement} element
 */
export function scaleOf(element) {
  const [seen, own] = [element.getBoundingClientRect().width, element.offsetWidth];
  return seen > 0 && Math.abs(seen - own) > 1 ? seen / own : 1; // Its own width is rounded.
}

/**
 * Lets the keyboard reach an element for as long as it scrolls sideways.
 * @param {Element} element
 */
export function reachableIfWide(element) {
  new ResizeObserver(() => {
    if (element.scrollWidth > element.clientWidth) element.setAttribute("tabindex", "0");
    else element.removeAttribute("tabindex");
  }).observe(element);
}

/**
 * Has the browser save a file.
 * @param {Blob} blob
 * @param {string} name
 */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
