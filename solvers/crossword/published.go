package crossword

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
	"gridbook/solvers/crossword/internal/format"
)

// readPublished reads a crossword with clues, if in holds one, as a fill-in puzzle.
// For any other text it returns nil and no error, and takes nothing from in.
func readPublished(name string, in *bufio.Reader) (*Puzzle, error) {
	solved, err := format.Read(name, in)
	if solved == nil {
		return nil, err
	}
	p, err := fillIn(solved)
	if err != nil {
		return nil, &text.Error{File: name, Line: solved.Line, Msg: err.Error()}
	}
	return p, nil
}

// fillIn empties a solved grid, and lists its answers.
func fillIn(solved *format.Grid) (*Puzzle, error) {
	rows, cols := len(solved.Cells), len(solved.Cells[0])
	if err := checkSize(rows, cols, 0); err != nil {
		return nil, err
	}
	a := &alphabet{runes: map[string]rune{}}
	answer, cells := slices.Repeat([]rune{Block}, rows*cols), slices.Repeat([]rune{Block}, rows*cols)
	var rebuses []string
	for i, cell := range slices.Concat(solved.Cells...) {
		if cell.Block {
			continue
		}
		letters := a.split(norm.NFC.String(cell.Answer))
		at := Cell{i/cols + 1, i%cols + 1}
		if first := a.spell(letters[0]); checkWord(first+first) != nil {
			return nil, fmt.Errorf("found %s at %v, expected a letter", text.Quote(cell.Answer), at)
		}
		if len(letters) > 1 {
			rebuses = append(rebuses, fmt.Sprintf("%s at %v", text.Quote(cell.Answer), at))
		}
		if answer[i], cells[i] = letters[0], Open; cell.Given {
			cells[i] = answer[i]
		}
	}

	empty := build(a, cols, cells, nil)
	for _, c := range empty.Isolated() {
		// No word could bring its letter. A symbol there would not be read back.
		i := empty.index(c)
		if unicode.In(a.first(answer[i]), unicode.Letter, unicode.Number) {
			cells[i] = answer[i]
		}
	}
	// In the grid's order, the words would give their places away.
	words := empty.readOff(answer)
	slices.SortFunc(words, func(x, y string) int {
		return cmp.Or(cmp.Compare(scan.CountClusters(x), scan.CountClusters(y)), strings.Compare(x, y))
	})
	p, err := New(empty.Grid(), words)
	if err != nil {
		return nil, err
	}
	p.notes = solved.Notes
	if len(rebuses) > 0 {
		p.notes = append(p.notes, fmt.Sprintf("a rebus cell counts as its first letter; this puzzle has %d, such as %s",
			len(rebuses), rebuses[0]))
	}
	return p, nil
}
