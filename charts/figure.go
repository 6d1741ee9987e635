package charts

import (
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
)

// A Figure is a go-echarts chart, with what gridbook's runtime needs to keep its
// cells square and its words legible. Restyle it as any other chart: through
// [Figure.SetGlobalOptions], SetSeriesOptions, or its fields.
//
// The methods that return the figure change it, so that calls can be chained.
type Figure struct {
	*echarts.RectChart
	layout layout
	omits  string // what a bounded figure leaves out

	heat        *heat // of a Heatmap
	colourScale *colourScale
}

// layout is what ECharts' options cannot express. Its JSON is described in
// internal/web/figure/types.d.ts, and is kept in saved notebooks: a change that
// an older figure would not survive needs a new version in package markup.
type layout struct {
	Kind    string            `json:"kind"`
	Width   float64           `json:"width,omitempty"`
	Height  float64           `json:"height,omitempty"`
	Unit    int               `json:"unit,omitempty"`
	Level   int               `json:"level,omitempty"`
	First   int               `json:"first,omitempty"`
	Names   *names            `json:"names,omitempty"`
	Painted bool              `json:"painted,omitempty"`
	Layers  []*layer          `json:"layers,omitempty"`
	Key     []keyEntry        `json:"key,omitempty"`
	Dark    map[string]string `json:"dark"`

	// What follows is data and no closure, so that a figure can be kept for later cells.
	table      markup.Table // of a board, only its cells: labels, marks and paths may yet be added
	rows, cols int          // of a board, with those that it does not show
	paths      [][]Spot
	marked     []Spot
}

// Table returns the figure's content for a reader who gets no drawing.
func (l layout) Table() markup.Table {
	if l.Kind == "board" {
		return boardTable(l)
	}
	return l.table
}

// A keyEntry takes its colour from the series or category named Label.
type keyEntry struct {
	Label string `json:"label"`
	Shape string `json:"shape,omitempty"`
	Text  string `json:"text,omitempty"`
}

func newFigure(kind, title, subtitle, omits string) *Figure {
	// Of the charts with axes, only a heat map leaves them alone when it is rendered.
	f := &Figure{RectChart: &echarts.NewHeatMap().RectChart, layout: layout{Kind: kind}, omits: omits}
	f.Colors = nil
	f.Animation = opts.Bool(false)
	return f.Titled(title, subtitle)
}

// Titled sets the title, and the line below it, which may be empty.
func (f *Figure) Titled(title, subtitle string) *Figure {
	f.Title.Title, f.Subtitle = title, strings.TrimSpace(subtitle+" "+f.omits)
	return f
}

// SetGlobalOptions applies go-echarts options, such as WithTitleOpts,
// WithColorsOpts or WithVisualMapOpts.
func (f *Figure) SetGlobalOptions(options ...echarts.GlobalOpts) *Figure {
	f.RectChart.SetGlobalOptions(options...)
	return f
}

// Type returns the ECharts type of the figure's first series.
func (f *Figure) Type() string {
	if len(f.MultiSeries) == 0 {
		return "line"
	}
	return f.MultiSeries[0].Type
}

// Validate makes the figure ready to render, as for any go-echarts chart.
func (f *Figure) Validate() { f.Assets.Validate(f.AssetsHost) }

// JSON returns the figure's ECharts options.
func (f *Figure) JSON() map[string]any {
	option := f.RectChart.JSON()
	if f.layout.Kind != "plot" && f.Legend.Show == nil {
		option["legend"] = []any{} // The runtime draws the key; where there is none, neither is there room.
	}
	var maps []any
	if f.colourScale != nil {
		maps = append(maps, f.colourScale)
	}
	for _, m := range f.VisualMapList {
		maps = append(maps, firstSeriesMap{VisualMap: m})
	}
	if maps != nil {
		option["visualMap"] = maps
	}
	l := f.layout
	l.Dark = darkTwins()
	if l.Kind == "plot" { // Its axes are named after it is made.
		name, _ := f.axisNames()
		l.table.Header = append([]string{*name}, l.table.Header[1:]...)
	}
	option[markup.LayoutKey] = l
	return option
}

// A firstSeriesMap colours only the first series, which go-echarts cannot say.
type firstSeriesMap struct {
	opts.VisualMap
	SeriesIndex int `json:"seriesIndex"`
}
