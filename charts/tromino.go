package charts

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

// TrominoBoard draws the quadrant diagram of a tiling: the hole, each piece as
// one L with its number, and the borders of the recursion's regions, which are
// heavier the nearer they are to its root.
func TrominoBoard(t *tromino.Tiling) *Figure {
	title := fmt.Sprintf("The %d×%d board with its hole at %v", t.N, t.N, t.Hole)
	subtitle := text.Count((t.N*t.N-1)/3, "piece") + ", numbered in the order laid."
	everyPiece := func(tromino.Piece) bool { return true }
	return quadrants(title, subtitle, t, everyPiece, func(*tromino.Node) bool { return true })
}

// TrominoDepth draws the quadrant diagram after the first levels of the
// recursion: the bare board for 0, the centre piece for 1, and so on.
func TrominoDepth(t *tromino.Tiling, levels int) *Figure {
	levels = max(0, min(levels, t.Levels()))
	title := fmt.Sprintf("The %d×%d board after %d of %s", t.N, t.N, levels, text.Count(t.Levels(), "level"))
	return quadrants(title, "", t,
		func(p tromino.Piece) bool { return p.Region.Depth < levels },
		func(n *tromino.Node) bool { return n.Depth < levels })
}

// TrominoPartial draws the quadrant diagram after the first pieces.
func TrominoPartial(t *tromino.Tiling, pieces int) *Figure {
	all := (t.N*t.N - 1) / 3
	pieces = max(0, min(pieces, all))
	title := fmt.Sprintf("The %d×%d board after %d of %s", t.N, t.N, pieces, text.Count(all, "piece"))
	return quadrants(title, "", t,
		func(p tromino.Piece) bool { return p.Number <= pieces },
		func(n *tromino.Node) bool { return n.First <= pieces })
}

// TrominoGrid draws any rows of piece numbers, such as a learner's answer or a
// tiling begun by hand. A 0 outside the hole is an uncovered cell. A number that
// is not one L, or that covers the hole, is drawn as wrong. Marked cells are
// outlined. For a board with no hole, give one that is outside it.
func TrominoGrid(grid [][]int, hole tromino.Cell, marked ...tromino.Cell) *Figure {
	title := fmt.Sprintf("Pieces on the %d×%d board", len(grid), widest(grid))
	return anyPieces(title, len(grid), widest(grid), grid, []tromino.Cell{hole}, marked)
}

// TrominoShape is like [TrominoGrid], for a shape with any holes. The grid may be nil,
// as it is from a search that has found no tiling.
func TrominoShape(s *tromino.Shape, grid [][]int, marked ...tromino.Cell) *Figure {
	holes := s.Holes()
	title := fmt.Sprintf("A shape of %s within %d×%d", text.Count(s.Rows*s.Cols-len(holes), "cell"), s.Rows, s.Cols)
	if len(holes) == 0 {
		title = fmt.Sprintf("The %d×%d rectangle", s.Rows, s.Cols)
	}
	return anyPieces(title, max(s.Rows, len(grid)), max(s.Cols, widest(grid)), grid, holes, marked)
}

func anyPieces(title string, rows, cols int, grid [][]int, holes, marked []tromino.Cell) *Figure {
	at := func(row, col int) int {
		if row < len(grid) && col < len(grid[row]) {
			return grid[row][col]
		}
		return 0
	}
	b := pieceBoard(title, "", rows, cols, holes, at, at)
	b.frame(ink, 2.5)
	var marks path
	for _, c := range marked {
		if b.contains(c.Row, c.Col) {
			marks.box(c.Row, c.Col, 1, 1)
		}
	}
	b.line("marked", opts.LineStyle{Color: accent.light, Width: 4}, marks)
	return b.Figure
}

// quadrants draws the pieces that are laid, and the parts of the calls that are
// split.
func quadrants(
	title, subtitle string, t *tromino.Tiling, laid func(tromino.Piece) bool, split func(*tromino.Node) bool,
) *Figure {
	pieces := t.Pieces()
	final := func(row, col int) int { return t.Grid[row][col] }
	at := func(row, col int) int {
		if n := final(row, col); n > 0 && n <= len(pieces) && laid(pieces[n-1]) {
			return n
		}
		return 0
	}
	b := pieceBoard(title, subtitle, t.N, t.N, []tromino.Cell{t.Hole}, at, final)
	tips := b.layer(asTip)
	tipOf := memo(func(r tromino.Region) string {
		return fmt.Sprintf("Laid by a call of depth %d, in its %s.", r.Depth, shapeOf(r))
	})
	b.each(func(row, col int) {
		if n := at(row, col); n > 0 {
			r := pieces[n-1].Region
			tips.set(row, col, tipOf(tromino.Region{Kind: r.Kind, Rows: r.Rows, Cols: r.Cols, Depth: r.Depth}))
		}
	})
	b.regions(t, split, at)
	if t.N > 24 && b.contains(t.Hole.Row, t.Hole.Col) { // One cell of so many is hard to find.
		var around path
		around.box(t.Hole.Row, t.Hole.Col, 1, 1)
		b.line("around the hole", opts.LineStyle{Color: accent.light, Width: 9}, around)
	}
	return b.Figure
}

