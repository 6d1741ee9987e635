package trominomodel

import (
	"fmt"
	"slices"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

// laid returns the grid of the user's pieces, which are the moves in threes.
func (b *board) laid(s explorer.State) (grid [][]int, pieces int) {
	grid, pieces = tromino.NewGrid(b.N), len(s.Moves)/3
	for i, c := range s.Moves[:3*pieces] {
		grid[c.Row][c.Col] = i/3 + 1
	}
	return grid, pieces
}

func (b *board) actPlay(s *explorer.State, a explorer.Action) {
	if a.Kind == explorer.Set && a.Name == "clear" {
		s.Moves, s.Picked = nil, nil
	}
	if a.Kind != explorer.Press && a.Kind != explorer.Drag {
		return
	}
	grid, _ := b.laid(*s)
	if c := a.Cells[0]; a.Kind == explorer.Press && grid[c.Row][c.Col] > 0 {
		i := 3 * (grid[c.Row][c.Col] - 1)
		s.Moves, s.Picked = slices.Delete(s.Moves, i, i+3), nil
		return
	}
	cells, done := pick(s, a)
	if !done {
		return
	}
	if err := b.Lay(grid, cells...); err != nil {
		s.Feedback = explorer.Badf("That does not fit: %v.", err)
		return
	}
	for _, c := range cells {
		s.Moves = append(s.Moves, explorer.Cell(c))
	}
}

func (b *board) viewPlay(s explorer.State) explorer.View {
	grid, pieces := b.laid(s)
	pane := b.grid(fmt.Sprint("laid", s.Moves), explorer.Drags, grid)
	pane.Marks = []explorer.Mark{picked(s)}
	left := b.N*b.N - 1 - 3*pieces
	status := explorer.Notef("%s laid, %s to cover.", text.Count(pieces, "piece"), text.Count(left, "cell"))

	switch stranded := b.Stranded(grid); {
	case b.N == 1:
		status = nothingToCover
	case tromino.Verify(b.N, b.Hole, grid) == nil:
		status = explorer.Note{Tone: explorer.Good,
			Text: "You have covered the board, with " + text.Count(pieces, "piece") + "."}
	case len(stranded) > 0:
		marks := explorer.NewMark(explorer.Label, explorer.Bad)
		for _, c := range stranded {
			marks = marks.Text(explorer.Cell(c), "×")
		}
		pane.Marks = append(pane.Marks, marks)
		status = explorer.Badf("No piece can cover %v any more. Take a piece back.", stranded[0])
		if err := b.solved().err; err != nil {
			status.Text = fmt.Sprintf("No piece can cover %v, and no other try would end better: %v.", stranded[0], err)
		}
	}
	return explorer.View{
		Controls: []explorer.Control{explorer.Button("clear", "Clear", pieces > 0)},
		Hint:     "Click three cells that make an L, or drag over them. Click a piece to take it back.",
		Panes:    []explorer.Pane{pane},
		Status:   status,
	}
}
