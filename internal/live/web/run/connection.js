// The page's end of worker.js.
import { Pack } from "./pack.js";

/** @typedef {Partial<import("./api.js").RunOptions>} RunOptions */

/** How many milliseconds a session may take to stop a run, before it is ended and loaded anew. */
const stopTime = 4000;

/** A worker that holds the kernel's session, and the calls to it that are under way. */
export class Connection {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void, options: RunOptions}>} */
  #calls = new Map();
  /** @type {Map<number, Worker>} The workers that it has asked for: see child.js. */
  #children = new Map();
  #lastCall = 0;
  #onEnd;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
  }

  /** @param {import("./load.js").Packed} files */
  async start(files) {
    this.#worker = this.#spawn(new TextDecoder().decode(await new Pack(files).read("worker.js")));
    this.#worker.onmessage = ({ data }) => (data.child ? this.#manage(data) : this.#receive(data));
    await this.call("start", files, {}, [...files.values()].flat().map(({ buffer }) => buffer));
  }

  /** @param {string} script */
  #spawn(script) {
    const worker = new Worker(addressOf(script));
    worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Error(`Go has failed (${event.message ?? "this site forbids workers"}).`));
    };
    return worker;
  }

  /** @param {{child: number, script?: string, port: MessagePort}} message Without a script, it ends the child. */
  #manage({ child, script, port }) {
    if (script) {
      const worker = this.#spawn(script);
      worker.postMessage(port, [port]);
      this.#children.set(child, worker);
    } else {
      this.#children.get(child)?.terminate();
      this.#children.delete(child);
    }
  }

  /**
   * @param {string} method
   * @param {object} params
   * @param {RunOptions} [options]
   * @param {ArrayBuffer[]} [transfer] parts of params that are moved, and not copied
   * @returns {Promise<any>}
   */
  call(method, params, options = {}, transfer = []) {
    const call = ++this.#lastCall;
    const stop = () => {
      this.#worker?.postMessage({ call, method: "stop" });
      setTimeout(() => this.#calls.has(call) && this.end(new Error("Go was stopped: try again")), stopTime);
    };
    options.signal?.addEventListener("abort", stop);
    return new Promise((resolve, reject) => {
      if (!this.#worker) throw new Error("Go was stopped: try again");
      this.#worker.postMessage({ call, method, params }, transfer);
      this.#calls.set(call, { resolve, reject, options });
    }).finally(() => options.signal?.removeEventListener("abort", stop));
  }

  /** @param {{call: number, output?: any, phase?: any, result?: any, error?: string, crash?: string}} message */
  #receive({ call, output, phase, result, error, crash }) {
    if (crash) return this.end(new Error(crash));
    const waiting = this.#calls.get(call);
    if (output) return waiting?.options.onOutput?.(output);
    if (phase) return waiting?.options.onPhase?.(phase);
    this.#calls.delete(call);
    if (error) waiting?.reject(new Error(error));
    else waiting?.resolve(result);
  }

  /**
   * Ends the worker with its children, and fails all calls.
   * @param {Error} reason
   */
  end(reason) {
    for (const worker of [this.#worker, ...this.#children.values()]) worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#calls.values()) reject(reason);
    this.#calls.clear();
    this.#onEnd();
    this.#onEnd = () => {};
  }
}

/** @type {Map<string, string>} The address of each script. */
const addresses = new Map();

/**
 * Returns an address for a worker's source, since a page at file:// may not start one from a file.
 * @param {string} script
 */
function addressOf(script) {
  const address = addresses.get(script) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  addresses.set(script, address);
  return address;
}
