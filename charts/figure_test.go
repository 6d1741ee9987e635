package charts_test

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// A drawing is a figure as the browser gets it.
type drawing struct {
	Title    struct{ Text, Subtext string }
	Color    []string
	Series   []series
	Gridbook struct {
		Width, Height float64
		Key           []struct{ Label string }
		Layers        []struct {
			At     string
			Words  []string
			Digits int
			Cells  string
		}
	}
	VisualMap []struct{ Min, Max float64 }
}

type series struct {
	Name, Type string
	Data       json.RawMessage
	Links      []struct{ Source, Target, Text string }
	LineStyle  struct{ Width float64 }
}

type node struct {
	Name, Text, Note, Symbol string
	Value                    [2]float64
	SymbolSize               [2]float64
	Category                 int
}

func decode[T any](t testing.TB, data []byte) (v T) {
	t.Helper()
	if err := json.Unmarshal(data, &v); err != nil {
		t.Fatalf("%v in %.200s", err, data)
	}
	return v
}

func draw(t testing.TB, f *charts.Figure) drawing {
	t.Helper()
	spec, err := markup.Spec(f)
	if err != nil {
		t.Fatal(err)
	}
	return decode[struct{ Option drawing }](t, spec).Option
}

// words returns a cell's words in the layers of one kind, a line each.
func (d drawing) words(at string, row, col int) string {
	var lines []string
	for _, l := range d.Gridbook.Layers {
		index := 0
		for _, digit := range l.Cells[(row*int(d.Gridbook.Width)+col)*l.Digits:][:l.Digits] {
			index = 64*index + int(digit-'?')
		}
		if l.At == at && index != 0 {
			lines = append(lines, l.Words[index])
		}
	}
	return strings.Join(lines, "\n")
}

// areas returns the name of the series that each cell is in, by row and column.
func (d drawing) areas(t testing.TB) map[[2]int]string {
	t.Helper()
	areas := map[[2]int]string{}
	for _, s := range d.Series {
		if s.Type != "heatmap" {
			continue
		}
		for _, c := range decode[[][3]int](t, s.Data) {
			if other, ok := areas[[2]int{c[1], c[0]}]; ok {
				t.Fatalf("cell %v is in both %q and %q", c, other, s.Name)
			}
			areas[[2]int{c[1], c[0]}] = s.Name
		}
	}
	return areas
}

func (d drawing) series(name string) series {
	if i := slices.IndexFunc(d.Series, func(s series) bool { return s.Name == name }); i >= 0 {
		return d.Series[i]
	}
	return series{Data: []byte("[]")}
}

// strokes returns the points of each stroke of a line series, as x and y.
func (d drawing) strokes(t testing.TB, name string) (strokes [][][2]float64) {
	t.Helper()
	down := false
	for _, p := range decode[[][2]any](t, d.series(name).Data) {
		x, ok := p[0].(float64)
		if ok && !down {
			strokes = append(strokes, nil)
		}
		if down = ok; ok {
			strokes[len(strokes)-1] = append(strokes[len(strokes)-1], [2]float64{x, p[1].(float64)})
		}
	}
	return strokes
}

func (d drawing) nodes(t testing.TB) []node { return decode[[]node](t, d.Series[0].Data) }

// largest returns each figure at the judge's largest size.
func largest(t testing.TB) map[string]func() *charts.Figure {
	table := joc.Solve(joc.Random(1, 100, 100))
	tiling := tromino.MustSolve(64, tromino.Cell{Row: 20, Col: 41})
	fill, err := crossword.Solve(crossword.Random(1, 49, 49))
	if err != nil {
		t.Fatal(err)
	}
	start := joc.Cell{Row: 1, Col: 1}
	return map[string]func() *charts.Figure{
		"JocBoard":       func() *charts.Figure { return charts.JocBoard(table.Board) },
		"JocHeatmap":     func() *charts.Figure { return charts.JocHeatmap(table, start) },
		"JocTree":        func() *charts.Figure { return charts.JocTree(table, start, 0) },
		"TrominoBoard":   func() *charts.Figure { return charts.TrominoBoard(tiling) },
		"TrominoTree":    func() *charts.Figure { return charts.TrominoTree(tiling) },
		"CrosswordGrid":  func() *charts.Figure { return charts.CrosswordGrid(fill) },
		"CrosswordGraph": func() *charts.Figure { return charts.CrosswordGraph(fill.Puzzle().Empty()) },
	}
}

func TestLargestFiguresAreSmallAndRepeatable(t *testing.T) {
	for name, build := range largest(t) {
		html, text, err := markup.Figure(build())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if size := len(html) + len(text); size > 400_000 {
			t.Errorf("%s takes %d bytes; two such must fit in a notebook of 1 MB", name, size)
		}
		if again, _, _ := markup.Figure(build()); again != html {
			t.Errorf("%s differs between runs", name)
		}
	}
}

