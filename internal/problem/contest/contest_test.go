package contest

import (
	"slices"
	"strings"
	"testing"

	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// inputs returns a suite's tests, random inputs, and the steps by which some shrink.
func inputs(s Suite) (all []string) {
	for _, test := range s.Tests() {
		all = append(all, test.Input())
	}
	for seed := range 40 {
		all = append(all, s.Random(seed, 1+seed%10))
	}
	for _, input := range slices.Clone(all[len(s.Tests())-2:][:6]) {
		steps := 0
		s.Shrink(input, func(smaller string) bool {
			all = append(all, smaller)
			steps++
			return steps%3 == 0
		})
	}
	return all
}

func TestJocKeepsToTheStatement(t *testing.T) {
	largest, highest, lowest := 0, 0, 0
	for _, input := range inputs(Joc) {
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
	for _, input := range inputs(Tromino) {
		boards, err := tromino.Read("", strings.NewReader(input))
		if err != nil || len(boards) == 0 {
			t.Fatalf("%v:\n%s", err, input)
		}
		var tilings []*tromino.Tiling
		for _, b := range boards {
			sides[b.N], tilings = true, append(tilings, tromino.MustSolve(b.N, b.Hole))
		}
		if Tromino.Answer(input) != tromino.Output(tilings...) {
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
	for _, input := range inputs(Crossword) {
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
		if got := Crossword.Answer(input); got != want {
			t.Fatalf("the answer is\n%s\nwant\n%s", got, want)
		}
	}
	if largest != 49*49 {
		t.Errorf("the largest grid has %d cells", largest)
	}
}

func TestCompare(t *testing.T) {
	long := strings.Repeat("0123456789", 10)
	for _, test := range []struct{ want, got, fault string }{
		{"ANA\nION\n", "ANA \r\nION", ""},
		{"ab\n\ncd\n\n", "ab\n\ncd\n", ""},
		{"ANA\n", "", `there is no output, expected "ANA" first`},
		{"ANA\n", "Ana\n", `line 1 is "Ana", expected "ANA"`},
		{"ANA\nION\n", "ANA\n", `the output ends after line 1, expected "ION" next`},
		{"ANA\n", "ANA\nION\n", `line 2 is "ION", expected the output to end before it`},
		{"0\t1\n", "0\t1\t\n", `line 1 is "0\t1\t", expected "0\t1"; only the white space is wrong`},
		{"ab\n\ncd\n", "ab\ncd\n", `line 2 is "cd", expected ""; only the white space is wrong`},
		{long + "a", long + "\x1b", `line 1 is …"01234567890123456789\x1b", expected …"01234567890123456789a"`},
	} {
		fault := ""
		if err := Compare(test.want, test.got); err != nil {
			fault = err.Error()
		}
		if fault != test.fault {
			t.Errorf("%q for %q: %q, want %q", test.got, test.want, fault, test.fault)
		}
	}
}
