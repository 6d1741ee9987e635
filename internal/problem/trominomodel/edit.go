package trominomodel

import (
	"strconv"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

const moveHint = "Click a cell to move the hole there."

func (b *board) viewEdit(s explorer.State) explorer.View {
	if s.Predict {
		return explorer.View{
			Hint:   moveHint,
			Panes:  []explorer.Pane{b.empty()},
			Status: explorer.Notef("Can this board be covered, and with how many pieces? Turn Predict off to see."),
		}
	}
	sol := b.solved()
	if len(sol.pieces) == 0 {
		return explorer.View{Hint: "Make the board larger.", Panes: []explorer.Pane{b.empty()}, Status: nothingToCover}
	}
	tiling, tree := b.tiling(), b.tree()
	if r, ok := b.pointed(s); ok {
		tiling.Marks = []explorer.Mark{outline(explorer.Focus, r)}
		tree.Nodes = b.path(r)
	}
	return explorer.View{
		Hint:  moveHint + " Point at a piece or a call to see the other.",
		Panes: []explorer.Pane{tiling, tree},
		Status: explorer.Notef("With the hole at %v, the %d×%[2]d board takes %s, in %s of recursion.",
			b.Hole, b.N, text.Count(len(sol.pieces), "piece"), text.Count(sol.levels, "level")),
	}
}

var nothingToCover = explorer.Note{Text: "The one cell is the hole, so the board is covered with no piece at all."}

// pointed returns the region of the piece or the call that the user points at.
func (b *board) pointed(s explorer.State) (tromino.Region, bool) {
	sol := b.solved()
	switch id, err := strconv.Atoi(s.Node); {
	case err == nil && 1 <= id && id <= len(sol.nodes):
		return sol.nodes[id-1].Region, true
	case s.Hover != nil && tromino.Cell(*s.Hover) != b.Hole:
		return sol.pieces[sol.Grid[s.Hover.Row][s.Hover.Col]-1].Region, true
	}
	return tromino.Region{}, false
}

// viewUntileable says why there is no tiling, and shows the holes that have one.
func (b *board) viewUntileable(why error) explorer.View {
	pane := b.empty()
	hint := "Choose a size that 3 does not divide."
	good := explorer.NewMark(explorer.Ring, explorer.Good)
	for _, hole := range tromino.Holes(b.N) {
		good, hint = good.Box(explorer.Cell(hole), 1, 1), "Click a circled cell: those holes work."
	}
	pane.Marks = []explorer.Mark{good}
	return explorer.View{Hint: hint, Panes: []explorer.Pane{pane}, Status: explorer.Badf("No tiling: %v.", why)}
}
