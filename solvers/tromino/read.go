package tromino

import (
	"errors"
	"io"
	"iter"
	"strings"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// Cases reads judge input, "T" and then T cases of "n row column", and yields each
// board as it comes. Each side must be a power of two. Bad input yields an error
// with name, the line and the cause, and ends it.
func Cases(name string, in io.Reader) iter.Seq2[Board, error] {
	return cases(scan.NewReader(name, in), true)
}

// Read returns all of [Cases].
func Read(name string, in io.Reader) ([]Board, error) { return collect(Cases(name, in)) }

// Parse is like [Read], but takes any side, whether or not it can be tiled. It
// also takes one case with no count ("8 2 2"), or a picture of one: rows of dots
// with "#" for the hole. [ParseShape] takes any other picture.
func Parse(s string) ([]Board, error) {
	r := scan.NewReader("", strings.NewReader(s))
	if !scan.HasHeader(s, 1) {
		return readSquare(r)
	}
	if !isBareCase(s) {
		return collect(cases(r, false))
	}
	side, err := r.Header("the side")
	if err != nil {
		return nil, err
	}
	b, err := readHole(r, side[0], false)
	if err != nil {
		return nil, err
	}
	return []Board{b}, nil
}

// MustParse is like [Parse], but panics on bad text.
func MustParse(s string) []Board {
	boards, err := Parse(s)
	if err != nil {
		panic(err)
	}
	return boards
}

// isBareCase reports whether s is three numbers, which judge input never is.
func isBareCase(s string) bool {
	r := scan.NewReader("", strings.NewReader(s))
	_, err := r.Header("")
	for i := 0; i < 2 && err == nil; i++ {
		_, err = r.Int("")
	}
	return err == nil && r.End("") == nil
}

func collect(cases iter.Seq2[Board, error]) ([]Board, error) {
	var boards []Board
	for b, err := range cases {
		if err != nil {
			return nil, err
		}
		boards = append(boards, b)
	}
	return boards, nil
}

func cases(r *scan.Reader, judge bool) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		if err := readCases(r, judge, func(b Board) bool { return yield(b, nil) }); err != nil {
			yield(Board{}, err)
		}
	}
}

// readCases passes each board to found, until that returns false.
func readCases(r *scan.Reader, judge bool, found func(Board) bool) error {
	header, err := r.Header("the number of cases")
	if err != nil {
		return err
	}
	count, countLine := header[0], r.Line()
	if count < 0 {
		return r.Errorf("found %d cases, expected 0 or more", count)
	}
	for i := range count {
		if !r.More() {
			return r.Errorf("found the end of the file after %s, expected %d as line %d says",
				text.Count(i, "case"), count, countLine)
		}
		n, err := r.Int("the side of a board")
		if err != nil {
			return err
		}
		// With no count, the first side is taken for it, and the hole's row for a side.
		noCount := i == 0 && PowerOfTwo(count) && n < count
		b, err := readHole(r, n, judge)
		if fault, ok := errors.AsType[*text.Error](err); ok && noCount {
			fault.Msg += "; does the file start with the number of cases?"
		}
		if err != nil {
			return err
		}
		if !found(b) {
			return nil
		}
	}
	return r.End("after " + text.Count(count, "case") +
		", expected the end of the file; is the number of cases too low?")
}

// readHole checks the side that was just read, and reads the rest of its case.
func readHole(r *scan.Reader, n int, judge bool) (b Board, err error) {
	if err = checkSide(n); err == nil && judge {
		err = checkPowerOfTwo(n)
	}
	if err != nil {
		return Board{}, r.Errorf("%v", err)
	}
	b.N = n
	if b.Hole.Row, err = r.Int("the hole's row"); err != nil {
		return Board{}, err
	}
	if b.Hole.Col, err = r.Int("the hole's column"); err != nil {
		return Board{}, err
	}
	if err := b.checkHole(); err != nil {
		return Board{}, r.Errorf("%v", err)
	}
	return b, nil
}

// readSquare reads a picture of one board.
func readSquare(r *scan.Reader) ([]Board, error) {
	s, err := readPicture(r)
	if err != nil {
		return nil, err
	}
	b, ok := s.Board()
	if !ok {
		return nil, r.Errorf("found %d×%d cells with %s, expected a square with one hole",
			s.Rows, s.Cols, text.Count(len(s.Holes()), "hole"))
	}
	if err := checkSide(b.N); err != nil {
		return nil, r.Errorf("%v", err)
	}
	return []Board{b}, nil
}
