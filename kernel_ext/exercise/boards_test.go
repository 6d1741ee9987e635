package exercise

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"gridbook/charts"
	"gridbook/internal/check"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// smallest returns the smallest board found that has a property.
func smallest[B any](t *testing.T, boards Boards[B], has func(B) bool) B {
	t.Helper()
	board, _, f := (&trial{checker: checker{boards: box(boards), actual: boxFunc(has), judge: func(_, found any) *fault {
		if found.(bool) {
			return &fault{kind: check.Wrong}
		}
		return nil
	}}}).smallestFailure()
	if f == nil || f.kind != check.Wrong {
		t.Fatalf("no board has the property: %+v", f)
	}
	return board.(B)
}

func TestJocShrinks(t *testing.T) {
	for want, has := range map[string]func(joc.Value) bool{
		"2 cells": func(v joc.Value) bool { return v.Lead == 0 && v.MovesLast },
		"3 cells": func(v joc.Value) bool { return v.Lead < 0 },
	} {
		b := smallest(t, Joc(), func(b *joc.Board) bool { return has(joc.Solve(b).Value(b.Starts[0])) })
		if got := fmt.Sprint(b.Rows*b.Cols, " cells"); got != want {
			t.Errorf("got %s, want %s:\n%v", got, want, b)
		}
	}
	if b := smallest(t, Joc(), func(b *joc.Board) bool { return b.Starts[0].Row > 1 }); b.Grid() != ".\n.\n" {
		t.Errorf("got\n%v", b)
	}
}

func TestTrominoShrinks(t *testing.T) {
	b := smallest(t, Tromino(25, 4, 5, 7), func(b tromino.Board) bool { return tromino.Check(b.N, b.Hole) != nil })
	if b.N != 5 || b.Hole.Row+b.Hole.Col != 1 {
		t.Errorf("got %v", b)
	}
}

func TestCrosswordShrinks(t *testing.T) {
	for want, slots := range map[crossword.Verdict]int{crossword.None: 2, crossword.One: 1, crossword.Several: 3} {
		p := smallest(t, Crossword(), func(p *crossword.Puzzle) bool {
			v, _, _ := crossword.Classify(context.Background(), p)
			return v == want
		})
		if len(p.Slots()) > slots {
			t.Errorf("%v: got\n%v", want, p)
		}
	}
}

func TestCrosswordVariety(t *testing.T) {
	smallest(t, Crossword(), func(p *crossword.Puzzle) bool { return len(p.Words()) > len(p.Slots()) })
	smallest(t, Crossword(), func(p *crossword.Puzzle) bool {
		return len(slices.Compact(slices.Sorted(slices.Values(p.Words())))) < len(p.Words())
	})
}

func TestBoardsAreSeeded(t *testing.T) {
	for _, boards := range []boxed{box(Joc()), box(Tromino()), box(Crossword())} {
		all := func(offset int) (words []string) {
			boards := boards.withSeeds(offset)
			for i := range boards.count() {
				board, _ := boards.at(check.Path{i})
				words = append(words, boards.words(board))
			}
			return words
		}
		seen, marked := all(0), all(1<<20)
		if !slices.Equal(seen, all(0)) {
			t.Error("two runs try different boards")
		}
		for _, board := range seen {
			if !slices.Contains(marked, board) {
				t.Errorf("the marker leaves out %s", board)
			}
		}
		if !slices.ContainsFunc(marked, func(board string) bool { return !slices.Contains(seen, board) }) {
			t.Error("the marker has no board of its own")
		}
	}
}

func TestDrawsExpectedAndActual(t *testing.T) {
	titles := func(figures []any) (titles []string) {
		for _, f := range figures {
			titles = append(titles, f.(*charts.Figure).Title.Title)
		}
		return titles
	}
	differ := func(expected, actual any) *fault {
		return &fault{kind: check.Wrong, compared: true, expected: expected, actual: actual}
	}
	game, hole, p := Joc().Examples[0], Tromino().Examples[0], Crossword().Examples[0]
	line := joc.Solve(game).BestLine(game.Starts[0])
	both, alone := []string{"Expected", "Your answer"}, []string{"The board that fails"}
	for i, tt := range []struct {
		got  []any
		want []string
	}{
		{figures(box(Joc()), game, differ(line, line[:1])), both},
		{figures(box(Joc()), game, differ(1, 2)), alone},
		{figures(box(Tromino()), hole, differ([][]int{{0, 1}, {1, 1}}, [][]int{{7}, {}, {-1, 2, 3}})), both},
		{figures(box(Tromino()), hole, differ(true, false)), alone},
		{figures(box(Tromino()), tromino.Board{N: 1 << 30}, differ(1, 2)), nil},
		{figures(box(Crossword()), p, differ(p.Fill([]string{"stood"}), p.Empty())), both},
		{figures(box(Crossword()), p, differ(p.Grid(), p.Words())), both[:1]},
		{figures(box(Crossword()), p, &fault{kind: check.Wrong, actual: crossword.Fill{}}), alone},
	} {
		if got := titles(tt.got); !slices.Equal(got, tt.want) {
			t.Errorf("case %d: drew %q, want %q", i, got, tt.want)
		}
	}
}
