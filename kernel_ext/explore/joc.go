package explore

import (
	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/solvers/joc"
)

// Joc shows a board of up to 200×200 cells. The reader paints walls and sweets,
// picks a start, steps through the table as it fills, and plays the solver.
func Joc(board *joc.Board, options ...Option) {
	if board == nil {
		warn("the board is nil")
		return
	}
	show("joc", board.String(), options, func(answer bool) markup.Chart {
		if !answer {
			return charts.JocBoard(board)
		}
		return charts.JocHeatmap(joc.Solve(board), board.Starts[:min(1, len(board.Starts))]...)
	})
}
