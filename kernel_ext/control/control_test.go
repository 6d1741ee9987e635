package control

import (
	"encoding/json"
	"fmt"
	"testing"

	"gridbook/internal/display/panel"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// give sets the values of a move, or those that were kept, as moved from a slider at 8.
func give(t *testing.T, kept bool, texts map[string]string) {
	values := panel.Values{}
	for name, text := range texts {
		// Students' saved work holds origins, so they must stay as they are.
		values[name] = panel.Moved{Origin: "slider:af63b54c8601aa47", Value: text}
	}
	text, err := json.Marshal(values)
	if err != nil {
		t.Fatal(err)
	}
	before := given
	t.Cleanup(func() { given, shown.controls = before, nil })
	if given = readGiven(string(text), ""); kept {
		given = readGiven("", string(text))
	}
}

func TestKeptUntilTheFirstValueChanges(t *testing.T) {
	give(t, true, map[string]string{"same": "12", "narrower": "12", "changed": "12", "now text": "12"})
	for i, c := range []struct{ got, want any }{
		{Slider("same", 1, 64, 8), 12},
		{Slider("narrower", 1, 10, 8), 10},
		{Slider("changed", 1, 64, 9), 9},
		{Text("now text", "8"), "8"},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

func TestValues(t *testing.T) {
	type maze []string
	board := joc.Random(1, 3, 4)
	puzzle := crossword.Random(1, 4, 4)
	hole := tromino.Board{N: 7, Hole: tromino.Cell{Row: 3, Col: 1}}
	give(t, false, map[string]string{
		"moved": "12", "high": "99", "junk": "NaN", "share": "0.25", "way": "down", "lost": "up", "on": "true",
		"emptied": "", "joc": board.String(), "tromino": hole.String(), "crossword": puzzle.String(), "bad": "?",
		"maze": "1 3\n.# \n", "costs": "2 1\n-4\n5\n", "lines": "a\nb", "shape": "#.#\n...\n",
	})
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
		{TextArea("lines", ""), "a\nb"},
		{Grid("maze", maze{"..", ".."})[0], ".# "},
		{fmt.Sprint(Grid("costs", [][]int{{1, 2}})), "[[-4] [5]]"},
		{fmt.Sprint(Grid("undrawn", [][]int{{1, 2}})), "[[1 2]]"},
		{fmt.Sprint(Grid("ragged", [][]int{{1, 2}, {3}})), "[[1 2] [3]]"},
		{len(Grid("no rows", []string{})), 0},
		{TrominoShape("shape", tromino.Rectangle(1, 1)).String(), "#.#\n...\n"},
		{Joc("bad", board), board},
		{Tromino("tromino", tromino.Board{N: 2}), hole},
		{Crossword("crossword", crossword.Random(2, 3, 3)).String(), puzzle.String()},
	} {
		if c.got != c.want {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}
