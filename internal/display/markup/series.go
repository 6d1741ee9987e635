package markup

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
)

// caption returns the text of a chart's title option.
func caption(option any) string {
	var title struct{ Text string }
	if data, err := json.Marshal(option); err == nil {
		_ = json.Unmarshal(data, &title) // A title of another shape has no text.
	}
	return cmp.Or(title.Text, "Chart")
}

type axis struct {
	Name string
	Data []any
}

type series struct {
	Name string
	Data []any
}

// seriesTable lists the data of any chart: a column for each series if they
// share an axis of categories, and else a row for each item.
func seriesTable(spec []byte) Table {
	var s struct {
		Option struct {
			XAxis, YAxis []axis
			Series       []series
		}
	}
	_ = json.Unmarshal(spec, &s) // Options of another shape are skipped, and the rest is read.
	all := s.Option.Series
	for _, a := range append(s.Option.XAxis, s.Option.YAxis...) {
		if table, ok := byCategory(a, all); ok {
			return table.Cut()
		}
	}
	table := Table{Header: []string{"Series", "Name", "Value"}}
	var add func(series string, items []any)
	add = func(series string, items []any) {
		for _, item := range items {
			fields, _ := item.(map[string]any)
			table.Rows = append(table.Rows, []string{series, value(fields["name"]), value(item)})
			children, _ := fields["children"].([]any)
			add(series, children)
		}
	}
	for _, one := range all {
		add(one.Name, one.Data)
	}
	return table.Cut()
}

func byCategory(a axis, all []series) (Table, bool) {
	table := Table{Header: []string{a.Name}, RowHeaders: true}
	for _, label := range a.Data {
		table.Rows = append(table.Rows, []string{value(label)})
	}
	for _, one := range all {
		if len(one.Data) > len(a.Data) {
			return Table{}, false
		}
		table.Header = append(table.Header, one.Name)
		for i, item := range one.Data {
			table.Rows[i] = append(table.Rows[i], value(item))
		}
		for i := len(one.Data); i < len(a.Data); i++ {
			table.Rows[i] = append(table.Rows[i], "")
		}
	}
	return table, len(a.Data) > 0
}

// value returns the text of a data item.
func value(item any) string {
	switch v := item.(type) {
	case string:
		return v
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case map[string]any:
		return value(v["value"])
	case []any:
		parts := make([]string, len(v))
		for i, part := range v {
			parts[i] = value(part)
		}
		return strings.Join(parts, ", ")
	}
	return ""
}
