package markup_test

import (
	"math"
	"strings"
	"testing"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
)

func withDataset(source any) markup.Chart {
	bar := charts.NewBar().AddSeries("", nil)
	bar.AddDataset(opts.Dataset{Source: source})
	return bar
}

func TestPlainChartsGetATable(t *testing.T) {
	ab := []string{"a", "b"}
	rows := charts.WithYAxisOpts(opts.YAxis{Name: "y", Data: []string{"low", "high"}})
	heat := []opts.HeatMapData{{Value: [3]int{1, 0, 7}}, {Value: []any{"a", "high", 9}}}
	type record struct {
		Side   int
		Method string
	}
	for name, c := range map[string]struct {
		chart markup.Chart
		want  string
	}{
		"sideways": {
			charts.NewBar().XYReversal().SetXAxis(ab).AddSeries("one", []opts.BarData{{Value: 0}, {Value: 2.5}}).
				AddSeries("two", []opts.BarData{{Value: 1<<60 + 1}}),
			"   one  two|a  0    1152921504606846977|b  2.5",
		},
		"chained": {
			charts.NewLine().SetXAxis([]int{1}).AddSeries("s", []opts.LineData{{Value: 4}}).
				SetGlobalOptions(charts.WithYAxisOpts(opts.YAxis{})),
			"   s|1  4",
		},
		"labels given with the axis": {
			charts.NewLine().AddSeries("s", []opts.LineData{{Value: 4}}).
				SetGlobalOptions(charts.WithXAxisOpts(opts.XAxis{Data: ab})),
			"   s|a  4|b",
		},
		"gap": {
			charts.NewLine().SetXAxis(ab).AddSeries("s", []opts.LineData{{Value: math.NaN()}, {Value: 2}}),
			"   s|a|b  2|1 value is NaN or infinite, and is left out.",
		},
		"points on categories": {
			charts.NewScatter().SetXAxis(ab).AddSeries("s",
				[]opts.ScatterData{{Value: []any{"b", 5}}, {Value: []int{0, 3}}}),
			"   s|a  3|b  5",
		},
		"points": {
			charts.NewScatter().AddSeries("s", []opts.ScatterData{{Value: []float64{1.5, 2}}}),
			"Series  Value|s       1.5, 2",
		},
		"candles": {
			charts.NewKLine().SetXAxis(ab[:1]).AddSeries("k", []opts.KlineData{{Value: [4]int{2, 3, 1, 4}}}),
			"   k (open, close, lowest, highest)|a  2, 3, 1, 4",
		},
		"heat map": {
			charts.NewHeatMap().SetXAxis(ab).AddSeries("h", heat).SetGlobalOptions(rows),
			"y     a  b|high  9|low      7",
		},
		"pie": {
			charts.NewPie().AddSeries("p", []opts.PieData{{Name: "x", Value: 1}}),
			"Series  Name  Value|p       x     1",
		},
		"tree": {
			charts.NewTree().AddSeries("t", []opts.TreeData{{Name: "r", Children: []*opts.TreeData{{Name: "c"}}}}),
			"Series  Name  Parent|t       r|t       c     r",
		},
		"graph": {
			charts.NewGraph().AddSeries("g", []opts.GraphNode{{Name: "a"}, {Name: "b"}},
				[]opts.GraphLink{{Source: "a", Target: "b", Value: 4}, {Source: 1, Target: 0}}),
			"Series  Node  Links to|g       a     b (4)|g       b     a",
		},
		"sankey": {
			charts.NewSankey().AddSeries("s", []opts.SankeyNode{{Name: "a"}, {Name: "b"}},
				[]opts.SankeyLink{{Source: "a", Target: "b", Value: 2}}),
			"Series  Node  Links to|s       a     b (2)|s       b",
		},
		"radar": {
			charts.NewRadar().AddSeries("r", []opts.RadarData{{Name: "ours", Value: []int{1, 2}}}).SetGlobalOptions(
				charts.WithRadarComponentOpts(opts.RadarComponent{
					Indicator: []*opts.Indicator{{Name: "a"}, {Name: "b"}}})),
			"      a  b|ours  1  2",
		},
		"dataset of rows":    {withDataset([][]any{{"side", "n"}, {2, 1}}), "side  n|2     1"},
		"dataset of records": {withDataset([]record{{2, "plain"}}), "Side  Method|2     plain"},
		"dataset of columns": {withDataset(map[string][]int{"a": {1}, "b": {2, 3}}), "a  b|1  2|   3"},
	} {
		want := "Chart\n" + strings.ReplaceAll(c.want, "|", "\n") + "\n"
		if _, text, err := markup.Figure(c.chart); err != nil || text != want {
			t.Errorf("%s: got %q, %v; want %q", name, text, err, want)
		}
	}
}
