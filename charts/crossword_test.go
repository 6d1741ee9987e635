package charts_test

import (
	"fmt"
	"math"
	"testing"

	"gridbook/charts"
	"gridbook/solvers/crossword"
)

func TestGraphHasEverySlotAndCrossing(t *testing.T) {
	for seed, side := range []int{2, 4, 5, 6, 8, 11, 15, 25, 49} {
		p := crossword.Random(seed, side, side)
		d := draw(t, charts.CrosswordGraph(p.Empty()))
		nodes, edges, slots := d.nodes(t), d.Series[0].Links, p.Slots()
		if len(nodes) != len(slots) || len(edges) != len(p.Crossings()) {
			t.Fatalf("side %d: %d nodes and %d edges", side, len(nodes), len(edges))
		}
		for i, x := range p.Crossings() {
			cell := fmt.Sprintf("%d,%d", x.Cell.Row, x.Cell.Col)
			if e := edges[i]; e.Source != x.A.String() || e.Target != x.B.String() || e.Text != cell {
				t.Fatalf("side %d: %v is drawn as %v", side, x, e)
			}
		}
		counts := make([]int, len(slots))
		for i, a := range nodes {
			counts[i] = len(p.Candidates(slots[i]))
			if (a.Symbol == "circle") != (slots[i].Dir == crossword.Down) {
				t.Fatalf("side %d: %s is a %q", side, a.Name, a.Symbol)
			}
			for j, b := range nodes[:i] {
				if math.Hypot(a.Value[0]-b.Value[0], a.Value[1]-b.Value[1]) < 0.95 {
					t.Fatalf("side %d: %s and %s overlap", side, a.Name, b.Name)
				}
				if a.Symbol == b.Symbol && float64(counts[i]-counts[j])*(a.SymbolSize[0]-b.SymbolSize[0]) < 0 {
					t.Fatalf("side %d: of %s and %s, the larger has fewer candidates", side, a.Name, b.Name)
				}
			}
		}
	}
}

func TestGraphFollowsASearchWithoutMoving(t *testing.T) {
	p := crossword.MustParse(crossword.Sample)
	before := draw(t, charts.CrosswordGraph(p.Empty())).nodes(t)
	fill := p.Fill([]string{"stood"})
	oneOrNone := func(s crossword.Slot) []string { return []string{"x"}[:s.Index%2] }
	after := draw(t, charts.CrosswordCandidates(fill, oneOrNone)).nodes(t)
	for i, n := range after {
		want := []string{"none", "1 word"}[i%2]
		if i == 0 {
			want = "stood"
		}
		if n.Value != before[i].Value || n.Note != want {
			t.Errorf("%s is at %v with %q, want %v and %q", n.Name, n.Value, n.Note, before[i].Value, want)
		}
	}
	if two, was := after[3].SymbolSize[0], before[3].SymbolSize[0]; two >= was {
		t.Errorf("a node that lost candidates went from %v to %v", was, two)
	}
}

func TestGridShowsLettersNumbersAndClashes(t *testing.T) {
	p := crossword.MustParse("..x\n.#.\n\néax eb xc")
	fill := p.Fill([]string{"éax", "eb"})
	for want, fill := range map[string]crossword.Fill{"é/e": fill, "é": p.FoldAccents().Fill(fill.Words())} {
		d := draw(t, charts.CrosswordGrid(fill, p.Slots()[2]))
		areas := d.areas(t)
		got := fmt.Sprint(d.words("middle", 0, 0), " ", d.words("middle", 1, 0), d.words("middle", 1, 2), " ",
			d.words("left", 0, 2), " ", areas[[2]int{1, 1}], " ", areas[[2]int{1, 2}])
		if want += " b 2 block lit"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
