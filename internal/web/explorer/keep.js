// Where the user's work is kept across a reload: in the URL on a page of its
// own, and in the browser's storage inside a lesson. A sandboxed frame may
// refuse either, and then the explorer works without.

/** @import { Action, Config, Score, Shown } from "./protocol.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Keeper
 * @property {(store: Store, tell: (text: string, tone?: string) => void) => Promise<string | undefined>} open
 *   shows the first board, and gives the reason if there is none to show
 * @property {(shown: Shown, action: Action, store: Store) => void} save
 */

/**
 * What is kept: the link, which has a version of its own, and the score, which
 * is the user's alone and so is in no link.
 * @typedef {{link: string, score?: Score}} Work
 */

/** Milliseconds after a step before the address follows. Browsers allow only a few changes a second. */
const stepPause = 400;

/**
 * Runs something that the browser may forbid.
 * @template T
 * @param {() => T} task
 */
function attempt(task) {
  try {
    return task();
  } catch {
    return undefined;
  }
}

/**
 * @param {Store} store
 * @param {Work} work
 */
function resume(store, { link, score }) {
  return store.open({ ...store.home, score }, { kind: "link", value: link });
}

/**
 * Returns the work that is shown, if the action may have changed it.
 * @param {Work | undefined} last
 * @param {Shown} shown
 * @returns {Work | undefined}
 */
function changed(last, { frame, state: { score } }) {
  const link = frame.link ?? last?.link;
  const same = link === last?.link && JSON.stringify(score) === JSON.stringify(last?.score);
  return link && (frame.link || !same) ? { link, score } : undefined;
}

/**
 * The history entry keeps what the address cannot: where Reset goes, the score,
 * and the work that was on the page when a damaged link came.
 * @returns {Keeper}
 */
export function inURL() {
  let following = false; // a link is being read, so the URL is not ours to write
  /** @type {Work | undefined} */
  let work;
  let timer = 0;

  /**
   * @param {Store} store
   * @param {string} [address]
   */
  const write = (store, address) => attempt(() => history.replaceState({ home: store.home, work }, "", address));

  /**
   * Shows the link in the address, and returns what is wrong with it.
   * @param {Store} store
   */
  const follow = async (store) => {
    clearTimeout(timer);
    /** @type {{home?: Store["home"], work?: Work}} */
    const entry = history.state ?? {}; // empty for a new link, but not after a reload
    following = true;
    const { error, state } = await resume(store, { link: location.hash, score: entry.work?.score });
    if (!store.shown && entry.work) await resume(store, entry.work);
    if (!store.shown) await store.open(store.home);
    following = false;
    store.home = entry.home ?? state ?? store.home;
    write(store); // a damaged link stays in the address bar
    return error ?? "";
  };

  return {
    async open(store, tell) {
      addEventListener("hashchange", async () => location.hash && tell(await follow(store), "bad"));
      if (!location.hash) return (await store.open(store.home)).error;
      const damage = await follow(store);
      tell(damage, "bad");
      return store.shown ? undefined : damage;
    },
    save(shown, action, store) {
      const latest = changed(work, shown);
      if (!latest) return;
      work = latest;
      if (following) return;
      clearTimeout(timer);
      if (action.kind === "step") timer = setTimeout(write, stepPause, store, `#${latest.link}`);
      else write(store, `#${latest.link}`);
    },
  };
}

/**
 * @param {Config} config
 * @param {number} twin how many explorers with the same config come before it
 * @returns {Keeper}
 */
export function inStorage(config, twin) {
  // The key holds the cell's own board, so a cell that is changed starts afresh.
  const place = `${location.pathname}:${hash(JSON.stringify(config))}:${twin}`;
  const key = `gridbook-explorer-work:${place}`;
  const boardKey = `gridbook-explorer:${place}`; // where earlier pages kept a board, and nothing else
  /** @type {Work | undefined} */
  let work;
  /** @type {string | undefined} the link of the explorer as its cell made it */
  let untouched;

  /** @param {Store} store */
  const restore = (store) => {
    /** @type {Work | null | undefined} */
    const saved = attempt(() => JSON.parse(localStorage.getItem(key) ?? "null"));
    if (saved?.link) return resume(store, saved);
    const board = attempt(() => localStorage.getItem(boardKey));
    return board ? store.open({ ...store.home, board }) : undefined;
  };

  return {
    async open(store, tell) {
      untouched = (await store.open(store.home, { kind: "copy", name: "link" })).copy?.text;
      if (!(await restore(store))?.state) return (await store.open(store.home)).error;
      tell("This is the board as you left it. Reset brings back the first one.");
      return undefined;
    },
    save(shown) {
      const latest = changed(work, shown);
      if (!latest) return;
      work = latest;
      attempt(() => {
        if (latest.link === untouched && !latest.score?.asked) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(latest));
        localStorage.removeItem(boardKey);
      });
    },
  };
}

/**
 * A control's editor keeps nothing itself, and tells the control of each new board.
 * @param {Element} element
 * @param {Config} config
 * @returns {Keeper}
 */
export function inControl(element, config) {
  /** @type {string | undefined} */
  let last;
  return {
    async open(store) {
      store.home = { ...store.home, board: config.home ?? config.board };
      return (await store.open({ ...store.home, board: config.board })).error;
    },
    save({ state: { board } }) {
      if (last !== undefined && board !== last) {
        element.dispatchEvent(new CustomEvent("gridbook-board", { bubbles: true, detail: board }));
      }
      last = board;
    },
  };
}

/**
 * FNV-1a.
 * @param {string} text
 */
function hash(text) {
  let sum = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) sum = Math.imul(sum ^ text.charCodeAt(i), 0x01000193);
  return (sum >>> 0).toString(36);
}
