// Package markup builds the HTML that a cell emits for a figure.
//
// That is a custom element which names the browser runtime it needs, its data
// as JSON, a table for readers who get no drawing, and a small loader. It never
// holds the runtime, so a saved notebook is small and draws with a later one.
// Every cell that shows anything links this package: it imports little.
package markup

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
)

// version numbers the format of Spec. The runtime draws this and all before it.
const version = 1

// A Chart is any go-echarts chart.
type Chart interface {
	Validate()
	JSON() map[string]any
}

// LayoutKey is the option under which a chart tells the runtime what ECharts
// cannot express. If that value is a Tabler, it supplies the chart's table.
const LayoutKey = "gridbook"

// A Tabler gives the content of a figure as a table.
type Tabler interface{ Table() Table }

// A spec is what the runtime draws; internal/web/figure/types.d.ts describes it.
type spec struct {
	Version int `json:"version"`
	canvas
	Note   string         `json:"note,omitempty"`
	Option map[string]any `json:"option"`
}

// Spec returns the JSON from which the runtime draws c. It is safe inside a
// script element, and the same for the same chart.
func Spec(c Chart) (json.RawMessage, error) { return newSpec(c).encode() }

// A Loosener is a value under LayoutKey that has a second form: longer, but such
// that a small change to the figure is a small change to its JSON.
type Loosener interface{ Loose() any }

// LooseSpec is like Spec, for a series of figures that are stored as their differences.
func LooseSpec(c Chart) (json.RawMessage, error) {
	s := newSpec(c)
	if layout, ok := s.Option[LayoutKey].(Loosener); ok {
		s.Option[LayoutKey] = layout.Loose()
	}
	return s.encode()
}

func newSpec(c Chart) *spec {
	validate(c)
	return &spec{Version: version, canvas: canvasOf(c), Option: c.JSON()}
}

func (s *spec) encode() (json.RawMessage, error) {
	data, err := json.Marshal(s)
	if notFinite(err) {
		data, err = s.encodeWithGaps()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot draw the chart: %w", err)
	}
	return data, nil
}

// Figure returns c as HTML, and as its twin in plain text.
func Figure(c Chart) (html, text string, err error) {
	s := newSpec(c)
	data, err := s.encode()
	if err != nil {
		return "", "", err
	}
	var table Table
	if own, ok := s.Option[LayoutKey].(Tabler); ok {
		table = own.Table()
	} else {
		table = chartTable(data)
	}
	table.Note = strings.TrimSpace(table.Note + " " + s.Note)
	name := caption(s.Option["title"])
	fallback := `<details open class="gridbook-data"><summary class="mathjax_ignore tex2jax_ignore">` +
		Escape(name) + "</summary>" + table.HTML() + "</details>"
	return element("gridbook-figure", "echarts", data, fallback), name + "\n" + table.Text(), nil
}

// caption returns the text of a chart's title option.
func caption(option any) string {
	var title struct{ Text string }
	if data, err := json.Marshal(option); err == nil {
		_ = json.Unmarshal(data, &title) // A title of another shape has no text.
	}
	return cmp.Or(title.Text, "Chart")
}

// Element returns a custom element that holds data as JSON, followed by the
// fallback HTML. needs names the parts of the runtime, with spaces between.
func Element(tag, needs string, data any, fallback string) (string, error) {
	spec, err := json.Marshal(data)
	if err != nil {
		return "", err
	}
	return element(tag, needs, spec, strings.ReplaceAll(fallback, Loader(), "")), nil
}

// The div makes Markdown treat the element as a block, and keeps its content
// together where a sanitiser drops the unknown tag.
func element(tag, needs string, spec []byte, fallback string) string {
	return "<div><" + tag + ` data-needs="` + needs + `"><script type="application/json">` + string(spec) +
		"</script>" + fallback + "</" + tag + ">" + Loader() + "</div>"
}

//go:embed loader.js
var loader string

// Loader returns the script element that ends each figure, and fetches the
// runtime if the page lacks it. A page that holds the runtime may leave it out.
func Loader() string {
	var b strings.Builder
	b.WriteString("<script>")
	for line := range strings.Lines(loader) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "/*") {
			b.WriteString(line)
		}
	}
	return b.String() + "</script>"
}

// Escape makes s text in HTML, between tags or in an attribute in double quotes.
func Escape(s string) string { return escaper.Replace(s) }

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&#34;", "\n", "&#10;")
