package crossword

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// Sample is the first case of the problem statement's sample.
const Sample = `4 5 10
.....
..#..
....#
#....
he stood no ones else so she tell do lost
`

// Parse reads one puzzle. The judge's header, "rows columns words", may be left
// out: the grid then runs to the last line that has a '.' or a '#', and all that
// follows is words. If there is no grid either, one is laid out for the words, as
// by [FromWords]. s may also be a published crossword, as for a [Reader].
func Parse(s string) (*Puzzle, error) {
	r := NewReader("", strings.NewReader(s))
	if p, err := r.published(); p != nil || err != nil {
		return p, err
	}
	p, err := r.only(scan.HasHeader(s, 3))
	if err != nil {
		if p, err := parseList(s); !errors.Is(err, errNoList) {
			return p, err
		}
	}
	return p, err
}

// only reads a text of one puzzle.
func (r *Reader) only(hasHeader bool) (*Puzzle, error) {
	if !hasHeader {
		return r.bare()
	}
	p, err := r.Next()
	if err != nil {
		return nil, err
	}
	switch _, err := r.Next(); {
	case err == nil:
		return nil, r.text.ErrorAt(r.line, "found a second puzzle, expected only one")
	case !errors.Is(err, io.EOF):
		return nil, err
	}
	return p, nil
}

// MustParse is like [Parse], but panics on bad text. It is for puzzles that are
// written in a program.
func MustParse(s string) *Puzzle {
	p, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return p
}

// Read reads every case of a text, as a [Reader] does. Errors call it name.
func Read(name string, in io.Reader) ([]*Puzzle, error) {
	var all []*Puzzle
	for r := NewReader(name, in); ; {
		p, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		all = append(all, p)
	}
}

// A Reader reads the cases of a text in the judge's format, one at a time. A
// case is the header "rows columns words", the rows, and the words.
//
// It also reads a published crossword, which is one case: Across Lite's .puz or
// text, .ipuz or .xd. The puzzle is its empty grid, and its answers by length and
// then in alphabetical order. A rebus cell counts as its first letter, which
// [Puzzle.Notes] says. A file whose solution is locked or missing is an error.
type Reader struct {
	name   string
	unread *bufio.Reader // nil once its format is known
	text   *scan.Reader
	line   int

	// short is the likely cause of a fault that comes next, if the words read
	// last look like the start of a header.
	short error
}

// NewReader returns a Reader of in. Errors call it name.
func NewReader(name string, in io.Reader) *Reader {
	buffered := bufio.NewReader(in)
	return &Reader{name: name, unread: buffered, text: scan.NewReader(name, buffered)}
}

// published reads the text if it is a published crossword, and nothing was read yet.
func (r *Reader) published() (*Puzzle, error) {
	in := r.unread
	if r.unread = nil; in == nil {
		return nil, nil
	}
	p, err := readPublished(r.name, in)
	if p != nil {
		r.line = 1
	}
	return p, err
}

// Line returns the line of the header of the case read last.
func (r *Reader) Line() int { return r.line }

// Next returns the next case, or [io.EOF] after the last. A text with no case
// at all is an error.
func (r *Reader) Next() (*Puzzle, error) {
	if p, err := r.published(); p != nil || err != nil {
		return p, err
	}
	if r.line > 0 && !r.text.More() && r.text.Err() == nil {
		return nil, io.EOF
	}
	header, err := r.text.Header("the number of rows", "the number of columns", "the number of words")
	if err != nil {
		return nil, r.blame(err)
	}
	r.line, r.short = r.text.Line(), nil
	rows, cols, count := header[0], header[1], header[2]
	if err := checkSize(rows, cols, count); err != nil {
		return nil, r.text.Errorf("%v", err)
	}
	var grid []row
	for i := range rows {
		cells, err := r.text.RowOfClusters(i, rows, cols)
		if err != nil {
			return nil, err
		}
		grid = append(grid, row{cells, r.text.Line()})
	}
	words, err := r.words(count)
	if err != nil {
		return nil, r.blame(err)
	}
	return r.puzzle(grid, words, cols)
}

func (r *Reader) blame(err error) error {
	if r.short != nil && r.text.Err() == nil {
		return r.short
	}
	return err
}

