package crossword

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

var errNoList = errors.New("the text is no list of words")

// parseList lays out a grid for a text that is only words. A field with a '.' or a '#',
// or with no letter or digit, is taken for a row of a grid: then the error is errNoList.
func parseList(s string) (*Puzzle, error) {
	r := scan.NewReader("", strings.NewReader(s))
	var words []string
	var refused error
	for r.More() {
		word, err := r.Word()
		if err != nil || strings.ContainsAny(word, ".#…") || !strings.ContainsFunc(word, isLetterOrDigit) {
			return nil, errNoList
		}
		if err := checkWord(word); err != nil && refused == nil {
			refused = r.Errorf("%v", err)
		}
		words = append(words, word)
	}
	// Three numbers are a header with nothing after it, and a number of one digit can only be part of one.
	isDigit := func(word string) bool { return len(word) == 1 && scan.IsInt(word) }
	if r.Err() != nil || len(words) == 0 ||
		scan.HasHeader(s, 3) && (len(words) <= 3 && scan.IsInt(words[0]) || slices.ContainsFunc(words, isDigit)) {
		return nil, errNoList
	}
	if refused != nil {
		return nil, refused
	}
	p, err := FromWords(1, words)
	if err != nil {
		return nil, r.Errorf("%v", err)
	}
	p.notes = append(p.notes, "the text has no grid, so one is laid out for its "+text.Count(len(words), "word"))
	return p, nil
}

func isLetterOrDigit(r rune) bool { return unicode.In(r, unicode.Letter, unicode.Number) }
