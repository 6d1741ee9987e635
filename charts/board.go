package charts

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
)

const (
	maxSide      = 256 // rows or columns that a figure shows
	maxTableSide = 50  // and that its table lists
)

// A board builds a figure of square cells. Its rows and columns count from 0,
// whatever the figure shows.
type board struct {
	*Figure
	rows, cols int
}

// newBoard starts a figure whose cells are at most unit pixels wide, and whose
// rows and columns are numbered from first. The caller draws only b.rows by
// b.cols cells. text gives a cell's entry in the table.
func newBoard(title, subtitle string, rows, cols, first, unit int, text func(row, col int) string) *board {
	omits := ""
	if rows > maxSide || cols > maxSide {
		omits = fmt.Sprintf("Only the top-left %d×%d of %d×%d cells are shown.",
			min(rows, maxSide), min(cols, maxSide), rows, cols)
	}
	b := &board{newFigure("board", title, subtitle, omits), min(rows, maxSide), min(cols, maxSide)}
	unit = max(unit*3/4, min(unit, 9*unit/max(1, rows))) // A tall board has smaller cells.
	b.layout.Width, b.layout.Height, b.layout.Unit = float64(max(1, b.cols)), float64(max(1, b.rows)), unit
	b.layout.rows, b.layout.cols = rows, cols
	for row := range min(rows, maxTableSide) {
		entries := make([]string, min(cols, maxTableSide))
		for col := range entries {
			entries[col] = text(row, col)
		}
		b.layout.table.Rows = append(b.layout.table.Rows, entries)
	}
	// Cells lie on the first pair of axes, and lines on a hidden pair that counts cells.
	hidden := opts.Bool(false)
	b.XAxisList = []opts.XAxis{
		{Type: "category", Position: "top"},
		{Type: "value", Show: hidden, Min: 0, Max: b.cols},
	}
	b.YAxisList = []opts.YAxis{
		{Type: "category", Inverse: opts.Bool(true)},
		{Type: "value", Show: hidden, Min: 0, Max: b.rows, Inverse: opts.Bool(true)},
	}
	b.CountFrom(first)
	return b
}

// asBoard returns the figure as a board, if it is one.
func (f *Figure) asBoard() (*board, bool) {
	return &board{f, int(f.layout.Height), int(f.layout.Width)}, f.layout.Kind == "board"
}

func (b *board) contains(row, col int) bool {
	return row >= 0 && row < b.rows && col >= 0 && col < b.cols
}

// each calls visit for every cell that is shown, row by row.
func (b *board) each(visit func(row, col int)) {
	for row := range b.rows {
		for col := range b.cols {
			visit(row, col)
		}
	}
}

// cells are the data of a heat map: column, row and value.
type cells [][3]int

func (c *cells) add(row, col, value int) { *c = append(*c, [3]int{col, row, value}) }

// MarshalJSON is several times faster than reflection, which an explorer feels.
func (c cells) MarshalJSON() ([]byte, error) {
	data := []byte{'['}
	for i, cell := range c {
		if i > 0 {
			data = append(data, ',')
		}
		data = strconv.AppendInt(append(data, '['), int64(cell[0]), 10)
		data = strconv.AppendInt(append(data, ','), int64(cell[1]), 10)
		data = strconv.AppendInt(append(data, ','), int64(cell[2]), 10)
		data = append(data, ']')
	}
	return append(data, ']'), nil
}

// area adds a series of cells in one tone, with lines between them if ruled.
func (b *board) area(name string, tone Tone, ruled bool, data cells) {
	style := &opts.ItemStyle{}
	if tone.fixed() {
		style.Color = tone.fill()
	} else {
		b.Colors = append(b.Colors, tone.fill()) // From the palette, so that WithColorsOpts changes it.
	}
	if ruled {
		style.BorderColor, style.BorderWidth = rule.light, 1
	}
	series := echarts.SingleSeries{Name: name, Type: "heatmap", Data: data, ItemStyle: style}
	b.MultiSeries = append(b.MultiSeries, series)
}

// explain adds an entry to the key, if the figure has what it stands for.
func (f *Figure) explain(present bool, entry keyEntry) {
	if present {
		f.layout.Key = append(f.layout.Key, entry)
	}
}

// line adds a series of lines over the cells, unless there are none.
func (b *board) line(name string, style opts.LineStyle, p path) {
	if len(p) > 0 {
		b.MultiSeries = append(b.MultiSeries, echarts.SingleSeries{
			Name: name, Type: "line", XAxisIndex: 1, YAxisIndex: 1, Symbol: "none", LineStyle: &style,
			Data: json.RawMessage(slices.Concat([]byte("["), p, []byte("]"))),
		})
	}
}

// frame outlines the whole board.
func (b *board) frame(c colour, width float32) {
	var p path
	p.box(0, 0, b.rows, b.cols)
	b.line("edge", opts.LineStyle{Color: c.light, Width: width}, p)
}

// words joins the parts that are not empty with spaces.
func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}
