// Package crossword fits a list of words into a grid. There are no clues: each
// [Slot] of the grid takes one word of its length, slots that cross share a
// letter, and a word is used at most as often as it is listed.
//
// A [Puzzle] is the grid and the words; a [Fill] is a choice of words for some
// or all of its slots. Neither ever changes, so both are safe to keep and share.
//
// There are two solvers. [Search] is the plain backtracking that the lessons
// teach, with a choice of [Strategy] and a hook that sees every [Step]. [Solve]
// and [Classify] use a tuned search. Both are complete: given time, they find
// an answer or show that there is none. Both give the same result on every run
// and on every machine.
//
// A cell holds one letter as a reader sees it: a grapheme cluster, such as "é" or
// "कि", after NFC normalisation. A grid whose words fit only with a cell for each
// code point is read that way. Letter case is ignored in matching and kept in output.
//
// [Parse], [Read] and [Reader] also take a crossword with clues, as a .puz, Across
// Lite text, .ipuz or .xd file, and make a fill-in puzzle of its grid and answers.
package crossword

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// What a cell of a grid holds when it has no letter.
const (
	Open  = '.'
	Block = '#'
)

// The limits on a puzzle.
const (
	maxSide  = 1000
	maxWords = 1_000_000
)

// A Puzzle is a grid and the words to fit into it.
type Puzzle struct {
	rows, cols  int
	cells       []rune // row by row: Open, Block or a given letter
	words       []string
	alphabet    *alphabet // what the runes of cells and words stand for
	foldAccents bool
	notes       []string

	slots   []Slot
	through [][2]int32 // for each cell, its slot in each direction, or -1
	lazy    *lazyLexicon
}

// New returns the puzzle with the given rows and words. In a row, '.' is an
// open cell, '#' is a block, and any other character is a given letter.
func New(rows, words []string) (*Puzzle, error) {
	if len(rows) == 0 || rows[0] == "" {
		return nil, errors.New("the grid is empty: it needs at least one cell")
	}
	rows, words = normalised(rows), normalised(words)
	if err := checkSize(len(rows), scan.CountClusters(rows[0]), len(words)); err != nil {
		return nil, err
	}
	p, _, err := assemble(rows, words, 0)
	if err != nil {
		return nil, err
	}
	if err := checkWords(words); err != nil {
		return nil, err
	}
	return p, nil
}

func normalised(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		texts[i] = norm.NFC.String(texts[i])
	}
	return texts
}

// assemble makes a puzzle whose rows have cols cells each, or if that is 0 as many
// as the first. With an error, it returns the index of the row at fault.
func assemble(rows, words []string, cols int) (*Puzzle, int, error) {
	lay := func(a *alphabet) (*Puzzle, int, error) {
		width := cmp.Or(cols, len(a.split(rows[0])))
		var cells []rune
		for i, row := range rows {
			letters := a.split(row)
			if err := cmp.Or(checkRow(letters, i+1, width), checkSize(len(rows), width, 0)); err != nil {
				return nil, i, err
			}
			cells = append(cells, letters...)
		}
		return build(a, width, cells, words), 0, nil
	}
	codePoints, at, err := lay(nil)
	a := cmp.Or(alphabetFor(rows...), alphabetFor(words...))
	if a == nil || slices.ContainsFunc(rows, func(row string) bool { return strings.ContainsFunc(row, unusable) }) {
		return codePoints, at, err
	}
	switch clusters, at, err := lay(a); {
	case codePoints == nil:
		return clusters, at, err
	case clusters == nil:
		return codePoints, 0, nil
	default:
		return meant(clusters, codePoints), 0, nil
	}
}

// build makes a puzzle of cells and words that are known to be good.
func build(a *alphabet, cols int, cells []rune, words []string) *Puzzle {
	p := &Puzzle{rows: len(cells) / cols, cols: cols, cells: cells, words: words, alphabet: a}
	p.findSlots()
	p.lazy = &lazyLexicon{}
	return p
}

func checkSize(rows, cols, words int) error {
	switch {
	case rows < 1 || cols < 1:
		return fmt.Errorf("found a grid of %d×%d cells, expected at least 1×1", rows, cols)
	case rows > maxSide || cols > maxSide:
		return fmt.Errorf("found a grid of %d×%d cells, expected at most %d×%[3]d", rows, cols, maxSide)
	case words < 0 || words > maxWords:
		return fmt.Errorf("found %d for the number of words, expected 0 to %d", words, maxWords)
	}
	return nil
}

