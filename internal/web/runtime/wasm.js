// The solvers, in a form that works from file://: no request is made.
import { inflate } from "../shared/data.js";
import worker from "./worker.js?worker";
import { decode } from "./base85.js";

/* global gridbookWasm */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {string | undefined} */
let workerURL;

/** Compiles the solvers, once for the page. Post the module to a worker. */
export function compileWasm() {
  return (compiled ??= inflate("gzip", decode(gridbookWasm)).arrayBuffer().then(WebAssembly.compile));
}

/** Starts a worker that runs worker.js. */
export function newWorker() {
  workerURL ??= URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  return new Worker(workerURL);
}
