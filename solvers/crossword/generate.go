package crossword

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// FromWords lays words out so that they cross one another, and returns that
// grid as a puzzle with exactly one answer, which uses every word. A word that
// can cross no other stands apart. Where the words could go in more than one
// way, a few letters are given. The same arguments always give the same puzzle.
func FromWords(seed int, words []string) (*Puzzle, error) {
	const most = 500
	if len(words) == 0 {
		return nil, errors.New("found no words, expected at least one")
	}
	if len(words) > most {
		return nil, fmt.Errorf("found %d words, expected at most %d", len(words), most)
	}
	list, err := New([]string{"#"}, words) // checks the words, and folds their letters
	if err != nil {
		return nil, err
	}
	rng := newRand(seed)
	var best *layout
	for range 1 + 600/len(words) {
		if l := layOut(list, rng); best == nil || l.cost() < best.cost() {
			best = l
		}
	}
	rows, cols := best.box.size()
	if err := checkSize(rows, cols, len(words)); err != nil {
		return nil, fmt.Errorf("the words are too long to lay out: %w", err)
	}
	cells, answer := slices.Repeat([]rune{Block}, rows*cols), make([]rune, rows*cols)
	for _, c := range best.order {
		i := (c.Row-best.box.top)*cols + c.Col - best.box.left
		cells[i], answer[i] = Open, best.squares[c].shown
	}
	return makeUnique(build(list.alphabet, cols, cells, list.words), answer)
}

// makeUnique gives letters of the answer until p has no other.
func makeUnique(p *Puzzle, answer []rune) (*Puzzle, error) {
	for {
		verdict, fills, err := Classify(context.Background(), p)
		if verdict != Several {
			return p, err
		}
		differs := firstDifference(fills[0], answer)
		if differs < 0 {
			differs = firstDifference(fills[1], answer)
		}
		cells := slices.Clone(p.cells)
		cells[differs] = answer[differs]
		p = build(p.alphabet, p.cols, cells, p.words)
	}
}

// firstDifference returns the first cell where f is not the answer, or -1.
func firstDifference(f Fill, answer []rune) int {
	p := f.puzzle
	for i, r := range p.cells {
		if r == Open && p.fold(f.at(Cell{i/p.cols + 1, i%p.cols + 1})) != p.fold(answer[i]) {
			return i
		}
	}
	return -1
}