// words reads as many words as the header promised.
func (r *Reader) words(count int) ([]string, error) {
	var words []string
	numeric := false // whether the list itself has numbers in it
	for len(words) < count {
		before := r.text.Line()
		if !r.text.More() {
			return nil, r.text.Errorf("found the end of the file after %s, expected %d as the header says",
				text.Count(len(words), "word"), count)
		}
		word, err := r.text.Word()
		if err != nil {
			return nil, err
		}
		number := word[0] <= '9' && scan.IsInt(word)
		if number && !numeric && len(words) > 0 && r.text.Line() > before {
			r.short = r.text.Errorf(
				"found %s, which looks like a header, after %s, expected %d as the header on line %d says",
				text.Quote(word), text.Count(len(words), "word"), count, r.line)
		}
		if err := checkWord(word); err != nil {
			if len(words) == 0 && strings.Trim(word, ".#…") == "" {
				return nil, r.text.Errorf("found another row (%s), expected a word; "+
					"is the header's number of rows too low?",
					text.Quote(word))
			}
			return nil, r.text.Errorf("%v", err)
		}
		if !number {
			r.short = nil
		}
		numeric = numeric || number
		words = append(words, word)
	}
	return words, nil
}

// A row is a row of a grid, and the line that it is on.
type row struct {
	cells string
	line  int
}

// puzzle checks the rows, which have cols cells, or if that is 0 as many as the first.
func (r *Reader) puzzle(grid []row, words []string, cols int) (*Puzzle, error) {
	rows := make([]string, len(grid))
	for i, row := range grid {
		rows[i] = row.cells
	}
	p, at, err := assemble(rows, words, cols)
	if err != nil {
		return nil, r.text.ErrorAt(grid[at].line, "%v", err)
	}
	// A symbol that no word has, such as '*', was surely meant as a block or a blank,
	// and there is no telling which.
	inWords := sync.OnceValue(func() map[rune]bool { return characters(words) })
	for i, row := range grid {
		for _, c := range row.cells {
			isCell := c == Open || c == Block || unicode.In(c, unicode.Letter, unicode.Number, unicode.Mark)
			if !isCell && !inWords()[c] {
				return nil, r.text.ErrorAt(row.line,
					"found %q in row %d, expected '.' for an open cell, '#' for a block, or a letter", c, i+1)
			}
		}
	}
	return p, nil
}

func characters(words []string) map[rune]bool {
	set := map[rune]bool{}
	for _, word := range words {
		for _, c := range word {
			set[c] = true
		}
	}
	return set
}

func isComment(field string) bool { return strings.HasPrefix(field, "//") }

// bare reads a puzzle that has no header.
func (r *Reader) bare() (*Puzzle, error) {
	var lines [][]string
	var numbers []int
	rows := 0
	for r.text.More() {
		fields, err := r.text.Fields()
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(fields, isComment); i >= 0 {
			fields = fields[:i]
		}
		lines, numbers = append(lines, fields), append(numbers, r.text.Line())
		if slices.ContainsFunc(fields, func(f string) bool { return strings.ContainsAny(f, ".#…") }) {
			rows = len(lines)
		}
	}
	if rows == 0 || r.text.Err() != nil {
		return nil, r.text.Errorf("found no grid, expected rows of '.' and '#' and then the words, or only words")
	}
	var grid []row
	var words []string
	cols := 0
	for i, fields := range lines {
		var err error
		if i < rows {
			cells := strings.ReplaceAll(strings.Join(fields, ""), "…", "...")
			grid, cols = append(grid, row{cells, numbers[i]}), cmp.Or(cols, scan.CountClusters(cells))
			if len(fields) > 1 && scan.CountClusters(cells) > len(fields) {
				err = errors.New("found several words on a line of the grid, expected one row; " +
					"only the grid may have '.' or '#' in it")
			}
		} else {
			words = append(words, fields...)
			err = checkWords(fields)
		}
		if err == nil {
			err = checkSize(len(grid), cols, len(words))
		}
		if err != nil {
			return nil, r.text.ErrorAt(numbers[i], "%v", err)
		}
	}
	return r.puzzle(grid, words, 0)
}
