package markup

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// options are as much of any chart's options as its table needs.
type options struct {
	XAxis, YAxis, AngleAxis, RadiusAxis, ParallelAxis list[axis]
	Radar                                             list[struct{ Indicator []axis }]
	Dataset                                           list[dataset]
	Series                                            list[series]
}

type axis struct {
	Name string
	Data []any
}

type series struct {
	Name, Type             string
	XAxisIndex, YAxisIndex int
	Data                   []any
	Links                  []struct{ Source, Target, Value any }
}

// A list is an option that may be given as one item or as several.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	decode(data, (*[]T)(l))
	return nil
}

// decode keeps numbers as they are written. It skips what has another shape
// than v expects, and reads the rest.
func decode(data []byte, v any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(v)
}

// chartTable lists the data of a plain go-echarts chart, in the first form that
// has a place for all of it.
func chartTable(spec []byte) Table {
	var s struct{ Option options }
	decode(spec, &s)
	o := s.Option
	for _, form := range []func() (Table, bool){o.byDataset, o.byCell, o.byNode, o.byDimension, o.byCategory} {
		if table, ok := form(); ok {
			return table.Cut()
		}
	}
	return o.byItem().Cut().Trim()
}

func (o options) allOf(types ...string) bool {
	other := func(s series) bool { return !slices.Contains(types, s.Type) }
	return len(o.Series) > 0 && !slices.ContainsFunc(o.Series, other)
}

// byCell lays a heat map out as it is drawn, with the last category of y on top.
func (o options) byCell() (Table, bool) {
	if !o.allOf("heatmap") || len(o.Series) > 1 || len(o.XAxis) == 0 || len(o.YAxis) == 0 {
		return Table{}, false
	}
	x, y := o.XAxis[0], o.YAxis[0]
	table := y.table(x.labels()...)
	column, row := x.finder(), y.finder()
	for _, item := range o.Series[0].Data {
		cell := parts(item)
		if len(cell) < 3 || column(cell[0]) < 0 || row(cell[1]) < 0 {
			return Table{}, false
		}
		table.Rows[row(cell[1])][1+column(cell[0])] = value(cell[2:])
	}
	slices.Reverse(table.Rows)
	return table, true
}

// byNode lists the nodes of graphs and flows, each with its links.
func (o options) byNode() (Table, bool) {
	table := Table{Header: []string{"Series", "Node", "Value", "Links to"}}
	for _, s := range o.Series {
		nodes := axis{}
		for _, item := range s.Data {
			nodes.Data = append(nodes.Data, member(item, "name"))
		}
		find, links := nodes.finder(), make([][]string, len(s.Data))
		for _, link := range s.Links {
			if from, to := find(link.Source), find(link.Target); from >= 0 && to >= 0 {
				links[from] = append(links[from], qualified(value(nodes.Data[to]), value(link.Value)))
			}
		}
		for i, item := range s.Data {
			row := []string{s.Name, value(nodes.Data[i]), value(item), strings.Join(links[i], ", ")}
			table.Rows = append(table.Rows, row)
		}
	}
	return table.Trim(), o.allOf("graph", "sankey")
}

// byDimension lists the items of a radar or of parallel axes, a column for each axis.
func (o options) byDimension() (Table, bool) {
	axes := []axis(o.ParallelAxis)
	if len(o.Radar) > 0 {
		axes = o.Radar[0].Indicator
	}
	table := Table{Header: []string{""}, RowHeaders: true}
	for _, a := range axes {
		table.Header = append(table.Header, a.Name)
	}
	for _, s := range o.Series {
		for _, item := range s.Data {
			row := []string{cmp.Or(value(member(item, "name")), s.Name)}
			table.Rows = append(table.Rows, append(row, values(parts(item))...))
		}
	}
	return table, o.allOf("radar", "parallel")
}

// several names the numbers of the series that have more than one to a category.
var several = map[string]string{
	"boxplot":     "least, lower quartile, median, upper quartile, greatest",
	"candlestick": "open, close, lowest, highest",
}

