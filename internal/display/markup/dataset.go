package markup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// A dataset holds a chart's data apart from its series: as rows, as records, or
// as named columns.
type dataset struct{ Source json.RawMessage }

// byDataset lists the first dataset that has data of its own.
func (o options) byDataset() (Table, bool) {
	var tables []Table
	for _, d := range o.Dataset {
		if table := d.table(); len(table.Rows) > 0 {
			tables = append(tables, table)
		}
	}
	if len(tables) == 0 {
		return Table{}, false
	}
	if len(tables) > 1 {
		tables[0].Note = fmt.Sprintf("The first of %d datasets.", len(tables))
	}
	return tables[0], true
}

func (d dataset) table() (table Table) {
	var source any
	decode(d.Source, &source)
	switch source := source.(type) {
	case map[string]any:
		table.Header = keysOf(d.Source)
		for col, name := range table.Header {
			column, _ := source[name].([]any)
			for row, item := range column {
				if row == len(table.Rows) {
					table.Rows = append(table.Rows, make([]string, len(table.Header)))
				}
				table.Rows[row][col] = value(item)
			}
		}
	case []any:
		var written []json.RawMessage
		if decode(d.Source, &written); len(written) > 0 {
			table.Header = keysOf(written[0]) // ECharts too takes the names from the first record.
		}
		for i, record := range source {
			row, isRow := record.([]any)
			if !isRow {
				for _, name := range table.Header {
					row = append(row, member(record, name))
				}
			}
			if i == 0 && isRow && len(source) > 1 && !slices.ContainsFunc(row, isNumber) {
				table.Header = values(row)
			} else {
				table.Rows = append(table.Rows, values(row))
			}
		}
	}
	return table
}

func isNumber(item any) bool {
	_, ok := item.(json.Number)
	return ok
}

// keysOf returns the keys of a JSON object, in the order in which they are written.
func keysOf(object []byte) (keys []string) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		key, _ := decoder.Token()
		if decoder.Decode(new(json.RawMessage)) != nil {
			break
		}
		keys = append(keys, value(key))
	}
	return keys
}
