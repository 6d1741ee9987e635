package jocmodel

import (
	"fmt"
	"slices"
	"strconv"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/explorer"
	"gridbook/solvers/joc"
)

// badgedSide is the largest board whose cells have room for a badge.
const badgedSide = 60

// heatmap shows the table, with the best line from a start if one is given.
func (b *board) heatmap(start ...joc.Cell) explorer.Pane {
	return explorer.Pane{
		Figure: fmt.Sprint("heatmap", start),
		Draw:   func() markup.Chart { return charts.JocHeatmap(b.table(), start...) },
		Marks:  []explorer.Mark{b.badges()},
	}
}

// badges show the sweets' points where the heatmap's own words would be too small to read.
func (b *board) badges() explorer.Mark {
	badges := explorer.NewMark(explorer.Badge, explorer.Ink)
	if max(b.Rows, b.Cols) > badgedSide {
		return badges
	}
	for _, c := range b.Cells() {
		if points := b.Sweet(c); points > 0 {
			badges = badges.Text(drawn(c), strconv.Itoa(points))
		}
	}
	return badges
}

// otherStarts rings the starts that a figure leaves out, since it shows only the chosen one.
func (b *board) otherStarts(chosen []joc.Cell) explorer.Mark {
	rings := explorer.NewMark(explorer.Ring, explorer.Ink)
	for _, c := range b.Starts {
		if !slices.Contains(chosen, c) {
			rings = rings.Box(drawn(c), 1, 1)
		}
	}
	return rings
}

// plain shows the walls and sweets, and a start if one is given.
func (b *board) plain(start ...joc.Cell) explorer.Pane {
	return explorer.Pane{Figure: fmt.Sprint("board", start), Secret: true, Draw: func() markup.Chart {
		bare := b.Clone()
		bare.Starts = nil
		return charts.JocBoard(bare, start...)
	}}
}

// cover hides the leads of some cells of the heatmap, but not their sweets.
func (b *board) cover(cells []joc.Cell) []explorer.Mark {
	hidden := make([]bool, b.Rows*b.Cols)
	sweets := explorer.NewMark(explorer.Corner, explorer.Ink)
	for _, c := range cells {
		hidden[(c.Row-1)*b.Cols+c.Col-1] = true
		if label := b.SweetLabel(c); label != "" {
			sweets = sweets.Text(drawn(c), label)
		}
	}
	fill := explorer.Cover(explorer.Unknown, b.Rows, b.Cols, func(row, col int) bool { return hidden[row*b.Cols+col] })
	return []explorer.Mark{fill, sweets}
}
