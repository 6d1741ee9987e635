package tromino

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/text"
	"gridbook/internal/text/scan"
)

// MaxShapeSide is the most rows or columns of a [Shape] that is read or made.
const MaxShapeSide = 256

// A Shape is any region to cover: a rectangle of cells, of which any may be holes.
type Shape struct {
	Rows, Cols int    // to change them, use [Shape.Resized]
	holes      []bool // row by row
}

// Rectangle returns the shape that has the given holes. It panics if one is outside it,
// or unless each side is from 1 to [MaxShapeSide].
func Rectangle(rows, cols int, holes ...Cell) *Shape {
	if err := checkSides(rows, cols); err != nil {
		panic(fmt.Errorf("tromino: %w", err))
	}
	return rectangle(rows, cols, holes...)
}

func rectangle(rows, cols int, holes ...Cell) *Shape {
	s := &Shape{rows, cols, make([]bool, rows*cols)}
	for _, hole := range holes {
		if err := s.SetHole(hole, true); err != nil {
			panic(fmt.Errorf("tromino: %w", err))
		}
	}
	return s
}

func checkSides(rows, cols int) error {
	if min(rows, cols) < 1 || max(rows, cols) > MaxShapeSide {
		return fmt.Errorf("found a shape of %d×%d cells, expected from 1×1 to the limit of %d×%[3]d",
			rows, cols, MaxShapeSide)
	}
	return nil
}

// Shape returns the board as a shape. It panics if the hole is outside the board.
func (b Board) Shape() *Shape { return rectangle(b.N, b.N, b.Hole) }

// Board returns the shape as a board for the recursion, if it is a square with one hole.
func (s *Shape) Board() (Board, bool) {
	if holes := s.Holes(); s.Rows == s.Cols && len(holes) == 1 {
		return Board{s.Rows, holes[0]}, true
	}
	return Board{}, false
}

// Contains reports whether c is within the shape's rectangle.
func (s *Shape) Contains(c Cell) bool {
	return 0 <= c.Row && c.Row < s.Rows && 0 <= c.Col && c.Col < s.Cols
}

// Open reports whether c is a cell to cover.
func (s *Shape) Open(c Cell) bool { return s.Contains(c) && !s.holes[c.Row*s.Cols+c.Col] }

// SetHole makes c a hole, or a cell to cover.
func (s *Shape) SetHole(c Cell, hole bool) error {
	if !s.Contains(c) {
		return fmt.Errorf("%v is outside the %d×%d shape; rows and columns count from 0", c, s.Rows, s.Cols)
	}
	s.holes[c.Row*s.Cols+c.Col] = hole
	return nil
}

// Cells returns the cells to cover, in reading order.
func (s *Shape) Cells() []Cell { return s.list(false) }

// Holes returns the holes, in reading order.
func (s *Shape) Holes() []Cell { return s.list(true) }

func (s *Shape) list(holes bool) (cells []Cell) {
	for i, hole := range s.holes {
		if hole == holes {
			cells = append(cells, Cell{i / s.Cols, i % s.Cols})
		}
	}
	return cells
}

// Clone returns a copy that can be changed freely.
func (s *Shape) Clone() *Shape { return &Shape{s.Rows, s.Cols, slices.Clone(s.holes)} }

// Resized returns a copy that is cut, or grown with cells to cover, at the bottom and
// the right. Like [Rectangle], it panics on an impossible size.
func (s *Shape) Resized(rows, cols int) *Shape {
	return Rectangle(rows, cols, slices.DeleteFunc(s.Holes(), func(c Cell) bool {
		return c.Row >= rows || c.Col >= cols
	})...)
}

// NewGrid returns a zero for each cell and hole: the shape with no pieces on it.
func (s *Shape) NewGrid() [][]int { return newGrid(s.Rows, s.Cols) }

// String returns the shape as a picture: "." for a cell to cover, and "#" for a hole.
func (s *Shape) String() string {
	var picture strings.Builder
	for i, hole := range s.holes {
		if hole {
			picture.WriteByte('#')
		} else {
			picture.WriteByte('.')
		}
		if (i+1)%s.Cols == 0 {
			picture.WriteByte('\n')
		}
	}
	return picture.String()
}

// ParseShape reads a picture, with "." for a cell to cover and "#" for a hole. A first
// line may give its numbers of rows and columns, and that line alone is a rectangle with
// no hole. It also takes one board in any form that [Parse] does.
func ParseShape(s string) (*Shape, error) {
	r := scan.NewReader("", strings.NewReader(s))
	if !scan.HasHeader(s, 1) {
		return readShape(r)
	}
	if size, _ := r.Fields(); len(size) == 2 && (!r.More() || !scan.IsInt(r.Peek())) {
		rows, rowsErr := strconv.Atoi(size[0])
		cols, colsErr := strconv.Atoi(size[1])
		if rowsErr == nil && colsErr == nil {
			return readSized(r, rows, cols)
		}
	}
	boards, err := Parse(s)
	if err != nil {
		return nil, err
	}
	if len(boards) != 1 {
		return nil, r.Errorf("found %s, expected one shape", text.Count(len(boards), "case"))
	}
	if err := checkSides(boards[0].N, boards[0].N); err != nil {
		return nil, r.Errorf("%v", err)
	}
	return boards[0].Shape(), nil
}

// MustParseShape is like [ParseShape], but panics on bad text.
func MustParseShape(s string) *Shape {
	shape, err := ParseShape(s)
	if err != nil {
		panic(err)
	}
	return shape
}

// readSized reads what follows a line that gives a shape's size.
func readSized(r *scan.Reader, rows, cols int) (*Shape, error) {
	line := r.Line()
	if err := checkSides(rows, cols); err != nil {
		return nil, r.Errorf("%v", err)
	}
	if !r.More() && r.Err() == nil {
		return rectangle(rows, cols), nil
	}
	s, err := readShape(r)
	if err == nil && (s.Rows != rows || s.Cols != cols) {
		return nil, r.ErrorAt(line, "found a picture of %d×%d cells, expected %d×%d as this line says",
			s.Rows, s.Cols, rows, cols)
	}
	return s, err
}

func readShape(r *scan.Reader) (*Shape, error) {
	s, err := readPicture(r)
	if err != nil {
		return nil, err
	}
	if err := checkSides(s.Rows, s.Cols); err != nil {
		return nil, r.Errorf("%v", err)
	}
	return s, nil
}

// readPicture reads rows of "." and "#", a line each, to the end of the text.
func readPicture(r *scan.Reader) (*Shape, error) {
	const expected = `expected judge input, or rows of "." with "#" for a hole`
	for s := new(Shape); ; s.Rows++ {
		row, err := r.BareRow()
		switch {
		case errors.Is(err, io.EOF) && s.Rows > 0:
			return s, nil
		case errors.Is(err, io.EOF):
			return nil, r.Errorf("found no board, %s", expected)
		case err != nil:
			return nil, err
		case strings.Trim(string(row), ".#") != "":
			return nil, r.Errorf("found %s, %s", text.Quote(row), expected)
		case s.Rows > 0 && len(row) != s.Cols:
			return nil, r.Errorf(`found %s (%s), expected %d as in the first row; write "#" where there is no cell`,
				text.Count(len(row), "cell"), text.Quote(row), s.Cols)
		}
		s.Cols = len(row)
		for _, symbol := range row {
			s.holes = append(s.holes, symbol == '#')
		}
	}
}
