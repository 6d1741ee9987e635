// Package web holds the sources of the browser runtime, and no Go code.
// Package assets bundles them into the scripts that a page runs.
//
//	figure/    the figure element, and the View that draws a chart in any element
//	explorer/  the explorer element
//	math/      the maths element
//	wasm/      the solvers as WebAssembly, and the worker that runs them
//	runtime/   unpacking a part, and what is built for it: styles and WebAssembly
package web
