package charts

import (
	"slices"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

// A network builds a figure of nodes and edges. Go places the nodes, so that
// they are in the same places on every run. The types stand in for those of
// go-echarts, which drop a coordinate of 0 and have no room for words.
type network struct {
	nodes      []graphNode
	edges      []graphEdge
	categories []category
	colours    []string
}

type graphNode struct {
	Name     string     `json:"name"` // unique
	At       [2]float64 `json:"value"`
	Room     float64    `json:"room"`       // its width in units, when that is less than
	Size     [2]int     `json:"symbolSize"` // its full size in pixels
	Symbol   string     `json:"symbol,omitempty"`
	Category int        `json:"category"`
	Text     string     `json:"text"`
	Note     string     `json:"note,omitempty"`
	Tip      string     `json:"tip,omitempty"`

	Style *opts.ItemStyle `json:"itemStyle,omitempty"` // over its category's
}

type graphEdge struct {
	Source string          `json:"source"`
	Target string          `json:"target"`
	Text   string          `json:"text,omitempty"`
	Tip    string          `json:"tip,omitempty"`
	Style  *opts.LineStyle `json:"lineStyle,omitempty"`
	Ends   []string        `json:"symbol,omitempty"` // "none" or "arrow", at the source and the target
}

type category struct {
	Name  string `json:"name"`
	Style struct {
		Color       string  `json:"color,omitempty"`
		BorderColor string  `json:"borderColor"`
		BorderWidth float64 `json:"borderWidth"`
		BorderType  string  `json:"borderType,omitempty"`
	} `json:"itemStyle"`
}

// A class is a kind of node: what the key calls it, and how it looks.
type class struct {
	name   string
	tone   Tone
	dashed bool
}

// category returns the index of a class, which it adds if it is new.
func (n *network) category(c class) int {
	if i := slices.IndexFunc(n.categories, func(known category) bool { return known.Name == c.name }); i >= 0 {
		return i
	}
	added := category{Name: c.name}
	added.Style.BorderColor, added.Style.BorderWidth = muted.light, 1
	if c.dashed {
		added.Style.BorderType = "dashed"
	}
	if c.tone.fixed() {
		added.Style.Color = c.tone.fill()
	} else {
		n.colours = append(n.colours, c.tone.fill())
	}
	n.categories = append(n.categories, added)
	return len(n.categories) - 1
}

// figure draws the network on a plane of the given extent, in units.
func (n *network) figure(title, subtitle, omits string, width, height float64, unit int) *Figure {
	f := newFigure("network", title, subtitle, omits)
	f.layout.Width, f.layout.Height, f.layout.Unit = width, height, unit
	f.Colors = n.colours
	hidden := opts.Bool(false)
	f.XAxisList = []opts.XAxis{{Type: "value", Show: hidden, Min: 0, Max: width}}
	f.YAxisList = []opts.YAxis{{Type: "value", Show: hidden, Min: 0, Max: height, Inverse: opts.Bool(true)}}
	f.MultiSeries = echarts.MultiSeries{{
		Type: "graph", Layout: "none", CoordSystem: "cartesian2d", Symbol: "roundRect",
		Data: n.nodes, Links: n.edges, Categories: n.categories,
		LineStyle: &opts.LineStyle{Color: muted.light, Width: 1.2, Opacity: opts.Float(0.75)},
	}}
	return f
}

// explainClass adds a class to the key, if a node has it.
func (f *Figure) explainClass(c class, shape string) {
	categories, _ := f.MultiSeries[0].Categories.([]category)
	present := slices.ContainsFunc(categories, func(known category) bool { return known.Name == c.name })
	f.explain(present, keyEntry{Label: c.name, Shape: shape})
}
