// Reloads a previewed page when it has been rebuilt, and shows the errors of a build that failed.

import { keepPlace, restorePlace } from "./place.js";

const version = new URL(import.meta.url).searchParams.get("version");

/** @type {EventSource | undefined} */
let events;

/** @param {string[]} errors */
function showErrors(errors) {
  document.querySelector(".gridbook-preview-errors")?.remove();
  if (errors.length === 0) return;
  const box = Object.assign(document.createElement("div"), {
    className: "gridbook-preview-errors",
    role: "alert",
    lang: "en",
    dir: "ltr",
    tabIndex: 0,
  });
  const title = version ? "The build failed. This is the last good page." : "The build failed.";
  box.append(Object.assign(document.createElement("strong"), { textContent: title }));
  box.append(...errors.map((textContent) => Object.assign(document.createElement("pre"), { textContent })));
  document.body.append(box);
}

// A browser allows a server six connections, so a tab that is out of sight gives up its own.
function listenIfVisible() {
  events?.close();
  if (document.hidden) return;
  const address = new URL("events", import.meta.url);
  address.searchParams.set("page", decodeURIComponent(location.pathname));
  events = new EventSource(address);
  events.onmessage = (event) => {
    /** @type {{version: string, errors: string[]}} */
    const state = JSON.parse(event.data);
    showErrors(state.errors);
    if (state.version && state.version !== version) {
      events?.close();
      keepPlace();
      location.reload();
    } else if (version && !state.version && state.errors.length === 0) {
      location.assign("/"); // Its lesson was renamed or removed, and the index has those that there are.
    }
  };
}

restorePlace();
document.addEventListener("visibilitychange", listenIfVisible);
listenIfVisible();
