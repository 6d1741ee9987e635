// The worker that runs Go's compiler and linker. Its first message has the
// toolchain's files, and each later one a command. It answers with {}, a ToolResult or {error}.
import { ConsoleStdout } from "@bjorn3/browser_wasi_shim";
import { serve } from "./child.js";
import { Pack } from "./pack.js";
import { filesOf, newProcess } from "./wasi.js";

/** A tool lives for a moment, so collecting its garbage is time wasted. */
const env = ["GOOS=wasip1", "GOARCH=wasm", "GOROOT=/go", "PWD=/", "GOGC=off", "GOMEMLIMIT=512MiB"];
/** How many milliseconds without a command count as idle. */
const idleTime = 50;
/** A tool that took more bytes than this, for an unusual program, gives them back. */
const maxIdleMemory = 256 << 20;

/** @type {Pack} */
let pack;
/** @type {Record<string, WebAssembly.Module>} */
let modules = {};
/** @type {import("./wasi.js").Files} The archives that have been unpacked. */
const unpacked = new Map();
/**
 * One process of each tool serves all its commands. A browser frees the memory of one that
 * has ended only when it gets round to it, and new memory is slow at first touch.
 * @type {Map<string, {process: ReturnType<typeof newProcess>, image: Uint8Array, used: boolean}>}
 */
const tools = new Map();
let idleTimer = 0;

/**
 * Returns a tool's process, ready to start.
 * @param {string} name
 */
function prepare(name) {
  let tool = tools.get(name);
  if (!tool || tool.process.memory.buffer.byteLength > maxIdleMemory) {
    const process = newProcess(modules[name]);
    tool = { process, image: new Uint8Array(process.memory.buffer.slice(0)), used: false };
    tools.set(name, tool);
  } else if (tool.used) {
    tool.process.reset(tool.image);
    tool.used = false;
  }
  return tool;
}

/** @param {import("./load.js").Packed} files */
async function load(files) {
  pack = new Pack(files);
  const [compile, link] = await Promise.all([pack.takeModule("compile.wasm"), pack.takeModule("link.wasm")]);
  modules = { compile, link };
}

/**
 * @param {{args: string[], archives: string[], inputs: Record<string, Uint8Array | string>}} command
 * @returns {Promise<import("./tools.js").ToolResult>}
 */
async function run({ args, archives, inputs }) {
  const [name] = args;
  const lacking = archives.filter((archive) => !unpacked.has(archive));
  await Promise.all(lacking.map(async (archive) => unpacked.set(archive, await pack.read(archive))));
  const files = new Map(archives.map((archive) => [archive, unpacked.get(archive) ?? null]));
  for (const [file, content] of Object.entries(inputs)) {
    files.set(file, typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  const tool = prepare(name);
  const { process } = tool;
  tool.used = true;
  let messages = "";
  const decoder = new TextDecoder();
  const stdout = new ConsoleStdout((bytes) => (messages += decoder.decode(bytes, { stream: true })));
  const code = process.run({ args, env, files, stdin: new Uint8Array(), stdout, stderr: stdout });
  return { code, messages, output: code === 0 ? (filesOf(process.root).get("out") ?? undefined) : undefined };
}

serve(async (data, port) => {
  clearTimeout(idleTimer);
  try {
    const result = await (data.files ? load(data.files) : run(data));
    port.postMessage(result ?? {}, result?.output ? [result.output.buffer] : []);
  } catch (error) {
    tools.clear(); // A trap may have left more than their memory astray.
    const { message } = /** @type {Error} */ (error);
    port.postMessage({ error: data.files ? message : `Go's ${data.args[0]} step failed: ${message}` });
  }
  // Making a process ready takes as long as finding a compile error does, so it is done ahead.
  idleTimer = setTimeout(() => Object.keys(modules).forEach(prepare), idleTime);
});
