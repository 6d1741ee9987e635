// Package web holds the sources of the browser runtime, and no Go code.
// Package assets bundles them into the scripts that a page runs.
//
//	figure/    the figure element, and the View that draws a chart in any element
//	explorer/  the explorer element
//	steps/     the player of recorded steps
//	control/   controls, GoNB's widgets and %wasm, and their comm to the kernel
//	math/      the maths element
//	diagram/   Mermaid diagrams
//	live/      a live page's editors and saved work; in run/, its workers and its session
//	shared/    what all of those use: building elements, and reading their data
//	wasm/      the solvers as WebAssembly, and the worker that runs them
//	runtime/   unpacking a part, and what is built for it: styles and WebAssembly
package web
