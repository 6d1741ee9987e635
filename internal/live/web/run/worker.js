// The worker that holds a page's session: the Go program in the folder session.
// It has two workers of its own (child.js), for what takes long and cannot be
// interrupted: one for Go's compiler and linker, and one for the cell's program.
//
// The page sends {call, method, params}, and first of all the method "start". It
// gets any number of {call, output} and {call, phase}, then {call, result} or
// {call, error}; or {crash}, after which this worker is of no use.
import "gridbook:wasm_exec";
import { Pack } from "./pack.js";
import { Programs } from "./programs.js";
import { Tools } from "./tools.js";

const scope = /** @type {any} */ (globalThis);

/** @type {(message: string) => void} Gives the session a message from the page, as JSON. */
let serve;

/** @param {import("./load.js").Packed} files */
async function start(files) {
  const tools = new Tools(new Map([...files].filter(([name]) => name !== "session.wasm")));
  const pack = new Pack(files);
  const [session, programs] = await Promise.all([pack.takeModule("session.wasm"), Programs.start(pack)]);
  const post = (/** @type {string} */ message) => scope.postMessage(JSON.parse(message));
  serve = await new Promise((ready, reject) => {
    const fail = (/** @type {string} */ message) => reject(new Error(message));
    scope.gridbookHost = { pack, tools, programs, post, ready, fail };
    const go = new scope.Go();
    WebAssembly.instantiate(session, go.importObject)
      .then((instance) => go.run(instance))
      .then(() => crash("its session has ended"), reject);
  });
  await tools.loaded;
}

/** @param {unknown} reason */
function crash(reason) {
  scope.postMessage({ crash: `Go has failed (${reason}). It starts afresh with the next run.` });
}

scope.onunhandledrejection = (/** @type {PromiseRejectionEvent} */ event) => crash(event.reason);

scope.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data.method !== "start") return serve(JSON.stringify(data));
  start(data.params).then(
    () => scope.postMessage({ call: data.call }),
    (error) => scope.postMessage({ call: data.call, error: error.message }),
  );
};