func checkRow(row []rune, number, cols int) error {
	if len(row) != cols {
		return fmt.Errorf("found %s in row %d, expected %d", text.Count(len(row), "cell"), number, cols)
	}
	if i := slices.IndexFunc(row, unusable); i >= 0 {
		return fmt.Errorf("found %q in row %d, expected '.', '#' or a letter", row[i], number)
	}
	return nil
}

func checkWords(words []string) error {
	for _, word := range words {
		if err := checkWord(word); err != nil {
			return err
		}
	}
	return nil
}

func checkWord(word string) error {
	switch n := utf8.RuneCountInString(word); {
	case n == 0:
		return errors.New("found an empty word, expected two letters or more")
	case n > maxSide:
		return fmt.Errorf("found a word of %d letters, expected at most %d: put spaces between the words", n, maxSide)
	case strings.ContainsAny(word, ".#…"):
		return fmt.Errorf("found %s among the words, expected a word without '.' or '#': "+
			"they mark the cells of the grid",
			text.Quote(word))
	case strings.ContainsFunc(word, unusable):
		return fmt.Errorf("found %s, expected a word without spaces, commas, semicolons or unreadable characters",
			text.Quote(word))
	case isComment(word):
		return fmt.Errorf("found %s, expected a word: \"//\" starts a comment", text.Quote(word))
	case n == 1:
		return fmt.Errorf("found the one-letter word %q, expected two letters or more: no slot can hold it", word)
	}
	return nil
}

// unusable reports whether no cell can hold r: it separates words, or it cannot
// be shown.
func unusable(r rune) bool {
	return r == ',' || r == ';' || r == utf8.RuneError || unicode.IsSpace(r) || unicode.IsControl(r)
}

// FoldAccents returns the same puzzle with accents ignored in matching, so that
// é may cross e, as it does in French grids.
func (p *Puzzle) FoldAccents() *Puzzle {
	q := *p
	q.foldAccents = true
	q.lazy = &lazyLexicon{}
	return &q
}

// FoldsAccents reports whether accents are ignored in matching.
func (p *Puzzle) FoldsAccents() bool { return p.foldAccents }

// Notes says how the puzzle differs from the file that it was read from, such as
// in a rebus cell. For most puzzles it is empty.
func (p *Puzzle) Notes() []string { return slices.Clone(p.notes) }

// Letters splits a word, or a row of the grid, into what each cell holds of it.
func (p *Puzzle) Letters(word string) []string {
	var letters []string
	for _, r := range p.alphabet.split(word) {
		letters = append(letters, p.alphabet.spell(r))
	}
	return letters
}

// Size returns the number of rows and of columns.
func (p *Puzzle) Size() (rows, cols int) { return p.rows, p.cols }

// At returns what the cell holds: [Open], [Block] or a given letter. All that
// lies outside the grid is Block. Of a letter that is several code points, it
// returns the first; [Fill.Letter] has them all.
func (p *Puzzle) At(c Cell) rune { return p.alphabet.first(p.at(c)) }

func (p *Puzzle) at(c Cell) rune {
	if c.Row < 1 || c.Row > p.rows || c.Col < 1 || c.Col > p.cols {
		return Block
	}
	return p.cells[p.index(c)]
}

func (p *Puzzle) index(c Cell) int { return (c.Row-1)*p.cols + c.Col - 1 }

// Grid returns the rows of the unfilled grid.
func (p *Puzzle) Grid() []string { return p.Empty().Grid() }

// Words returns the words as they are listed.
func (p *Puzzle) Words() []string { return slices.Clone(p.words) }

// Candidates returns the different words that could go in a slot of the
// unfilled grid: those of its length that agree with its given letters.
func (p *Puzzle) Candidates(s Slot) []string { return p.Empty().Candidates(s) }

// String returns the puzzle in the judge's format, which [Parse] reads.
func (p *Puzzle) String() string {
	return fmt.Sprintf("%d %d %d\n%s%s\n", p.rows, p.cols, len(p.words), p.Empty(), strings.Join(p.words, " "))
}
