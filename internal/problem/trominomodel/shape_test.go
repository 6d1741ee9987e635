package trominomodel

import (
	"slices"
	"strings"
	"testing"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/explorertest"
	"gridbook/solvers/tromino"
)

func TestDrawingAShape(t *testing.T) {
	p := open(t, "4 0 1", "")
	square := p.State
	p.Set("kind", "shape")
	p.HasBoard("1\n4\n0 1\n")
	p.Press(3, 3)
	p.Says("No tiling: the shape has 14 cells")
	p.Press(0, 1) // the stroke passes through a square with one hole, and goes on filling
	p.Says("With the hole at (3, 3)")
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 3, Col: 3})
	p.Set("rows", 3)
	p.HasBoard("....\n....\n....\n")
	p.Says("takes 4 pieces")
	p.Set("cols", 5)
	p.Says("No tiling: a complete search")
	click(p, tromino.Cell{Row: 0, Col: 1}, tromino.Cell{Row: 1, Col: 1}, tromino.Cell{Row: 1, Col: 0})
	p.Says("(0, 0) is stranded")
	if got := p.Marked(explorer.Label, explorer.Bad); !slices.Contains(got, explorer.Cell{}) {
		t.Errorf("%v are crossed", got)
	}
	p.Set("kind", "square")
	p.HasBoard("1\n5\n0 1\n")
	p.Undo(square)
	p.Press(2, 2)
	p.HasBoard("1\n4\n2 2\n")
}

func TestAShapeInStepsAndByHand(t *testing.T) {
	s := tromino.MustParseShape("#..#\n....\n....\n#..#\n")
	grid, _ := tromino.Tile(s)
	steps, byHand := open(t, s.String(), explorer.ModeStep), open(t, s.String(), explorer.ModePlay)
	click(byHand, tromino.Cell{}, tromino.Cell{Col: 1}, tromino.Cell{Row: 1})
	byHand.Says("(0, 0) is a hole")
	for number := 1; number <= 4; number++ {
		steps.Step(number)
		for _, c := range steps.Marked(explorer.Frame, explorer.Focus) {
			if byHand.Press(c.Row, c.Col); grid[c.Row][c.Col] != number {
				t.Errorf("step %d lights %v", number, c)
			}
		}
		if covered := steps.Marked(explorer.Fill, explorer.Blank); len(covered) != 12-3*number {
			t.Errorf("step %d covers %v", number, covered)
		}
	}
	byHand.Says("You have covered the board, with 4 pieces.")
}

func TestAnUnfinishedSearchClaimsNothing(t *testing.T) {
	p := open(t, "", "")
	p.Send(explorer.Action{Kind: "open", Value: "126 128"})
	if p.Frame.Search == nil {
		t.Skip("this machine has tiled the largest shape in a moment")
	}
	p.Says("It is not known yet")
}

func TestEditorsKeepToTheirKind(t *testing.T) {
	squares := explorertest.Open(t, "tromino", Model{Only: Squares}, "4 0 1", "")
	resp := squares.Try(explorer.Action{Kind: "open", Value: "..#\n..#\n"})
	if !strings.Contains(resp.Error, "expected a square with one hole") || squares.View.Controls[0].Name != "size" {
		t.Errorf("got %q, with the controls %v", resp.Error, squares.View.Controls)
	}
	shapes := explorertest.Open(t, "tromino", Model{Only: Shapes}, "..\n..\n", "")
	shapes.Press(0, 1)
	shapes.HasBoard(".#\n..\n")
	for _, only := range []Kind{Squares, Shapes} {
		for _, preset := range (Model{Only: only}).Info().Presets {
			if _, err := (Model{Only: only}).Read(preset.Text()); err != nil {
				t.Errorf("%s: %v", preset.Label, err)
			}
		}
	}
}
