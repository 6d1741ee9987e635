// Package joc solves a two-player game on a board of walls and sweets.
//
// One token stands on the board. Ana and Ion take turns, Ana first, to move it
// one cell down, right, or diagonally down and right, never off the board or onto
// a wall. Whoever moves onto a sweet scores it. The game ends when the player to
// move cannot. The higher score wins; on equal scores, the player who is stuck loses.
//
// [Solve] works out best play from every cell, in time and memory linear in the
// number of cells. [Answers] gives only the winners, much faster.
//
// The problem is by Emanuela Cerchez.
package joc

import (
	"fmt"
	"slices"
	"strings"
)

// Sample is the example in the problem's statement. Its answers are ANA, ANA, ION, ION.
const Sample = `5 6
##..#.
..#SC#
..#..#
###...
.....B
4
2 1
5 1
1 4
1 6
`

// What a cell can hold, as it is written. A digit from 1 to 9 is a sweet too, worth that much.
const (
	Empty     = '.'
	Wall      = '#'
	Chocolate = 'C' // 1 point
	Juice     = 'S' // 3 points
	Candy     = 'B' // 5 points
)

// The largest input that is read.
const (
	MaxCells  = 100_000_000
	maxStarts = 10_000_000
)

var points = [256]uint8{Chocolate: 1, Juice: 3, Candy: 5, '1': 1, 2, 3, 4, 5, 6, 7, 8, 9}

// symbols maps each way to write a cell to the usual one, and all else to 0.
var symbols = [256]byte{
	'.': Empty, '#': Wall,
	'C': Chocolate, 'c': Chocolate, 'H': Chocolate, 'h': Chocolate,
	'S': Juice, 's': Juice, 'F': Juice, 'f': Juice,
	'B': Candy, 'b': Candy, 'I': Candy, 'i': Candy,
	'1': '1', '2', '3', '4', '5', '6', '7', '8', '9',
}

// A Cell is a place on the board, counted from 1. Row 1 is on top.
type Cell struct{ Row, Col int }

// String returns "(2, 1)".
func (c Cell) String() string { return fmt.Sprintf("(%d, %d)", c.Row, c.Col) }

// A Direction is one of the three ways to move.
type Direction int

// The directions, in the order in which moves are listed and ties are broken.
const (
	Down Direction = iota
	Right
	Diagonal
)

// String returns "down", "right" or "diagonal".
func (d Direction) String() string { return [...]string{"down", "right", "diagonal"}[d] }

// neighbours returns the cell in each direction, on the board or not.
func (c Cell) neighbours() [3]Cell {
	return [3]Cell{Down: {c.Row + 1, c.Col}, Right: {c.Row, c.Col + 1}, Diagonal: {c.Row + 1, c.Col + 1}}
}

// A Board is a grid of walls and sweets, with the starts that are asked about.
type Board struct {
	Rows, Cols int // to change them, use [Board.Resized]
	Starts     []Cell
	cells      []byte // row by row
}

// New returns an empty board. It panics unless the size is from 1×1 to [MaxCells] cells.
func New(rows, cols int) *Board {
	if err := checkSize(rows, cols); err != nil {
		panic(fmt.Errorf("joc: %w", err))
	}
	return &Board{Rows: rows, Cols: cols, cells: slices.Repeat([]byte{Empty}, rows*cols)}
}

func checkSize(rows, cols int) error {
	switch {
	case rows < 1 || cols < 1:
		return fmt.Errorf("found a board of %d×%d cells, expected at least 1 row and 1 column", rows, cols)
	case rows > MaxCells/cols:
		return fmt.Errorf("found a board of %d×%d cells, expected at most the limit of %d cells", rows, cols, MaxCells)
	}
	return nil
}

func (b *Board) index(c Cell) int { return (c.Row-1)*b.Cols + c.Col - 1 }

// Contains reports whether c is on the board.
func (b *Board) Contains(c Cell) bool {
	return 1 <= c.Row && c.Row <= b.Rows && 1 <= c.Col && c.Col <= b.Cols
}

// At returns what c holds: [Empty], [Wall] or a sweet. All around the board is wall.
func (b *Board) At(c Cell) byte {
	if !b.Contains(c) {
		return Wall
	}
	return b.cells[b.index(c)]
}

