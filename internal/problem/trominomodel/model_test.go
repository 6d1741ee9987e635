package trominomodel

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/explorertest"
	"gridbook/solvers/tromino"
)

func open(t *testing.T, board, mode string) *explorertest.Page {
	t.Helper()
	return explorertest.Open(t, "tromino", Model{}, board, mode)
}

func click(p *explorertest.Page, cells ...tromino.Cell) {
	for _, c := range cells {
		p.Press(c.Row, c.Col)
	}
}

func TestEverySize(t *testing.T) {
	p := open(t, "1 0 0", "")
	p.Says("no piece at all")
	for n := 2; n <= 26; n++ {
		p.Set("size", n)
		if n%3 == 0 {
			p.Says("No tiling", "leave 2 over")
		} else {
			p.Says(fmt.Sprintf("takes %d piece", (n*n-1)/3))
		}
		if caveat := p.Do("copy", "judge", "").Copy.Caveat; (caveat == "") != tromino.PowerOfTwo(n) {
			t.Errorf("side %d is copied with the caveat %q", n, caveat)
		}
	}
	for _, step := range [][2]string{{"halve", "16"}, {"halve", "8"}, {"double", "16"}} {
		p.Set(step[0], "")
		p.HasBoard("1\n" + step[1] + "\n0 0\n")
	}
}

func TestFiveByFiveShowsTheHolesThatWork(t *testing.T) {
	p := open(t, "5 1 2", "")
	p.Says("No tiling")
	holes := p.Marked(explorer.Ring, explorer.Good)
	if len(holes) != 9 {
		t.Fatalf("%d holes are circled, want 9", len(holes))
	}
	for _, hole := range holes {
		p.Press(hole.Row, hole.Col)
		p.Says("takes 8 pieces")
	}
}

func TestStepsLightTheBoardAndTheTree(t *testing.T) {
	for _, n := range []int{8, 11, 20} {
		tiling := tromino.MustSolve(n, tromino.Cell{Row: 2, Col: 5})
		p := open(t, tiling.Board.String(), explorer.ModeStep)
		for _, piece := range tiling.Pieces() {
			p.Step(piece.Number)
			r := piece.Region
			p.Says(fmt.Sprintf("Piece %d ", piece.Number), r.String())
			lit := p.Marked(explorer.Frame, explorer.Focus)
			if len(lit) != r.Rows*r.Cols || lit[0] != (explorer.Cell{Row: r.Top, Col: r.Left}) ||
				!slices.Equal(p.Lit(explorer.Focus), []string{strconv.Itoa(r.ID)}) {
				t.Fatalf("side %d, piece %d: lit %v and %v, want the %v", n, piece.Number, lit,
					p.Lit(explorer.Focus), r)
			}
			if covered := len(p.Marked(explorer.Fill, explorer.Blank)); n > quickSide &&
				covered != n*n-1-3*piece.Number {
				t.Fatalf("side %d, piece %d: %d cells are covered", n, piece.Number, covered)
			}
		}
	}
}

func TestLevelByLevel(t *testing.T) {
	p := open(t, "8 2 2", explorer.ModeStep)
	p.Set("pace", "level")
	p.Step(2)
	p.Says("each of the 4 squares leaves 16 squares of 2×2")
	if got := p.Lit(explorer.Focus); p.Frame.Steps != 3 || !slices.Equal(got, []string{"2", "7", "12", "17"}) {
		t.Errorf("%d steps, and the calls %v are lit", p.Frame.Steps, got)
	}
}

func TestPredicting(t *testing.T) {
	tiling := tromino.MustSolve(4, tromino.Cell{Row: 0, Col: 1})
	p := open(t, tiling.Board.String(), "")
	p.Do("predict", "", "true")
	click(p, tromino.Cell{Row: 3, Col: 3}, tromino.Cell{Row: 3, Col: 2}, tromino.Cell{Row: 2, Col: 2})
	p.Says("Not quite", "at the centre")
	click(p, tromino.Cell{Row: 1, Col: 1}, tromino.Cell{Row: 1, Col: 2}, tromino.Cell{Row: 2, Col: 2})
	p.Says("Not quite", "One quadrant has a cell taken")
	for _, piece := range tiling.Pieces() {
		p.Says(fmt.Sprintf("Where does piece %d go", piece.Number))
		click(p, piece.Cells[2], piece.Cells[0], piece.Cells[1])
		p.Says("Right.")
	}
	if score := p.State.Score; score.Right != 4 || len(score.Asked) != 5 {
		t.Errorf("the score is %+v, want 4 of 5", score)
	}
}

func TestLayingPieces(t *testing.T) {
	tiling := tromino.MustSolve(4, tromino.Cell{Row: 3, Col: 3})
	p := open(t, tiling.Board.String(), explorer.ModePlay)
	click(p, tromino.Cell{Col: 0}, tromino.Cell{Col: 1}, tromino.Cell{Col: 2})
	p.Says("a piece is an L", "0 pieces laid")
	p.Press(0, 1)
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 1, Col: 1}, explorer.Cell{Row: 1, Col: 0},
		explorer.Cell{Row: 2, Col: 0})
	p.Says("No piece can cover (0, 0)")
	p.Press(1, 1)
	p.Says("0 pieces laid, 15 cells to cover")
	for _, piece := range tiling.Pieces() {
		click(p, piece.Cells[:]...)
	}
	p.Says("You have covered the board, with 5 pieces.")
}
