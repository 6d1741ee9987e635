// Pipes between the goroutines of one wasip1 program, for internal/live/gonbpipe. Nothing here
// blocks: a goroutine that must wait gets EAGAIN, and Go then asks poll_oneoff when to try again.
import { Fd, Inode, PreopenDirectory, wasi } from "@bjorn3/browser_wasi_shim";

/** A pipe with no buffer. A write succeeds once the reader has come back for more. */
class Pipe extends Fd {
  /** @type {Uint8Array | undefined} What is left of the write under way. */
  #unread;
  #taken = false;

  get readable() {
    return Boolean(this.#unread?.length);
  }

  get writable() {
    return !this.#unread || this.#taken;
  }

  /** @param {Uint8Array} bytes After EAGAIN, Go offers the same ones again. */
  fd_write(bytes) {
    this.#unread ??= bytes;
    if (!this.#taken) return { ret: wasi.ERRNO_AGAIN, nwritten: 0 };
    [this.#unread, this.#taken] = [undefined, false];
    return { ret: wasi.ERRNO_SUCCESS, nwritten: bytes.length };
  }

  /** @param {number} size */
  fd_read(size) {
    if (!this.#unread?.length) {
      this.#taken = this.#unread !== undefined;
      return { ret: wasi.ERRNO_AGAIN, data: new Uint8Array() };
    }
    const data = this.#unread.subarray(0, size);
    this.#unread = this.#unread.subarray(data.length);
    return { ret: wasi.ERRNO_SUCCESS, data };
  }

  // Go polls only a file that it could make non-blocking.
  fd_fdstat_get() {
    return { ret: wasi.ERRNO_SUCCESS, fdstat: new wasi.Fdstat(wasi.FILETYPE_CHARACTER_DEVICE, wasi.FDFLAGS_NONBLOCK) };
  }

  fd_fdstat_set_flags() {
    return wasi.ERRNO_SUCCESS;
  }
}

/** A pipe's entry in a folder. All who open it get the same pipe. */
class NamedPipe extends Inode {
  #pipe = new Pipe();

  path_open() {
    return { ret: wasi.ERRNO_SUCCESS, fd_obj: this.#pipe };
  }

  stat() {
    return new wasi.Filestat(this.ino, wasi.FILETYPE_CHARACTER_DEVICE, 0n);
  }
}

/** Returns the folder of the two pipes that ../../session/executor.go names. */
export function pipeFolder() {
  return new PreopenDirectory("/.gonb", new Map([["pipe", new NamedPipe()], ["pipe-back", new NamedPipe()]]));
}

/** The bytes that WASI gives to a subscription and to an event. */
const subscriptionSize = 48;
const eventSize = 32;

/**
 * Does the part of poll_oneoff that concerns pipes: it writes an event for each that is ready.
 * @param {DataView} memory
 * @param {(Fd | undefined)[]} fds
 * @param {{subscriptions: number, events: number, count: number}} call Two addresses, and the number of subscriptions.
 * @returns {{ready: number, clock?: number}} The number of events, and the address of a subscription to a clock.
 */
export function pollPipes(memory, fds, { subscriptions, events, count }) {
  let ready = 0;
  let clock;
  for (let at = subscriptions; at < subscriptions + count * subscriptionSize; at += subscriptionSize) {
    const { userdata, eventtype, clockid: fd } = wasi.Subscription.read_bytes(memory, at); // The two share a place.
    const file = fds[fd];
    if (eventtype === wasi.EVENTTYPE_CLOCK) {
      clock = at;
    } else if (file instanceof Pipe && (eventtype === wasi.EVENTTYPE_FD_READ ? file.readable : file.writable)) {
      new wasi.Event(userdata, wasi.ERRNO_SUCCESS, eventtype).write_bytes(memory, events + ready++ * eventSize);
    }
  }
  return { ready, clock };
}
