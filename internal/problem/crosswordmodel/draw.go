package crosswordmodel

import (
	"fmt"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/explorer"
	"gridbook/solvers/crossword"
)

// quickSlots is the largest graph that is quick enough to draw anew at each step.
const quickSlots = 30

// panes shows the puzzle and its graph, with the words of a fill pencilled in.
func (b *board) panes(fill crossword.Fill) (grid, graph explorer.Pane) {
	letters := explorer.NewMark(explorer.Label, explorer.Pencil)
	for row, line := range fill.Grid() {
		for col, letter := range b.Letters(line) {
			c := explorer.Cell{Row: row, Col: col}
			if b.At(counted(c)) == crossword.Open && letter != openCell {
				letters = letters.Text(c, letter)
			}
		}
	}
	grid = explorer.Pane{Figure: "grid", Secret: true, Marks: []explorer.Mark{letters}, Draw: func() markup.Chart {
		return charts.CrosswordGrid(b.Empty())
	}}
	graph = explorer.Pane{Figure: "graph", Secret: true, Draw: func() markup.Chart {
		return charts.CrosswordGraph(b.Empty())
	}}
	return grid, graph
}

// follow makes the graph show the search at a step: by its nodes' sizes if that
// is quick and gives no answer away, and else by ticking the slots that are filled.
func (b *board) follow(graph *explorer.Pane, s explorer.State, fill crossword.Fill) {
	if t := b.trace(s); s.Step > 0 && len(b.slots) <= quickSlots && !s.Predict {
		graph.Figure = fmt.Sprint("graph of ", t.strategy, s.Step)
		left := func(slot crossword.Slot) []string { return b.left(t, s.Step, slot) }
		graph.Draw = func() markup.Chart { return charts.CrosswordCandidates(fill, left) }
		return
	}
	for _, slot := range b.slots {
		if fill.Word(slot) != "" {
			graph.Nodes = append(graph.Nodes, explorer.NodeMark{Node: slot.String(), Tone: explorer.Good, Text: "✓"})
		}
	}
}

// shown returns the panes that have something in them.
func (b *board) shown(grid, graph explorer.Pane) []explorer.Pane {
	if len(b.slots) == 0 {
		return []explorer.Pane{grid}
	}
	return []explorer.Pane{grid, graph}
}

// light shows a slot in both the grid and the graph, and any others as its sources.
func light(grid, graph *explorer.Pane, slots ...crossword.Slot) {
	for i := len(slots) - 1; i > 0; i-- {
		lightAs(explorer.Source, grid, graph, slots[i])
	}
	if len(slots) > 0 {
		lightAs(explorer.Focus, grid, graph, slots[0])
	}
}

func lightAs(tone explorer.Tone, grid, graph *explorer.Pane, slot crossword.Slot) {
	end := slot.Cell(slot.Len - 1)
	rows, cols := end.Row-slot.Start.Row+1, end.Col-slot.Start.Col+1
	grid.Marks = append(grid.Marks, explorer.NewMark(explorer.Frame, tone).Box(drawn(slot.Start), rows, cols))
	graph.Nodes = append(graph.Nodes, explorer.NodeMark{Node: slot.String(), Tone: tone})
}
