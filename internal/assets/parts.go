package assets

import "path/filepath"

// A part of the runtime is a folder below internal: its main.js with all that
// this imports, and its CSS files.
type part struct {
	name    string // as elements give it in data-needs
	folder  string
	scripts []string // the packages whose classic scripts run first
	styles  []string // the packages whose style sheets come before its own
	goWasm  bool     // its modules may import "gridbook:wasm_exec"
	solvers bool     // it holds the solvers, as WebAssembly
	jupyter bool     // JupyterLab needs it

	// inPageOnly keeps it out of the files that a live page can load later.
	inPageOnly bool

	// without says what a page is like without the part. If it is set, a page is
	// still made when the part's third-party files cannot be had.
	without string
}

// parts are in the order in which a page must run them.
var parts = []part{
	{name: "live", folder: "live/web", inPageOnly: true}, // first, since controls ask whether the page is live
	{name: "echarts", folder: "web/figure", scripts: []string{"echarts"}, jupyter: true},
	{name: "math", folder: "web/math", scripts: []string{"mathjax"}, without: "formulas stay as TeX"},
	{name: "diagram", folder: "web/diagram", scripts: []string{"mermaid"}, without: "diagrams stay as text",
		inPageOnly: true}, // It would add 1 MB to every live site.
	{name: "explorer", folder: "web/explorer", goWasm: true, solvers: true, jupyter: true},
	{name: "steps", folder: "web/steps", jupyter: true},
	{name: "control", folder: "web/control", jupyter: true},
	{name: "slides", folder: "web/slides", styles: []string{"reveal.js"}, inPageOnly: true},
}

// path returns where the figures' loader looks for a part.
func (p part) path(dir string) string { return filepath.Join(dir, "gridbook-"+p.name+".js") }
