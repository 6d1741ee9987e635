package crossword

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A Fill is a choice of words for some or all of a puzzle's slots. It never
// changes: [Fill.With] returns a new one, so a search undoes a choice by going
// back to the fill that it had before. Start from [Puzzle.Empty].
type Fill struct {
	puzzle *Puzzle
	words  []string // for each slot, or nil if all are open
}

// Empty returns the fill that has no word in it.
func (p *Puzzle) Empty() Fill { return Fill{puzzle: p} }

// Fill returns the fill that has words[i] in slot i. A slot is open if its word
// is "" or missing, and words beyond the last slot are ignored.
func (p *Puzzle) Fill(words []string) Fill {
	f := Fill{p, make([]string, len(p.slots))}
	for i := range min(len(words), len(p.slots)) {
		f.words[i] = norm.NFC.String(words[i])
	}
	return f
}

// Words returns the word in each slot, and "" for each open slot.
func (f Fill) Words() []string {
	if f.puzzle == nil {
		return nil
	}
	words := make([]string, len(f.puzzle.slots))
	copy(words, f.words)
	return words
}

// Puzzle returns the puzzle that f fills. It is nil for the zero Fill.
func (f Fill) Puzzle() *Puzzle { return f.puzzle }

// Word returns the word in a slot, or "" if the slot is open.
func (f Fill) Word(s Slot) string {
	if f.words == nil {
		return ""
	}
	return f.words[s.Index]
}

// With returns a copy of f that has word in slot s; "" clears the slot. It takes
// any word, right or wrong: [Fill.Fits] and [Fill.Verify] are the judges.
func (f Fill) With(s Slot, word string) Fill {
	words := f.Words()
	words[s.Index] = norm.NFC.String(word)
	return Fill{f.puzzle, words}
}

// OpenSlots returns the slots that have no word yet.
func (f Fill) OpenSlots() []Slot {
	if f.puzzle == nil {
		return nil
	}
	return slices.DeleteFunc(f.puzzle.Slots(), func(s Slot) bool { return f.Word(s) != "" })
}

// Complete reports whether every slot has a word.
func (f Fill) Complete() bool { return f.puzzle != nil && len(f.OpenSlots()) == 0 }

// letter returns the letter that the word in slot s puts in cell c, or Open.
func (f Fill) letter(s Slot, c Cell) rune {
	if letters, i := f.puzzle.alphabet.split(f.Word(s)), s.position(c); i < len(letters) {
		return letters[i]
	}
	return Open
}

// At returns what a cell shows: [Open], [Block] or a letter. A given letter
// comes before that of the across word, and that before the down word's. Of a
// letter that is several code points, it returns the first.
func (f Fill) At(c Cell) rune { return f.puzzle.alphabet.first(f.at(c)) }

// Letter is like [Fill.At], but returns all of a letter such as "कि".
func (f Fill) Letter(c Cell) string { return f.puzzle.alphabet.spell(f.at(c)) }

func (f Fill) at(c Cell) rune {
	r := f.puzzle.at(c)
	for _, s := range f.puzzle.SlotsAt(c) {
		if r == Open {
			r = f.letter(s, c)
		}
	}
	return r
}

// Pattern returns what is known of a slot from the given letters and the words
// that cross it, such as "s..e".
func (f Fill) Pattern(s Slot) string { return f.puzzle.alphabet.spell(f.pattern(s)...) }

func (f Fill) pattern(s Slot) []rune {
	pattern := make([]rune, s.Len)
	for i := range pattern {
		pattern[i] = f.puzzle.at(s.Cell(i))
	}
	for _, x := range f.puzzle.CrossingsOf(s) {
		if pattern[x.I] == Open {
			pattern[x.I] = f.letter(x.B, x.Cell)
		}
	}
	return pattern
}

// Candidates returns the different words that fit a slot: they have its length,
// agree with its [Fill.Pattern], and are not used up in other slots.
func (f Fill) Candidates(s Slot) []string {
	lex := f.puzzle.lexicon()
	pattern := f.puzzle.foldAll(f.pattern(s))
	used := map[int]int{}
	for i, word := range f.words {
		if word == "" || i == s.Index || f.puzzle.slots[i].Len != s.Len {
			continue
		}
		if w, ok := lex.byKey[f.puzzle.key(word)]; ok {
			used[w]++
		}
	}
	var words []string
	for _, w := range lex.byLength[s.Len] {
		if e := lex.entries[w]; matches(e.letters, pattern) && used[w] < len(e.spellings) {
			words = append(words, e.spellings[used[w]])
		}
	}
	return words
}

// Fits reports whether word is one of the slot's [Fill.Candidates].
func (f Fill) Fits(s Slot, word string) bool {
	key := f.puzzle.key(norm.NFC.String(word))
	return slices.ContainsFunc(f.Candidates(s), func(c string) bool { return f.puzzle.key(c) == key })
}

// Unused returns the listed words that are in no slot, in the list's order.
func (f Fill) Unused() []string {
	if f.puzzle == nil {
		return nil
	}
	used := map[string]int{}
	for _, word := range f.words {
		used[f.puzzle.key(word)]++
	}
	var unused []string
	for _, word := range f.puzzle.words {
		if key := f.puzzle.key(word); used[key] > 0 {
			used[key]--
		} else {
			unused = append(unused, word)
		}
	}
	return unused
}

// Grid returns the rows of the grid, with each cell as [Fill.At] shows it.
func (f Fill) Grid() []string {
	p := f.puzzle
	if p == nil {
		return nil
	}
	cells := slices.Clone(p.cells)
	for _, dir := range []Direction{Across, Down} {
		for i, word := range f.words {
			s := p.slots[i]
			if s.Dir != dir {
				continue
			}
			for k, r := range p.alphabet.split(word) {
				if k < s.Len && cells[p.index(s.Cell(k))] == Open {
					cells[p.index(s.Cell(k))] = r
				}
			}
		}
	}
	rows := make([]string, 0, p.rows)
	for row := range slices.Chunk(cells, p.cols) {
		rows = append(rows, p.alphabet.spell(row...))
	}
	return rows
}

// String returns the grid, with a line end after each row.
func (f Fill) String() string { return strings.Join(append(f.Grid(), ""), "\n") }
