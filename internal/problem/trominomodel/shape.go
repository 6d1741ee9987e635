package trominomodel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"gridbook/charts"
	"gridbook/internal/display/markup"
	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

// kindSetting is "shape" while holes are being drawn. A drawing may pass through a square
// with one hole, which is then the recursion's board, and the tools must not change for that.
const kindSetting = "kind"

var kinds = []explorer.Option{{Value: "square", Label: "Square with one hole"}, {Value: "shape", Label: "Any shape"}}

const drawHint = "Click or drag to make holes, or to fill them."

// A shape is a board that the recursion does not take. It is tiled by search.
type shape struct {
	*tromino.Shape
	model Model

	found   string // the result of the search
	outcome *outcome
}

func (b *shape) Text() string           { return b.String() }
func (b *shape) Size() (rows, cols int) { return b.Rows, b.Cols }

// Random moves the holes, and adds up to two so that the count alone decides nothing.
func (b *shape) Random(seed int) string {
	cells := b.Rows * b.Cols
	holes := len(b.Holes()) + len(b.Cells())%3
	s := tromino.Rectangle(b.Rows, b.Cols)
	for _, i := range rand.New(rand.NewPCG(uint64(seed), 0)).Perm(cells)[:holes] {
		_ = s.SetHole(tromino.Cell{Row: i / b.Cols, Col: i % b.Cols}, true) // it is within the shape
	}
	return s.String()
}

func (b *shape) Code() string {
	return "%%\nshape := tromino.MustParseShape(" + explorer.GoString(b.Text()) + ")\n" +
		"if grid, err := tromino.Tile(shape); err == nil {\n\tfmt.Println(grid)\n} else {\n\tfmt.Println(err)\n}\n" +
		"explore.TrominoShape(shape)\n"
}

// Caveat warns that a picture is no judge input.
func (b *shape) Caveat() string {
	return "The judge, and gridbook solve, refuse a picture: they take only squares with one hole."
}

func (b *shape) Describe(s explorer.State, c explorer.Cell) string {
	what := "open"
	if !b.Open(tromino.Cell(c)) {
		what = "a hole"
	} else if number := b.shown(s)[c.Row][c.Col]; number > 0 {
		what = fmt.Sprint("piece ", number)
	}
	return fmt.Sprintf("Row %d, column %d: %s", c.Row, c.Col, what)
}

func (b *shape) Act(s *explorer.State, a explorer.Action) error {
	switch s.Mode {
	case explorer.ModePlay:
		actPlay(s, a, b.Shape)
	case explorer.ModeEdit:
		return actDraw(s, a, b.Shape)
	}
	return nil
}

// actDraw edits a shape.
func actDraw(s *explorer.State, a explorer.Action, old *tromino.Shape) (err error) {
	s.Set(kindSetting, "shape")
	edited, rows, cols := old.Clone(), old.Rows, old.Cols
	paint := func(hole bool) {
		for _, c := range a.Cells {
			_ = edited.SetHole(tromino.Cell(c), hole) // an action's cells are on the board
		}
	}
	switch {
	case a.Kind == explorer.Set && a.Name == "rows":
		rows, err = explorer.Number("the number of rows", a.Value, 1, maxSide)
	case a.Kind == explorer.Set && a.Name == "cols":
		cols, err = explorer.Number("the number of columns", a.Value, 1, maxSide)
	case a.Kind == explorer.Set && a.Name == "fill":
		edited = tromino.Rectangle(rows, cols)
	case a.Kind == explorer.Set && a.Name == kindSetting && a.Value == "square":
		delete(s.Settings, kindSetting)
		rows = max(rows, cols)
		cols = rows
		edited = tromino.Rectangle(rows, cols, append(old.Holes(), tromino.Cell{})[0])
	case a.Kind == explorer.Key && slices.Contains([]string{"#", ".", "Backspace", "Delete"}, a.Value):
		paint(a.Value == "#")
	case a.Kind == explorer.Press:
		// The stroke goes on as it began: it makes holes, or fills them.
		s.Jot("stroke", strconv.FormatBool(old.Open(tromino.Cell(a.Cells[0]))))
		fallthrough
	case a.Kind == explorer.Drag:
		paint(s.Scratch["stroke"] == "true")
	}
	if err == nil {
		s.Board = edited.Resized(rows, cols).String()
	}
	return err
}

func (m Model) drawControls(s *tromino.Shape) []explorer.Control {
	controls := []explorer.Control{
		explorer.Spinner("rows", "Rows", s.Rows, 1, maxSide),
		explorer.Spinner("cols", "Columns", s.Cols, 1, maxSide),
		explorer.Button("fill", "No holes", len(s.Holes()) > 0),
	}
	return append(m.kindControl("shape"), controls...)
}

// kindControl returns the choice of a kind of board, if the model takes both.
func (m Model) kindControl(chosen string) []explorer.Control {
	if m.Only != AnyBoard {
		return nil
	}
	control := explorer.Choice(explorer.State{}, kindSetting, "Board", kinds)
	control.Value = chosen
	return []explorer.Control{control}
}

// pane shows rows of piece numbers. name tells them from any others on this shape.
func (b *shape) pane(name, input string, grid [][]int) explorer.Pane {
	return explorer.Pane{Figure: name, Input: input, Secret: true, Draw: func() markup.Chart {
		return charts.TrominoShape(b.Shape, grid)
	}}
}

func (b *shape) View(s explorer.State) explorer.View {
	if s.Mode == explorer.ModePlay {
		return viewPlay(s, b.Shape, b.pane, b.Check())
	}
	v := explorer.View{Hint: "Step with the buttons, or with Page Down and Page Up."}
	pane := b.pane("empty", explorer.Clicks, nil)
	switch o := b.result(s); {
	case s.Predict && s.Mode == explorer.ModeEdit:
		v.Status = explorer.Notef("Can this shape be covered? Turn Predict off to see.")
	case o == nil:
		v.Status = explorer.Notef("It is not known yet whether there is a tiling.")
	case o.Why != "":
		v.Status, pane.Marks = explorer.Badf("No tiling: %s.", o.Why), []explorer.Mark{crossed(o.Cells)}
		v.Hint = "Change the shape under Edit."
	case s.Mode == explorer.ModeStep:
		pane = b.pane("tiling", explorer.Clicks, o.Grid)
		v.Status, v.Question, pane.Marks = b.step(s, o)
	default:
		pane = b.pane("tiling", explorer.Clicks, o.Grid)
		v.Status = explorer.Notef("The shape takes %s. %s", text.Count(b.Pieces(), "piece"), b.effort(o))
	}
	if s.Mode == explorer.ModeEdit {
		v.Controls, v.Hint, pane.Input = b.model.drawControls(b.Shape), drawHint, explorer.Drags
	}
	v.Panes = []explorer.Pane{pane}
	return v
}

func crossed(cells []tromino.Cell) explorer.Mark {
	marks := explorer.NewMark(explorer.Label, explorer.Bad)
	for _, c := range cells {
		marks = marks.Text(explorer.Cell(c), "×")
	}
	return marks
}
