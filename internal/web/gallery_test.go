package web_test

import (
	"math"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/charts"
	"gridbook/internal/display/markup"
)

// An exhibit is a chart as a teacher might write it, and words that must be whole and in sight.
type exhibit struct {
	chart markup.Chart
	words []string
}

func titled(title string) echarts.GlobalOpts { return echarts.WithTitleOpts(opts.Title{Title: title}) }

func named(x, y string) []echarts.GlobalOpts {
	return []echarts.GlobalOpts{
		titled(y + " by " + x), echarts.WithXAxisOpts(opts.XAxis{Name: x}), echarts.WithYAxisOpts(opts.YAxis{Name: y}),
	}
}

func bars(values ...any) (data []opts.BarData) {
	for _, v := range values {
		data = append(data, opts.BarData{Value: v})
	}
	return data
}

func points(values ...any) (data []opts.LineData) {
	for _, v := range values {
		data = append(data, opts.LineData{Value: v})
	}
	return data
}

var sorts = []string{"insertion", "merge", "quick"}

func newBar() *echarts.Bar { return echarts.NewBar().SetXAxis(sorts).AddSeries("small", bars(9, 4, 3)) }

func newPie() *echarts.Pie {
	return echarts.NewPie().AddSeries("time", []opts.PieData{
		{Name: "propagation", Value: 48}, {Name: "backtracking", Value: 30},
		{Name: "reading", Value: 14}, {Name: "printing", Value: 8},
	})
}

func chartsWithAxes() []exhibit {
	turned := newBar().AddSeries("large", bars(9_000_000, 40_000, 30_000)).SetGlobalOptions(titled("Turned names"),
		echarts.WithXAxisOpts(opts.XAxis{Name: "algorithm", AxisLabel: &opts.AxisLabel{Rotate: 45}}),
		echarts.WithYAxisOpts(opts.YAxis{Name: "comparisons", NameLocation: "middle"}),
		echarts.WithLegendOpts(opts.Legend{Bottom: "0"}))
	twoAxes := newBar()
	twoAxes.SetGlobalOptions(named("algorithm", "milliseconds")...)
	twoAxes.ExtendYAxis(opts.YAxis{Name: "allocations made"})
	twoAxes.Overlap(echarts.NewLine().AddSeries("memory", points(1, 800, 20),
		echarts.WithLineChartOpts(opts.LineChart{YAxisIndex: 1})))
	heat := echarts.NewHeatMap().SetXAxis([]string{"Mon", "Tue"}).AddSeries("visits", []opts.HeatMapData{
		{Value: [3]int{0, 0, 1}}, {Value: [3]int{1, 0, 5}}, {Value: [3]int{0, 1, 9}}, {Value: [3]any{1, 1, math.NaN()}},
	})
	heat.SetGlobalOptions(titled("Heat"), echarts.WithXAxisOpts(opts.XAxis{Type: "category", Name: "weekday"}),
		echarts.WithYAxisOpts(opts.YAxis{Type: "category", Name: "time of day", Data: []string{"morning", "evening"}}),
		echarts.WithVisualMapOpts(opts.VisualMap{Calculable: opts.Bool(true), Max: 10}))
	scatter := echarts.NewScatter().AddSeries("runs", []opts.ScatterData{
		{Value: []float64{2019, 0}}, {Value: []float64{2020, 150}}, {Value: []float64{2023, 2e6}},
	})
	scatter.SetGlobalOptions(titled("Log"), echarts.WithYAxisOpts(opts.YAxis{Type: "log", Name: "nanoseconds"}),
		echarts.WithXAxisOpts(opts.XAxis{Name: "calendar year", NameLocation: "end", Scale: opts.Bool(true)}))
	zoomed := echarts.NewLine().SetXAxis([]int{1, 2, 3, 4}).AddSeries("gap", points(1, 2, math.Inf(1), 3))
	zoomed.SetGlobalOptions(append(named("board side", "milliseconds"),
		echarts.WithDataZoomOpts(opts.DataZoom{Type: "slider"}),
		echarts.WithInitializationOpts(opts.Initialization{Theme: "chalk"}))...)
	box := echarts.NewBoxPlot().SetXAxis(sorts[:1]).AddSeries("runs", []opts.BoxPlotData{{Value: []int{1, 2, 3, 5, 9}}})
	counts := charts.Named("steps", []int{3, 900, 4_000_000})
	methods := func(names ...string) markup.Chart {
		return echarts.NewBar().SetXAxis(names).AddSeries("s", bars(1, 2, 3, 4)).
			SetGlobalOptions(named("method", "ms")...)
	}
	marked := echarts.NewLine().SetXAxis(sorts).AddSeries("s", points(1200, 3000, 2001),
		echarts.WithMarkLineNameTypeItemOpts(opts.MarkLineNameTypeItem{Type: "average"}),
		echarts.WithMarkPointNameTypeItemOpts(opts.MarkPointNameTypeItem{Type: "max"}))
	dated := echarts.NewLine().AddSeries("s", points([]any{"2020-01-01", 3}, []any{"2020-03-01", 5})).
		SetGlobalOptions(echarts.WithXAxisOpts(opts.XAxis{Type: "time", Name: "date"}))
	upright := newBar().SetGlobalOptions(named("sorting algorithm", "milliseconds")...)
	sideways := newBar().XYReversal().SetGlobalOptions(named("milliseconds", "algorithm")...)
	years := charts.Lines("Years", []int{2019, 2020, 2021}, charts.Named("n", []int{0, 5, 70}))
	return []exhibit{
		{upright, []string{"milliseconds", "sorting algorithm"}},
		{sideways, []string{"milliseconds", "insertion"}},
		{methods("try them all", "look one ahead", "prune", "guess well"), []string{"prune", "method"}},
		{methods("backtracking", "propagation", "matching", "estimation"), []string{"propagation", "estimation"}},
		{marked, []string{"2067", "3000"}},
		{dated, []string{"Feb", "date"}},
		{turned, []string{"comparisons", "algorithm", "large"}},
		{twoAxes, []string{"milliseconds", "allocations made"}},
		{heat, []string{"weekday", "time of day", "Mon", "morning"}},
		{scatter, []string{"calendar year", "nanoseconds", "2019"}},
		{zoomed, []string{"board side", "milliseconds"}},
		{box.SetGlobalOptions(named("algorithm", "microseconds")...), []string{"microseconds"}},
		{charts.Bars("Sideways", []string{"backtracking", "propagation", "matching"}, counts).Log(), []string{"4M"}},
		{years.Log(), []string{"2019", "2021"}},
		{charts.Lines("Log x", []int{1, 1000, 10_000_000}, counts).LogX(), []string{"1"}},
	}
}

