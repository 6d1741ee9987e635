package trominomodel

import (
	"fmt"
	"slices"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

// laid returns the grid of the user's pieces, which are the moves in threes.
func laid(s explorer.State, board *tromino.Shape) (grid [][]int, pieces int) {
	grid, pieces = board.NewGrid(), len(s.Moves)/3
	for i, c := range s.Moves[:3*pieces] {
		grid[c.Row][c.Col] = i/3 + 1
	}
	return grid, pieces
}

func actPlay(s *explorer.State, a explorer.Action, board *tromino.Shape) {
	if a.Kind == explorer.Set && a.Name == "clear" {
		s.Moves, s.Picked = nil, nil
	}
	if a.Kind != explorer.Press && a.Kind != explorer.Drag {
		return
	}
	grid, _ := laid(*s, board)
	if c := a.Cells[0]; a.Kind == explorer.Press && grid[c.Row][c.Col] > 0 {
		i := 3 * (grid[c.Row][c.Col] - 1)
		s.Moves, s.Picked = slices.Delete(s.Moves, i, i+3), nil
		return
	}
	cells, done := pick(s, a)
	if !done {
		return
	}
	if err := board.Lay(grid, cells...); err != nil {
		s.Feedback = explorer.Badf("That does not fit: %v.", err)
		return
	}
	for _, c := range cells {
		s.Moves = append(s.Moves, explorer.Cell(c))
	}
}

// viewPlay shows the user's pieces. hopeless says why there is no tiling, if that is known.
func viewPlay(
	s explorer.State, board *tromino.Shape, draw func(name, input string, grid [][]int) explorer.Pane, hopeless error,
) explorer.View {
	grid, pieces := laid(s, board)
	pane := draw(fmt.Sprint("laid", s.Moves), explorer.Drags, grid)
	pane.Marks = []explorer.Mark{picked(s)}
	left := len(board.Cells()) - 3*pieces
	status := explorer.Notef("%s laid, %s to cover.", text.Count(pieces, "piece"), text.Count(left, "cell"))

	switch stranded := board.Stranded(grid); {
	case board.Rows*board.Cols == 1 && left == 0:
		status = nothingToCover
	case board.Verify(grid) == nil:
		status = explorer.Note{Tone: explorer.Good,
			Text: "You have covered the board, with " + text.Count(pieces, "piece") + "."}
	case len(stranded) > 0:
		pane.Marks = append(pane.Marks, crossed(stranded))
		status = explorer.Badf("No piece can cover %v any more. Take a piece back.", stranded[0])
		if hopeless != nil {
			status.Text = fmt.Sprintf("No piece can cover %v, and no other try would end better: %v.",
				stranded[0], hopeless)
		}
	}
	return explorer.View{
		Controls: []explorer.Control{explorer.Button("clear", "Clear", pieces > 0)},
		Hint:     "Click three cells that make an L, or drag over them. Click a piece to take it back.",
		Panes:    []explorer.Pane{pane},
		Status:   status,
	}
}
