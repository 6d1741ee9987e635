package crossword_test

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"gridbook/internal/text"
	"gridbook/solvers/crossword"
)

const clean = "2 3 3\n...\n.#.\nsoi su it\n"

var untidy = map[string]string{
	"no header":      "\n\t...\n\t.#.\n\n\tsoi su\n\tit",
	"bare and apart": ". . .\n. # .\nsoi, su, it",
	"bare ellipsis":  "…\n.#.\nsoi su it",
	"bare comment":   "... // top\n.#.\nsoi su it // all three",
	"one line":       "2 3 3 ... .#. soi su it",
	"title":          "My puzzle\n2 3 3\n...\n.#.\nsoi su it\n",
	"comment":        "2 3 3\n...\n.#.\n# the words\nsoi su it // all three\n",
	"spreadsheet":    "\ufeff2;3;3\r\n.;.;.\r\n.;#;.\r\nsoi;;\r\nsu;;\r\nit;;\r\n\x1a",
}

func TestUntidyText(t *testing.T) {
	for name, input := range untidy {
		if p, err := crossword.Parse(input); err != nil || p.String() != clean {
			t.Errorf("%s: got %q, %v", name, p, err)
		}
	}
}

var refused = []struct{ input, want string }{
	{"", "line 1: found no grid"},
	{"___\n_*_\nsoi su it", "line 3: found no grid"},
	{"soi\nsu\na\nit", `line 3: found the one-letter word "a"`},
	{"2000 2000 50", "line 1: found a grid of 2000"},
	{"0 3 0\n", "line 1: found a grid of 0×3 cells, expected at least 1×1"},
	{"1001 3 0\n", "line 1: found a grid of 1001×3 cells, expected at most 1000×1000"},
	{"1 2 -1\n..\n", "line 1: found -1 for the number of words"},
	{"1 2 1000001\n..\n", "line 1: found 1000001 for the number of words, expected 0 to 1000000"},
	{"2 3 3\n...\n.#\nsoi su it", "line 3: found 2 cells in row 2"},
	{"...\n.#\nsoi su it", "line 2: found 2 cells in row 2, expected 3"},
	{"2 3 3\n...\n.*.\nsoi su it", "line 3: found '*' in row 2"},
	{"2 3 3\n...\n.#.\n...\nsoi su it", "line 4: found another row"},
	{"2 3 3\n...\n.#.\nsoi su it.", `line 4: found "it." among the words`},
	{"...\n.#.\nsoi su it.", "line 3: found several words on a line of the grid"},
	{"2 3 3\n...\n.#.\nsoi\nsu\ni", `line 6: found the one-letter word "i"`},
	{"2 3 3\n...\n.#.\nsoi su", "line 4: found the end of the file after 2 words, expected 3"},
	{"2 3 2\n...\n.#.\nsoi su it", `line 4: found "it" after the end of a case`},
	{"2 3 3\n...\n.#.\nsoi su\n" + clean, `line 5: found "2", which looks like a header, after 2 words`},
	{"2 3 3\n...\n.#.\nsoi su\n10 2 1\n..\n", `line 5: found "10", which looks like a header, after 2 words`},
	{clean + clean, "line 5: found a second puzzle"},
	{"1 2 1\n..\n" + strings.Repeat("a", 1001), "line 3: found a word of 1001 letters"},
	{strings.Repeat(".", 1001), "line 1: found a grid of 1×1001 cells"},
}

func TestRefusals(t *testing.T) {
	for _, c := range refused {
		_, err := crossword.Parse(c.input)
		if _, ok := errors.AsType[*text.Error](err); !ok || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("Parse(%.60q): got %v, want %s", c.input, err, c.want)
		}
	}
}

func TestReadManyCases(t *testing.T) {
	all, err := crossword.Read("in", strings.NewReader("1 2 2\n..\nab\n42\n1 1 0\n#\n\nPuzzle 3\n"+clean))
	if err != nil || len(all) != 3 || all[0].Words()[1] != "42" || all[2].String() != clean {
		t.Errorf("got %q, %v", all, err)
	}
	if _, err := crossword.Read("in", strings.NewReader("\n")); err == nil {
		t.Error("a text with no case was accepted")
	}
}

func FuzzRead(f *testing.F) {
	f.Add(crossword.Sample)
	f.Add("2 3 3\n.L.\n.#.\ncle\u0301 ce éh\n")
	f.Add("...\n.##\nकिताब किला")
	for _, file := range publishedFiles(f) {
		f.Add(file)
	}
	f.Add("2 2 5\n..\n..\n12 34 13 24 12\n")
	for _, input := range untidy {
		f.Add(input)
	}
	for _, c := range refused {
		f.Add(c.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		p, err := crossword.Parse(input)
		if err != nil {
			if fault, ok := errors.AsType[*text.Error](err); !ok || fault.Line < 1 {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		// Stray quotes on different lines pair up when the words are put on one.
		// A published grid may also have letters that the judge's reader would change.
		again, err := crossword.Parse(p.String())
		plain := !strings.ContainsFunc(p.String(),
			func(r rune) bool { return r == '"' || r > '~' && !unicode.IsLetter(r) })
		if plain && (err != nil || again.String() != p.String()) {
			t.Fatalf("%q was read back as %q, %v", p, again, err)
		}
		for _, p := range []*crossword.Puzzle{p, p.FoldAccents()} {
			fill, _, err := crossword.SolveWithin(context.Background(), p, 1e6)
			if err == nil && fill.Verify() != nil {
				t.Fatal(fill.Verify())
			}
			plain, stopped := crossword.Search(context.Background(), p,
				crossword.Options{Strategy: crossword.ForwardChecking, MaxChoices: 200})
			if stopped == nil && !errors.Is(err, crossword.ErrLimit) && (err == nil) != (len(plain.Fills) > 0) {
				t.Fatalf("the tuned solver says %v, but the plain one found %d answers", err, len(plain.Fills))
			}
		}
	})
}

func TestAListOfWordsGetsAGrid(t *testing.T) {
	for in, want := range map[string]string{
		"earth\nmars\nsaturn\n":                                 "earth mars saturn",
		"\ufeff// planets\r\n\"Earth\",mars;\r\n\r\n\r\nsaturn": "Earth mars saturn",
		"été\tthé":            "été thé",
		"123\n345\n561\n22\n": "123 345 561 22",
		"mars\n2024\nmars":    "mars 2024 mars",
	} {
		p, err := crossword.Parse(in)
		if err != nil {
			t.Errorf("%q: %v", in, err)
			continue
		}
		verdict, _, _ := crossword.Classify(t.Context(), p)
		if got := strings.Join(p.Words(), " "); got != want || verdict != crossword.One ||
			len(p.Slots()) != len(p.Words()) ||
			len(p.Notes()) != 1 {
			t.Errorf("%q: got %v answers and the notes %q for\n%v", in, verdict, p.Notes(), p)
		}
	}
}

func TestALongListOfLikeWordsGetsOneAnswer(t *testing.T) {
	var list strings.Builder
	for i := range 300 {
		list.WriteString(strconv.Itoa(1000+i*37%9000) + "\n")
	}
	p := crossword.MustParse(list.String())
	grid := strings.Join(p.Grid(), "")
	open, cells := strings.Count(grid, "."), len(grid)-strings.Count(grid, "#")
	if verdict, _, _ := crossword.Classify(t.Context(), p); verdict != crossword.One || open < cells/3 {
		t.Errorf("got %v, with %d of %d cells open", verdict, open, cells)
	}
}
