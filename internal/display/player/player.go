// Package player builds the element that plays steps, be they a cell's own recording or its trace.
// internal/web/steps/types.d.ts describes its data.
package player

import (
	"bytes"
	"compress/flate"

	"gridbook/internal/display/markup"
)

// Plain is the attribute of an element whose text MathJax must leave alone.
const Plain = ` class="mathjax_ignore tex2jax_ignore"`

// The runtime hides this line.
const withoutRuntime = `<p class="gridbook-no-player"><em>These are only stills: the player needs gridbook's ` +
	`scripts, which run in a trusted notebook in JupyterLab and in an exported lesson.</em></p>`

// Element returns the element, given its data and the HTML of the stills that stand in for it.
func Element(data any, stills string) (string, error) {
	return markup.Element("gridbook-steps", "echarts steps", data, `<div class="gridbook-stills">`+stills+"</div>"+withoutRuntime)
}

// Pack returns JSON deflated, as the element holds its steps.
func Pack(json []byte) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression) // Only a bad level fails.
	_, _ = w.Write(json)                                       // A buffer takes every write.
	_ = w.Close()
	return packed.Bytes()
}
