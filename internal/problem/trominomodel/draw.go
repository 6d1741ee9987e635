package trominomodel

import (
	"fmt"
	"strconv"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/explorer"
	"gridbook/solvers/tromino"
)

const (
	quickSide = 11  // the largest board that is quick enough to draw anew at each step
	fewCalls  = 100 // the most nodes that can be told apart in the tree
)

// grid shows rows of piece numbers. name tells them from any others on this board.
func (b *board) grid(name, input string, grid [][]int) explorer.Pane {
	return explorer.Pane{Figure: name, Input: input, Secret: true, Draw: func() markup.Chart {
		title := fmt.Sprintf("The %d×%[1]d board with its hole at %v", b.N, b.Hole)
		return charts.TrominoGrid(grid, b.Hole).Titled(title, "")
	}}
}

func (b *board) empty() explorer.Pane {
	return b.grid("empty", explorer.Clicks, tromino.NewGrid(b.N))
}

func (b *board) tiling() explorer.Pane {
	return explorer.Pane{Figure: "tiling", Input: explorer.Clicks, Secret: true, Draw: func() markup.Chart {
		return charts.TrominoBoard(b.solved().Tiling)
	}}
}

// partial shows the pieces that have been laid at a step. On a large board that
// is the whole tiling, with the others covered.
func (b *board) partial(s explorer.State) explorer.Pane {
	sol, pane := b.solved(), b.tiling()
	switch {
	case b.N > quickSide:
		pane.Marks = []explorer.Mark{explorer.Cover(explorer.Blank, b.N, b.N, func(row, col int) bool {
			number := sol.Grid[row][col]
			return number > 0 && !b.shown(s, sol.pieces[number-1])
		})}
	case byLevel(s):
		pane.Figure = fmt.Sprint("levels ", s.Step)
		pane.Draw = func() markup.Chart { return charts.TrominoDepth(sol.Tiling, s.Step) }
	default:
		pane.Figure = fmt.Sprint("pieces ", s.Step)
		pane.Draw = func() markup.Chart { return charts.TrominoPartial(sol.Tiling, s.Step) }
	}
	return pane
}

func (b *board) tree() explorer.Pane {
	return explorer.Pane{Figure: "tree", Draw: func() markup.Chart { return charts.TrominoTree(b.solved().Tiling) }}
}

func outline(tone explorer.Tone, regions ...tromino.Region) explorer.Mark {
	m := explorer.NewMark(explorer.Frame, tone)
	for _, r := range regions {
		m = m.Box(explorer.Cell{Row: r.Top, Col: r.Left}, r.Rows, r.Cols)
	}
	return m
}

// call lights a region's call in the tree.
func call(tone explorer.Tone, id int) explorer.NodeMark {
	return explorer.NodeMark{Node: strconv.Itoa(id), Tone: tone}
}

// path lights a region's call, and the calls that are waiting for it.
func (b *board) path(r tromino.Region) []explorer.NodeMark {
	var marks []explorer.NodeMark
	for id := r.Parent; id > 0; id = b.solved().nodes[id-1].Parent {
		marks = append(marks, call(explorer.Source, id))
	}
	return append(marks, call(explorer.Focus, r.ID))
}

// veils fades the calls that have not been made at a step, if they can be told apart.
func (b *board) veils(s explorer.State) (marks []explorer.NodeMark) {
	if len(b.solved().nodes) > fewCalls {
		return nil
	}
	for _, node := range b.solved().nodes {
		if !b.shown(s, tromino.Piece{Number: node.First, Region: node.Region}) {
			marks = append(marks, call(explorer.Veil, node.ID))
		}
	}
	return marks
}
