package charts

import (
	"math"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/text"
)

// A Spot is the place of a cell: rows[Row][Col]. It counts from 0, as slices do,
// whatever numbers the figure shows.
type Spot struct{ Row, Col int }

// Path draws a route over a board, such as a [Heatmap] or a [Grid]: a box round
// its first cell, and an arrow from each cell to the next. Cells that are not in
// the figure are left out, and the subtitle says so.
func (f *Figure) Path(cells ...Spot) *Figure {
	b, ok := f.asBoard()
	if !ok {
		return f
	}
	shown := b.within(cells, "The path")
	if len(shown) == 0 {
		return f
	}
	// Where cells hold words the arrows keep clear of them. Where they are too
	// small for words, one unbroken line is easier to follow.
	unbroken := max(b.rows, b.cols) > 24
	var start, moves path
	start.box(shown[0].Row, shown[0].Col, 1, 1)
	for i := 1; i < len(cells); i++ {
		from, to := cells[i-1], cells[i]
		if from != to && b.contains(from.Row, from.Col) && b.contains(to.Row, to.Col) {
			moves.move(from, to, unbroken)
		}
	}
	width := float32(2.6)
	if unbroken {
		width = 4.5
	}
	b.line("start of the path", opts.LineStyle{Color: accent.light, Width: 3.5}, start)
	b.line("path", opts.LineStyle{Color: accent.light, Width: width}, moves)
	if len(b.layout.paths) == 0 {
		b.explain(len(moves) > 0, keyEntry{Label: "path", Shape: "line"})
	}
	b.layout.paths = append(b.layout.paths, shown)
	return f
}

// Mark outlines cells of a board, such as the one that a step is about.
func (f *Figure) Mark(cells ...Spot) *Figure {
	if b, ok := f.asBoard(); ok {
		var boxes path
		for _, s := range b.within(cells, "The marks") {
			boxes.box(s.Row, s.Col, 1, 1)
			b.layout.marked = append(b.layout.marked, s)
		}
		b.line("marked", opts.LineStyle{Color: ink.light, Width: 3.5}, boxes)
	}
	return f
}

// within returns the cells that the board shows, and says so if it lacks some.
func (b *board) within(cells []Spot, whose string) (shown []Spot) {
	for _, s := range cells {
		if b.contains(s.Row, s.Col) {
			shown = append(shown, s)
		}
	}
	if outside := len(cells) - len(shown); outside > 0 {
		note := whose + " would take in " + text.Count(outside, "cell") + " outside the figure."
		b.omits, b.Subtitle = words(b.omits, note), words(b.Subtitle, note)
	}
	return shown
}

// move adds an arrow between two cells, which stops short of their middles
// unless it is to be unbroken.
func (p *path) move(from, to Spot, unbroken bool) {
	x, y := float64(from.Col)+0.5, float64(from.Row)+0.5
	dx, dy := float64(to.Col-from.Col), float64(to.Row-from.Row)
	if unbroken {
		p.stroke(x, y, x+dx, y+dy)
		return
	}
	const gap, barb = 0.3, 0.13
	length := math.Hypot(dx, dy)
	ux, uy := dx/length, dy/length
	tipX, tipY := x+dx-gap*ux, y+dy-gap*uy
	p.stroke(x+gap*ux, y+gap*uy, tipX, tipY)
	p.head(tipX, tipY, ux*barb, uy*barb)
}
