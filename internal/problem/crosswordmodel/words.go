package crosswordmodel

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/internal/text/scan"
	"gridbook/solvers/crossword"
)

// wordsBox names the box of words, and the setting that holds its text while the puzzle cannot take all of it.
const wordsBox = "words"

// mostReasons is how many of the refused words a message explains.
const mostReasons = 3

// typeWords returns the words that a puzzle can take from what the user has typed.
func typeWords(s *explorer.State, typed string) []string {
	words, refused := readWords(typed)
	delete(s.Settings, wordsBox)
	if len(refused) > 0 {
		s.Set(wordsBox, typed)
	}
	return words
}

// viewWords returns the box of words. If some were refused, it has them as they were typed, and says why.
func viewWords(s explorer.State, words []string) explorer.Control {
	box := explorer.TextBox(wordsBox, "Words", strings.Join(words, " "))
	_, refused := readWords(s.Settings[wordsBox])
	if len(refused) == 0 {
		return box
	}
	box.Value = s.Settings[wordsBox]
	box.Error = "The puzzle has " + text.Count(len(words), "word") + " of these."
	for _, err := range refused[:min(len(refused), mostReasons)] {
		box.Error += " Left out: " + err.Error() + "."
	}
	if more := len(refused) - mostReasons; more > 0 {
		box.Error += fmt.Sprintf(" And %d more.", more)
	}
	return box
}

// readWords returns the words that a puzzle can take, and why it cannot take each of the others.
func readWords(typed string) (words []string, refused []error) {
	for r := scan.NewReader("", strings.NewReader(typed)); ; {
		word, err := r.Word()
		if err == nil && len(words) == maxWords {
			err = r.Errorf("found more than %d words, expected at most that many in an explorer", maxWords)
		}
		if errors.Is(err, io.EOF) {
			return words, refused
		} else if err != nil {
			return words, append(refused, fmt.Errorf("all from %w", err))
		}
		if _, err := crossword.New([]string{blockCell}, []string{word}); err != nil {
			refused = append(refused, err)
		} else {
			words = append(words, word)
		}
	}
}
