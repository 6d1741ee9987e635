package markup

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Table is rows of text under a header.
type Table struct {
	Header     []string
	Rows       [][]string
	RowHeaders bool   // the first cell of a row names it
	Note       string // a line below, such as what was left out
}

// MaxRows bounds the table of a figure that lists its content.
const MaxRows = 200

// Cut returns t with at most 200 rows, and a note if it had more.
func (t Table) Cut() Table {
	if len(t.Rows) > MaxRows {
		t.Note = strings.TrimSpace(fmt.Sprintf("%s The first %d of %d rows.", t.Note, MaxRows, len(t.Rows)))
		t.Rows = t.Rows[:MaxRows]
	}
	return t
}

// Trim returns t without the columns, after the first, in which every row is
// empty. Each row must be as long as the header.
func (t Table) Trim() Table {
	var kept []int
	for col := range t.Header {
		if col == 0 || slices.ContainsFunc(t.Rows, func(row []string) bool { return row[col] != "" }) {
			kept = append(kept, col)
		}
	}
	pick := func(row []string) []string {
		picked := make([]string, len(kept))
		for i, col := range kept {
			picked[i] = row[col]
		}
		return picked
	}
	t.Header, t.Rows = pick(t.Header), slices.Clone(t.Rows)
	for i, row := range t.Rows {
		t.Rows[i] = pick(row)
	}
	return t
}

// HTML returns t in markup that survives Jupyter's sanitiser, and whose dollar
// signs MathJax leaves alone. Optional end tags are left out, for size.
func (t Table) HTML() string {
	var b strings.Builder
	b.WriteString(`<table class="gridbook-table mathjax_ignore tex2jax_ignore">`)
	if len(t.Header) > 0 {
		b.WriteString("<thead><tr>")
		for _, name := range t.Header {
			if name == "" {
				b.WriteString("<td>")
			} else {
				b.WriteString("<th>" + Escape(name))
			}
		}
	}
	b.WriteString("<tbody>")
	for _, row := range t.Rows {
		b.WriteString("<tr>")
		for i, cell := range row {
			if i == 0 && t.RowHeaders {
				b.WriteString("<th scope=row>")
			} else {
				b.WriteString("<td>")
			}
			b.WriteString(Escape(cell))
		}
	}
	b.WriteString("</table>")
	if t.Note != "" {
		b.WriteString(`<p class="mathjax_ignore tex2jax_ignore">` + Escape(t.Note) + "</p>")
	}
	return b.String()
}

// Text returns t in aligned columns.
func (t Table) Text() string {
	rows := t.Rows
	if len(t.Header) > 0 {
		rows = append([][]string{t.Header}, rows...)
	}
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(strings.ReplaceAll(cell, "\n", " "))
			line.WriteString(strings.Repeat(" ", widths[i]+2-utf8.RuneCountInString(cell)))
		}
		b.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	if t.Note != "" {
		b.WriteString(t.Note + "\n")
	}
	return b.String()
}
