// A student's work on one lesson, saved in localStorage as it is typed.
//
// Every change reads what is stored, alters one cell's entry and writes it back,
// so two tabs never undo each other. What the browser refuses to store stays in
// memory, and is tried again with the next change.

/** @import { Entries, Entry, Saved } from "./types.js" */

const VERSION = 2;

const NOT_STORED = "This browser is not saving your work. Use Hand in to keep it in a file before you leave the page.";
const NEWER = "Your saved work is from a newer version of this lesson, so this page neither shows nor replaces it. " +
  "Use Hand in to keep what you do here.";

/** @returns {Saved} */
const nothing = () => ({ version: VERSION, time: 0, student: "", entries: {}, earlier: [] });

export class Work {
  saved = nothing();
  /** Why the work is not being stored, or "". */
  trouble = "";
  /** Called after every change, from this tab or another. */
  onChange = () => {};
  /** @type {((saved: Saved) => void)[]} The changes that are not stored yet. */
  #pending = [];
  #stored = nothing();
  #askedToPersist = false;

  /**
   * @param {string} lesson tells the lesson from others in its folder
   * @param {string} folder where its page is
   */
  constructor(lesson, folder) {
    this.prefix = `gridbook-work:${lesson}:`;
    this.key = this.prefix + folder;
    this.#read();
    const catchUp = () => {
      this.#read();
      this.onChange();
    };
    // Work that is cleared elsewhere stays here, and is stored again with the next change.
    addEventListener("storage", ({ key }) => key === this.key && catchUp());
    // A page that Back returns to has heard nothing while it was away.
    addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  }

  get entries() {
    return this.saved.entries;
  }

  /** Whether some change is not stored. */
  get unsaved() {
    return this.#pending.length > 0;
  }

  /**
   * @param {string} id
   * @returns {Entry}
   */
  get(id) {
    return Object.hasOwn(this.entries, id) ? this.entries[id] : {};
  }

  /**
   * Sets some fields of a cell's entry. One that is undefined is removed.
   * @param {string} id
   * @param {Entry} fields
   */
  set(id, fields) {
    this.change(({ entries }) => {
      const entry = JSON.parse(JSON.stringify({ ...entries[id], ...fields }));
      if (Object.keys(entry).some((field) => field !== "base")) entries[id] = entry;
      else delete entries[id];
    });
  }

  /** @param {(saved: Saved) => void} alter may be called again, on a later state */
  change(alter) {
    this.#pending.push(alter);
    if (this.#read()) this.#write();
    this.onChange();
  }

  /**
   * Returns the work that was saved for pages of this name in other folders, the
   * latest first, if there has never been any here. A new export often has a new address.
   * @returns {Saved[]}
   */
  elsewhere() {
    if (this.saved.time > 0 || this.trouble) return [];
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    const all = keys.flatMap((key) => parse(localStorage.getItem(key)) ?? []);
    return all.filter(({ version }) => version === VERSION).sort((a, b) => b.time - a.time);
  }

  /** Sets `saved` to what is stored, with the pending changes. Reports whether it may be written back. */
  #read() {
    let writable = false;
    try {
      const text = localStorage.getItem(this.key);
      const found = parse(text);
      if (text && !found) localStorage.setItem(`damaged-${this.key}`, text);
      writable = !found || found.version === VERSION;
      if (!writable) this.trouble = NEWER;
      else if (found) this.#stored = found;
    } catch {
      this.trouble = NOT_STORED;
    }
    this.saved = structuredClone(this.#stored);
    for (const alter of this.#pending) alter(this.saved);
    // With no storage to merge with, the changes so far need not be played again one by one.
    if (!writable && this.unsaved) [this.#stored, this.#pending] = [structuredClone(this.saved), [() => {}]];
    return writable;
  }

  #write() {
    try {
      this.saved.time = Date.now();
      localStorage.setItem(this.key, JSON.stringify(this.saved));
      [this.#stored, this.#pending, this.trouble] = [this.saved, [], ""];
      this.#persist();
    } catch {
      this.trouble = NOT_STORED;
    }
  }

  /** Asks the browser not to clear the storage. Firefox asks the student, so this waits until there is work. */
  #persist() {
    if (this.#askedToPersist) return;
    this.#askedToPersist = true;
    navigator.storage?.persist?.().catch(() => {}); // It may refuse, so the page reminds of Hand in either way.
  }
}

/**
 * Reads stored work of any version so far.
 * @param {string | null} text
 * @returns {Saved | undefined} undefined if there is none, or it is damaged
 */
function parse(text) {
  try {
    const saved = JSON.parse(text ?? "");
    if (saved.version > VERSION) return saved;
    if (saved.version === 1) {
      Object.assign(saved, { version: VERSION, earlier: [] });
      for (const [id, { verdict }] of Object.entries(saved.entries)) {
        if (typeof verdict?.basis?.[id] === "string") verdict.asEdited = true;
      }
    }
    const entries = [saved, ...saved.earlier].flatMap((version) => Object.values(version.entries));
    return saved.version === VERSION && entries.every((entry) => entry instanceof Object) ? saved : undefined;
  } catch {
    return undefined;
  }
}
