package crossword

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/text"
)

// Verify returns nil if f is an answer to its puzzle, and else the first rule
// that it breaks. A wrong word is reported before an open slot.
func (f Fill) Verify() error {
	p := f.puzzle
	if p == nil {
		return errors.New("there is no fill")
	}
	listed, used := map[string]int{}, map[string]int{}
	for _, word := range p.words {
		listed[p.key(word)]++
	}
	// The letters so far, and the slot that wrote each: nil for a given letter.
	cells, writer := slices.Clone(p.cells), make([]*Slot, len(p.cells))
	quote := p.alphabet.quote
	for i, word := range f.words {
		s, key, letters := &p.slots[i], p.key(word), p.alphabet.split(word)
		used[key]++
		switch {
		case word == "":
			continue
		case len(letters) != s.Len:
			return fmt.Errorf("%q has %s, but %v has %d cells", word, text.Count(len(letters), "letter"), s, s.Len)
		case listed[key] == 0:
			return fmt.Errorf("%q, in %v, is not in the word list", word, s)
		case used[key] > listed[key]:
			return fmt.Errorf("%q is used again in %v, but is listed %s", word, s, text.Count(listed[key], "time"))
		}
		for k, r := range letters {
			switch c := p.index(s.Cell(k)); {
			case cells[c] == Open:
				cells[c], writer[c] = r, s
			case p.fold(cells[c]) == p.fold(r):
			case writer[c] == nil:
				return fmt.Errorf("%q, in %v, puts %s at %v, where %s is given",
					word, s, quote(r), s.Cell(k), quote(cells[c]))
			default:
				return fmt.Errorf("%q, in %v, puts %s at %v, where %v has %s",
					word, s, quote(r), s.Cell(k), writer[c], quote(cells[c]))
			}
		}
	}
	if open := f.OpenSlots(); len(open) > 0 {
		return fmt.Errorf("%v has no word", open[0])
	}
	return nil
}

// Verify returns nil if grid, with one row on each line, is an answer to p, and
// else the first rule that it breaks.
func Verify(p *Puzzle, grid string) error {
	rows := strings.Fields(grid)
	if len(rows) != p.rows {
		return fmt.Errorf("found %s, expected %d", text.Count(len(rows), "row"), p.rows)
	}
	var cells []rune
	for i, row := range rows {
		letters := p.alphabet.split(row)
		if len(letters) != p.cols { // normalising a row that is whole could merge two cells
			letters = p.alphabet.split(norm.NFC.String(row))
		}
		if err := checkRow(letters, i+1, p.cols); err != nil {
			return err
		}
		for j, r := range letters {
			c := Cell{i + 1, j + 1}
			want, inSlot := p.at(c), len(p.SlotsAt(c)) > 0
			if want == Open && inSlot && (r == Open || r == Block) {
				return fmt.Errorf("found %q at %v, expected a letter", r, c)
			}
			if (want != Open || !inSlot) && p.fold(r) != p.fold(want) {
				return fmt.Errorf("found %s at %v, expected %s", p.alphabet.quote(r), c, p.alphabet.quote(want))
			}
		}
		cells = append(cells, letters...)
	}
	return Fill{p, p.readOff(cells)}.Verify()
}

// readOff returns the word that cells spell in each slot.
func (p *Puzzle) readOff(cells []rune) []string {
	words := make([]string, len(p.slots))
	for i, s := range p.slots {
		letters := make([]rune, s.Len)
		for k := range letters {
			letters[k] = cells[p.index(s.Cell(k))]
		}
		words[i] = p.alphabet.spell(letters...)
	}
	return words
}

// Shortage returns why p has no answer if counting shows it, such as "5 slots
// of length 4, but 4 such words". Otherwise it returns "".
func (p *Puzzle) Shortage() string {
	slots, words := map[int]int{}, map[int]int{}
	for _, s := range p.slots {
		slots[s.Len]++
	}
	for _, e := range p.lexicon().entries {
		words[len(e.letters)] += len(e.spellings)
	}
	for _, n := range slices.Sorted(maps.Keys(slots)) {
		if slots[n] > words[n] {
			return fmt.Sprintf("%s of length %d, but %s",
				text.Count(slots[n], "slot"), n, text.Count(words[n], "such word"))
		}
	}
	return p.unfitSlot()
}

// unfitSlot names a slot whose given letters no word has. It stops looking if
// that takes long, as the search finds such a slot anyway.
func (p *Puzzle) unfitSlot() string {
	lex, checks := p.lexicon(), 0
	for _, s := range p.slots {
		pattern := p.pattern(s)
		i := slices.IndexFunc(lex.byLength[s.Len], func(w int) bool { return matches(lex.entries[w].letters, pattern) })
		if i < 0 {
			return fmt.Sprintf("no word fits %s, in %v", text.Quote(p.Empty().Pattern(s)), s)
		}
		if checks += i; checks > 20_000_000 {
			break
		}
	}
	return ""
}
