package charts

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"unicode/utf8"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
	"gridbook/internal/text"
)

// A Series is one line, or one set of bars. A value that is NaN, infinite or
// missing leaves a gap.
type Series struct {
	Name   string
	Values []float64
}

// Named returns a series of numbers of any type.
func Named[N Number](name string, values []N) Series {
	s := Series{name, make([]float64, len(values))}
	for i, v := range values {
		s.Values[i] = float64(v)
	}
	return s
}

// at returns value i, and whether there is one.
func (s Series) at(i int) (float64, bool) {
	if i >= len(s.Values) || !finite(s.Values[i]) {
		return 0, false
	}
	return s.Values[i], true
}

// Lines draws each series as a line over xs. Numbers in xs are placed to scale;
// anything else is spaced evenly, and written as by [fmt.Sprint].
func Lines[X any](title string, xs []X, series ...Series) *Figure {
	f, labels := newPlot(title, xs, series)
	f.Initialization.Height = "360px"
	places, numeric := numbersIn(xs)
	if numeric {
		unruled := &opts.SplitLine{Show: opts.Bool(false)}
		f.XAxisList[0] = opts.XAxis{Type: "value", Scale: opts.Bool(true), SplitLine: unruled}
		if !slices.ContainsFunc(places, func(x float64) bool { return x != math.Trunc(x) }) {
			f.XAxisList[0].MinInterval = 1
		}
	}
	for i, s := range series {
		points := make([][2]any, len(xs))
		for j := range xs {
			points[j] = [2]any{j, point(s, j)}
			if numeric {
				points[j][0] = places[j]
			}
		}
		f.MultiSeries = append(f.MultiSeries, echarts.SingleSeries{
			Name: s.Name, Type: "line", Data: points, SymbolSize: 8, ShowSymbol: opts.Bool(len(labels) <= 40),
			Symbol:    []string{"circle", "rect", "triangle", "diamond", "emptyCircle"}[i%5],
			LineStyle: &opts.LineStyle{Width: 2.2, Type: []string{"solid", "dashed", "dotted"}[i%3]},
		})
	}
	return f
}

// Bars draws a group of bars for each label, with a bar from each series. The
// bars lie on their sides if the labels would not fit under them on a phone.
func Bars[L any](title string, labels []L, series ...Series) *Figure {
	f, names := newPlot(title, labels, series)
	f.Initialization.Height = "360px"
	longest := 0
	for _, name := range names {
		longest = max(longest, utf8.RuneCountInString(name))
	}
	position := "top"
	if longest > 4 && longest*len(names) > 30 || len(series) > 1 && len(series)*len(names) > 8 && len(names) <= 12 {
		position = "right"
		f.XAxisList[0] = opts.XAxis{Type: "value"}
		f.YAxisList[0] = opts.YAxis{Type: "category", Data: names, Inverse: opts.Bool(true)}
		f.Initialization.Height = strconv.Itoa(min(900, 110+len(names)*(20+18*max(1, len(series))))) + "px"
	}
	for _, s := range series {
		values := make([]any, len(names))
		for i := range values {
			values[i] = point(s, i)
		}
		f.MultiSeries = append(f.MultiSeries, echarts.SingleSeries{
			Name: s.Name, Type: "bar", Data: values, BarMaxWidth: "56", BarGap: "12%", BarCategoryGap: "28%",
			Label: &opts.Label{Show: opts.Bool(len(names)*len(series) <= 60), Position: position},
		})
	}
	return f
}

// point returns a value as ECharts takes it.
func point(s Series, i int) any {
	if v, ok := s.at(i); ok {
		return v
	}
	return "-"
}

// numbersIn returns xs as numbers, if all are finite numbers with no other name.
func numbersIn[X any](xs []X) ([]float64, bool) {
	places := make([]float64, len(xs))
	for i, x := range xs {
		_, named := any(x).(fmt.Stringer)
		switch v := reflect.ValueOf(x); {
		case named:
			return nil, false
		case v.CanInt():
			places[i] = float64(v.Int())
		case v.CanUint():
			places[i] = float64(v.Uint())
		case v.CanFloat() && finite(v.Float()):
			places[i] = v.Float()
		default:
			return nil, false
		}
	}
	return places, true
}

// newPlot starts a figure with the items as categories along the bottom.
func newPlot[X any](title string, items []X, series []Series) (f *Figure, labels []string) {
	labels = make([]string, len(items))
	for i, item := range items {
		labels[i] = fmt.Sprint(item)
	}
	omits := ""
	for _, s := range series {
		if len(s.Values) > len(labels) {
			omits = fmt.Sprintf("There are %s but only %s.",
				text.Count(len(s.Values), "value"), text.Count(len(labels), "label"))
		}
	}
	f = newFigure("plot", title, "", omits)
	f.Colors = lights(strokes[:])
	f.XAxisList[0] = opts.XAxis{Type: "category", Data: labels}
	f.YAxisList[0] = opts.YAxis{Type: "value"}
	f.Tooltip = opts.Tooltip{Trigger: "axis"}
	f.Legend = opts.Legend{Show: opts.Bool(len(series) > 1)}
	f.layout.table = plotTable(labels, series)
	return f, labels
}

func plotTable(labels []string, series []Series) markup.Table {
	table := markup.Table{Header: []string{""}, RowHeaders: true}
	for _, s := range series {
		table.Header = append(table.Header, s.Name)
	}
	for i, label := range labels {
		row := []string{label}
		for _, s := range series {
			entry := ""
			if v, ok := s.at(i); ok && v == math.Trunc(v) && math.Abs(v) < 1e15 {
				entry = strconv.FormatFloat(v, 'f', 0, 64)
			} else if ok {
				entry = strconv.FormatFloat(v, 'g', 6, 64)
			}
			row = append(row, entry)
		}
		table.Rows = append(table.Rows, row)
	}
	return table.Cut()
}

func (f *Figure) sideways() bool { return f.YAxisList[0].Type == "category" }

func (f *Figure) axisNames() (labels, values *string) {
	if f.sideways() {
		return &f.YAxisList[0].Name, &f.XAxisList[0].Name
	}
	return &f.XAxisList[0].Name, &f.YAxisList[0].Name
}

// Axes names the axes of [Lines] or [Bars]: that of the labels, and that of the
// values.
func (f *Figure) Axes(labels, values string) *Figure {
	if f.layout.Kind == "plot" {
		x, y := f.axisNames()
		*x, *y = labels, values
	}
	return f
}

// Log puts the values of [Lines] or [Bars] on a logarithmic scale. Those that
// are not positive leave gaps.
func (f *Figure) Log() *Figure {
	switch {
	case f.layout.Kind != "plot":
	case f.sideways():
		f.XAxisList[0].Type = "log"
	default:
		f.YAxisList[0].Type = "log"
	}
	return f
}

// LogX puts the numbers along the bottom of [Lines] on a logarithmic scale.
func (f *Figure) LogX() *Figure {
	if f.layout.Kind == "plot" && !f.sideways() && f.XAxisList[0].Type == "value" {
		f.XAxisList[0].Type, f.XAxisList[0].MinInterval = "log", 0
	}
	return f
}
