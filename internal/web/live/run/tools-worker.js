// The worker that runs Go's compiler and linker. Its first message has their
// modules. Each later one is a command, which it answers with a ToolResult or {error}.
import { ConsoleStdout } from "@bjorn3/browser_wasi_shim";
import { filesOf, newProcess } from "./wasi.js";

/** A tool lives for a moment, so collecting its garbage is time wasted. */
const env = ["GOOS=wasip1", "GOARCH=wasm", "GOROOT=/go", "PWD=/", "GOGC=off", "GOMEMLIMIT=512MiB"];
/** How many milliseconds without a command count as idle. */
const idleTime = 50;

/** @type {Record<string, WebAssembly.Module>} */
let modules;
/** @type {import("./wasi.js").Files} */
const archives = new Map();
/** @type {Map<string, ReturnType<typeof newProcess>>} For each tool, a process that is ready to start. */
const spares = new Map();
let idleTimer = 0;

/** Making a process takes as long as finding a compile error does, so it is done ahead. */
function prepare() {
  for (const [name, module] of Object.entries(modules)) {
    if (!spares.has(name)) spares.set(name, newProcess(module));
  }
}

/**
 * @param {string[]} args
 * @param {Record<string, Uint8Array | string>} inputs
 * @returns {Promise<import("./tools.js").ToolResult>}
 */
async function run(args, inputs) {
  const [name] = args;
  const starting = spares.get(name) ?? newProcess(modules[name]);
  spares.delete(name);

  const files = new Map(archives);
  for (const [file, content] of Object.entries(inputs)) {
    files.set(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  let messages = "";
  const decoder = new TextDecoder();
  const stdout = new ConsoleStdout((bytes) => (messages += decoder.decode(bytes, { stream: true })));
  const process = await starting;
  const code = process.run({ args, env, files, stdin: new Uint8Array(), stdout, stderr: stdout });
  return { code, messages, output: code === 0 ? (filesOf(process.root).get("out") ?? undefined) : undefined };
}

onmessage = async ({ data }) => {
  clearTimeout(idleTimer);
  if (data.modules) {
    modules = data.modules;
  } else {
    for (const [name, bytes] of data.added) archives.set(name, bytes);
    try {
      const result = await run(data.args, data.inputs);
      postMessage(result, { transfer: result.output ? [result.output.buffer] : [] });
    } catch (error) {
      postMessage({ error: `Go's ${data.args[0]} step failed in this browser: ${error}` });
    }
  }
  idleTimer = setTimeout(prepare, idleTime);
};
