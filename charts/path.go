package charts

import (
	"math"
	"strconv"
)

// A path is the points of a line series, as the items of a JSON array. A "-"
// between two points lifts the pen, so one series holds any number of strokes.
// x counts columns from the board's left edge, and y rows from its top.
type path []byte

// stroke adds a line through points given as x, y, x, y and so on.
func (p *path) stroke(xy ...float64) {
	if len(*p) > 0 {
		*p = append(*p, `,["-","-"],`...)
	}
	for i := 0; i < len(xy); i += 2 {
		if i > 0 {
			*p = append(*p, ',')
		}
		*p = append(appendCoordinate(append(*p, '['), xy[i]), ',')
		*p = append(appendCoordinate(*p, xy[i+1]), ']')
	}
}

func appendCoordinate(data []byte, v float64) []byte {
	if v == math.Trunc(v) {
		return strconv.AppendInt(data, int64(v), 10)
	}
	return strconv.AppendFloat(data, math.Round(v*100)/100, 'f', -1, 64)
}

// box outlines a block of cells.
func (p *path) box(row, col, rows, cols int) {
	left, top, right, bottom := float64(col), float64(row), float64(col+cols), float64(row+rows)
	p.stroke(left, top, right, top, right, bottom, left, bottom, left, top)
}

// arrow points from a cell to one nearby. It is short, and crosses the border
// between them, so that it covers the words of neither.
func (p *path) arrow(row, col, toRow, toCol int) {
	dx, dy := float64(toCol-col), float64(toRow-row)
	length := math.Hypot(dx, dy)
	if length == 0 {
		return
	}
	ux, uy := dx/length, dy/length
	reach := length/2 - 0.36 - 0.24*math.Abs(ux*uy)
	x, y := float64(col)+0.5+dx/2, float64(row)+0.5+dy/2
	if dx == 0 {
		y += 0.09 // Below the words at the foot of the cell.
	}
	tipX, tipY := x+ux*reach, y+uy*reach
	const barb = 0.085
	p.stroke(x-ux*reach, y-uy*reach, tipX, tipY)
	p.head(tipX, tipY, ux*barb, uy*barb)
}

// head adds the barbs of an arrow whose tip is at x and y. They reach back by
// dx and dy, and as far to each side.
func (p *path) head(x, y, dx, dy float64) {
	p.stroke(x-dx-dy, y-dy+dx, x, y, x-dx+dy, y-dy-dx)
}

// borders returns the lines between neighbouring cells for which apart is true,
// each as long as it can be.
func borders(rows, cols int, apart func(row, col, nextRow, nextCol int) bool) (p path) {
	runs := func(n int, on func(int) bool, draw func(from, to float64)) {
		for i := 0; i < n; i++ {
			from := i
			for i < n && on(i) {
				i++
			}
			if i > from {
				draw(float64(from), float64(i))
			}
		}
	}
	for row := 1; row < rows; row++ {
		y := float64(row)
		above := func(col int) bool { return apart(row-1, col, row, col) }
		runs(cols, above, func(from, to float64) { p.stroke(from, y, to, y) })
	}
	for col := 1; col < cols; col++ {
		x := float64(col)
		beside := func(row int) bool { return apart(row, col-1, row, col) }
		runs(rows, beside, func(from, to float64) { p.stroke(x, from, x, to) })
	}
	return p
}