// Wall reports whether the token may not stand on c.
func (b *Board) Wall(c Cell) bool { return b.At(c) == Wall }

// Sweet returns the points for moving onto c: from 1 to 9, or 0 if it has no sweet.
func (b *Board) Sweet(c Cell) int { return int(points[b.At(c)]) }

// SweetLabel returns c's sweet as figures write it: "S3" for juice, "7" for that digit, and "" for none.
func (b *Board) SweetLabel(c Cell) string {
	switch symbol := b.At(c); {
	case points[symbol] == 0:
		return ""
	case symbol <= '9':
		return string(symbol)
	default:
		return string([]byte{symbol, '0' + points[symbol]})
	}
}

// Moves returns the cells that the token can move to from c.
func (b *Board) Moves(c Cell) []Cell {
	var moves []Cell
	for _, to := range c.neighbours() {
		if !b.Wall(to) {
			moves = append(moves, to)
		}
	}
	return moves
}

// Cells returns every cell that is not a wall, in reading order.
func (b *Board) Cells() []Cell {
	var cells []Cell
	for i, symbol := range b.cells {
		if symbol != Wall {
			cells = append(cells, Cell{i/b.Cols + 1, i%b.Cols + 1})
		}
	}
	return cells
}

// CheckStart says why a game may not start on c, or returns nil.
func (b *Board) CheckStart(c Cell) error {
	switch {
	case b.At(c) == Empty:
		return nil
	case !b.Contains(c):
		hint := ""
		if c.Row == 0 || c.Col == 0 {
			hint = "; rows and columns count from 1"
		} else if b.Contains(Cell{c.Col, c.Row}) {
			hint = "; the row comes first"
		}
		return fmt.Errorf("found the start %v outside the board, "+
			"expected a row from 1 to %d and a column from 1 to %d%s", c, b.Rows, b.Cols, hint)
	}
	what := "a sweet"
	if b.Wall(c) {
		what = "a wall"
	}
	return fmt.Errorf("found the start %v on %s, expected an empty cell; the row comes first, and both count from 1",
		c, what)
}

// Set puts a symbol, such as [Wall], 'C' or '7', in a cell. A start that it covers is dropped.
func (b *Board) Set(c Cell, symbol byte) error {
	switch {
	case !b.Contains(c):
		return fmt.Errorf("%v is outside the %d×%d board; rows and columns count from 1", c, b.Rows, b.Cols)
	case symbols[symbol] == 0:
		return fmt.Errorf("found %q, expected %s", symbol, knownSymbols)
	}
	b.cells[b.index(c)] = symbols[symbol]
	b.Starts = b.legalStarts(b.Starts)
	return nil
}

const knownSymbols = `"." (empty), "#" (wall) or a sweet: C, S or B (or H, F or I), or 1 to 9`

func (b *Board) legalStarts(starts []Cell) []Cell {
	return slices.DeleteFunc(slices.Clone(starts), func(c Cell) bool { return b.At(c) != Empty })
}

// Clone returns a copy that can be changed freely.
func (b *Board) Clone() *Board {
	return &Board{b.Rows, b.Cols, slices.Clone(b.Starts), slices.Clone(b.cells)}
}

// Resized returns a copy that is cut, or grown with empty cells, at the bottom
// and the right. Like [New], it panics on an impossible size.
func (b *Board) Resized(rows, cols int) *Board {
	resized := New(rows, cols)
	for i := range min(rows, b.Rows) {
		copy(resized.row(i), b.row(i))
	}
	resized.Starts = resized.legalStarts(b.Starts)
	return resized
}

// row returns row i, counted from 0.
func (b *Board) row(i int) []byte { return b.cells[i*b.Cols:][:b.Cols] }

// Grid returns the rows, a line each.
func (b *Board) Grid() string {
	var s strings.Builder
	for i := range b.Rows {
		s.Write(b.row(i))
		s.WriteByte('\n')
	}
	return s.String()
}

// String returns the board and its starts as judge input.
func (b *Board) String() string {
	var s strings.Builder
	fmt.Fprintf(&s, "%d %d\n%s%d\n", b.Rows, b.Cols, b.Grid(), len(b.Starts))
	for _, c := range b.Starts {
		fmt.Fprintln(&s, c.Row, c.Col)
	}
	return s.String()
}
