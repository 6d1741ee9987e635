// Runs a wasip1 program over files in memory.
import { Directory, File, OpenFile, PreopenDirectory, WASI, wasi } from "@bjorn3/browser_wasi_shim";
import { pipeFolder, pollPipes } from "./pipes.js";

/** @typedef {Map<string, Uint8Array<any> | null>} Files By path from the root. A folder is null, or implied. */
/** @typedef {import("@bjorn3/browser_wasi_shim").Fd} Fd */

// The shim copies all that is read twice, and a link reads 40 MB.
OpenFile.prototype.fd_read = function (/** @type {number} */ size) {
  const data = this.file.data.subarray(Number(this.file_pos), Number(this.file_pos) + size);
  this.file_pos += BigInt(data.length);
  return { ret: 0, data };
};

// It also copies a whole file to add to it. Leave room, so that many small writes take linear time.
const write = OpenFile.prototype.fd_write;
OpenFile.prototype.fd_write = function (/** @type {Uint8Array} */ bytes) {
  const { data } = this.file;
  const end = Number(this.file_pos) + bytes.length;
  if (end > data.buffer.byteLength) {
    this.file.data = new Uint8Array(new ArrayBuffer(Math.max(end, 2 * data.length)), 0, end);
    this.file.data.set(data);
  } else if (end > data.length) {
    this.file.data = new Uint8Array(data.buffer, 0, end);
  }
  return write.call(this, bytes);
};

/**
 * Instantiates a program, which can then be run once, and again after each reset. It blocks, since WebKit puts
 * what does not behind its optimising of the tools, which can take a minute.
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports What it imports beside WASI.
 * @param {() => void} onSleep
 */
export function newProcess(module, imports = {}, onSleep = () => {}) {
  const root = new PreopenDirectory("/", new Map());
  const system = new WASI([], [], [], { debug: false });
  const calls = {
    ...system.wasiImport,
    /** The shim measures arguments in characters, which is too little for "é". */
    args_sizes_get(/** @type {number} */ count, /** @type {number} */ size) {
      const view = new DataView(memory.buffer);
      view.setUint32(count, system.args.length, true);
      view.setUint32(size, new TextEncoder().encode(system.args.join("\0")).length + 1, true);
      return wasi.ERRNO_SUCCESS;
    },
    /**
     * The shim waits only for a clock, and does not count its event.
     * @param {number} subscriptions
     * @param {number} events
     * @param {number} count
     * @param {number} eventCount
     */
    poll_oneoff(subscriptions, events, count, eventCount) {
      const view = new DataView(memory.buffer);
      const { ready, clock } = pollPipes(view, system.fds, { subscriptions, events, count });
      view.setUint32(eventCount, ready || 1, true);
      if (ready > 0) return wasi.ERRNO_SUCCESS;
      // Go cannot tell this itself while a goroutine waits on a pipe.
      if (clock === undefined) throw new Error("fatal error: all goroutines are asleep - deadlock!");
      onSleep();
      return system.wasiImport.poll_oneoff(clock, events, 1);
    },
  };
  const instance = new WebAssembly.Instance(module, { ...imports, wasi_snapshot_preview1: calls });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  return {
    memory,
    /**
     * Forgets the last run. Go's runtime takes up the memory that it finds, so none is asked for again.
     * @param {Uint8Array} image all of the memory as it was at first
     */
    reset(image) {
      new Uint8Array(memory.buffer).fill(0, image.length).set(image);
      root.dir.contents.clear();
    },
    root: root.dir,
    /**
     * Returns the exit status. It throws if the browser ends the program.
     * @param {{args: string[], env: string[], files: Files, stdin: Uint8Array, stdout: Fd, stderr: Fd}} job
     */
    run({ args, env, files, stdin, stdout, stderr }) {
      for (const [path, data] of files) place(root.dir, path.split("/"), data);
      Object.assign(system, { args, env, fds: [new OpenFile(fileOf(stdin)), stdout, stderr, root, pipeFolder()] });
      return system.start(/** @type {any} */ (instance));
    },
  };
}

/** @param {Uint8Array} data It is not copied, as the constructor would. */
function fileOf(data) {
  return Object.assign(new File([]), { data });
}

/**
 * @param {Directory} folder
 * @param {string[]} path
 * @param {Uint8Array | null} data
 */
function place(folder, [name, ...rest], data) {
  if (data && rest.length === 0) {
    folder.contents.set(name, fileOf(data));
    return;
  }
  const known = folder.contents.get(name);
  const inner = known instanceof Directory ? known : new Directory(new Map());
  folder.contents.set(name, inner);
  if (rest.length > 0) place(inner, rest, data);
}

/**
 * Returns all that a folder holds.
 * @param {Directory} folder
 * @param {Files} files
 */
export function filesOf(folder, prefix = "", files = new Map()) {
  for (const [name, entry] of folder.contents) {
    files.set(prefix + name, entry instanceof File ? entry.data : null);
    if (entry instanceof Directory) filesOf(entry, `${prefix}${name}/`, files);
  }
  return files;
}
