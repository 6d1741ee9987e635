package charts

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gridbook/internal/display/markup"
	"gridbook/internal/text"
	"gridbook/solvers/crossword"
)

const maxGraphNodes = 2000

// CrosswordGraph draws the constraint graph of a puzzle: a node for each slot,
// sized by the words that fit it in the given fill, and an edge for each
// crossing. Use p.Empty() for the bare puzzle. The layout depends only on the
// grid. A node's name is its slot's, such as "3 down".
func CrosswordGraph(fill crossword.Fill) *Figure {
	return CrosswordCandidates(fill, fill.Candidates)
}

// CrosswordCandidates is CrosswordGraph with the candidates that a search still
// holds for each open slot. For a step, pass step.Fill() and step.Candidates.
func CrosswordCandidates(fill crossword.Fill, candidates func(crossword.Slot) []string) *Figure {
	p := fill.Puzzle()
	if p == nil {
		return Grid("The fill has no puzzle", nil)
	}
	slots, crossings := p.Slots(), p.Crossings()
	subtitle := fmt.Sprintf("%s and %s. A larger node has more candidates; an edge names the shared cell.",
		text.Count(len(slots), "slot"), text.Count(len(crossings), "crossing"))
	omits := ""
	if len(slots) > maxGraphNodes {
		omits = fmt.Sprintf("Only the first %d slots are shown.", maxGraphNodes)
		slots = slots[:maxGraphNodes]
		leftOut := func(x crossword.Crossing) bool { return max(x.A.Index, x.B.Index) >= len(slots) }
		crossings = slices.DeleteFunc(slices.Clone(crossings), leftOut)
	}
	places, extent := placeSlots(slots, crossings)
	lists := make([][]string, len(slots))
	most := mostOfOneLength(p)
	var n network
	for _, c := range slotClasses[:2] {
		n.category(c) // So that these come first in the palette.
	}
	for i, s := range slots {
		if lists[i] = []string{fill.Word(s)}; lists[i][0] == "" {
			lists[i] = candidates(s)
		}
		n.nodes = append(n.nodes, slotNode(&n, s, fill.Word(s), lists[i], most, places[i]))
	}
	for _, x := range crossings {
		n.edges = append(n.edges, graphEdge{
			Source: n.nodes[x.A.Index].Name, Target: n.nodes[x.B.Index].Name,
			Text: fmt.Sprintf("%d,%d", x.Cell.Row, x.Cell.Col), Tip: x.Cell.String(),
		})
	}
	width, height := float64(extent.x)/spacing, float64(extent.y)/spacing
	f := n.figure("Which slots constrain each other?", subtitle, omits, width, height, spacing)
	for i, shape := range []string{"square", "circle", "square", "square"} {
		f.explainClass(slotClasses[i], shape)
	}
	f.layout.table = slotTable(p, slots, lists)
	return f
}

// slotClasses are those of across, down, a filled slot and a dead end.
var slotClasses = [...]class{
	{name: "A, across", tone: Blue},
	{name: "D, down", tone: Orange},
	{name: "filled", tone: Plain},
	{name: "no candidate", tone: Red, dashed: true},
}

// mostOfOneLength bounds the candidates of any slot. Nodes are sized against it,
// so that sizes can be compared between the steps of a search.
func mostOfOneLength(p *crossword.Puzzle) (most int) {
	byLength := map[int]int{}
	for _, word := range p.Words() {
		length := len(p.Letters(word))
		byLength[length]++
		most = max(most, byLength[length])
	}
	return most
}

func slotNode(n *network, s crossword.Slot, word string, candidates []string, most int, at place) graphNode {
	side := 42 + int(24*math.Sqrt(min(1, float64(max(0, len(candidates)-1))/float64(max(3, most-1)))))
	node := graphNode{
		Name: s.String(), At: [2]float64{float64(at.x) / spacing, float64(at.y) / spacing},
		Text: strconv.Itoa(s.Number) + [...]string{"A", "D"}[s.Dir], Note: text.Count(len(candidates), "word"),
		Tip: s.String() + ", " + text.Count(s.Len, "letter") + "\n" + listSome(candidates, 8),
	}
	c := slotClasses[s.Dir]
	switch {
	case word != "":
		c, node.Note = slotClasses[2], word
	case len(candidates) == 0:
		c, node.Note = slotClasses[3], "none"
		node.Tip += "No word fits."
	}
	if s.Dir == crossword.Down {
		node.Symbol, side = "circle", side*9/8 // The area of the square.
	}
	node.Category, node.Size, node.Room = n.category(c), [2]int{side, side}, float64(side)/spacing
	return node
}

func slotTable(p *crossword.Puzzle, slots []crossword.Slot, candidates [][]string) markup.Table {
	table := markup.Table{Header: []string{"Slot", "Length", "Candidates", "Crosses"}, RowHeaders: true}
	table.Rows = make([][]string, len(slots))
	for i, s := range slots[:min(len(slots), markup.MaxRows)] { // Cut only counts the others.
		var crosses []string
		for _, x := range p.CrossingsOf(s) {
			crosses = append(crosses, fmt.Sprintf("%v at (%d, %d)", x.B, x.Cell.Row, x.Cell.Col))
		}
		table.Rows[i] = []string{s.String(), strconv.Itoa(s.Len), listSome(candidates[i], 8), listSome(crosses, 8)}
	}
	return table.Cut()
}

// placeSlots lays the graph out, with each slot near its middle in the grid.
func placeSlots(slots []crossword.Slot, crossings []crossword.Crossing) ([]place, place) {
	homes := make([]place, len(slots))
	for i, s := range slots {
		end := s.Cell(s.Len - 1)
		homes[i] = place{s.Start.Col + end.Col, s.Start.Row + end.Row}
	}
	edges := make([][2]int, len(crossings))
	for i, x := range crossings {
		edges[i] = [2]int{x.A.Index, x.B.Index}
	}
	return layOut(homes, edges)
}
