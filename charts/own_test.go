package charts_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/solvers/joc"
)

func tableOf(t *testing.T, f *charts.Figure) string {
	t.Helper()
	_, text, err := markup.Figure(f)
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(text, "\n")
	return table
}

func TestHeatmapScale(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for want, f := range map[string]*charts.Figure{
		"[{2 9}]":  charts.Heatmap("", [][]uint8{{2}, {9, 3}}),
		"[{-4 0}]": charts.Heatmap("", [][]int{{-4, 0}}),
		"[{-7 7}]": charts.Heatmap("", [][]int{{-1, 7}}),
		"[{0 7}]": charts.Heatmap("", [][]int{{-1, 0, 7, math.MaxInt}}).Except(-1, 0, "a").
			Except(math.MaxInt, 0, "b"),
		"[{0.5 2}]": charts.Heatmap("", [][]float64{{nan, 0.5, inf, 2, -inf}}),
		"[{0 100}]": charts.Heatmap("", [][]int{{1, 2}}).Scale(100, 0).Except(1, charts.Red, "one"),
		"[]":        charts.Heatmap("", [][]float64{{nan}}).Scale(nan, 1),
	} {
		if got := fmt.Sprint(draw(t, f).VisualMap); got != want {
			t.Errorf("the scale is %s, want %s", got, want)
		}
	}
}

func TestHeatmapKeepsItsNumbersAsTheyWere(t *testing.T) {
	rows := [][]int64{{1<<62 + 1, -3}, {0}}
	cells := [][]charts.Cell{{{Text: "then"}}}
	heatmap, grid := charts.Heatmap("", rows).Labels([]string{"top"}, nil).CountFrom(0), charts.Grid("", cells)
	rows[0][1], cells[0][0].Text = 99, "now"
	const want = "     0                    1\ntop  4611686018427387905  −3\n1    0\n"
	if got := tableOf(t, heatmap); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := tableOf(t, grid); !strings.Contains(got, "then") {
		t.Errorf("the grid's table is\n%s", got)
	}
}

func TestPathOutsideTheBoardIsSaid(t *testing.T) {
	d := draw(t, charts.Heatmap("", [][]int{{1, 2}}).Path([]charts.Spot{{0, 0}, {0, 1}, {1, 1}, {-1, 0}}...))
	if want := "The path would take in 2 cells outside the figure."; d.Title.Subtext != want {
		t.Errorf("subtitle %q, want %q", d.Title.Subtext, want)
	}
	if got, want := fmt.Sprint(d.strokes(t, "path")[0]), "[[0.8 0.5] [1.2 0.5]]"; got != want {
		t.Errorf("the arrow is %s, want %s", got, want)
	}
}

func TestJocTreeTableTellsLeadsFromSweets(t *testing.T) {
	got := tableOf(t, charts.JocTree(joc.Solve(joc.MustParse(".SB")), joc.Cell{Row: 1, Col: 1}, 0))
	want := `Depth  Node  Mover's lead  Parent  Sweet taken
0      1,1   −2
1      1,2   +5            1,1     +3
2      1,3   0             1,2     +5
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func randomEdges(seed uint64, nodes, count int) (edges []charts.Edge) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range count {
		edges = append(edges, charts.Edge{From: strconv.Itoa(random.IntN(nodes)), To: strconv.Itoa(random.IntN(nodes))})
	}
	return edges
}

func TestGraphNodesKeepApartAndStayPut(t *testing.T) {
	for seed, size := range [][2]int{{1, 1}, {2, 9}, {5, 20}, {12, 8}, {20, 30}, {70, 90}, {200, 300}} {
		edges := randomEdges(uint64(seed), size[0], size[1])
		d := draw(t, charts.Graph("", nil, edges))
		nodes := d.nodes(t)
		for i, n := range nodes {
			x, y := n.Value[0], n.Value[1]
			if x < 0.3 || y < 0.3 || x > d.Gridbook.Width-0.3 || y > d.Gridbook.Height-0.3 {
				t.Errorf("%v: node %s is at %v, on the border", size, n.Name, n.Value)
			}
			for _, other := range nodes[:i] {
				if math.Hypot(x-other.Value[0], y-other.Value[1]) < 0.7 {
					t.Errorf("%v: nodes %s and %s are at %v and %v", size, n.Name, other.Name, n.Value, other.Value)
				}
			}
		}
		charts.Graph("another, in between", nil, []charts.Edge{{From: "a", To: "b"}})
		edges[0].Marked, edges[0].Label = true, "changed"
		later := draw(t, charts.Graph("", []charts.Vertex{{Name: edges[0].From, Note: "a long note", Tone: 1}}, edges))
		if !slices.EqualFunc(nodes, later.nodes(t), func(a, b node) bool { return a.Value == b.Value }) {
			t.Errorf("%v: a note and a mark moved the nodes", size)
		}
	}
}

func TestGraphKeepsGivenPlacesAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1e-9, 1, 1e300} {
		corner := []charts.Vertex{{Name: "a"}, {Name: "b", X: 2 * scale}, {Name: "c", Y: scale}}
		n := draw(t, charts.Graph("", corner, nil)).nodes(t)
		const want = "[0.44 0.44] [2.84 0.44] [0.44 1.64]"
		if got := fmt.Sprint(n[0].Value, n[1].Value, n[2].Value); got != want {
			t.Errorf("at %g the nodes are at %s, want %s", scale, got, want)
		}
	}
}

func TestHugeGraphIsCutAndSaysSo(t *testing.T) {
	var chain []charts.Edge
	for i := range 100_000 {
		chain = append(chain, charts.Edge{From: strconv.Itoa(i), To: strconv.Itoa(i + 1)})
	}
	d := draw(t, charts.Graph("", nil, chain))
	if want := "Only 500 of 100001 nodes and 499 of 100000 edges are shown."; d.Title.Subtext != want {
		t.Errorf("subtitle %q, want %q", d.Title.Subtext, want)
	}
}

func TestOddDataOfOnesOwnStillDraws(t *testing.T) {
	far := charts.Spot{Row: 9, Col: -1}
	for i, f := range []*charts.Figure{
		charts.Heatmap[int]("", nil).Path(far, charts.Spot{}).Mark(far).Except(0, -1, "").
			Labels([]string{"a", "b"}, nil),
		charts.Heatmap("", [][]float32{nil, {}}).Path().Mark(),
		charts.Heatmap("", [][]float64{{-math.MaxFloat64, math.MaxFloat64}}),
		charts.Heatmap("", slices.Repeat([][]int{make([]int, 300)}, 300)).
			Path(charts.Spot{Row: 255}, charts.Spot{Row: 256}),
		charts.Graph("", nil, nil).Path(far).Mark(far).Scale(0, 1).Except(0, 0, "").Labels(nil, nil).Key(0, ""),
		charts.Graph("", []charts.Vertex{{}, {Tone: 99}}, []charts.Edge{{}, {}}),
		charts.Graph("", []charts.Vertex{{X: 1}}, nil),
		charts.Graph("", []charts.Vertex{{Name: "a", X: math.NaN()}, {Name: "b", Y: math.Inf(1)}, {Name: "c"}}, nil),
	} {
		if _, _, err := markup.Figure(f); err != nil {
			t.Errorf("figure %d: %v", i, err)
		}
	}
}