func BenchmarkLargestFigures(b *testing.B) {
	for name, build := range largest(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := markup.Spec(build()); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestOddArgumentsStillDraw(t *testing.T) {
	table := joc.Solve(joc.MustParse(joc.Sample))
	walls := joc.Solve(joc.MustParse("##\n##"))
	one := tromino.MustSolve(1, tromino.Cell{})
	noSlots := crossword.MustParse(".#\n#.")
	far := joc.Cell{Row: 99, Col: -4}
	endless := []charts.Node{{Label: "again"}}
	endless[0].Children = endless
	for i, f := range []*charts.Figure{
		charts.JocBoard(table.Board, far, joc.Cell{}),
		charts.JocBoard(table.Board, joc.Cell{Row: 1, Col: 4}, joc.Cell{Row: 1, Col: 4}),
		charts.JocHeatmap(table, far), charts.JocHeatmap(walls),
		charts.JocPartial(table, -1), charts.JocPartial(table, 1e6),
		charts.JocMoves(table, far), charts.JocTree(table, far, -1),
		charts.TrominoBoard(one), charts.TrominoTree(one), charts.TrominoDepth(one, 9), charts.TrominoPartial(one, -2),
		charts.TrominoGrid(nil, tromino.Cell{}),
		charts.TrominoGrid([][]int{{-1}, nil, {1, 1, 1}}, tromino.Cell{Row: -1}, tromino.Cell{Row: 9}),
		charts.CrosswordGrid(crossword.Fill{}), charts.CrosswordGraph(crossword.Fill{}),
		charts.CrosswordGrid(noSlots.Empty()), charts.CrosswordGraph(noSlots.Empty()),
		charts.CrosswordGrid(crossword.MustParse(crossword.Sample).Fill([]string{"a", "far too long"})),
		charts.Grid("", nil).Log().LogX().Axes("a", "b").Key(-1, "odd"),
		charts.Grid("", [][]charts.Cell{nil, {{Tone: 99}}}),
		charts.Tree("", charts.Node{Tone: -3}).CountFrom(0), charts.Tree("", endless[0]),
		charts.Lines[int]("", nil), charts.Bars("", []any{nil, 1}, charts.Series{}),
		charts.Lines("", []float64{math.NaN(), 1}, charts.Series{Values: []float64{math.Inf(1), math.NaN(), 3}}).Log(),
	} {
		if _, _, err := markup.Figure(f); err != nil {
			t.Errorf("figure %d: %v", i, err)
		}
	}
}

func TestHugeBoardIsCutAndSaysSo(t *testing.T) {
	d := draw(t, charts.TrominoBoard(tromino.MustSolve(259, tromino.Cell{})).Titled("Mine", "My words."))
	if want := "My words. Only the top-left 256×256 of 259×259 cells are shown."; d.Title.Subtext != want {
		t.Errorf("subtitle %q, want %q", d.Title.Subtext, want)
	}
	areas := d.areas(t)
	if len(areas) != 256*256 {
		t.Errorf("%d cells are drawn", len(areas))
	}
	for cell, area := range areas {
		if strings.HasPrefix(area, "not one L") {
			t.Fatalf("the cut makes the piece at %v look wrong", cell)
		}
	}
}

func TestFigureIsAGoEChartsChart(t *testing.T) {
	f := charts.TrominoBoard(tromino.MustSolve(4, tromino.Cell{})).SetGlobalOptions(
		echarts.WithTitleOpts(opts.Title{Title: "Mine"}), echarts.WithColorsOpts(opts.Colors{"red", "gold"}))
	d := draw(t, f)
	if d.Title.Text != "Mine" || !slices.Equal(d.Color, []string{"red", "gold"}) || d.Gridbook.Width != 4 {
		t.Errorf("restyled to %+v in %v, %v wide", d.Title, d.Color, d.Gridbook.Width)
	}
	var alone, page bytes.Buffer
	if err := f.Render(&alone); err != nil || !strings.Contains(alone.String(), `"type":"heatmap"`) {
		t.Errorf("go-echarts renders %q, %v", alone.String(), err)
	}
	other := charts.Bars("Theirs", []int{1}, charts.Named("n", []int{1}))
	if err := components.NewPage().AddCharts(f, other).Render(&page); err != nil || f.ChartID == other.ChartID {
		t.Errorf("on a go-echarts page: ids %q and %q, %v", f.ChartID, other.ChartID, err)
	}
}

func TestTreeNodesKeepApartAndParentsAreCentred(t *testing.T) {
	for seed := range 20 {
		d := draw(t, charts.JocTree(joc.Solve(joc.Random(seed, 4, 5)), joc.Cell{Row: 1, Col: 1}, 0))
		at, last := map[string][2]float64{}, map[float64]float64{}
		for _, n := range d.nodes(t) {
			x, y := n.Value[0], n.Value[1]
			if before, ok := last[y]; ok && x-before < 0.98 || x < 0.49 || x > d.Gridbook.Width-0.49 {
				t.Fatalf("seed %d: node %s is at %v, after %v, in a width of %v",
					seed, n.Name, x, before, d.Gridbook.Width)
			}
			at[n.Name], last[y] = n.Value, x
		}
		children := map[string][]float64{}
		for _, e := range d.Series[0].Links {
			children[e.Source] = append(children[e.Source], at[e.Target][0])
		}
		for parent, xs := range children {
			if middle := (xs[0] + xs[len(xs)-1]) / 2; math.Abs(middle-at[parent][0]) > 0.02 {
				t.Fatalf("seed %d: node %s is at %v over children at %v", seed, parent, at[parent][0], xs)
			}
		}
	}
}

func TestLinesPlaceNumbersToScale(t *testing.T) {
	values := charts.Series{Values: []float64{0, math.NaN()}}
	for want, f := range map[string]*charts.Figure{
		`[[2,0],[10,"-"],[11,"-"]]`: charts.Lines("", []uint8{2, 10, 11}, values),
		`[[0,0],[1,"-"]]`:           charts.Lines("", []joc.Player{joc.Ion, joc.Ana}, values),
	} {
		if got := string(draw(t, f).Series[0].Data); got != want {
			t.Errorf("points %s, want %s", got, want)
		}
	}
}
