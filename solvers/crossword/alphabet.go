package crossword

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"unicode"
	"unicode/utf8"

	"gridbook/internal/text/scan"
)

// An alphabet lets a rune stand for a letter of several code points, such as "कि",
// so that the solvers need know nothing of those. It numbers them from just past
// the end of Unicode, as it meets them.
//
// In the nil alphabet, which most puzzles have, every code point is a letter.
type alphabet struct {
	mu       sync.Mutex // a fill may bring new letters at any time
	runes    map[string]rune
	clusters []string
}

const firstCluster = unicode.MaxRune + 1

// alphabetFor returns a new alphabet if any of the texts needs one, and else nil.
func alphabetFor(texts ...string) *alphabet {
	hasCluster := func(s string) bool {
		n := utf8.RuneCountInString(s)
		return n < len(s) && scan.CountClusters(s) < n
	}
	if !slices.ContainsFunc(texts, hasCluster) {
		return nil
	}
	return &alphabet{runes: map[string]rune{}}
}

// split returns the letters of s.
func (a *alphabet) split(s string) []rune {
	if a == nil {
		return []rune(s)
	}
	var letters []rune
	for s != "" {
		var cluster string
		cluster, s = scan.CutCluster(s)
		letters = append(letters, a.runeFor(cluster))
	}
	return letters
}

func (a *alphabet) runeFor(cluster string) rune {
	if r, size := utf8.DecodeRuneInString(cluster); size == len(cluster) {
		return r
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	r, ok := a.runes[cluster]
	if !ok {
		r = firstCluster + rune(len(a.clusters))
		a.runes[cluster], a.clusters = r, append(a.clusters, cluster)
	}
	return r
}

// spell returns the text of some letters.
func (a *alphabet) spell(letters ...rune) string {
	if a == nil {
		return string(letters)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	var s []byte
	for _, r := range letters {
		if r < firstCluster {
			s = utf8.AppendRune(s, r)
		} else {
			s = append(s, a.clusters[r-firstCluster]...)
		}
	}
	return string(s)
}

// first returns the first code point of a letter.
func (a *alphabet) first(letter rune) rune {
	if letter >= firstCluster {
		letter, _ = utf8.DecodeRuneInString(a.spell(letter))
	}
	return letter
}

// quote returns a letter in single quotes, as %q does a rune.
func (a *alphabet) quote(letter rune) string {
	if letter < firstCluster {
		return strconv.QuoteRune(letter)
	}
	return "'" + a.spell(letter) + "'"
}

// meant chooses between two readings of one text. A cell holds a grapheme cluster,
// but a grid that was drawn with a cell for each code point keeps its meaning.
func meant(clusters, codePoints *Puzzle) *Puzzle {
	if codePoints.Shortage() != "" {
		return clusters
	}
	const briefly = 100_000_000
	if _, _, err := SolveWithin(context.Background(), clusters, briefly); errors.Is(err, ErrNoAnswer) {
		return codePoints
	}
	return clusters
}
