package crossword

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// fold returns one letter for all those that match r.
func (p *Puzzle) fold(r rune) rune {
	if r >= firstCluster {
		return p.foldCluster(r)
	}
	if r >= utf8.RuneSelf && p.foldAccents {
		r = unaccented(r)
	}
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	least := r
	for c := unicode.SimpleFold(r); c != r; c = unicode.SimpleFold(c) {
		least = min(least, c)
	}
	if least < utf8.RuneSelf { // such as the Kelvin sign
		return unicode.ToLower(least)
	}
	return least
}

// foldCluster folds each code point of a letter. Accents go, but no other marks:
// those are the vowels of many scripts.
func (p *Puzzle) foldCluster(letter rune) rune {
	var folded []rune
	for i, r := range p.alphabet.spell(letter) {
		if isAccent := '\u0300' <= r && r <= '\u036f'; i == 0 || !isAccent || !p.foldAccents {
			folded = append(folded, p.fold(r))
		}
	}
	return p.alphabet.runeFor(string(folded))
}

// folded returns the letters of a word, each folded.
func (p *Puzzle) folded(word string) []rune { return p.foldAll(p.alphabet.split(word)) }

// foldAll folds letters in place, and returns them.
func (p *Puzzle) foldAll(letters []rune) []rune {
	for i, r := range letters {
		letters[i] = p.fold(r)
	}
	return letters
}

func unaccented(r rune) rune {
	parts := []rune(norm.NFD.String(string(r)))
	for _, mark := range parts[1:] {
		if !unicode.Is(unicode.Mn, mark) {
			return r // such as a Hangul syllable, whose parts are all letters
		}
	}
	return parts[0]
}

// key returns one string for all the words that match word.
func (p *Puzzle) key(word string) string {
	if p.alphabet != nil {
		return p.alphabet.spell(p.folded(word)...)
	}
	return strings.Map(p.fold, word) // which copies no word that is in lower case
}

// A lexicon is a puzzle's word list with matching words merged. The solvers
// choose among its entries, so swapping two copies of a word is never taken
// for another answer.
type lexicon struct {
	entries  []entry
	byKey    map[string]int
	byLength map[int][]int
}

type entry struct {
	letters   []rune   // folded
	spellings []string // one for each time that the word is listed
}

// A lazyLexicon is built when it is first needed. It is no closure, so that a notebook can keep a puzzle.
type lazyLexicon struct {
	once  sync.Once
	built *lexicon
}

func (p *Puzzle) lexicon() *lexicon {
	p.lazy.once.Do(func() { p.lazy.built = newLexicon(p) })
	return p.lazy.built
}

func newLexicon(p *Puzzle) *lexicon {
	lex := &lexicon{
		entries:  make([]entry, 0, len(p.words)),
		byKey:    make(map[string]int, len(p.words)),
		byLength: map[int][]int{},
	}
	all := make([]rune, 0, p.letterCount()) // one allocation for every word
	for i, word := range p.words {
		key := p.key(word)
		if w, ok := lex.byKey[key]; ok {
			lex.entries[w].spellings = append(lex.entries[w].spellings, word)
			continue
		}
		w, start := len(lex.entries), len(all)
		if p.alphabet != nil {
			all = append(all, p.folded(word)...)
		} else {
			for _, r := range key {
				all = append(all, r)
			}
		}
		letters := all[start:]
		lex.entries = append(lex.entries, entry{letters, p.words[i : i+1 : i+1]})
		lex.byKey[key] = w
		lex.byLength[len(letters)] = append(lex.byLength[len(letters)], w)
	}
	return lex
}

func (p *Puzzle) letterCount() int {
	n := 0
	for _, word := range p.words {
		n += utf8.RuneCountInString(word)
	}
	return n
}

// names returns the first spelling of each of the entries.
func (lex *lexicon) names(entries []int) []string {
	var words []string
	for _, w := range entries {
		words = append(words, lex.entries[w].spellings[0])
	}
	return words
}

// none stands for no entry.
const none = -1

// fillOf returns the fill that has entry chosen[i] in slot i.
func (p *Puzzle) fillOf(chosen []int) Fill {
	lex := p.lexicon()
	words := make([]string, len(chosen))
	used := make([]int32, len(lex.entries))
	for i, w := range chosen {
		if w != none {
			words[i] = lex.entries[w].spellings[used[w]]
			used[w]++
		}
	}
	return Fill{p, words}
}

// pattern returns the folded given letters of a slot, and Open for the rest.
func (p *Puzzle) pattern(s Slot) []rune {
	pattern := make([]rune, s.Len)
	for i := range pattern {
		pattern[i] = p.fold(p.at(s.Cell(i)))
	}
	return pattern
}

// matches reports whether letters, which are as long as pattern, agree with it.
func matches(letters, pattern []rune) bool {
	for i, r := range pattern {
		if r != Open && r != letters[i] {
			return false
		}
	}
	return true
}
