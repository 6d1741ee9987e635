// A comm to a Jupyter kernel, over a WebSocket of its own. Output scripts cannot
// reach JupyterLab's connection, and this way needs no extension.
//
// The socket is open only while it is needed. After a network drop, the server replays
// missed output only to the session that closed last, and that must be the notebook's.

/** @typedef {Record<string, any>} Data */

/** How long a socket stays open for the next move, in ms. */
const lingerTime = 1000;

const pageConfig = () => document.getElementById("jupyter-config-data")?.textContent;

export const inJupyter = () => Boolean(pageConfig());

// crypto.randomUUID is missing on a plain http:// server.
const newID = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * @param {string} kernel
 * @param {string} session
 */
function address(kernel, session) {
  const { baseUrl, wsUrl, token } = JSON.parse(pageConfig() ?? "");
  const root = (wsUrl || baseUrl).replace(/\/$/, "");
  const url = new URL(`${root}/api/kernels/${encodeURIComponent(kernel)}/channels`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  url.searchParams.set("session_id", session);
  if (token && url.host !== location.host) url.searchParams.set("token", token); // no cookie goes there
  return url;
}

/** Messages hold an address and a value, as GoNB's do. */
export class Comm {
  /** @type {(message: Data) => void} called for what is not a reply */
  onMessage = () => {};
  /** @type {Map<string, {resolve(value: Data): void, reject(error: Error): void}>} by the reply's address */
  #waiting = new Map();
  #id = newID();
  #socket;
  #onClose;
  /** Whether a running program needs the comm. */
  #held = false;
  #closing = 0;

  /**
   * @param {string} kernel
   * @param {() => void} onClose
   */
  constructor(kernel, onClose) {
    this.#onClose = onClose;
    this.#socket = new WebSocket(address(kernel, this.#id));
    this.#socket.onmessage = ({ data: text }) => {
      // The socket carries all of the notebook's output, which is not worth parsing.
      if (typeof text !== "string" || !(text.includes(this.#id) || text.includes('"restarting"'))) return;
      const { content } = JSON.parse(text);
      if (content.execution_state === "restarting") this.#close();
      else if (content.comm_id === this.#id && content.data) this.#receive(content.data);
    };
    this.#socket.onclose = () => this.#close();
    // A new socket may miss the kernel's first messages, so it knocks until it is heard.
    this.#socket.onopen = () => this.#knock();
    const knocking = setInterval(() => this.#knock(), 250);
    this.opened = this.#await("#comm_open_ack").finally(() => clearInterval(knocking));
  }

  /** Keeps the comm open until the kernel says that the running cell has ended. */
  hold() {
    this.#held = true;
    this.#linger();
    this.#knock();
  }

  /** Closes the socket soon, unless there is a use for it. */
  #linger() {
    clearTimeout(this.#closing);
    if (!this.#held && this.#waiting.size === 0) this.#closing = setTimeout(() => this.#close(), lingerTime);
  }

  #close() {
    clearTimeout(this.#closing);
    Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.#waiting.forEach((reply) => reply.reject(new Error("the kernel is gone")));
    this.#onClose();
  }

  /** Tells the kernel that this page is the one to talk to. */
  #knock() {
    this.#post("comm_open", { target_name: "gonb_comm", data: {} });
  }

  /**
   * @param {string} address
   * @param {unknown} value
   */
  send(address, value) {
    this.#post("comm_msg", { data: { address, value } });
  }

  /**
   * Sends a value with an address for the reply, and gives the reply.
   * @param {string} address
   * @param {Data} value
   */
  ask(address, value) {
    const reply = `#reply/${newID()}`;
    this.send(address, { ...value, reply });
    return this.#await(reply);
  }

  /**
   * @param {string} address
   * @returns {Promise<Data>}
   */
  #await(address) {
    clearTimeout(this.#closing);
    return new Promise((resolve, reject) => this.#waiting.set(address, { resolve, reject }));
  }

  /** @param {Data} message */
  #receive(message) {
    const reply = this.#waiting.get(message.address);
    this.#waiting.delete(message.address);
    if (reply) reply.resolve(message.value);
    else if (message.address === "#gridbook/release") this.#held = false;
    else this.onMessage(message);
    this.#linger();
  }

  /**
   * @param {string} type
   * @param {Data} content
   */
  #post(type, content) {
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    const date = new Date().toISOString();
    const header = { msg_id: newID(), msg_type: type, session: this.#id, username: "", date, version: "5.3" };
    const message = { channel: "shell", header, parent_header: {}, metadata: {} };
    this.#socket.send(JSON.stringify({ ...message, content: { comm_id: this.#id, ...content } }));
  }
}

/** @type {Map<string, Comm>} by kernel */
export const comms = new Map();

/**
 * Gives the page's comm for a kernel, opening it if need be.
 * @param {string} kernel
 */
export function commTo(kernel) {
  const comm = comms.get(kernel) ?? new Comm(kernel, () => comms.delete(kernel));
  comms.set(kernel, comm);
  return comm;
}
