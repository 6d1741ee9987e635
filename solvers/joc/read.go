package joc

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// Read reads one board in the judge's format: "R C", R rows, N, and N starts as
// "row column". An error gives name, the line and the cause.
func Read(name string, in io.Reader) (*Board, error) {
	r := scan.NewReader(name, in)
	b, err := readGrid(r, false)
	if err != nil {
		return nil, err
	}
	return b.finish(r)
}

// Cases is like [Read] for a text of one board or more. Bad input yields an
// error, and ends it.
func Cases(name string, in io.Reader) iter.Seq2[*Board, error] {
	return scan.Cases(name, in, func(r *scan.Reader, later bool) (*Board, error) {
		b, err := readGrid(r, later)
		if err != nil {
			return nil, err
		}
		if err := readStarts(r, b, func(c Cell) { b.Starts = append(b.Starts, c) }); err != nil {
			return nil, err
		}
		return b, nil
	})
}

// Parse is like [Read], but also takes a board with no starts, or only its rows.
func Parse(s string) (*Board, error) {
	r := scan.NewReader("", strings.NewReader(s))
	if !scan.HasHeader(s, 2) || isRowsAlone(s) {
		return readBareGrid(r)
	}
	b, err := readGrid(r, false)
	if err != nil {
		return nil, err
	}
	if !r.More() && r.Err() == nil {
		return b, nil
	}
	return b.finish(r)
}

// isRowsAlone reports whether s is a grid whose digits only look like a header: several
// lines of as many cells, together or all apart, of which the first is not two numbers.
func isRowsAlone(s string) bool {
	r := scan.NewReader("", strings.NewReader(s))
	rows, cols := 0, 0
	for ; r.More(); rows++ {
		fields, _ := r.Fields() // reading the grid gives the error
		row := strings.ReplaceAll(strings.Join(fields, ""), "…", "...")
		if rows == 0 {
			cols = len(row)
		}
		isHeader := rows == 0 && len(fields) == 2 && scan.IsInt(fields[0]) && scan.IsInt(fields[1])
		isRow := (len(fields) == 1 || len(fields) == len(row)) && len(row) == cols &&
			!slices.ContainsFunc([]byte(row), func(symbol byte) bool { return symbols[symbol] == 0 })
		if isHeader || !isRow {
			return false
		}
	}
	return rows > 1 && cols > 1
}

// MustParse is like [Parse], but panics on bad text.
func MustParse(s string) *Board {
	b, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return b
}

// finish reads b's starts, which must end the text.
func (b *Board) finish(r *scan.Reader) (*Board, error) {
	if err := readStarts(r, b, func(c Cell) { b.Starts = append(b.Starts, c) }); err != nil {
		return nil, err
	}
	const hint = "is the number of starts too low, or is there a second board?"
	if err := r.End("after the last start, expected the end of the text; " + hint); err != nil {
		return nil, err
	}
	return b, nil
}

// readGrid reads a header and its rows. later says that a board came before.
func readGrid(r *scan.Reader, later bool) (*Board, error) {
	size, err := r.Header("the number of rows", "the number of columns")
	if err != nil {
		return nil, err
	}
	b := &Board{Rows: size[0], Cols: size[1]}
	line, mayBeStarts := r.Line(), later && (!r.More() || scan.IsInt(r.Peek()))
	err = b.readRows(r)
	// Starts that are left over may pass for a header and rows of digits, but leave no cell to start on.
	if mayBeStarts && !slices.Contains(b.cells, Empty) && (err != nil || !r.More() || r.Peek() != "0") {
		return nil, r.ErrorAt(line, "found \"%d %d\" after the last start, expected the end of the file "+
			"or another board with an empty cell; is the number of starts too low?", b.Rows, b.Cols)
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

// readRows reads as many rows as b is to have. After an error, b has those that were read.
func (b *Board) readRows(r *scan.Reader) error {
	if err := checkSize(b.Rows, b.Cols); err != nil {
		return r.Errorf("%v", err)
	}
	for i := range b.Rows {
		cells, err := r.Row(b.cells, i, b.Rows, b.Cols)
		if err != nil {
			return err
		}
		b.cells = cells
		if err := normalise(r, cells[i*b.Cols:], i); err != nil {
			return err
		}
	}
	return nil
}

// readBareGrid reads rows, a line each, to the end of the text.
func readBareGrid(r *scan.Reader) (*Board, error) {
	b := &Board{}
	for {
		row, err := r.BareRow()
		switch {
		case errors.Is(err, io.EOF) && b.Rows > 0:
			return b, nil
		case errors.Is(err, io.EOF):
			return nil, r.Errorf("found no board, expected rows of %s", knownSymbols)
		case err != nil:
			return nil, err
		}
		if err := normalise(r, row, b.Rows); err != nil {
			return nil, err
		}
		if b.Rows > 0 && len(row) != b.Cols {
			return nil, r.Errorf("found %s in row %d (%s), expected %d as in row 1",
				text.Count(len(row), "cell"), b.Rows+1, text.Quote(row), b.Cols)
		}
		b.Rows, b.Cols, b.cells = b.Rows+1, len(row), append(b.cells, row...)
		if err := checkSize(b.Rows, b.Cols); err != nil {
			return nil, r.Errorf("%v", err)
		}
	}
}

// normalise checks the symbols of row i, counted from 0, and rewrites them in their usual form.
func normalise(r *scan.Reader, row []byte, i int) error {
	for j := usualPrefix(row); j < len(row); j++ {
		symbol := symbols[row[j]]
		if symbol == 0 {
			found, _ := utf8.DecodeRune(row[j:])
			return r.Errorf("found %s in row %d, column %d, expected %s",
				text.Quote(string(found)), i+1, j+1, knownSymbols)
		}
		row[j] = symbol
	}
	return nil
}

// readStarts reads the number of starts, and passes each to found.
func readStarts(r *scan.Reader, b *Board, found func(Cell)) error {
	if r.More() && symbols[r.Peek()[0]] != 0 && !scan.IsInt(r.Peek()) {
		return r.End("after " + text.Count(b.Rows, "row") +
			", expected the number of starts; does the grid have more rows than the header says?")
	}
	n, err := r.Int("the number of starts")
	if err != nil {
		return err
	}
	if n < 0 || n > maxStarts {
		return r.Errorf("found %d starts, expected from 0 to the limit of %d", n, maxStarts)
	}
	countLine := r.Line()
	for i := range n {
		if !r.More() {
			return r.Errorf("found the end of the file after %s, expected %d as line %d says",
				text.Count(i, "start"), n, countLine)
		}
		var c Cell
		if c.Row, err = r.Int("a start's row"); err != nil {
			return err
		}
		if c.Col, err = r.Int("a start's column"); err != nil {
			return err
		}
		if err := b.CheckStart(c); err != nil {
			return r.Errorf("%v", err)
		}
		found(c)
	}
	return nil
}
