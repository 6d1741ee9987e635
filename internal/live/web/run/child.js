// Workers that the session talks to. WebKit lets no worker of a page at file://
// start another, so the page starts them, and each is given a port to the session.
// Chromium passes no compiled module through such a port, so each compiles its own.

let lastChild = 0;

/** The session's end of a worker. */
export class Child {
  #id = ++lastChild;

  /** @param {string} script */
  constructor(script) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    postMessage({ child: this.#id, script, port: port2 }, { transfer: [port2] });
  }

  /** Ends the worker, whatever it is doing. Nothing more is heard of it. */
  end() {
    this.port.onmessage = null;
    this.port.close();
    postMessage({ child: this.#id });
  }
}

/**
 * In such a worker, has a function answer the session's messages.
 * @param {(message: any, port: MessagePort) => void} answer
 */
export function serve(answer) {
  onmessage = ({ data: port }) => {
    port.onmessage = (/** @type {MessageEvent} */ { data }) => answer(data, port);
  };
}
