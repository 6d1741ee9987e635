package scan

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"gridbook/internal/text"
)

// Row reads row i, counted from 0, of a grid of rows × cols cells, and appends
// it to dst as UTF-8: one character a cell, and three dots for "…". The caller
// checks what the characters are.
//
// Cells may be together or apart. Rows may share a line if they are one field
// each, or if the whole case was pasted on one line.
//
// Passing each result back as dst collects the grid. Its memory follows the
// text that is really there, whatever size the header claims.
func (r *Reader) Row(dst []byte, i, rows, cols int) ([]byte, error) {
	return r.row(dst, i, rows, cols, utf8.RuneCount)
}

// RowOfClusters is like [Reader.Row], but also takes a row in which each cell is a
// grapheme cluster. The caller decides which it is.
func (r *Reader) RowOfClusters(i, rows, cols int) (string, error) {
	row, err := r.row(nil, i, rows, cols, func(field []byte) int { return CountClusters(string(field)) })
	return string(row), err
}

// row reads a row. count says how many cells a field has that is not plain ASCII.
func (r *Reader) row(dst []byte, i, rows, cols int, count func(field []byte) int) ([]byte, error) {
	if !r.More() {
		return nil, r.Errorf("found the end of the file after %s, expected %d as the header says",
			text.Count(i, "row"), rows)
	}
	start, pasted, line := len(dst), r.midLine, r.rest.text
	cells, characters, fields := 0, 0, 0
	for cut := false; cells <= cols+bufferSize && r.seekInLine(); {
		// Cells typed apart could be regrouped to suit a wrong header, so unless
		// the case is all on one line, only the line's end completes their row.
		apart := fields > 1 || cols == 1
		full := cells >= cols || pasted && characters == cols
		if full && !cut && (pasted || !apart || isComment(r.rest.text)) {
			break
		}
		var field []byte
		if field, cut = r.field(); !cut {
			fields++
		}
		if r.rest.plain {
			cells, characters = cells+len(field), characters+len(field)
		} else {
			field = plainCells(field)
			cells, characters = cells+count(field), characters+utf8.RuneCount(field)
		}
		dst = append(grow(dst, len(field), start+(rows-i)*cols), field...)
	}
	if cells == cols || characters == cols {
		return dst, nil
	}

	found, hint := text.Count(cells, "cell"), ""
	switch {
	case cells > cols+bufferSize:
		found = "over " + found
	case cells < cols && hasEmptyField(line):
		hint = `; write an empty cell as "."`
	case i == 0 && cells == rows:
		hint = "; does the header give rows first, then columns?"
	case i > 0 && IsInt(string(dst[start:])):
		hint = fmt.Sprintf("; does the grid have only %s?", text.Count(i, "row"))
	}
	return nil, r.Errorf("found %s in row %d (%s), expected %d as the header says%s",
		found, i+1, text.Quote(dst[start:]), cols, hint)
}

// BareRow reads the next line as a row of a grid that has no header, so of any
// length. At the end it returns io.EOF.
func (r *Reader) BareRow() ([]byte, error) {
	fields, err := r.Fields()
	return plainCells([]byte(strings.Join(fields, ""))), err
}

// plainCells undoes what editors and keyboards do to dots and hashes.
func plainCells(field []byte) []byte {
	return bytes.Map(narrow, bytes.ReplaceAll(field, []byte("…"), []byte("...")))
}

// hasEmptyField reports whether line looks like a spreadsheet's row with blank cells.
func hasEmptyField(line []byte) bool {
	for _, c := range []byte(",;\t") {
		if bytes.Contains(line, []byte{c, c}) || line[len(line)-1] == c {
			return true
		}
	}
	return false
}

// grow returns s with room for n more elements, on the way to the length that a
// header promised. Capacity rises eightfold in steps that end exactly there: a
// true header costs one seventh in copying, and a false one reserves little.
func grow[S ~[]E, E any](s S, n, promised int) S {
	need := len(s) + n
	if need <= cap(s) || need > promised {
		return s
	}
	size := promised
	for size/8 >= need {
		size /= 8
	}
	return append(make(S, 0, size), s...)
}
