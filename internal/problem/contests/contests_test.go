package contests

import (
	"slices"
	"strings"
	"testing"

	"gridbook/kernel_ext/exercise/contest"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// inputs returns a problem's tests, random inputs, and the steps by which some shrink.
func inputs(p contest.Problem[string]) (all []string) {
	s, _ := contest.SuiteOf(p, 0)
	given := slices.Concat(s.Samples, s.Tests, s.WarmUps)
	for _, in := range given {
		all = append(all, in.Text())
	}
	for _, in := range given[len(s.Tests)-1:][:6] {
		steps := 0
		contest.Shrink(in, func(smaller contest.Input) bool {
			all = append(all, smaller.Text())
			steps++
			return steps%3 == 0
		})
	}
	return all
}

func TestJocKeepsToTheStatement(t *testing.T) {
	largest, highest, lowest := 0, 0, 0
	for _, input := range inputs(Joc()) {
		b, err := joc.Read("", strings.NewReader(input))
		if err != nil || min(b.Rows, b.Cols) < 2 || max(b.Rows, b.Cols, len(b.Starts)) > 100 || len(b.Starts) == 0 {
			t.Fatalf("%v:\n%s", err, input)
		}
		largest = max(largest, b.Rows*b.Cols*len(b.Starts))
		table := joc.Solve(b)
		for _, start := range b.Starts {
			highest, lowest = max(highest, table.Lead(start)), min(lowest, table.Lead(start))
		}
	}
	if largest != 100*100*100 || highest < 400 || lowest > -400 {
		t.Errorf("rows × columns × starts reaches %d, and leads go from %d to %d", largest, lowest, highest)
	}
}

func TestTrominoKeepsToTheStatement(t *testing.T) {
	sides := map[int]bool{}
	for _, input := range inputs(Tromino()) {
		boards, err := tromino.Read("", strings.NewReader(input))
		if err != nil || len(boards) == 0 {
			t.Fatalf("%v:\n%s", err, input)
		}
		var tilings []*tromino.Tiling
		for _, b := range boards {
			sides[b.N], tilings = true, append(tilings, tromino.MustSolve(b.N, b.Hole))
		}
		if answerTromino(input) != tromino.Output(tilings...) {
			t.Errorf("the answer is not the plain solver's for\n%s", input)
		}
	}
	if len(sides) != 7 || !sides[1] || !sides[64] {
		t.Errorf("the sides are %v", sides)
	}
}

// The plain search shows that each answer is the only one, and that the method
// which the lesson recommends needs few guesses.
func TestCrosswordKeepsToTheStatement(t *testing.T) {
	largest := 0
	for _, input := range inputs(Crossword()) {
		want := ""
		for _, p := range crosswordCases(input) {
			rows, cols := p.Size()
			slots := len(p.Slots())
			given := strings.Trim(strings.Join(p.Grid(), ""), ".#")
			options := crossword.Options{Strategy: crossword.ForwardChecking, Answers: 2, MaxChoices: 20000}
			result, err := crossword.Search(t.Context(), p, options)
			if max(rows, cols) >= 50 || slots >= 1000 || slots != len(p.Words()) || given != "" ||
				len(p.Isolated()) > 0 || err != nil || len(result.Fills) != 1 {
				t.Fatalf("%d answers (%v):\n%s", len(result.Fills), err, p)
			}
			largest = max(largest, rows*cols)
			want += strings.Join(result.Fills[0].Grid(), "\n") + "\n\n"
		}
		if got := answerCrossword(input); got != want {
			t.Fatalf("the answer is\n%s\nwant\n%s", got, want)
		}
	}
	if largest != 49*49 {
		t.Errorf("the largest grid has %d cells", largest)
	}
}

func TestCrosswordCellsMayBeApart(t *testing.T) {
	for output, right := range map[string]bool{"ab\nc#\n": true, "a b\nc # \n": true, "a b c #\n": false, "a c\nb #\n": false} {
		if err := Crossword().Rule("", "ab\nc#\n\n", output); (err == nil) != right {
			t.Errorf("%q: %v", output, err)
		}
	}
}
