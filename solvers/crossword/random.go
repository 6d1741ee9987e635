package crossword

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Alphabets for [Plant]. A letter is drawn as often as it is listed.
const (
	Binary  = "01"
	DNA     = "acgt"
	Digits  = "0123456789"
	English = "aaaaaaaabbccccddddeeeeeeeeeeeffggghhhiiiiiiiijklllllmmm" + // as in a dictionary
		"nnnnnnooooooopppqrrrrrrrssssssssstttttttuuuvwxyyz"
)

func newRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

// Random returns a puzzle that has at least one answer, with a quarter of its
// cells blocked and words of random [English] letters. Sides are kept between 1
// and 1,000. The same arguments always give the same puzzle.
func Random(seed, rows, cols int) *Puzzle {
	grid := Scattered(seed, rows, cols, 25)
	return plant(seed, nil, len(grid[0]), []rune(strings.Join(grid, "")), []rune(English))
}

// Scattered returns an empty grid in which each cell is a block with the given
// chance in 100. Cells that would be in no slot are blocks too. Sides are kept
// between 1 and 1,000.
func Scattered(seed, rows, cols, percent int) []string {
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	return drawGrid(rows, cols, func(int, int) bool { return rng.IntN(100) < percent })
}

// Lattice returns an empty square grid in which all slots but those at the edge
// have the same length. Lengths then give no clue, which makes hard puzzles.
func Lattice(size, length int) []string {
	period := min(max(length, 2), maxSide) + 1
	shift := 1 // from one row to the next; it shares no factor with the period
	if period%2 == 1 {
		shift = period / 2
	}
	return drawGrid(size, size, func(row, col int) bool { return (col-shift*row)%period == 0 })
}

func drawGrid(rows, cols int, blocked func(row, col int) bool) []string {
	rows, cols = min(max(rows, 1), maxSide), min(max(cols, 1), maxSide)
	cells := slices.Repeat([]rune{Open}, rows*cols)
	for i := range cells {
		if blocked(i/cols, i%cols) {
			cells[i] = Block
		}
	}
	p := build(nil, cols, cells, nil)
	for _, c := range p.Isolated() {
		cells[p.index(c)] = Block
	}
	return p.Grid()
}

// Plant returns a puzzle that has at least one answer: it fills the open cells
// of a grid with random letters, reads the words off, and shuffles them.
func Plant(seed int, grid []string, alphabet string) (*Puzzle, error) {
	p, err := New(grid, nil)
	if err != nil {
		return nil, err
	}
	alphabet = norm.NFC.String(alphabet)
	a := cmp.Or(p.alphabet, alphabetFor(alphabet))
	letters := a.split(alphabet)
	if len(letters) == 0 {
		return nil, errors.New("the alphabet is empty")
	}
	for _, r := range letters {
		if checkWord(a.spell(r, r)) != nil {
			return nil, fmt.Errorf("found %s in the alphabet, expected only characters that a word may hold",
				a.quote(r))
		}
	}
	return plant(seed, a, p.cols, p.cells, letters), nil
}

func plant(seed int, a *alphabet, cols int, cells, letters []rune) *Puzzle {
	rng := newRand(seed)
	filled := slices.Clone(cells)
	for i, r := range filled {
		if r == Open {
			filled[i] = letters[rng.IntN(len(letters))]
		}
	}
	p := build(a, cols, cells, nil)
	p.words = p.readOff(filled)
	rng.Shuffle(len(p.words), func(i, j int) { p.words[i], p.words[j] = p.words[j], p.words[i] })
	return p
}
