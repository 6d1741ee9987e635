// The worker around the Go program internal/problem/wasm. Its first message has the
// compiled module, and each later one a request. It answers with any number of
// {progress}, and then one {response} or {crash}.

import "gridbook:wasm_exec";
import { causeOf } from "../shared/data.js";

const scope = /** @type {any} */ (globalThis);

/** @type {Promise<(request: string) => string>} */
let serving;

/**
 * @param {WebAssembly.Module} module
 * @param {string} problem
 */
async function start(module, problem) {
  const go = new scope.Go();
  go.run(await WebAssembly.instantiate(module, go.importObject)); // returns when main blocks
  const serve = scope.gridbookExplorer(problem, (/** @type {string} */ progress) => scope.postMessage({ progress }));
  if (!serve) throw new Error(`this page has no solver for "${problem}"`);
  return serve;
}

scope.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  if (data.module) {
    serving = start(data.module, data.problem);
    serving.catch(() => {}); // reported to the first request
    return;
  }
  try {
    const response = (await serving)(data.request);
    scope.postMessage(response ? { response } : { crash: "the solver ran out of memory, or met a fault of its own" });
  } catch (error) {
    scope.postMessage({ crash: causeOf(error) });
  }
};
