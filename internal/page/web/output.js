// Runs an output's JavaScript as JupyterLab does, with the output's box as "element".
const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const element = /** @type {HTMLElement} */ (script.parentElement);
script.remove();
try {
  new Function("element", script.dataset.source ?? "").call(element, element);
} catch (error) {
  const message = Object.assign(document.createElement("pre"), { className: "terminal error" });
  message.textContent = `JavaScript: ${error}`;
  element.append(message);
}
