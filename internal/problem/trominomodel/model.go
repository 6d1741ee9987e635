// Package trominomodel is the explorer of tromino tiling: move the hole, watch
// the recursion, and lay pieces by hand. It takes boards of any side, not only
// the judge's powers of two, and any other shape, which a search tiles.
package trominomodel

import (
	"fmt"
	"sync"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

// maxSide is twice the judge's largest, and still quick to redraw.
const maxSide = 128

// Model is tromino's [explorer.Model].
type Model struct {
	Only Kind // the editor of a control takes only what its cell can
}

// A Kind is a set of boards.
type Kind int

// The kinds of board.
const (
	AnyBoard Kind = iota
	Squares       // with one hole
	Shapes        // always as pictures, even a square with one hole
)

// Info describes the explorer.
func (m Model) Info() explorer.Info {
	preset := func(label string, n, row, col int) explorer.Preset {
		return explorer.Preset{Label: label, Text: tromino.Board{N: n, Hole: tromino.Cell{Row: row, Col: col}}.String}
	}
	info := explorer.Info{
		Title: "Trominoes",
		Rules: "Cover every cell but the holes with L-shaped pieces of three cells. Rows and columns count from 0.",
		Modes: []explorer.Option{
			{Value: explorer.ModeEdit, Label: "Edit"},
			{Value: explorer.ModeStep, Label: "Step through"},
			{Value: explorer.ModePlay, Label: "Lay pieces"},
		},
		Typed: []string{kindSetting},
		Presets: []explorer.Preset{
			preset("The statement's sample", 8, 2, 2),
			preset("4×4", 4, 0, 1),
			preset("16×16", 16, 5, 11),
			preset("The judge's largest, 64×64", 64, 21, 42),
			preset("The smallest, 1×1", 1, 0, 0),
			preset("5×5: only some holes work", 5, 2, 2),
			preset("6×6: no hole works", 6, 2, 2),
			preset("7×7: every hole works", 7, 1, 3),
			preset("20×20: a core and a border", 20, 4, 6),
		},
	}
	if m.Only != Squares {
		info.Presets = append(info.Presets,
			explorer.Preset{Label: "5×9: no hole, and no way with 2×3 blocks", Text: explorer.Fixed("5 9")},
			explorer.Preset{Label: "3×7: the count is right, and yet…", Text: explorer.Fixed("3 7")},
			explorer.Preset{Label: "A heart", Text: explorer.Fixed(heart)})
	}
	return info
}

const heart = `#...#...#
.........
.........
.........
#.......#
##.....##
###...###
`

// Read reads the cases of a text, or one shape.
func (m Model) Read(source string) ([]explorer.Board, error) {
	cases, err := tromino.Parse(source)
	if m.Only == Shapes || err != nil && m.Only == AnyBoard {
		return m.readShape(source)
	} else if err != nil {
		return nil, err
	}
	if len(cases) == 0 {
		return nil, &text.Error{Line: 1, Msg: "found 0 cases, expected at least one to explore"}
	}
	var boards []explorer.Board
	for i, b := range cases {
		if b.N > maxSide {
			return nil, explorer.TooLarge(source, "found a side of %d in case %d, expected at most %d", b.N, i+1,
				maxSide)
		}
		boards = append(boards, &board{b, m, sync.OnceValue(func() *solution { return solve(b) })})
	}
	return boards, nil
}

func (m Model) readShape(source string) ([]explorer.Board, error) {
	s, err := tromino.ParseShape(source)
	if err != nil {
		return nil, err
	}
	if max(s.Rows, s.Cols) > maxSide {
		const form = "found a shape of %d×%d cells, expected at most %d×%[3]d in an explorer"
		return nil, &text.Error{Line: 1, Msg: fmt.Sprintf(form, s.Rows, s.Cols, maxSide)}
	}
	if b, ok := s.Board(); ok && m.Only == AnyBoard {
		return m.Read(b.String())
	}
	return []explorer.Board{&shape{Shape: s, model: m}}, nil
}

// A board is a square with one hole, which the recursion tiles.
type board struct {
	tromino.Board
	model  Model
	solved func() *solution
}

// A solution is a tiling and the recursion that made it, or why there is none.
type solution struct {
	*tromino.Tiling
	pieces []tromino.Piece
	nodes  []*tromino.Node
	levels int
	err    error
}

func solve(b tromino.Board) *solution {
	s := new(solution)
	s.Tiling, s.err = tromino.Trace(b.N, b.Hole, func(p tromino.Piece) { s.pieces = append(s.pieces, p) })
	if len(s.pieces) > 0 {
		s.nodes, s.levels = s.Nodes(), s.Levels()
	}
	return s
}

func (b *board) Text() string           { return b.String() }
func (b *board) Size() (rows, cols int) { return b.N, b.N }
func (b *board) Random(seed int) string { return tromino.Random(seed, b.N).String() }

func (b *board) Code() string {
	return fmt.Sprintf("%%%%\nn, hole := %d, tromino.Cell{Row: %d, Col: %d}\n", b.N, b.Hole.Row, b.Hole.Col) +
		"if tiling, err := tromino.Solve(n, hole); err == nil {\n\tfmt.Print(tiling)\n" +
		"} else {\n\tfmt.Println(err)\n}\n" +
		"explore.Tromino(n, hole.Row, hole.Col)\n"
}

// Caveat warns of a board that is no judge input.
func (b *board) Caveat() string {
	if tromino.PowerOfTwo(b.N) {
		return ""
	}
	return fmt.Sprintf("The judge, and gridbook solve, refuse a side of %d: they take only powers of two.", b.N)
}

func (b *board) Describe(s explorer.State, c explorer.Cell) string {
	what, number := "open", 0
	switch sol := b.solved(); {
	case tromino.Cell(c) == b.Hole:
		what = "the hole"
	case s.Mode == explorer.ModePlay:
		grid, _ := laid(s, b.Shape())
		number = grid[c.Row][c.Col]
	case sol.err == nil && b.shown(s, sol.pieces[sol.Grid[c.Row][c.Col]-1]):
		number = sol.Grid[c.Row][c.Col]
	}
	if number > 0 {
		what = fmt.Sprint("piece ", number)
	}
	return fmt.Sprintf("Row %d, column %d: %s", c.Row, c.Col, what)
}

// shown reports whether s shows one of the solver's pieces.
func (b *board) shown(s explorer.State, p tromino.Piece) bool {
	switch {
	case s.Mode != explorer.ModeStep:
		return !s.Predict
	case byLevel(s):
		return p.Region.Depth < s.Step
	}
	return p.Number <= s.Step
}

// drawing reports whether the user is editing the board as a shape.
func drawing(s explorer.State) bool {
	return s.Mode == explorer.ModeEdit && s.Setting(kindSetting, kinds) == "shape"
}

func (b *board) Act(s *explorer.State, a explorer.Action) error {
	switch {
	case drawing(*s):
		return actDraw(s, a, b.Shape())
	case a.Kind == explorer.Set && a.Name == "size":
		n, err := explorer.Number("the size", a.Value, 1, maxSide)
		if err != nil {
			return err
		}
		b.resize(s, n)
	case a.Kind == explorer.Set && a.Name == "double":
		b.resize(s, min(nextPower(b.N), maxSide))
	case a.Kind == explorer.Set && a.Name == "halve":
		b.resize(s, max(nextPower(b.N-1)/2, 1))
	case s.Mode == explorer.ModePlay:
		actPlay(s, a, b.Shape())
	case a.Kind == explorer.Set:
		s.Set(a.Name, a.Value)
		s.Restart()
	case a.Kind != explorer.Press && a.Kind != explorer.Drag:
	case s.Asking():
		b.guess(s, a)
	case a.Kind == explorer.Press:
		s.Board = tromino.Board{N: b.N, Hole: tromino.Cell(a.Cells[0])}.String()
	}
	return nil
}

// nextPower returns the smallest power of two above n.
func nextPower(n int) int {
	power := 1
	for power <= n {
		power *= 2
	}
	return power
}

func (b *board) resize(s *explorer.State, n int) {
	s.Board = tromino.Board{N: n, Hole: tromino.Cell{Row: min(b.Hole.Row, n-1), Col: min(b.Hole.Col, n-1)}}.String()
}

func (b *board) View(s explorer.State) explorer.View {
	var v explorer.View
	switch sol := b.solved(); {
	case s.Mode == explorer.ModePlay:
		v = viewPlay(s, b.Shape(), b.grid, sol.err)
	case sol.err != nil && (s.Mode == explorer.ModeStep || !s.Predict):
		v = b.viewUntileable(sol.err)
	case s.Mode == explorer.ModeStep:
		v = b.viewStep(s)
	default:
		v = b.viewEdit(s)
	}
	if drawing(s) {
		// The tree would come and go as holes are drawn, and move the board under the pointer.
		v.Controls, v.Hint, v.Panes = b.model.drawControls(b.Shape()), drawHint, v.Panes[:1]
		v.Panes[0].Input, v.Panes[0].Marks = explorer.Drags, nil
		return v
	}
	v.Controls = append([]explorer.Control{
		explorer.Spinner("size", "Size", b.N, 1, maxSide),
		explorer.Button("halve", "Smaller 2ⁿ", b.N > 1),
		explorer.Button("double", "Larger 2ⁿ", b.N < maxSide),
	}, v.Controls...)
	if s.Mode == explorer.ModeEdit {
		v.Controls = append(b.model.kindControl("square"), v.Controls...)
	}
	return v
}
