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
	return makeUnique(build(list.alphabet, cols, cells, list.words), answer), nil
}

// makeUnique gives letters of the answer until p has no other. It gives one after each
// search, and so few in all. But a long list would take hundreds of searches, so after a
// fixed amount of work it gives one in every slot that is in doubt.
func makeUnique(p *Puzzle, answer []rune) *Puzzle {
	const patience = 300_000_000
	for spent := int64(0); ; {
		fills, work, gaveUp := runTuned(context.Background(), p, 2, patience)
		if gaveUp == nil && len(fills) < 2 {
			return p
		}
		cells := slices.Clone(p.cells)
		if spent += work; gaveUp == nil && spent < patience {
			differs := firstDifference(fills[0], answer)
			if differs < 0 {
				differs = firstDifference(fills[1], answer)
			}
			cells[differs] = answer[differs]
		} else {
			for _, slot := range p.slots {
				inDoubt := func(c Cell) bool {
					i := p.index(c)
					return p.cells[i] == Open &&
						(gaveUp != nil || fills[0].differs(i, answer) || fills[1].differs(i, answer))
				}
				if at := slices.IndexFunc(slot.Cells(), inDoubt); at >= 0 {
					i := p.index(slot.Cell(at))
					cells[i] = answer[i]
				}
			}
		}
		if slices.Equal(cells, p.cells) { // every letter is given
			return p
		}
		p = build(p.alphabet, p.cols, cells, p.words)
	}
}

// firstDifference returns the first cell where f is not the answer, or -1.
func firstDifference(f Fill, answer []rune) int {
	for i, r := range f.puzzle.cells {
		if r == Open && f.differs(i, answer) {
			return i
		}
	}
	return -1
}

// differs reports whether f's letter in cell i is not the answer's.
func (f Fill) differs(i int, answer []rune) bool {
	p := f.puzzle
	return p.fold(f.at(Cell{i/p.cols + 1, i%p.cols + 1})) != p.fold(answer[i])
}
