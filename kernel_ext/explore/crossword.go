package explore

import (
	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/solvers/crossword"
)

// Crossword shows a puzzle of up to 70×70 cells. The reader edits the grid and
// the words, sees how many answers there are, and steps through the search of
// each strategy. The cell solves nothing, so a hard puzzle does not hold it up.
func Crossword(puzzle *crossword.Puzzle, options ...Option) {
	if puzzle == nil {
		warn("the puzzle is nil")
		return
	}
	show("crossword", puzzle.String(), options, func(bool) markup.Chart { return charts.CrosswordGrid(puzzle.Empty()) })
}
