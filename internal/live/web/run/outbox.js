// Paces what a program says. A program never yields, so no timer can send its
// words later, and nothing tells it that the session is falling behind. Each
// message therefore goes at once while there is credit, which time earns back.

const maxCredit = 16 << 20; // bytes
const bytesPerMs = 4 << 10;
/** What a message costs, beside its bytes. */
const overhead = 1 << 10;
/** The most text that is held back to be sent together. */
const maxHeld = 64 << 10;

export class Outbox {
  #post;
  #credit = maxCredit;
  #earnedAt = performance.now();
  #channel = "";
  #held = new Uint8Array(maxHeld);
  #heldLength = 0;

  /** @param {(channel: string, bytes: Uint8Array) => void} post */
  constructor(post) {
    this.#post = post;
  }

  /**
   * Sends text, or gathers it while there is no credit.
   * @param {string} channel
   * @param {Uint8Array} bytes
   */
  write(channel, bytes) {
    if (channel !== this.#channel || this.#heldLength + bytes.length > maxHeld) this.flush();
    if (bytes.length > maxHeld) return this.send(channel, bytes);
    this.#channel = channel;
    this.#held.set(bytes, this.#heldLength);
    this.#heldLength += bytes.length;
    if (this.#hasCredit()) this.flush();
  }

  /** Sends the text that is held. */
  flush() {
    const text = this.#held.slice(0, this.#heldLength);
    this.#heldLength = 0;
    if (text.length > 0) this.send(this.#channel, text);
  }

  /**
   * Sends a message after all text so far. Like a full pipe, it holds up a program that says too much.
   * @param {string} channel
   * @param {Uint8Array} bytes
   */
  send(channel, bytes) {
    if (this.#heldLength > 0) this.flush();
    while (!this.#hasCredit());
    this.#credit -= overhead + bytes.length;
    this.#post(channel, bytes);
  }

  #hasCredit() {
    const now = performance.now();
    this.#credit = Math.min(maxCredit, this.#credit + (now - this.#earnedAt) * bytesPerMs);
    this.#earnedAt = now;
    return this.#credit > 0;
  }
}
