// The worker that runs a cell's program. To each job it answers with any number
// of {channel, bytes}, the first on the channel "start", and then with {exit, files, memory}.
import { ConsoleStdout } from "@bjorn3/browser_wasi_shim";
import { causeOf } from "../../../web/shared/data.js";
import { serve } from "./child.js";
import { withMemoryLimit } from "./memory.js";
import { Outbox } from "./outbox.js";
import { filesOf, newProcess } from "./wasi.js";

/** What Go's runtime exits with when it gives up. */
const crashCode = 2;
/** The most bytes that a program may take. */
const maxMemory = 1 << 30;

/** @type {{name: string, module: WebAssembly.Module} | undefined} Checks and controls run one program many times. */
let last;

serve(({ executable, args, env, stdin, files }, port) => {
  const outbox = new Outbox((channel, bytes) => port.postMessage({ channel, bytes }));
  /** @type {ReturnType<typeof newProcess> | undefined} */
  let process;
  const hostCall = (/** @type {string} */ channel) => (/** @type {number} */ start, /** @type {number} */ length) => {
    if (process) outbox.send(channel, new Uint8Array(process.memory.buffer, start, length).slice());
  };
  const stream = (/** @type {string} */ channel) => new ConsoleStdout((bytes) => outbox.write(channel, bytes));

  /** @type {import("./programs.js").Exit} */
  let exit;
  try {
    const gridbook = { display: hostCall("display"), check: hostCall("check") };
    if (!last || last.name !== args[0]) {
      last = { name: args[0], module: new WebAssembly.Module(withMemoryLimit(executable, maxMemory)) };
    }
    process = newProcess(last.module, { gridbook }, () => outbox.flush());
    const streams = { stdin: new TextEncoder().encode(stdin), stdout: stream("stdout"), stderr: stream("stderr") };
    outbox.send("start", new Uint8Array());
    exit = { code: process.run({ args, env, files, ...streams }), trap: "", tooDeep: false };
  } catch (error) {
    const trap = causeOf(error);
    // Browsers have no common name for a full call stack.
    exit = { code: crashCode, trap, tooDeep: /call stack|too much recursion/i.test(trap) };
  }
  outbox.flush();
  const left = process && filesOf(process.root);
  const buffers = new Set([...(left?.values() ?? [])].flatMap((content) => content?.buffer ?? []));
  port.postMessage({ exit, files: left, memory: process?.memory.buffer.byteLength }, [...buffers]);
});
