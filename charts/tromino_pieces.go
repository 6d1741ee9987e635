package charts

import (
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/solvers/tromino"
)

// pieceTones are enough for any tiling that the solver makes. The first three
// differ in lightness as well as hue, and are all that a power of two needs.
var pieceTones = [...]Tone{Orange, Blue, cream, Pink, Violet, Grey, Green}

// pieceBoard draws the pieces whose numbers at gives. Their colours are chosen
// for final, the tiling that they are part of, so they stay as it grows.
func pieceBoard(title, subtitle string, rows, cols int, holes []tromino.Cell, at, final func(row, col int) int) *board {
	holeAt, holeTip := map[tromino.Cell]bool{}, "the hole"
	for _, c := range holes {
		holeAt[c] = true
	}
	if len(holes) > 1 {
		holeTip = "a hole"
	}
	isHole := func(row, col int) bool { return holeAt[tromino.Cell{Row: row, Col: col}] }
	coversHole := func(piece []tromino.Cell) bool {
		return slices.ContainsFunc(piece, func(c tromino.Cell) bool { return holeAt[c] })
	}
	b := newBoard(title, subtitle, rows, cols, 0, 52, func(row, col int) string {
		if at(row, col) == 0 && !isHole(row, col) {
			return "."
		}
		return strconv.Itoa(at(row, col))
	})
	// A piece on the edge of what is shown may reach one cell beyond it.
	pieces := cellsByNumber(min(rows, b.rows+1), min(cols, b.cols+1), final)
	colours := colourApart(pieces)
	labels, shapes, tips := b.layer(atMiddle), b.layer(asShape), b.layer(asTip)
	var coloured [len(pieceTones)]cells
	var bare, dark, wrong cells
	b.each(func(row, col int) {
		n := at(row, col)
		name := strconv.Itoa(n)
		switch piece := pieces[n]; {
		case n == 0 && isHole(row, col):
			dark.add(row, col, 0)
			shapes.set(row, col, "cross")
			tips.set(row, col, holeTip)
		case n == 0:
			bare.add(row, col, 0)
		case n < 0 || !tromino.IsL(piece...) || coversHole(piece):
			wrong.add(row, col, n)
			labels.set(row, col, name)
			shapes.set(row, col, "corner")
			tips.set(row, col, "Piece "+name+" is wrong.")
		default:
			coloured[colours[n]].add(row, col, n)
			tips.set(row, col, "Piece "+name)
			if elbow(piece) == (tromino.Cell{Row: row, Col: col}) {
				labels.set(row, col, name)
			}
		}
	})
	for i, data := range coloured {
		b.area("pieces "+strconv.Itoa(i+1), pieceTones[i], false, data)
	}
	const wrongName = "not one L, or on the hole"
	b.area(wrongName, Red, false, wrong)
	b.area("uncovered", Plain, true, bare)
	b.area("hole", Solid, false, dark)
	b.explain(len(dark) > 0, keyEntry{Label: "hole", Shape: "cross"})
	b.explain(len(wrong) > 0, keyEntry{Label: wrongName, Shape: "corner"})
	thin := opts.LineStyle{Color: ink.light, Width: 1}
	b.line("outlines", thin, borders(b.rows, b.cols, func(row, col, nextRow, nextCol int) bool {
		return at(row, col) != at(nextRow, nextCol)
	}))
	return b
}

func cellsByNumber(rows, cols int, at func(row, col int) int) map[int][]tromino.Cell {
	pieces := map[int][]tromino.Cell{}
	for row := range rows {
		for col := range cols {
			if n := at(row, col); n != 0 {
				pieces[n] = append(pieces[n], tromino.Cell{Row: row, Col: col})
			}
		}
	}
	return pieces
}

// colourApart gives each piece, in the order of their numbers, the first of
// pieceTones that no piece beside it has.
func colourApart(pieces map[int][]tromino.Cell) map[int]int {
	colours := make(map[int]int, len(pieces))
	painted := make(map[tromino.Cell]int, 3*len(pieces)) // a bit for the cell's colour
	for _, n := range slices.Sorted(maps.Keys(pieces)) {
		taken := 0
		for _, c := range pieces[n] {
			for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
				taken |= painted[tromino.Cell{Row: c.Row + step[0], Col: c.Col + step[1]}]
			}
		}
		colours[n] = min(bits.TrailingZeros(^uint(taken)), len(pieceTones)-1)
		for _, c := range pieces[n] {
			painted[c] = 1 << colours[n]
		}
	}
	return colours
}

// elbow returns the cell of an L that touches both of the others.
func elbow(piece []tromino.Cell) tromino.Cell {
	// Of three rows, or three columns, two are the same: the elbow's.
	twice := func(a, b, c int) int {
		if a == b {
			return a
		}
		return c
	}
	return tromino.Cell{
		Row: twice(piece[0].Row, piece[1].Row, piece[2].Row),
		Col: twice(piece[0].Col, piece[1].Col, piece[2].Col),
	}
}
