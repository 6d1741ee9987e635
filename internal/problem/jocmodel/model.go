// Package jocmodel is the explorer of joc: paint a board, watch its table fill,
// and play against the solver.
package jocmodel

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/internal/text/scan"
	"gridbook/solvers/joc"
)

// The largest board: four times the judge's, and still quick to redraw.
const (
	maxSide   = 200
	maxStarts = 1000
)

// Model is joc's [explorer.Model].
type Model struct{}

// Info describes the explorer.
func (Model) Info() explorer.Info {
	random := func(seed, side int) func() string {
		return func() string { return joc.Random(seed, side, side).String() }
	}
	return explorer.Info{
		Title: "Joc",
		Rules: "Ana and Ion take turns, Ana first, to move one token down, right or diagonally, and score the sweet " +
			"that it lands on. The higher score wins; on equal scores, whoever cannot move loses.",
		Modes: []explorer.Option{
			{Value: explorer.ModeEdit, Label: "Edit"},
			{Value: explorer.ModeStep, Label: "Step through"},
			{Value: explorer.ModePlay, Label: "Play the solver"},
		},
		Setup: []string{"start", "side"},
		Presets: []explorer.Preset{
			{Label: "The statement's sample", Text: explorer.Fixed(joc.Sample)},
			{Label: "A trap for the greedy", Text: explorer.Fixed("4 5\n.B#..\n..S.S\nC.S..\n..C.B\n1\n1 1\n")},
			{Label: "No sweets: ties decide", Text: explorer.Fixed("5 6\n" + strings.Repeat("......\n", 5) +
				"1\n1 1\n")},
			{Label: "A game of 8×8", Text: random(5, 8)},
			{Label: "20×20", Text: random(1, 20)},
			{Label: "The judge's largest, 100×100", Text: random(1, 100)},
			{Label: "Sweets from 1 to 9", Text: explorer.Fixed("4 5\n.2.7.\n4.#.9\n.6.1.\n3.8.5\n1\n1 1\n")},
		},
	}
}

// Read reads the boards of a judge's text, or one board that lacks its header or its starts.
func (Model) Read(source string) ([]explorer.Board, error) {
	cases, err := readCases(source)
	if err != nil {
		return nil, err
	}
	var boards []explorer.Board
	for _, b := range cases {
		switch {
		case b.Rows > maxSide || b.Cols > maxSide:
			const format = "found a board of %d×%d cells, expected at most %d×%[3]d"
			return nil, explorer.TooLarge(source, format, b.Rows, b.Cols, maxSide)
		case len(b.Starts) > maxStarts:
			return nil, explorer.TooLarge(source, "found %d starts, expected at most %d", len(b.Starts), maxStarts)
		}
		boards = append(boards, newBoard(b))
	}
	return boards, nil
}

func readCases(source string) ([]*joc.Board, error) {
	if b, err := joc.Parse(source); err == nil || !scan.HasHeader(source, 2) {
		return []*joc.Board{b}, err
	}
	var cases []*joc.Board
	for b, err := range joc.Cases("", strings.NewReader(source)) {
		if err != nil {
			return nil, err
		}
		cases = append(cases, b)
	}
	return cases, nil
}

func newBoard(b *joc.Board) *board {
	return &board{
		Board: b,
		table: sync.OnceValue(func() *joc.Table { return joc.Solve(b) }),
		order: sync.OnceValue(func() (order []joc.Cell) {
			joc.Trace(b, func(s joc.Step) { order = append(order, s.Cell) })
			return order
		}),
	}
}

type board struct {
	*joc.Board
	table func() *joc.Table
	order func() []joc.Cell // the cells in the order in which the solver fills them
}

func drawn(c joc.Cell) explorer.Cell   { return explorer.Cell{Row: c.Row - 1, Col: c.Col - 1} }
func counted(c explorer.Cell) joc.Cell { return joc.Cell{Row: c.Row + 1, Col: c.Col + 1} }

func (b *board) Text() string             { return b.String() }
func (b *board) Size() (rows, cols int)   { return b.Rows, b.Cols }
func (b *board) Random(seed int) string   { return joc.Random(seed, b.Rows, b.Cols).String() }
func (b *board) Steps(explorer.State) int { return len(b.order()) }

func (b *board) Code() string {
	return "%%\nboard := joc.MustParse(" + explorer.GoString(b.Text()) + ")\n" +
		"fmt.Println(joc.Solve(board).Winners())\nexplore.Joc(board)\n"
}

func (b *board) Describe(s explorer.State, at explorer.Cell) string {
	c := counted(at)
	name := map[byte]string{joc.Empty: "empty", joc.Wall: "wall", joc.Chocolate: "chocolate, 1 point",
		joc.Juice: "juice, 3 points", joc.Candy: "candy, 5 points"}[b.At(c)]
	name = cmp.Or(name, "a sweet, "+text.Count(b.Sweet(c), "point"))
	words := fmt.Sprintf("Row %d, column %d: %s", c.Row, c.Col, name)
	tableShown := s.Mode == explorer.ModeEdit && !s.Predict
	filledIn := s.Mode == explorer.ModeStep && slices.Contains(b.order()[:s.Step], c)
	if (tableShown || filledIn) && !b.Wall(c) {
		words += ", lead " + text.Signed(b.table().Lead(c))
	}
	return words
}

func (b *board) Act(s *explorer.State, a explorer.Action) error {
	switch s.Mode {
	case explorer.ModeStep:
		return b.actStep(s, a)
	case explorer.ModePlay:
		b.actPlay(s, a)
		return nil
	}
	return b.actEdit(s, a)
}

func (b *board) View(s explorer.State) explorer.View {
	switch s.Mode {
	case explorer.ModeStep:
		return b.viewStep(s)
	case explorer.ModePlay:
		return b.viewPlay(s)
	}
	return b.viewEdit(s)
}
