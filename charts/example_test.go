package charts_test

import (
	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/charts"
	"gridbook/kernel_ext/display"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// In a notebook display.Chart draws the figure. Elsewhere it prints its table.
func ExampleJocHeatmap() {
	table := joc.Solve(joc.MustParse(`
		.S.
		.#B`))
	display.Chart(charts.JocHeatmap(table, joc.Cell{Row: 1, Col: 1}))
	// Output:
	// Who wins from each cell, and by how much?
	//    1      2       3
	// 1  0 Ana  +5 Ana  +5 Ana
	// 2  0 Ion  #       0 Ion
}

func ExampleTrominoDepth() {
	tiling := tromino.MustSolve(4, tromino.Cell{Row: 0, Col: 0})
	display.Chart(charts.TrominoDepth(tiling, 1))
	// Output:
	// The 4×4 board after 1 of 2 levels
	//    0  1  2  3
	// 0  0  .  .  .
	// 1  .  .  1  .
	// 2  .  1  1  .
	// 3  .  .  .  .
}

func ExampleCrosswordGraph() {
	puzzle := crossword.MustParse(`
		...
		.#.
		cat co to`)
	display.Chart(charts.CrosswordGraph(puzzle.Empty()))
	// Output:
	// Which slots constrain each other?
	// Slot      Length  Candidates  Crosses
	// 1 across  3       cat         1 down at (1, 1), 2 down at (1, 3)
	// 1 down    2       co, to      1 across at (1, 1)
	// 2 down    2       co, to      1 across at (1, 3)
}

func ExampleGrid() {
	yes, no := charts.Cell{Text: "yes", Tone: charts.Blue}, charts.Cell{Text: "no"}
	display.Chart(charts.Grid("Which cells work?", [][]charts.Cell{{yes, no}, {no, yes}}).CountFrom(0))
	// Output:
	// Which cells work?
	//    0    1
	// 0  yes  no
	// 1  no   yes
}

func ExampleTree() {
	display.Chart(charts.Tree("Halving", charts.Node{Label: "8", Children: []charts.Node{
		{Label: "4", Edge: "left"},
		{Label: "4", Edge: "right", Note: "again"},
	}}))
	// Output:
	// Halving
	// Depth  Node  Note   Parent  Edge
	// 0      8
	// 1      4            8       left
	// 1      4     again  8       right
}

func ExampleLines() {
	sides := []int{2, 4, 8}
	pieces := charts.Named("pieces", []int{1, 5, 21})
	display.Chart(charts.Lines("How many pieces?", sides, pieces).Axes("side", "pieces").Log())
	// Output:
	// How many pieces?
	// side  pieces
	// 2     1
	// 4     5
	// 8     21
}

func ExampleFigure_SetGlobalOptions() {
	figure := charts.Bars("Choices", []string{"easy", "hard"}, charts.Named("backtracking", []int{12, 4000}))
	figure.SetGlobalOptions(
		echarts.WithTitleOpts(opts.Title{Title: "In our school's colour"}),
		echarts.WithColorsOpts(opts.Colors{"#7b2d8b"}),
	)
	display.Chart(figure)
	// Output:
	// In our school's colour
	//       backtracking
	// easy  12
	// hard  4000
}

func ExampleHeatmap() {
	distances := [][]int{
		{0, -1, 4},
		{1, 2, 3},
	}
	route := []charts.Spot{{Row: 0, Col: 0}, {Row: 1, Col: 0}, {Row: 1, Col: 1}}
	display.Chart(charts.Heatmap("How far?", distances).Except(-1, charts.Solid, "wall").Path(route...))
	// Output:
	// How far?
	//    1  2     3
	// 1  0  wall  4
	// 2  1  2     3
	// Path: (1, 1), (2, 1), (2, 2).
}

func ExampleGraph() {
	nodes := []charts.Vertex{{Name: "Arad", Note: "start", Tone: charts.Blue}}
	roads := []charts.Edge{
		{From: "Arad", To: "Sibiu", Label: "140", Marked: true},
		{From: "Sibiu", To: "Cluj", Label: "175", Arrow: true},
	}
	display.Chart(charts.Graph("Which roads are there?", nodes, roads))
	// Output:
	// Which roads are there?
	// Node   Note   Leads to
	// Arad   start  [Sibiu (140)]
	// Sibiu         [Arad (140)], Cluj (175)
	// Cluj
}