// byCategory gives each series a column, if they share an axis of categories.
func (o options) byCategory() (Table, bool) {
	axes := slices.Concat(o.XAxis, o.AngleAxis, o.YAxis, o.RadiusAxis)
	at := slices.IndexFunc(axes, func(a axis) bool { return len(a.Data) > 0 })
	if at < 0 {
		return Table{}, false
	}
	// An item that is a point names its own category, by one of its coordinates.
	onX := at < len(o.XAxis)
	coordinate := 1
	if onX || len(o.XAxis) == 0 && at >= len(o.AngleAxis) {
		coordinate = 0 // On a polar chart the radius comes first.
	}
	var header []string
	for _, s := range o.Series {
		header = append(header, qualified(s.Name, several[s.Type]))
	}
	table, find := axes[at].table(header...), axes[at].finder()
	for col, s := range o.Series {
		if s.Type == "pie" || s.Type == "heatmap" || onX && s.XAxisIndex != at {
			return Table{}, false
		}
		for row, item := range s.Data {
			if point := parts(item); len(point) > 1 && several[s.Type] == "" {
				row, item = find(point[coordinate]), slices.Delete(slices.Clone(point), coordinate, coordinate+1)
			}
			if row < 0 || row >= len(table.Rows) || table.Rows[row][1+col] != "" {
				return Table{}, false
			}
			table.Rows[row][1+col] = value(item)
		}
	}
	return table, true
}

// byItem gives each item a row, and those of a tree come before their children.
func (o options) byItem() Table {
	table := Table{Header: []string{"Series", "Name", "Value", "Parent"}}
	var add func(s series, parent string, items []any)
	add = func(s series, parent string, items []any) {
		for i, item := range items {
			name := value(member(item, "name"))
			unnamed := name == "" && len(parts(item)) < 2 // and no point, which has its own coordinates
			if at := s.XAxisIndex; unnamed && at < len(o.XAxis) && i < len(o.XAxis[at].Data) {
				name = value(o.XAxis[at].Data[i])
			}
			table.Rows = append(table.Rows, []string{s.Name, name, value(item), parent})
			children, _ := member(item, "children").([]any)
			add(s, name, children)
		}
	}
	for _, s := range o.Series {
		s.XAxisIndex = max(0, s.XAxisIndex)
		add(s, "", s.Data)
	}
	return table
}

func (a axis) labels() []string { return values(a.Data) }

// table returns an empty table with a row for each category.
func (a axis) table(columns ...string) Table {
	table := Table{Header: append([]string{a.Name}, columns...), RowHeaders: true}
	for _, label := range a.labels() {
		table.Rows = append(table.Rows, append([]string{label}, make([]string, len(columns))...))
	}
	return table
}

// finder returns a function from a coordinate to its category, or to -1. As in
// ECharts, a number is an index and a string is a name.
func (a axis) finder() func(coordinate any) int {
	byName := map[string]int{}
	for i, label := range slices.Backward(a.labels()) {
		byName[label] = i
	}
	return func(coordinate any) int {
		i, ok := byName[value(coordinate)]
		if number, isNumber := coordinate.(json.Number); isNumber {
			var err error
			i, err = strconv.Atoi(number.String())
			ok = err == nil && i >= 0 && i < len(a.Data)
		}
		if !ok {
			return -1
		}
		return i
	}
}

func member(item any, name string) any {
	fields, _ := item.(map[string]any)
	return fields[name]
}

// parts returns the coordinates of an item that has several.
func parts(item any) []any {
	if inner := member(item, "value"); inner != nil {
		item = inner
	}
	coordinates, _ := item.([]any)
	return coordinates
}

// value returns the text of a data item.
func value(item any) string {
	switch v := item.(type) {
	case string:
		return v
	case json.Number:
		return v.String()
	case bool:
		return strconv.FormatBool(v)
	case map[string]any:
		return value(v["value"])
	case []any:
		return strings.Join(values(v), ", ")
	}
	return ""
}

func values(items []any) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = value(item)
	}
	return texts
}

// qualified adds a detail in brackets, if there is one.
func qualified(name, detail string) string {
	if detail == "" {
		return name
	}
	return strings.TrimSpace(name + " (" + detail + ")")
}
