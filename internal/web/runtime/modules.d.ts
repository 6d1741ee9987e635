// What package assets gives to a module that it bundles.

/** All the CSS in the folder of the part. */
declare module "gridbook:styles" {
  const css: string;
  export default css;
}

/** Go's wasm_exec.js, which sets globalThis.Go. */
declare module "gridbook:wasm_exec" {}

/** A module, bundled on its own: the script of a worker. */
declare module "*?worker" {
  const script: string;
  export default script;
}

/** For packed.js: a part of the runtime, deflated, in base 85. */
declare const gridbookPacked: string;

/** For wasm.js: the solvers as WebAssembly, gzipped, in base 85. */
declare const gridbookWasm: string;
