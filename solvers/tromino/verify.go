package tromino

import (
	"errors"
	"fmt"
	"slices"

	"gridbook/internal/text"
)

// IsL reports whether cells are three different cells of one 2×2 block.
func IsL(cells ...Cell) bool {
	if len(cells) != 3 {
		return false
	}
	a, b, c := cells[0], cells[1], cells[2]
	return a != b && b != c && a != c &&
		max(a.Row, b.Row, c.Row)-min(a.Row, b.Row, c.Row) == 1 &&
		max(a.Col, b.Col, c.Col)-min(a.Col, b.Col, c.Col) == 1
}

// Verify returns nil if grid is any tiling of the n×n board: 0 at the hole, and
// elsewhere positive numbers that each form one L. Otherwise it names the first fault.
func Verify(n int, hole Cell, grid [][]int) error {
	b := Board{n, hole}
	if err := b.checkGrid(grid); err != nil {
		return err
	}
	return b.Shape().Verify(grid)
}

// Verify is like the function [Verify], for a shape: each of its holes must be 0.
func (s *Shape) Verify(grid [][]int) error {
	if err := checkGrid(grid, s.Rows, s.Cols); err != nil {
		return err
	}
	pieces := map[int][]Cell{}
	var numbers []int // in reading order, so that the fault named is always the same
	for row := range grid {
		for col, number := range grid[row] {
			switch c := (Cell{row, col}); {
			case !s.Open(c) && number != 0:
				return fmt.Errorf("piece %d covers the hole %v, which should be 0", number, c)
			case !s.Open(c):
			case number <= 0:
				return fmt.Errorf("no piece covers %v", c)
			default:
				if pieces[number] == nil {
					numbers = append(numbers, number)
				}
				pieces[number] = append(pieces[number], c)
			}
		}
	}
	for _, number := range numbers {
		if cells := pieces[number]; len(cells) != 3 {
			return fmt.Errorf("piece %d, at %v, has %s and not 3", number, cells[0], text.Count(len(cells), "cell"))
		} else if !IsL(cells...) {
			return fmt.Errorf("piece %d, on %v, %v and %v, is not an L", number, cells[0], cells[1], cells[2])
		}
	}
	return nil
}

// Lay puts a piece by hand on a grid from [NewGrid], and gives it the next
// number. If the piece does not fit, it says why and changes nothing.
func (b Board) Lay(grid [][]int, cells ...Cell) error {
	if err := b.checkGrid(grid); err != nil {
		return err
	}
	return b.Shape().Lay(grid, cells...)
}

// Lay is like [Board.Lay], on a grid from [Shape.NewGrid].
func (s *Shape) Lay(grid [][]int, cells ...Cell) error {
	if err := checkGrid(grid, s.Rows, s.Cols); err != nil {
		return err
	}
	for _, c := range cells {
		switch {
		case !s.Contains(c):
			return fmt.Errorf("%v is off the board", c)
		case !s.Open(c) && len(s.Holes()) == 1:
			return fmt.Errorf("%v is the hole", c)
		case !s.Open(c):
			return fmt.Errorf("%v is a hole", c)
		case grid[c.Row][c.Col] != 0:
			return fmt.Errorf("%v is already under piece %d", c, grid[c.Row][c.Col])
		}
	}
	if !IsL(cells...) {
		return errors.New("a piece is an L: three cells of one 2×2 block")
	}
	last := 0
	for _, row := range grid {
		last = max(last, slices.Max(row))
	}
	for _, c := range cells {
		grid[c.Row][c.Col] = last + 1
	}
	return nil
}

// Stranded returns the uncovered cells of a partly tiled grid that no piece can
// cover any more. If there are any, some piece must be taken back.
func (b Board) Stranded(grid [][]int) []Cell {
	if b.checkGrid(grid) != nil {
		return nil
	}
	return b.Shape().Stranded(grid)
}

// Stranded is like [Board.Stranded], on a grid from [Shape.NewGrid].
func (s *Shape) Stranded(grid [][]int) []Cell {
	if checkGrid(grid, s.Rows, s.Cols) != nil {
		return nil
	}
	covered := func(c Cell) bool { return !s.Open(c) || grid[c.Row][c.Col] != 0 }
	fits := func(c Cell) bool {
		for _, shape := range shapes {
			for _, at := range shape {
				if cells := shift(shape, c.Row-at.Row, c.Col-at.Col); !slices.ContainsFunc(cells[:], covered) {
					return true
				}
			}
		}
		return false
	}
	var stranded []Cell
	for i := range s.Rows * s.Cols {
		if c := (Cell{i / s.Cols, i % s.Cols}); !covered(c) && !fits(c) {
			stranded = append(stranded, c)
		}
	}
	return stranded
}

func (b Board) checkGrid(grid [][]int) error {
	if err := b.checkHole(); err != nil {
		return err
	}
	return checkGrid(grid, b.N, b.N)
}

func checkGrid(grid [][]int, rows, cols int) error {
	if len(grid) != rows {
		return fmt.Errorf("the grid has %s, not %d", text.Count(len(grid), "row"), rows)
	}
	for i, row := range grid {
		if len(row) != cols {
			return fmt.Errorf("row %d has %s, not %d", i, text.Count(len(row), "cell"), cols)
		}
	}
	return nil
}
