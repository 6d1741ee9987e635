package joc

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// anaWins plays out every game from a position, with the real scores and the
// statement's rule. It shares nothing with the solver.
func anaWins(rows []string, r, c, ana, ion int, anaMoves bool) bool {
	stuck := true
	for _, to := range [][2]int{{r + 1, c}, {r, c + 1}, {r + 1, c + 1}} {
		if to[0] == len(rows) || to[1] == len(rows[0]) || rows[to[0]][to[1]] == '#' {
			continue
		}
		stuck = false
		symbol := rows[to[0]][to[1]]
		sweet := max(strings.IndexByte(".C_S_B", symbol), strings.IndexByte(".123456789", symbol))
		if anaMoves && anaWins(rows, to[0], to[1], ana+sweet, ion, false) {
			return true
		}
		if !anaMoves && !anaWins(rows, to[0], to[1], ana, ion+sweet, true) {
			return false
		}
	}
	if stuck && ana != ion {
		return ana > ion
	}
	return !anaMoves
}

// smallBoards yields seeded boards with every mix of walls and sweets.
func smallBoards(yield func(*Board) bool) {
	rng := rand.New(rand.NewPCG(1, 2))
	for seed := range 1500 {
		b := RandomMix(seed, 1+rng.IntN(5), 1+rng.IntN(5), rng.Float64()*0.4, rng.Float64()*0.6)
		if !yield(withDigits(seed, b)) {
			return
		}
	}
}

// withDigits turns most sweets into digits, for every other seed.
func withDigits(seed int, b *Board) *Board {
	rng := rand.New(rand.NewPCG(uint64(seed), 7))
	for _, c := range b.Cells() {
		if seed%2 == 1 && b.Sweet(c) > 0 && rng.IntN(4) > 0 {
			_ = b.Set(c, '1'+byte(rng.IntN(9)))
		}
	}
	return b
}

func TestAgainstBruteForce(t *testing.T) {
	ties := map[Player]int{}
	for b := range smallBoards {
		table, rows := Solve(b), strings.Fields(b.Grid())
		for _, c := range b.Cells() {
			if got, want := table.Winner(c) == Ana, anaWins(rows, c.Row-1, c.Col-1, 0, 0, true); got != want {
				t.Fatalf("from %v, Ana wins: got %v, want %v on\n%s", c, got, want, b)
			}
			// The lead is exact if Ana survives any smaller handicap, and no larger one.
			lead := table.Lead(c)
			if !anaWins(rows, c.Row-1, c.Col-1, 0, lead-1, true) || anaWins(rows, c.Row-1, c.Col-1, 0, lead+1, true) ||
				anaWins(rows, c.Row-1, c.Col-1, 0, lead, true) != table.MovesLast(c) {
				t.Fatalf("%v has the wrong value, %+v, on\n%s", c, table.Value(c), b)
			}
			if lead == 0 {
				ties[table.Winner(c)]++
			}
		}
	}
	if ties[Ana] < 100 || ties[Ion] < 100 {
		t.Errorf("too few ties were tried: %v", ties)
	}
}

func TestBestLineEarnsTheValue(t *testing.T) {
	for b := range smallBoards {
		table := Solve(b)
		for _, c := range b.Cells() {
			g, err := b.Play(table.BestLine(c)...)
			if got := (Value{g.Ana - g.Ion, g.Turn == Ion}); err != nil || !g.Over || got != table.Value(c) ||
				g.Winner() != table.Winner(c) {
				t.Fatalf("from %v, the best line ends in %+v, %v; want %+v on\n%s", c, g, err, table.Value(c), b)
			}
		}
	}
}

func TestForecastAfterAnyPlay(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for b := range smallBoards {
		table, rows, line := Solve(b), strings.Fields(b.Grid()), []Cell{{1, 1}}
		for {
			g, err := b.Play(line...)
			if want := anaWins(rows, g.Token.Row-1, g.Token.Col-1, g.Ana, g.Ion, g.Turn == Ana); err != nil ||
				(table.Forecast(g) == Ana) != want {
				t.Fatalf("after %v: got %v, %v on\n%s", line, table.Forecast(g), err, b)
			}
			if g.Over {
				break
			}
			moves := b.Moves(g.Token)
			line = append(line, moves[rng.IntN(len(moves))])
		}
	}
}

func TestTraceFillsEachCellAfterItsOptions(t *testing.T) {
	b := Random(1, 8, 9)
	filled := map[Cell]Value{}
	table := Trace(b, func(s Step) {
		for _, o := range s.Options {
			if next, ok := filled[o.To]; o.Legal != ok || next != o.Next || o.Best != (ok && o.Value == s.Value) {
				t.Errorf("at %v, the option %+v does not match the table so far", s.Cell, o)
			}
		}
		filled[s.Cell] = s.Value
	})
	for _, c := range b.Cells() {
		if v, ok := filled[c]; !ok || v != table.Value(c) {
			t.Errorf("%v: traced %+v, want %+v", c, v, table.Value(c))
		}
	}
}

func TestSweepAgreesWithSolve(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for seed := range 600 {
		b := RandomMix(seed, 1+rng.IntN(30), 1+rng.IntN(50), rng.Float64()*0.5, rng.Float64()*0.5)
		table := Solve(withDigits(seed, b))
		for _, width := range []int{8, 24, stripWidth} {
			losses := sweep(b, width)
			for _, c := range b.Cells() {
				if got, want := losses.winner(c), table.Winner(c); got != want {
					t.Fatalf("strips of %d, from %v: got %v, want %v on\n%s", width, c, got, want, b)
				}
			}
		}
	}
}

func TestAnswersAgreesWithSolve(t *testing.T) {
	var in strings.Builder
	var want [][]Player
	for _, b := range []*Board{Random(1, 100, 100), Random(2, 1, 1), Random(3, 3, 70_000), Random(4, 20_000, 1)} {
		b.Starts = b.legalStarts(b.Cells())
		in.WriteString(b.String())
		want = append(want, Solve(b).Winners())
	}
	var got [][]Player
	for winners, err := range Answers("", strings.NewReader(in.String())) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, winners)
	}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Error("the winners differ")
	}
}

func TestIllegalPlay(t *testing.T) {
	b := MustParse(Sample)
	for _, line := range [][]Cell{{}, {{1, 1}}, {{0, 0}}, {{2, 2}, {2, 3}}, {{2, 2}, {2, 1}}, {{5, 1}, {5, 3}}} {
		if g, err := b.Play(line...); err == nil {
			t.Errorf("%v was played, to %+v", line, g)
		}
	}
}

func TestEditing(t *testing.T) {
	b := MustParse(Sample)
	table := Solve(b)
	if err := b.Set(Cell{2, 1}, 'i'); err != nil {
		t.Fatal(err)
	}
	if got, want := b.Resized(2, 7).String(), "2 7\n##..#..\nB.#SC#.\n2\n1 4\n1 6\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if table.Board.String() != Sample {
		t.Error("an edit reached the table's board")
	}
	if b.Set(Cell{0, 1}, Wall) == nil || b.Set(Cell{1, 1}, 'x') == nil {
		t.Error("a bad edit was taken")
	}
}

func BenchmarkAnswers(b *testing.B) {
	in := Random(1, 2000, 2000).String()
	b.SetBytes(int64(len(in)))
	for b.Loop() {
		for _, err := range Answers("", strings.NewReader(in)) {
			if err != nil {
				b.Fatal(err)
			}
		}
	}
}
