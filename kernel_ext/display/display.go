// Package display shows charts, HTML, Markdown and tables from a notebook cell.
//
// It works on gridbook's kernel and on GoNB. Outside a kernel it prints each
// thing as plain text. What cannot be shown is explained on standard error, so
// a cell has no error to check.
package display

import (
	"fmt"
	"os"
	"reflect"
	"strings"

	"gridbook/internal/display/markup"
	"gridbook/internal/display/pipe"
)

// A Figure is a figure of package charts, or any other go-echarts chart.
type Figure interface {
	Validate()
	JSON() map[string]any
}

// Chart draws a figure. A reader whose browser cannot draw it sees its data as
// a table.
func Chart(c Figure) {
	if v := reflect.ValueOf(c); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		warn("the chart is nil")
		return
	}
	html, text, err := markup.Figure(c)
	if err != nil {
		warn(err)
		return
	}
	send("text/html", html, text)
}

// HTML shows markup as it is. Pass text from elsewhere through
// [html.EscapeString] first.
func HTML(source string) { send("text/html", source, source) }

// Markdown shows Markdown, with tables and $maths$.
func Markdown(source string) { send("text/markdown", source, source) }

// Table shows rows under a header, which may be nil. Each cell is written as by
// [fmt.Sprint], and stays text. Use [][]any for columns of different types.
func Table[T any](header []string, rows [][]T) {
	table := markup.Table{Header: header, Rows: make([][]string, len(rows))}
	for i, row := range rows {
		for _, cell := range row {
			table.Rows[i] = append(table.Rows[i], fmt.Sprint(cell))
		}
	}
	send("text/html", table.HTML(), table.Text())
}

// Show draws the values that are figures, and writes the others on one line.
// A last value that is nil, such as the error of a call that went well, is left
// out. gridbook's kernel calls Show on an expression that ends a cell.
func Show(values ...any) {
	if n := len(values); n > 1 && values[n-1] == nil {
		values = values[:n-1]
	}
	var rest []any
	for _, v := range values {
		if c, ok := v.(Figure); ok {
			Chart(c)
		} else {
			rest = append(rest, v)
		}
	}
	if len(rest) > 0 {
		text := strings.TrimSuffix(fmt.Sprintln(rest...), "\n")
		send("text/plain", text, text)
	}
}

func send(mime, content, text string) {
	if pipe.Available() {
		err := pipe.Send(map[string]any{mime: content, "text/plain": text}, "")
		if err == nil {
			return
		}
		warn(err)
	}
	fmt.Println(strings.TrimSuffix(text, "\n"))
}

func warn(cause any) { fmt.Fprintln(os.Stderr, "display:", cause) }
