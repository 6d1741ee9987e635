package charts

import (
	"fmt"

	"gridbook/internal/text"
	"gridbook/solvers/joc"
)

// JocTree draws the game tree from a start: every line of play, for at most
// depth moves, or to the end if depth is 0. Each node has its cell and the lead
// of the player to move. The best line is drawn heavy, and a cell that the tree
// already has is marked: that is the work which a table saves.
func JocTree(t *joc.Table, start joc.Cell, depth int) *Figure {
	type position struct {
		cell   joc.Cell
		moves  int
		edge   string
		onBest bool
	}
	movers := [2]class{{name: "Ana to move", tone: Blue}, {name: "Ion to move", tone: Orange}}
	repeat := class{name: "a cell met before", tone: Plain, dashed: true}
	seen := map[joc.Cell]bool{}
	nodes := 0
	title, columns := fmt.Sprintf("Every game from %v", start), treeColumns{"Mover's lead", "Sweet taken"}
	f := drawTree(title, "", columns, position{cell: start, onBest: true}, func(p position) (look, []position) {
		mover := joc.Player(p.moves % 2)
		lead := text.Signed(t.Lead(p.cell))
		node := look{
			label: fmt.Sprintf("%d,%d", p.cell.Row, p.cell.Col), note: lead, edge: p.edge,
			tip:   fmt.Sprintf("%s to move from %v\nLead from here: %s", mover.Name(), p.cell, lead),
			class: movers[mover], round: mover == joc.Ion, marked: p.onBest,
		}
		if seen[p.cell] {
			node.class = repeat
		}
		seen[p.cell] = true
		nodes++
		if depth > 0 && p.moves == depth || t.Board.Wall(p.cell) {
			return node, nil
		}
		best, _ := t.BestMove(p.cell)
		options := t.Options(p.cell)
		var next []position
		for _, d := range []joc.Direction{joc.Down, joc.Diagonal, joc.Right} { // As they fan out on the board.
			if o := options[d]; o.Legal {
				edge := ""
				if o.Sweet > 0 {
					edge = text.Signed(o.Sweet)
				}
				next = append(next, position{o.To, p.moves + 1, edge, p.onBest && o.To == best})
			}
		}
		return node, next
	})
	f.explainClass(movers[0], "square")
	f.explainClass(movers[1], "circle")
	f.explainClass(repeat, "square")
	f.explain(nodes > 1, keyEntry{Label: "best play", Shape: "line"})
	return f.Titled(title, fmt.Sprintf(
		"%s on %s. Under each cell is the lead of the player to move; on an edge, the sweet taken.",
		text.Count(nodes, "node"), text.Count(len(seen), "different cell")))
}
