package control

import (
	"testing"

	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

func TestValues(t *testing.T) {
	board := joc.Random(1, 3, 4)
	puzzle := crossword.Random(1, 4, 4)
	hole := tromino.Board{N: 7, Hole: tromino.Cell{Row: 3, Col: 1}}
	before := moved
	t.Cleanup(func() { moved, shown.controls = before, nil })
	moved = func() map[string]string {
		return map[string]string{
			"moved": "12", "high": "99", "junk": "NaN", "share": "0.25", "way": "down", "lost": "up", "on": "true",
			"emptied": "", "joc": board.String(), "tromino": hole.String(), "crossword": puzzle.String(), "bad": "?",
		}
	}
	for i, c := range []struct{ got, want any }{
		{Slider("moved", 1, 64, 8), 12},
		{Slider("still", 1, 64, 8), 8},
		{Slider("high", 1, 64, 8), 64},
		{Slider("junk", 1, 64, 8), 8},
		{Slider("outside", 1, 4, 8), 4},
		{Slider("backwards", 4, 1, 2), 2},
		{Slider("share", 0, 1, 0.5), 0.25},
		{Choice("way", "across", "down"), "down"},
		{Choice("lost", "across", "down"), "across"},
		{Choice("nothing"), ""},
		{Checkbox("on", false), true},
		{Text("emptied", "words"), ""},
		{Joc("joc", joc.MustParse(joc.Sample)).String(), board.String()},
		{Joc("bad", board), board},
		{Tromino("tromino", tromino.Board{N: 2}), hole},
		{Crossword("crossword", crossword.Random(2, 3, 3)).String(), puzzle.String()},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
