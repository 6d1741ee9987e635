// <gridbook-comm> gives the page the global "gonb_comm", through which the
// scripts of GoNB's widgets, comms and dom packages talk to a program. Messages
// hold an address and a value. The kernel shows the element when a program first
// needs it, and takes it away once it hears from here.
import { dataOf } from "../shared/data.js";
import { comms, commTo } from "./socket.js";

/** @import { Comm } from "./socket.js" */

/** A value that the page and the program both see. */
class SyncedVariable {
  /** @type {unknown} */
  #value = null;
  /** @type {Map<symbol, (value: unknown) => void>} */
  #listeners = new Map();
  #send;

  /** @param {string} address */
  constructor(address) {
    this.#send = (/** @type {unknown} */ value) => gonbComm.send(address, value);
    gonbComm.subscribe(address, (_, value) => this.#change(value));
  }

  get() {
    return this.#value;
  }

  /** @param {unknown} value */
  set(value) {
    if (this.#change(value)) this.#send(value);
  }

  /** @param {(value: unknown) => void} listener */
  subscribe(listener) {
    const id = Symbol();
    this.#listeners.set(id, listener);
    return id;
  }

  /** @param {symbol} id */
  unsubscribe(id) {
    this.#listeners.delete(id);
  }

  /** @param {unknown} value */
  #change(value) {
    if (value === this.#value) return false;
    this.#value = value;
    this.#listeners.forEach((listener) => listener(value));
    return true;
  }
}

/** @type {Map<symbol, {address: string, listener(address: string, value: unknown): void}>} */
const subscriptions = new Map();
/** @type {Map<string, SyncedVariable>} */
const variables = new Map();

const gonbComm = {
  /**
   * A page can show several notebooks. A value goes to all their kernels, and
   * each passes on only the addresses that its program listens to.
   * @param {string} address
   * @param {unknown} value
   */
  send(address, value) {
    comms.forEach((comm) => comm.send(address, value));
  },

  /**
   * @param {string} address
   * @param {(address: string, value: unknown) => void} listener
   */
  subscribe(address, listener) {
    const id = Symbol();
    subscriptions.set(id, { address, listener });
    return id;
  },

  /** @param {symbol} id */
  unsubscribe(id) {
    subscriptions.delete(id);
  },

  /**
   * @param {string} address
   * @param {unknown} value
   */
  newSyncedVariable(address, value) {
    const variable = variables.get(address) ?? new SyncedVariable(address);
    variables.set(address, variable);
    variable.set(value);
    return variable;
  },

  /** Lets GoNB's own script take over, after a change of kernel. */
  close() {},
};

/**
 * @param {Comm} comm
 * @param {Record<string, any>} message
 */
function deliver(comm, { address, value, read_request: reading }) {
  if (reading) return comm.send(address, variables.get(address)?.get() ?? null);
  for (const s of [...subscriptions.values()]) if (s.address === address) s.listener(address, value);
}

export class CommElement extends HTMLElement {
  connectedCallback() {
    const comm = commTo(dataOf(this).kernel);
    comm.onMessage = (message) => deliver(comm, message);
    Object.assign(globalThis, { gonb_comm: gonbComm });
    comm.hold();
    comm.opened.catch(() => {}); // The kernel tells the user, when it has heard nothing.
  }
}
