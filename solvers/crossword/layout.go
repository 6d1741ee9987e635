package crossword

import (
	"math/rand/v2"
	"slices"
)

// A layout is a grid that grows in every direction as words are laid on it.
type layout struct {
	squares   map[Cell]square
	order     []Cell // the keys of squares, in a fixed order
	box       box
	crossings int
	islands   int
}

type square struct {
	shown, folded rune
	in            [2]bool // whether a word passes in each direction
}

// A box is the smallest rectangle around some cells.
type box struct{ top, left, bottom, right int }

func (b box) size() (rows, cols int) { return b.bottom - b.top + 1, b.right - b.left + 1 }

func (b box) with(s Slot) box {
	end := s.Cell(s.Len - 1)
	return box{min(b.top, s.Start.Row), min(b.left, s.Start.Col), max(b.bottom, end.Row), max(b.right, end.Col)}
}

// bulk is least for a small, square box.
func (b box) bulk() int {
	rows, cols := b.size()
	return rows + cols + max(rows, cols)
}

// cost ranks layouts: in one piece above all, then compact and well crossed.
func (l *layout) cost() int { return 1000*l.islands + l.box.bulk() - 4*l.crossings }

// layOut lays the words one at a time, roughly the longest first. A word that
// finds no crossing waits for the others.
func layOut(list *Puzzle, rng *rand.Rand) *layout {
	type pending struct {
		shown, folded []rune
		rank          int
	}
	var waiting []pending
	for _, word := range list.words {
		shown := list.alphabet.split(word)
		waiting = append(waiting, pending{shown, list.folded(word), len(shown) + rng.IntN(4)})
	}
	slices.SortStableFunc(waiting, func(a, b pending) int { return b.rank - a.rank })

	l := &layout{squares: map[Cell]square{}}
	for len(waiting) > 0 {
		var later []pending
		for _, w := range waiting {
			if s, ok := l.bestCrossing(w.folded, rng); ok {
				l.lay(s, w.shown, w.folded)
			} else {
				later = append(later, w)
			}
		}
		if len(later) == len(waiting) {
			w := later[0]
			l.lay(l.island(len(w.shown)), w.shown, w.folded)
			l.islands++
			later = later[1:]
		}
		waiting = later
	}
	return l
}

// island returns a slot that touches no word.
func (l *layout) island(length int) Slot {
	switch rows, cols := l.box.size(); {
	case len(l.order) == 0:
		return Slot{Len: length}
	case rows > cols:
		return Slot{Dir: Down, Start: Cell{l.box.top, l.box.right + 2}, Len: length}
	}
	return Slot{Start: Cell{l.box.bottom + 2, l.box.left}, Len: length}
}

// bestCrossing returns the place where word crosses most and adds least bulk.
func (l *layout) bestCrossing(word []rune, rng *rand.Rand) (best Slot, ok bool) {
	bestScore := 0
	for _, c := range l.order {
		sq := l.squares[c]
		for i, r := range word {
			if r != sq.folded {
				continue
			}
			s := Slot{Start: c, Len: len(word)}
			if sq.in[Across] {
				s.Dir = Down
			}
			s.Start = s.Cell(-i)
			if n := l.crossingsAt(s, word); n > 0 {
				if score := 8*n - l.box.with(s).bulk() + rng.IntN(3); !ok || score > bestScore {
					best, bestScore, ok = s, score, true
				}
			}
		}
	}
	return best, ok
}

// crossingsAt returns how many words a word in s would cross, or 0 if it would
// clash with one, or touch one and so spell something unlisted.
func (l *layout) crossingsAt(s Slot, word []rune) int {
	taken := func(c Cell) bool { _, ok := l.squares[c]; return ok }
	if taken(s.Cell(-1)) || taken(s.Cell(s.Len)) {
		return 0
	}
	n := 0
	for i, r := range word {
		sideways := Slot{Dir: 1 - s.Dir, Start: s.Cell(i)}
		switch sq, ok := l.squares[s.Cell(i)]; {
		case ok && sq.folded == r && !sq.in[s.Dir]:
			n++
		case ok || taken(sideways.Cell(-1)) || taken(sideways.Cell(1)):
			return 0
		}
	}
	return n
}

func (l *layout) lay(s Slot, shown, folded []rune) {
	for i, c := range s.Cells() {
		sq, ok := l.squares[c]
		if ok {
			l.crossings++
		} else {
			sq = square{shown: shown[i], folded: folded[i]}
			l.order = append(l.order, c)
		}
		sq.in[s.Dir] = true
		l.squares[c] = sq
	}
	l.box = l.box.with(s)
}
