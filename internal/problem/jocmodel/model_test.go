package jocmodel

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/explorertest"
	"gridbook/internal/text"
	"gridbook/solvers/joc"
)

func open(t *testing.T, board, mode string) *explorertest.Page {
	t.Helper()
	return explorertest.Open(t, "joc", Model{}, board, mode)
}

func TestEditing(t *testing.T) {
	p := open(t, "...\n...\n", "")
	p.Says("There is no start")
	p.Press(0, 0)
	p.Says("From (1, 1) Ana wins", "on equal scores Ion loses")

	p.Set("tool", "B")
	p.Press(0, 2)
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 1, Col: 2}, explorer.Cell{Row: 1, Col: 1})
	p.HasBoard("2 3\n..B\n.BB\n1\n1 1\n")
	p.Press(1, 1) // a stroke that begins on its own paint erases
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 1, Col: 2})
	p.Do(explorer.Key, "", "s")
	p.Set("rows", 3)
	p.HasBoard("3 3\n..B\n..S\n...\n1\n1 1\n")

	p.Set("tool", "start")
	p.Press(0, 2)
	p.Says("not on a wall or a sweet", "From (1, 1)")
}

func TestEveryStartIsMarked(t *testing.T) {
	p := open(t, joc.Sample, "")
	p.Press(0, 5)
	want := []explorer.Cell{{Row: 1, Col: 0}, {Row: 4, Col: 0}, {Row: 0, Col: 3}}
	for _, predict := range []bool{false, true} {
		p.State.Predict = predict
		p.Do("show", "", "")
		if got := p.Marked(explorer.Ring, explorer.Ink); !slices.Equal(got, want) {
			t.Errorf("with predict %v, the other starts are %v, want %v", predict, got, want)
		}
	}
}

func TestPickingAStartKeepsTheOthers(t *testing.T) {
	p := open(t, joc.Sample, "")
	p.Says("[(2, 1) Ana] [(5, 1) Ana] [(1, 4) Ion] [(1, 6) Ion]")
	p.Press(0, 5)
	p.HasBoard(joc.Sample)
	p.Says("From (1, 6) Ion wins: Ana has no move.")
	p.Press(0, 2)
	p.Says("[(2, 1) Ana] [(5, 1) Ana] [(1, 4) Ion] [(1, 3) Ana]")
}

func TestStepsFollowTheSolver(t *testing.T) {
	b := joc.Random(3, 5, 7)
	p := open(t, b.String(), explorer.ModeStep)
	n := 0
	joc.Trace(b, func(step joc.Step) {
		n++
		p.Step(n)
		p.Says(fmt.Sprintf("%v is %s:", step.Cell, text.Signed(step.Value.Lead)))
		var sources []explorer.Cell
		for _, c := range b.Moves(step.Cell) {
			sources = append(sources, drawn(c))
		}
		if got := p.Marked(explorer.Frame, explorer.Source); !slices.Equal(got, sources) {
			t.Errorf("step %d lights %v, want %v", n, got, sources)
		}
		covered := p.Marked(explorer.Fill, explorer.Unknown)
		if len(covered) != len(b.Cells())-n || slices.Contains(covered, drawn(step.Cell)) {
			t.Errorf("step %d covers %v", n, covered)
		}
	})
	if p.Frame.Steps != n {
		t.Errorf("the player has %d steps, want %d", p.Frame.Steps, n)
	}
}

func TestPredicting(t *testing.T) {
	p := open(t, ".C\nSB\n", "")
	p.Do("predict", "", "true")
	p.Says("What is the lead at (2, 2)")
	if !p.View.Panes[0].Secret {
		t.Error("tooltips are on, and tell the values")
	}
	for _, try := range [][2]string{
		{"5", "Can the player move"}, {"0", "Right."}, {"+5", "Right."}, {" 5 ", "Right."},
		{"−2", "moving down is worth"}, {"8", "subtract it"}, {"9", "Keep the largest"}, {"5", "Right."},
	} {
		p.Do(explorer.Answer, "", try[0])
		p.Says(try[1])
	}
	if score := p.State.Score; score.Right != 2 || len(score.Asked) != 4 || p.View.Question != nil {
		t.Errorf("the score is %+v, want 2 of 4 and no question left", score)
	}
	p.Do("mode", "", explorer.ModeEdit)
	if words := p.Words() + p.Frame.Cursor + string(p.View.Panes[0].Spec); strings.Contains(words, "wins.") ||
		strings.Contains(words, "visualMap") {
		t.Errorf("editing shows the answers: %s", words)
	}
}

// TestPlayAgainstTheSolver plays every first move. The note must come exactly
// when a won game is lost, and best play from there must end as foretold.
func TestPlayAgainstTheSolver(t *testing.T) {
	blunders := 0
	for seed := range 25 {
		b := joc.Random(seed, 4, 5)
		table, start := joc.Solve(b), b.Starts[0]
		for _, first := range b.Moves(start) {
			p := open(t, b.String(), explorer.ModePlay)
			line := []joc.Cell{start}
			for to, ok := first, true; ok; to, ok = table.BestMove(line[len(line)-1]) {
				if line = append(line, to); len(line)%2 == 0 {
					p.Press(to.Row-1, to.Col-1)
				}
			}
			end, _ := b.Play(line...)
			p.Says(map[joc.Player]string{joc.Ana: "You win", joc.Ion: "The solver wins"}[end.Winner()],
				fmt.Sprintf("[Ana (you) %d] [Ion (solver) %d]", end.Ana, end.Ion))
			threw := table.Winner(start) == joc.Ana && end.Winner() == joc.Ion
			if note := fmt.Sprintf("from %v to %v threw the win away", start, first); strings.Contains(p.Words(),
				note) != threw {
				t.Errorf("seed %d, first move %v: threw the win away is %v, but the explorer says\n%s", seed, first,
					threw, p.Words())
			}
			if threw {
				blunders++
			}
		}
	}
	if blunders == 0 {
		t.Error("no game had a blunder")
	}
}

func TestSolverOpensForIon(t *testing.T) {
	p := open(t, "3 3\n...\n.B.\n...\n1\n1 1\n", explorer.ModePlay)
	p.Set("side", "ion")
	p.Says("Ana moved to (2, 2). Your move.", "[Ana (solver) 5] [Ion (you) 0]")
	p.Press(1, 2)
	p.Says("No play could have saved Ion")
}

func TestDigitsAreSweets(t *testing.T) {
	p := open(t, "1 3\n...\n1\n1 1\n", "")
	p.Set("tool", "digit")
	p.Set("worth", 7)
	p.Press(0, 1)
	p.Do("move", "", "ArrowRight")
	p.Do(explorer.Key, "", "0")
	p.Do(explorer.Key, "", "8")
	p.HasBoard("1 3\n.78\n1\n1 1\n")
	p.Says("Ion wins", "Ana 7, Ion 8")
	if !strings.Contains(p.Frame.Cursor, "a sweet, 8 points") {
		t.Errorf("the cell is read out as %q", p.Frame.Cursor)
	}
	p.Do("mode", "", explorer.ModeStep)
	p.Step(3)
	p.Says("(1, 1) is −1", "scores 7")
	p.Do("mode", "", explorer.ModePlay)
	p.Press(0, 1)
	p.Says("[Ana (you) 7] [Ion (solver) 8]")
}
