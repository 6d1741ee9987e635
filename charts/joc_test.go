package charts_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridbook/charts"
	"gridbook/solvers/joc"
)

func TestHeatmapShowsEveryLeadAndWinner(t *testing.T) {
	ties := map[joc.Player]int{}
	for seed := range 30 {
		table := joc.Solve(joc.Random(seed, 3+seed%5, 2+seed%7))
		d := draw(t, charts.JocHeatmap(table))
		if scale := d.VisualMap[0]; scale.Max <= 0 || scale.Min != -scale.Max {
			t.Fatalf("seed %d: the scale %v is not centred on 0", seed, scale)
		}
		cells := decode[[][3]int](t, d.series("lead").Data)
		if len(cells) != len(table.Board.Cells()) || len(d.areas(t)) != table.Board.Rows*table.Board.Cols {
			t.Fatalf("seed %d: %d leads in %d cells", seed, len(cells), len(d.areas(t)))
		}
		for _, cell := range cells {
			row, col := cell[1], cell[0]
			c := joc.Cell{Row: row + 1, Col: col + 1}
			lead := strings.NewReplacer("-", "−", "+0", "0").Replace(fmt.Sprintf("%+d", table.Lead(c)))
			winner := table.Winner(c)
			if cell[2] != table.Lead(c) || d.words("middle", row, col) != lead ||
				d.words("foot", row, col) != winner.Name() ||
				(d.words("shape", row, col) != "") != (winner == joc.Ion) {
				t.Fatalf("seed %d: %v shows %d, %q, %q, %q; want %s, %v", seed, c, cell[2],
					d.words("middle", row, col), d.words("foot", row, col), d.words("shape", row, col), lead, winner)
			}
			if lead == "0" {
				ties[winner]++
			}
		}
	}
	if len(ties) != 2 {
		t.Errorf("the boards do not have both kinds of tie: %v", ties)
	}
}

func TestHeatmapWorksOutACellAndDrawsTheBestLine(t *testing.T) {
	table := joc.Solve(joc.MustParse(joc.Sample))
	start := joc.Cell{Row: 1, Col: 4}
	d := draw(t, charts.JocHeatmap(table, start))
	want := "Ion wins by 2.\ndown: sweet 3 − (+5) = −2 (best)\nright: blocked\ndiagonal: sweet 1 − (+5) = −4"
	if got := d.words("tip", 0, 3); got != want {
		t.Errorf("tooltip:\n%s\nwant:\n%s", got, want)
	}
	var line []joc.Cell
	for _, box := range append(d.strokes(t, "start"), d.strokes(t, "visited")...) {
		line = append(line, joc.Cell{Row: int(box[0][1]) + 1, Col: int(box[0][0]) + 1})
	}
	if !slices.Equal(line, table.BestLine(start)) ||
		!strings.HasSuffix(d.Title.Subtext, "Ana scores 3 and Ion 5, so Ion wins.") {
		t.Errorf("line %v, described as %q", line, d.Title.Subtext)
	}
}

func TestPartialTableGivesNothingAway(t *testing.T) {
	board := joc.MustParse(joc.Sample)
	var order []joc.Cell
	table := joc.Trace(board, func(s joc.Step) { order = append(order, s.Cell) })
	for filled := range len(order) + 1 {
		d := draw(t, charts.JocPartial(table, filled))
		for i, c := range order {
			row, col := c.Row-1, c.Col-1
			shown := d.words("middle", row, col) + d.words("foot", row, col) +
				d.words("shape", row, col) + d.words("tip", row, col)
			if (shown != "") != (i < filled) {
				t.Fatalf("after %d cells, cell %d shows %q", filled, i+1, shown)
			}
		}
		if filled > 0 && len(d.strokes(t, "sources")) != len(board.Moves(order[filled-1])) {
			t.Errorf("after %d cells, %d sources are lit", filled, len(d.strokes(t, "sources")))
		}
	}
}

func TestGameTreeHasANodeForEachCallOfMinimax(t *testing.T) {
	board := joc.MustParse(joc.Sample)
	var calls func(c joc.Cell, depth int) int
	calls = func(c joc.Cell, depth int) int {
		n := 1
		for _, next := range board.Moves(c) {
			if depth != 0 {
				n += calls(next, depth-1)
			}
		}
		return n
	}
	start := joc.Cell{Row: 1, Col: 4}
	for depth, want := range map[int]int{0: calls(start, -1), 2: calls(start, 2)} {
		if got := len(draw(t, charts.JocTree(joc.Solve(board), start, depth)).nodes(t)); got != want {
			t.Errorf("depth %d: %d nodes, want %d", depth, got, want)
		}
	}
	huge := draw(t, charts.JocTree(joc.Solve(joc.New(30, 30)), joc.Cell{Row: 1, Col: 1}, 0))
	if n := len(huge.nodes(t)); n != 1093 || !strings.HasSuffix(huge.Title.Subtext, "cut after 7 levels.") {
		t.Errorf("a huge tree has %d nodes: %s", n, huge.Title.Subtext)
	}
}
