package explore

import (
	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/explorer/element"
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
	if puzzle.FoldsAccents() {
		fold := func(c *element.Config) { c.Settings = map[string]string{element.Accents: element.Fold} }
		options = append([]Option{fold}, options...)
	}
	grid := func(bool) markup.Chart { return charts.CrosswordGrid(puzzle.Empty()) }
	show("crossword", puzzle.String(), options, grid)
}
