package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gridbook/internal/dev/testenv"
	"gridbook/solvers/crossword"
)

// A puzzle is a crossword with a name.
type puzzle struct {
	name string
	*crossword.Puzzle
}

// families are the kinds of generated puzzle in each grade, named
// scattered-SIZE-PERCENT-ALPHABET or lattice-SIZE-LENGTH-ALPHABET.
var families = map[string][]string{
	"ordinary": {
		"lattice-35-6-english", "lattice-49-8-english", "scattered-15-20-english", "scattered-21-20-binary",
		"scattered-25-25-dna", "scattered-49-12-english", "scattered-49-20-digits", "scattered-49-20-english",
	},
	"hard": {
		"lattice-25-4-english", "lattice-35-8-dna", "lattice-49-5-english", "lattice-49-6-digits",
		"scattered-49-25-dna",
		"scattered-49-30-digits", "scattered-49-35-dna", "scattered-49-40-digits",
		"scattered-49-40-english", "scattered-49-45-english",
	},
	"frontier": {"lattice-29-4-english", "lattice-35-4-english", "lattice-49-4-english"},
}

// english returns letters as often as they are in the test data. Its rare letters
// are rarer than those of [crossword.English], which makes lattices harder.
func english() string {
	var letters strings.Builder
	frequencies := []int{
		84, 19, 36, 41, 117, 15, 29, 26, 76, 1, 10, 50, 28, 61, 66, 28, 2, 63, 95, 78, 28, 11, 9, 8, 13, 5,
	}
	for i, n := range frequencies {
		letters.WriteString(strings.Repeat(string(rune('a'+i)), n))
	}
	return letters.String()
}

// generate returns the puzzles of a family for seeds 1 to n.
func generate(family string, n int) ([]puzzle, error) {
	var kind, alphabet string
	var size, shape int
	if _, err := fmt.Sscan(strings.ReplaceAll(family, "-", " "), &kind, &size, &shape, &alphabet); err != nil {
		return nil, err
	}
	alphabets := map[string]string{
		"english": english(), "digits": crossword.Digits, "dna": crossword.DNA, "binary": crossword.Binary,
	}
	var puzzles []puzzle
	for seed := 1; seed <= n; seed++ {
		grid := crossword.Scattered(seed, size, size, shape)
		if kind == "lattice" {
			grid = crossword.Lattice(size, shape)
		}
		p, err := crossword.Plant(seed, grid, alphabets[alphabet])
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, puzzle{fmt.Sprintf("%s, seed %d", family, seed), p})
	}
	return puzzles, nil
}

// grade returns the files of a grade in the test data beside the checkout or,
// if they are absent, two generated puzzles of each of its families.
func (b *bench) grade(name string) ([]puzzle, error) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "..", "shared", "data", "crossword", name, "*.in"))
	var puzzles []puzzle
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		p, err := crossword.Parse(string(data))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		puzzles = append(puzzles, puzzle{strings.TrimSuffix(filepath.Base(path), ".in"), p})
	}
	if len(puzzles) > 0 {
		return puzzles, nil
	}
	for _, family := range families[name] {
		two, err := generate(family, 2)
		if err != nil {
			return nil, err
		}
		puzzles = append(puzzles, two...)
	}
	return puzzles, nil
}
