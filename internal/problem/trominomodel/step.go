package trominomodel

import (
	"fmt"
	"slices"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

var paces = []explorer.Option{{Value: "piece", Label: "Piece by piece"}, {Value: "level", Label: "Level by level"}}

// byLevel reports whether a step is a whole level. A prediction is always of one piece.
func byLevel(s explorer.State) bool { return !s.Predict && s.Setting("pace", paces) == "level" }

func (b *board) Steps(s explorer.State) int {
	if byLevel(s) {
		return b.solved().levels
	}
	return len(b.solved().pieces)
}

func (b *board) viewStep(s explorer.State) explorer.View {
	sol := b.solved()
	v := explorer.View{
		Hint:   "Step with the buttons, or with Page Down and Page Up. " + moveHint,
		Status: explorer.Notef("The board is empty but for the hole at %v.", b.Hole),
	}
	if !s.Predict {
		v.Controls = []explorer.Control{explorer.Choice(s, "pace", "Step", paces)}
	}
	if len(sol.pieces) == 0 {
		v.Status, v.Panes = nothingToCover, []explorer.Pane{b.empty()}
		return v
	}
	grid, tree := b.partial(s), b.tree()
	tree.Nodes = b.veils(s)
	if s.Step > 0 && !byLevel(s) {
		v.Status = explorer.Note{Text: b.sentence(sol.pieces[s.Step-1])}
	}
	switch {
	case s.Predict && s.Step < len(sol.pieces):
		next := sol.pieces[s.Step]
		v.Question = question(next)
		v.Hint = "Click three cells, or drag over them. Next shows the answer."
		grid.Input = explorer.Drags
		grid.Marks = append(grid.Marks, outline(explorer.Focus, next.Region), picked(s))
		tree.Nodes, tree.Secret = append(tree.Nodes, b.path(next.Region)...), true
	case s.Step > 0 && byLevel(s):
		var regions []tromino.Region
		for _, node := range sol.nodes {
			if node.Depth == s.Step-1 {
				regions = append(regions, node.Region)
				tree.Nodes = append(tree.Nodes, call(explorer.Focus, node.ID))
			}
		}
		grid.Marks = append(grid.Marks, outline(explorer.Focus, regions...))
		v.Status = explorer.Note{Text: b.levelSentence(regions)}
	case s.Step > 0:
		r := sol.pieces[s.Step-1].Region
		if r.Parent > 0 {
			grid.Marks = append(grid.Marks, outline(explorer.Source, sol.nodes[r.Parent-1].Region))
		}
		grid.Marks = append(grid.Marks, outline(explorer.Focus, r))
		tree.Nodes = append(tree.Nodes, b.path(r)...)
	}
	v.Panes = []explorer.Pane{grid, tree}
	return v
}

// sentence says where a piece went, and why.
func (b *board) sentence(p tromino.Piece) string {
	r := p.Region
	switch {
	case r.Kind == tromino.Strip:
		return fmt.Sprintf("Piece %d goes in the %v, which has no cell taken: "+
			"it is cut into 2×3 blocks of two pieces each.", p.Number, r)
	case r.Kind == tromino.Base:
		return fmt.Sprintf("Piece %d goes in the %v, a smallest case, whose tiling is found by trial.", p.Number, r)
	case r.Rows == 2:
		return fmt.Sprintf("Piece %d fills the %v, around %s.", p.Number, r, b.taken(r))
	}
	return fmt.Sprintf("Piece %d goes at the centre of the %v. The %s quadrant has %s, "+
		"so the piece covers a corner of each other one.",
		p.Number, r, quadrantOf(r), b.taken(r))
}

func (b *board) taken(r tromino.Region) string {
	if r.Taken == b.Hole {
		return "the hole"
	}
	return fmt.Sprint("a cell of piece ", b.solved().Grid[r.Taken.Row][r.Taken.Col])
}

// quadrantOf names the quadrant of r that has its taken cell.
func quadrantOf(r tromino.Region) string {
	half := r.Rows / 2
	return [2]string{"top", "bottom"}[(r.Taken.Row-r.Top)/half] +
		[2]string{"-left", "-right"}[(r.Taken.Col-r.Left)/half]
}

// levelSentence says what the calls of one level do.
func (b *board) levelSentence(regions []tromino.Region) string {
	first := regions[0]
	level := fmt.Sprintf("Depth %d: ", first.Depth)
	switch {
	case !tromino.PowerOfTwo(b.N):
		pieces, cores := 0, ""
		for _, r := range regions {
			pieces += len(b.solved().nodes[r.ID-1].Pieces)
			if r.Kind == tromino.Core {
				cores = fmt.Sprintf(" The %v lays none: it splits into a smaller square around the hole, "+
					"two strips and a corner.", r)
			}
		}
		return level + text.Count(len(regions), "call") + ", " + text.Count(pieces, "piece") + "." + cores
	case first.Rows == 2:
		return level + "in each 2×2 square the three free cells are one piece. The board is covered."
	case len(regions) == 1:
		return fmt.Sprintf("%sone piece at the centre leaves four %d×%[2]d squares, each with one cell taken.",
			level, first.Rows/2)
	}
	return fmt.Sprintf("%sa piece at the centre of each of the %d squares leaves %d squares of %d×%[4]d, "+
		"each with one cell taken.",
		level, len(regions), 4*len(regions), first.Rows/2)
}

func question(p tromino.Piece) *explorer.Question {
	if p.Region.Kind != tromino.Quadrants {
		return explorer.AskToStep(fmt.Sprintf("The %v has no centre piece, and can be covered in many ways.", p.Region))
	}
	return &explorer.Question{Prompt: fmt.Sprintf("Where does piece %d go: "+
		"the centre piece of the outlined %d×%[2]d square? Click its three cells.", p.Number, p.Region.Rows)}
}

// guess adds to the cells that the user expects the next piece on, and checks three.
func (b *board) guess(s *explorer.State, a explorer.Action) {
	sol := b.solved()
	if sol.err != nil && a.Kind == explorer.Press {
		s.Board = tromino.Board{N: b.N, Hole: tromino.Cell(a.Cells[0])}.String()
	}
	if s.Step == len(sol.pieces) || sol.pieces[s.Step].Region.Kind != tromino.Quadrants {
		return
	}
	cells, done := pick(s, a)
	if !done {
		return
	}
	p := sol.pieces[s.Step]
	r, half := p.Region, p.Region.Rows/2
	centre := tromino.Region{Top: r.Top + half - 1, Left: r.Left + half - 1, Rows: 2, Cols: 2}
	switch {
	case !slices.ContainsFunc(cells, func(c tromino.Cell) bool { return !slices.Contains(p.Cells[:], c) }):
		s.Mark(true, "")
	case slices.ContainsFunc(cells, func(c tromino.Cell) bool { return !centre.Contains(c) }):
		s.Mark(false, "The piece lies on three of the four cells at the centre of the outlined square.")
	default:
		s.Mark(false, "One quadrant has a cell taken already. The piece must give one to each of the other three.")
	}
}

// pick adds an action's cells to the selection; a press on a picked cell drops
// it. When there are three, it returns them and clears the selection.
func pick(s *explorer.State, a explorer.Action) (cells []tromino.Cell, done bool) {
	if a.Kind == explorer.Drag && len(s.Picked) == 0 {
		return nil, false // the stroke has made its piece
	}
	for _, c := range a.Cells {
		if i := slices.Index(s.Picked, c); i < 0 && len(s.Picked) < 3 {
			s.Picked = append(s.Picked, c)
		} else if i >= 0 && a.Kind == explorer.Press {
			s.Picked = slices.Delete(s.Picked, i, i+1)
		}
	}
	if len(s.Picked) < 3 {
		return nil, false
	}
	for _, c := range s.Picked {
		cells = append(cells, tromino.Cell(c))
	}
	s.Picked = nil
	return cells, true
}

func picked(s explorer.State) explorer.Mark {
	return explorer.NewMark(explorer.Ring, explorer.Focus, s.Picked...)
}
