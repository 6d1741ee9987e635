// Package display shows charts, images, HTML, Markdown and tables from a
// notebook cell.
//
// It works on gridbook's kernel and on GoNB. Outside a kernel it prints each
// thing as plain text. What cannot be shown is explained on standard error, so
// a cell has no error to check.
package display

import (
	"fmt"
	"os"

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
func Chart(c Figure) { anew.chart(c) }

func (to place) chart(c Figure) {
	if isNil(c) {
		warn("the chart is nil")
		return
	}
	html, text, err := markup.Figure(c)
	if err != nil {
		warn(err)
		return
	}
	to.send("text/html", html, text)
}

// HTML shows markup as it is. Pass text from elsewhere through
// [html.EscapeString] first.
func HTML(source string) { anew.send("text/html", source, source) }

// Markdown shows Markdown, with tables and $maths$.
func Markdown(source string) { anew.send("text/markdown", source, source) }

// Table shows rows under a header, which may be nil. Each cell is written as by
// [fmt.Sprint], and stays text. Use [][]any for columns of different types.
func Table[T any](header []string, rows [][]T) {
	table := markup.Table{Header: header, Rows: make([][]string, len(rows))}
	for i, row := range rows {
		for _, cell := range row {
			table.Rows[i] = append(table.Rows[i], fmt.Sprint(cell))
		}
	}
	anew.send("text/html", table.HTML(), table.Text())
}

// A place is the ID of a display that the next one sent there replaces.
type place string

// anew is no place: what is sent there is added to the cell's output.
const anew place = ""

func (to place) send(mime, content, text string) {
	d := pipe.Rich(mime, content, text)
	d.ID = string(to)
	if err := pipe.ShowOrPrint(d); err != nil {
		warn(err)
	}
}

func warn(cause any) { fmt.Fprintln(os.Stderr, "display:", cause) }
