package crossword_test

import (
	"fmt"
	"testing"

	"gridbook/solvers/crossword"
)

func TestACellHoldsOneCluster(t *testing.T) {
	for source, want := range map[string]string{
		"...\n.##\nकिताब किला":                   "किताब\nला##\n",
		"2 3 2\nकि..\n.##\nकिताब किला":           "किताब\nला##\n",
		"2 3 2\nकि ता .\n. # #\nकिताब किला":      "किताब\nला##\n",
		"...\n.##\nकुताब किताब किला":             "किताब\nला##\n", // a vowel sign is part of the letter
		"...\n##.\nनमस्ते स्तेन":                 "नमस्ते\n##न\n",
		"...\n.##\n🇷🇴🇫🇷a 🇷🇴👍🏽":                   "🇷🇴🇫🇷a\n👍🏽##\n",
		"...\n.##\nẸ́ab ẹ́b":                     "Ẹ́ab\nb##\n",
		".....\n.####\n.####\n.####\nकिताब किला": "किताब\nि####\nल####\nा####\n", // drawn for code points
		"1 5 1\n.ि...\nकिताब":                    "किताब\n",
		"...\n.##\nकाम कि तराज़ू मर":             "काम\nि##\n", // both readings have words of the right lengths
	} {
		p, err := crossword.Parse(source)
		if err != nil {
			t.Errorf("%q: %v", source, err)
			continue
		}
		fill, err := crossword.Solve(crossword.MustParse(p.String()))
		if err != nil || fill.String() != want || crossword.Verify(p, want) != nil {
			t.Errorf("%q: got %q, %v; want %q", source, fill, err, want)
		}
		for _, strategy := range crossword.Strategies() {
			options := crossword.Options{Strategy: strategy, OnStep: func(s crossword.Step) { _ = s.String() }}
			if result, _ := crossword.Search(t.Context(), p, options); len(result.Fills) == 0 {
				t.Errorf("%q: %v finds no answer", source, strategy)
			}
		}
	}
}

func TestFoldingAccentsKeepsVowels(t *testing.T) {
	for source, solvable := range map[string]bool{"..\n.#\nẹ́a eb": true, "...\n.##\nकुताब कला": false} {
		if _, err := crossword.Solve(crossword.MustParse(source).FoldAccents()); (err == nil) != solvable {
			t.Errorf("%q: got %v", source, err)
		}
	}
}

func TestGridsAreMadeOfClusters(t *testing.T) {
	laidOut, err := crossword.FromWords(1, []string{"किताब", "किला"})
	if rows, cols := laidOut.Size(); err != nil || rows*cols != 6 {
		t.Errorf("got %v, %v; want two words that cross", laidOut, err)
	}
	planted, err := crossword.Plant(1, []string{"...", ".#."}, "किताला")
	if _, unsolved := crossword.Solve(planted); err != nil || unsolved != nil {
		t.Errorf("%v: %v, %v", planted, err, unsolved)
	}
}

func ExampleFill_Letter() {
	puzzle := crossword.MustParse("...\n.##\nकिताब किला")
	fill, _ := crossword.Solve(puzzle)
	fmt.Println(puzzle.Letters("किताब"), fill.Letter(crossword.Cell{Row: 2, Col: 1}))
	// Output: [कि ता ब] ला
}

func ExamplePuzzle_Notes() {
	puzzle := crossword.MustParse("Title: An .xd file\nRebus: 1=COD\n\n\n1AT\nO#E\nWIN\n")
	fmt.Println(puzzle.Words())
	fmt.Println(puzzle.Notes()[0])
	// Output:
	// [CAT COW TEN WIN]
	// a rebus cell counts as its first letter; this puzzle has 1, such as "COD" at row 1, column 1
}
