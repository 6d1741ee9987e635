package charts

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridbook/internal/display/markup"
)

// names are what a board's rows and columns are called, in place of numbers.
type names struct {
	rows, cols []string

	// The pixels that the longest name takes, or 0 where there are numbers.
	RowWidth int `json:"rowWidth,omitempty"`
	ColWidth int `json:"colWidth,omitempty"`
}

// CountFrom numbers the rows and columns of a board from first.
func (f *Figure) CountFrom(first int) *Figure {
	if b, ok := f.asBoard(); ok {
		b.layout.First = first
		b.labelAxes()
	}
	return f
}

// Labels names the rows and the columns of a board, such as a [Heatmap] or a
// [Grid]. Those that get no name keep their numbers, so either list may be nil.
func (f *Figure) Labels(rows, cols []string) *Figure {
	if b, ok := f.asBoard(); ok {
		b.layout.Names = &names{slices.Clone(rows), slices.Clone(cols), nameWidth(rows), nameWidth(cols)}
		b.labelAxes()
	}
	return f
}

// nameWidth estimates the pixels that the longest name takes. The runtime
// shortens one that is wider, and its tooltip has it whole.
func nameWidth(list []string) (width int) {
	for _, name := range list {
		width = max(width, 4+7*utf8.RuneCountInString(name))
	}
	return min(width, 130)
}

func (b *board) labelAxes() {
	b.YAxisList[0].Data, b.XAxisList[0].Data = b.layout.labels(b.rows, b.cols)
}

// labels returns what the first rows and columns of a board are called.
func (l layout) labels(rows, cols int) (rowLabels, colLabels []string) {
	rowLabels, colLabels = numbers(l.First, rows), numbers(l.First, cols)
	if l.Names != nil {
		copy(rowLabels, l.Names.rows)
		copy(colLabels, l.Names.cols)
	}
	return rowLabels, colLabels
}

func numbers(first, n int) []string {
	list := make([]string, n)
	for i := range list {
		list[i] = strconv.Itoa(first + i)
	}
	return list
}

// boardTable lists a board's cells under their labels. A marked cell is in
// brackets, and the note gives each path.
func boardTable(l layout) markup.Table {
	rows, cols := l.rows, l.cols
	shownRows, shownCols := min(rows, maxTableSide), min(cols, maxTableSide)
	rowLabels, colLabels := l.labels(min(rows, maxSide), min(cols, maxSide))
	table := markup.Table{Header: append([]string{""}, colLabels[:shownCols]...), RowHeaders: true}
	for row, label := range rowLabels[:shownRows] {
		line := []string{label}
		for col, entry := range l.table.Rows[row] {
			line = append(line, bracketed(entry, slices.Contains(l.marked, Spot{row, col})))
		}
		table.Rows = append(table.Rows, line)
	}
	if shownRows < rows || shownCols < cols {
		table.Note = fmt.Sprintf("The top-left %d×%d of %d×%d cells.", shownRows, shownCols, rows, cols)
	}
	for _, route := range l.paths {
		var stops []string
		for _, s := range route {
			if s.Row < len(rowLabels) && s.Col < len(colLabels) {
				stops = append(stops, "("+rowLabels[s.Row]+", "+colLabels[s.Col]+")")
			}
		}
		table.Note = strings.TrimSpace(table.Note + " Path: " + listSome(stops, 200) + ".")
	}
	return table
}