func chartsWithoutAxes() []exhibit {
	ring := newPie()
	ring.SetSeriesOptions(echarts.WithPieChartOpts(opts.PieChart{Radius: []string{"40%", "75%"}}),
		echarts.WithLabelOpts(opts.Label{Show: opts.Bool(true), Formatter: "{b}: {c}"}))
	radar := echarts.NewRadar().AddSeries("ours", []opts.RadarData{{Name: "merge", Value: []int{3, 4, 5, 2}}})
	radar.SetGlobalOptions(echarts.WithRadarComponentOpts(opts.RadarComponent{Indicator: []*opts.Indicator{
		{Name: "speed", Max: 5}, {Name: "memory in use", Max: 5},
		{Name: "stability", Max: 5}, {Name: "simplicity", Max: 5},
	}}))
	shown := echarts.WithLabelOpts(opts.Label{Show: opts.Bool(true)})
	sankey := echarts.NewSankey().AddSeries("flow", []opts.SankeyNode{{Name: "tried"}, {Name: "rejected at once"}},
		[]opts.SankeyLink{{Source: "tried", Target: "rejected at once", Value: 3}}, shown)
	graph := echarts.NewGraph().AddSeries("roads", []opts.GraphNode{{Name: "Cluj"}, {Name: "Iași"}, {Name: "Arad"}},
		[]opts.GraphLink{{Source: "Cluj", Target: "Iași"}},
		echarts.WithGraphChartOpts(opts.GraphChart{Layout: "circular"}), shown)
	funnel := echarts.NewFunnel().AddSeries("f",
		[]opts.FunnelData{{Name: "all candidates", Value: 9}, {Name: "fit", Value: 3}}, shown)
	tree := echarts.NewTree().AddSeries("t",
		[]opts.TreeData{{Name: "whole board", Children: []*opts.TreeData{{Name: "top left"}}}}, shown)
	gauge := echarts.NewGauge().AddSeries("g", []opts.GaugeData{{Name: "solved", Value: 43}})
	return []exhibit{
		{newPie().SetGlobalOptions(titled("Pie")), []string{"propagation", "backtracking", "reading", "printing"}},
		{ring, []string{"reading: 14"}},
		{radar, []string{"memory in use", "simplicity"}},
		{sankey, []string{"tried", "rejected at once"}},
		{graph, []string{"Cluj", "Iași", "Arad"}},
		{funnel, []string{"all candidates"}},
		{tree, []string{"whole board", "top left"}},
		{gauge, []string{"solved"}},
	}
}

func figuresOfOnesOwn() []exhibit {
	distances := charts.Heatmap("Distances", [][]int{{0, 1, -1, 7}, {1, 2, -1, 6}, {2, 3, 4, 5}}).
		Except(-1, charts.Solid, "wall").Mark(charts.Spot{Row: 0, Col: 3}).
		Path(charts.Spot{}, charts.Spot{Row: 1}, charts.Spot{Row: 1, Col: 1})
	marks := charts.Heatmap("Marks", [][]float64{{1, -0.333333, math.NaN()}, {0.5, math.Inf(1), -1}}).
		Labels([]string{"Ana Popescu", "Ion"}, []string{"findPiece", "tile", "countTilings"})
	first := charts.Vertex{Name: "A", Note: "start", Tone: charts.Blue, Marked: true}
	roads := charts.Graph("Roads", []charts.Vertex{first}, []charts.Edge{
		{From: "A", To: "B", Label: "4", Arrow: true, Marked: true}, {From: "B", To: "A", Label: "6", Arrow: true},
		{From: "A", To: "C", Label: "2", Arrow: true}, {From: "C", To: "B", Label: "1", Arrow: true},
		{From: "B", To: "D", Label: "5"}, {From: "D", To: "D", Label: "9", Arrow: true}, {From: "E", To: "F"},
	}).Key(charts.Blue, "visited")
	return []exhibit{
		{distances, []string{"7"}},
		{marks, []string{"Ana Popescu", "countTilings", "∞"}},
		{roads, []string{"A", "F", "start", "4", "6", "9"}},
	}
}
