package crossword_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridbook/solvers/crossword"
)

func TestLetters(t *testing.T) {
	for _, c := range []struct {
		name, input string
		fold        bool
		want        string // "" for no answer
	}{
		{"case is kept, and across wins", "...\n.#.\nSoi su IT", false, "Soi\nu#T\n"},
		{"a given letter is kept", ".O.\n.#.\nsoi su it", false, "sOi\nu#t\n"},
		{"copies keep their own case", "..#..\nab AB", false, "ab#AB\n"},
		{"final sigma", "...\n##.\nφως ΣΕ", false, "φως\n##Ε\n"},
		{"accents differ", "...\n##.\nclé eh", false, ""},
		{"accents folded", "...\n##.\nclé eh", true, "clé\n##h\n"},
		{"an accent typed apart", "...\n##.\ncle\u0301 Éh", false, "clé\n##h\n"},
		{"Hangul has no accents to fold", "..\n#.\n사각 간식", true, ""},
		{"markup is only letters", "......\n<b>x</", false, "<b>x</\n"},
		{"a cell in no slot", "..#\n##.\nhi", false, "hi#\n##.\n"},
	} {
		p := crossword.MustParse(c.input)
		if c.fold {
			p = p.FoldAccents()
		}
		fill, err := crossword.Solve(p)
		if (err == nil) != (c.want != "") ||
			err == nil && (fill.String() != c.want || crossword.Verify(p, c.want) != nil) {
			t.Errorf("%s: got %q, %v; want %q", c.name, fill, err, c.want)
		}
	}
}

func TestVerifyNamesTheBrokenRule(t *testing.T) {
	p := crossword.MustParse("s..\n.#.\nsoi su it at")
	for words, want := range map[string]string{
		"soi,su,it": "<nil>",
		"SOI,su,it": "<nil>",
		"soi,,it":   "1 down has no word",
		"su":        `"su" has 2 letters, but 1 across has 3 cells`,
		"sea":       `"sea", in 1 across, is not in the word list`,
		",su,su":    `"su" is used again in 2 down, but is listed 1 time`,
		",it":       `"it", in 1 down, puts 'i' at row 1, column 1, where 's' is given`,
		"soi,su,at": `"at", in 2 down, puts 'a' at row 1, column 3, where 1 across has 'i'`,
	} {
		if got := fmt.Sprint(p.Fill(strings.Split(words, ",")).Verify()); got != want {
			t.Errorf("%s: got %s, want %s", words, got, want)
		}
	}
	for grid, want := range map[string]string{
		"soi":     "found 1 row, expected 2",
		"soi u#":  "found 2 cells in row 2, expected 3",
		"soi uxt": "found 'x' at row 2, column 2, expected '#'",
		"soi .#t": "found '.' at row 2, column 1, expected a letter",
		"toi u#t": "found 't' at row 1, column 1, expected 's'",
	} {
		if got := fmt.Sprint(crossword.Verify(p, grid)); got != want {
			t.Errorf("%s: got %s, want %s", grid, got, want)
		}
	}
}

func TestPartialFill(t *testing.T) {
	p := crossword.MustParse(crossword.Sample)
	slots := p.Slots()
	across, down := slots[0], slots[1]
	fill := p.Empty().With(across, "stood")
	got := fmt.Sprintln(fill.Pattern(down), fill.Candidates(down), fill.Candidates(across), len(fill.OpenSlots()),
		len(fill.Unused()), fill.Grid())
	if want := "s.. [she] [stood] 9 9 [stood ..#.. ....# #....]\n"; got != want {
		t.Errorf("got %s want %s", got, want)
	}
	if slices.Reverse(slots); p.Slots()[0] != across || p.Empty().Word(across) != "" {
		t.Error("the puzzle was changed from outside")
	}
	for _, x := range p.Crossings() {
		if x.A.Cell(x.I) != x.Cell || x.B.Cell(x.J) != x.Cell ||
			!slices.Equal(p.SlotsAt(x.Cell), []crossword.Slot{x.A, x.B}) {
			t.Errorf("%v is not where it says", x)
		}
	}
}

func TestFromWords(t *testing.T) {
	for seed, list := range []string{
		"gopher channel slice defer map struct interface rune select goroutine",
		"ab cd ef", "to to to of", "Été tête ÉCOLE", "solo", "abba assa",
		strings.Join(crossword.Random(1, 15, 15).Words(), " "),
	} {
		p, err := crossword.FromWords(seed, strings.Fields(list))
		if err != nil {
			t.Fatal(err)
		}
		again, _ := crossword.FromWords(seed, strings.Fields(list))
		verdict, fills, _ := crossword.Classify(context.Background(), p)
		if verdict != crossword.One || len(fills[0].Unused()) > 0 || again.String() != p.String() {
			t.Errorf("%v, or not every word used, or not repeatable:\n%v", verdict, p)
		}
	}
	for _, words := range [][]string{nil, {"a"}, {"two words"}, {""}} {
		if _, err := crossword.FromWords(1, words); err == nil {
			t.Errorf("%q was accepted", words)
		}
	}
}
