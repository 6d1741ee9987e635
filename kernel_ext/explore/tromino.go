package explore

import (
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
