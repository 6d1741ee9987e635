package explore

import (
	"context"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/solvers/tromino"
)

// Tromino shows the n×n board with its hole at a row and column counted from 0,
// for any n up to 128. The reader moves the hole, steps through the recursion,
// and lays pieces by hand. A board that cannot be tiled says why.
func Tromino(n, row, col int, options ...Option) {
	board := tromino.Board{N: n, Hole: tromino.Cell{Row: row, Col: col}}
	if n > tromino.MaxSide || !board.Contains(board.Hole) {
		warn(tromino.Check(n, board.Hole))
		return
	}
	show("tromino", board.String(), options, func(answer bool) markup.Chart {
		if tiling, err := tromino.Solve(n, board.Hole); answer && err == nil {
			return charts.TrominoBoard(tiling)
		}
		return charts.TrominoGrid(tromino.NewGrid(n), board.Hole)
	})
}

// TrominoShape shows any shape of up to 128×128 cells, with a tiling that is found by
// search, or the reason why there is none. The reader draws holes, and lays pieces by hand.
func TrominoShape(shape *tromino.Shape, options ...Option) {
	if shape == nil {
		warn("the shape is nil")
		return
	}
	if b, ok := shape.Board(); ok {
		Tromino(b.N, b.Hole.Row, b.Hole.Col, options...)
		return
	}
	show("tromino", shape.String(), options, func(answer bool) markup.Chart {
		if !answer {
			return charts.TrominoShape(shape, nil)
		}
		return charts.TrominoShape(shape, quickTiling(shape))
	})
}

// quickTiling returns nil unless a short search finds a tiling, so that a hard shape does not hold the cell up.
func quickTiling(shape *tromino.Shape) [][]int {
	const mostTried = 10_000
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	grid, _ := tromino.Search(ctx, shape, func(p tromino.Progress) {
		if p.Tried > mostTried {
			cancel()
		}
	})
	return grid
}
