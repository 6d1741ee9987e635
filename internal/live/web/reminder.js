// A browser may clear its storage: Safari does after a week away. So the page marks
// work that is in no file, and says so when the student comes back or has worked a while.

import { notify } from "./notices.js";

/** Milliseconds for which work may be in no file before the page says so. */
const PATIENCE = 10 * 60_000;

const REMINDER = "Your latest work is only in this browser, which may clear it. Keep it in a file too.";

export class Reminder {
  #timer = 0;
  /** Work that is in no file when the page opens has waited since the last visit. */
  #delay = 0;

  /** @param {() => void} handIn */
  constructor(handIn) {
    this.handIn = handIn;
  }

  /** @param {boolean} due whether the browser holds work that is in no file */
  refresh(due) {
    if (due) {
      this.#timer ||= setTimeout(notify, this.#delay, "reminder", REMINDER, { action: ["Save a file…", this.handIn] });
    } else {
      clearTimeout(this.#timer);
      this.#timer = 0;
      notify("reminder", "");
    }
    this.#delay = PATIENCE;
  }
}