// shapeOf returns "4×4 square" or "6×3 strip".
func shapeOf(r tromino.Region) string {
	if r.Kind == tromino.Strip {
		return fmt.Sprintf("%d×%d strip", r.Rows, r.Cols)
	}
	return fmt.Sprintf("%d×%d square", r.Rows, r.Cols)
}

// regions draws the borders between the parts of each call, a series for each
// depth. Under a piece a border is only dotted, so that the piece stays one L.
func (b *board) regions(t *tromino.Tiling, split func(*tromino.Node) bool, at func(row, col int) int) {
	owner := make([]int, b.rows*b.cols) // the deepest region so far that holds each cell
	var lines []path
	for level := []*tromino.Node{t.Tree()}; ; {
		before := slices.Clone(owner)
		var parts []*tromino.Node
		for _, call := range level {
			if split(call) {
				parts = append(parts, call.Children...)
			}
		}
		if level = parts; len(parts) == 0 {
			break
		}
		for _, part := range parts {
			for row := part.Top; row < min(part.Top+part.Rows, b.rows); row++ {
				for col := part.Left; col < min(part.Left+part.Cols, b.cols); col++ {
					n, covers := row*b.cols+col, part.Taken != tromino.Cell{Row: row, Col: col}
					if owner[n] == before[n] || covers {
						owner[n] = part.ID // Where two parts share a cell, it is theirs who covers it.
					}
				}
			}
		}
		lines = append(lines, borders(b.rows, b.cols, func(row, col, nextRow, nextCol int) bool {
			i, j, piece := row*b.cols+col, nextRow*b.cols+nextCol, at(row, col)
			return before[i] == before[j] && owner[i] != owner[j] && (piece == 0 || piece != at(nextRow, nextCol))
		}))
	}
	if t.N <= 16 {
		b.line("covered borders", opts.LineStyle{Color: muted.light, Width: 1.2, Type: "dotted"},
			borders(b.rows, b.cols, func(row, col, nextRow, nextCol int) bool {
				sameNumber := at(row, col) != 0 && at(row, col) == at(nextRow, nextCol)
				return sameNumber && owner[row*b.cols+col] != owner[nextRow*b.cols+nextCol]
			}))
	}
	// A depth keeps its weight while the tiling grows, and the last is still
	// heavier than a piece's outline.
	weight := func(depth int) float32 {
		return []float32{2.5, 5, 7.5, 10.5, 14}[min(4, max(0, t.Levels()-2-depth))]
	}
	for depth, p := range lines {
		b.line("depth "+strconv.Itoa(depth+1), opts.LineStyle{Color: ink.light, Width: weight(depth)}, p)
	}
	b.frame(ink, min(weight(0), 6))
	b.explain(len(lines) > 0, keyEntry{Label: "a split: heavier nearer the first call", Shape: "line"})
}

// TrominoTree draws the recursion tree of a tiling: a node for each call, with
// the piece that it lays and the size of its region. A node's name is its
// region's ID.
func TrominoTree(t *tromino.Tiling) *Figure {
	title := fmt.Sprintf("The calls that tile the %d×%d board", t.N, t.N)
	root := t.Tree()
	subtitle := "Each call lays the piece shown, then calls its quadrants from top-left to bottom-right."
	if !tromino.PowerOfTwo(t.N) {
		subtitle = "Each call lays the pieces shown, or splits its region into the parts below it."
	}
	holder, other := class{name: "holds the hole", tone: Orange}, class{name: "the others", tone: Blue}
	columns := treeColumns{note: "Region"}
	f := drawTree(title, subtitle, columns, root, func(n *tromino.Node) (look, []*tromino.Node) {
		node := look{
			name: strconv.Itoa(n.ID), label: "split", note: fmt.Sprintf("%d×%d", n.Rows, n.Cols),
			tip: n.String(), class: other,
		}
		if len(n.Pieces) > 0 {
			node.label = strconv.Itoa(n.Pieces[0].Number)
		}
		if len(n.Pieces) > 1 {
			node.label += "–" + strconv.Itoa(n.Pieces[len(n.Pieces)-1].Number)
		}
		if n.Contains(n.Taken) {
			node.tip += "\nTaken: " + n.Taken.String()
		}
		if n.Taken == t.Hole {
			node.class, node.marked = holder, true
		}
		return node, n.Children
	})
	f.explainClass(holder, "square")
	f.explain(len(root.Children) > 0, keyEntry{Label: "the way to the hole", Shape: "line"})
	return f
}
