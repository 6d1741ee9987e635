// Package tromino covers a square board that has one hole with L-shaped pieces
// of three cells.
//
// When the side is a power of two, [Solve] lays one piece at the centre, over the
// three quadrants that lack the hole. Now each quadrant has one cell taken, and is
// the same problem at half the size. Pieces count from 1 in the order laid: the
// centre, then the top-left, top-right, bottom-left and bottom-right quadrants.
//
// Other sides follow Chu and Johnsonbaugh (1986), who showed that a board can be
// covered whenever 3 does not divide its side, but for 16 holes of the 5×5 board.
//
// Solve takes time and memory linear in the number of cells. [PieceAt] numbers
// one cell in O(log n), and an [Encoder] writes a tiling without storing it.
//
// Any other region is a [Shape], which [Tile] covers by search, or proves to have no tiling.
package tromino

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Sample is the example in the problem's statement.
const Sample = `2
2
0 0
8
2 2
`

// MaxSide is the side of the largest board that is read or tiled.
const MaxSide = 8192

// A Cell is a place on the board, counted from 0. Row 0 is on top.
type Cell struct{ Row, Col int }

// String returns "(2, 1)".
func (c Cell) String() string { return fmt.Sprintf("(%d, %d)", c.Row, c.Col) }

// A Board is N×N cells with one hole.
type Board struct {
	N    int
	Hole Cell
}

// Contains reports whether c is on the board.
func (b Board) Contains(c Cell) bool {
	return 0 <= c.Row && c.Row < b.N && 0 <= c.Col && c.Col < b.N
}

// String returns the board as judge input of one case.
func (b Board) String() string { return Input(b) }

// Input returns judge input with a case for each board.
func Input(boards ...Board) string {
	var s strings.Builder
	fmt.Fprintln(&s, len(boards))
	for _, b := range boards {
		fmt.Fprintf(&s, "%d\n%d %d\n", b.N, b.Hole.Row, b.Hole.Col)
	}
	return s.String()
}

// PowerOfTwo reports whether n is 1, 2, 4, 8 and so on: a side that the judge allows.
func PowerOfTwo(n int) bool { return n > 0 && n&(n-1) == 0 }

// Check says why the n×n board with that hole cannot be tiled, or returns nil.
func Check(n int, hole Cell) error {
	if err := checkSide(n); err != nil {
		return err
	}
	if err := (Board{n, hole}).checkHole(); err != nil {
		return err
	}
	switch {
	case n%3 == 0:
		return fmt.Errorf("no %d×%d board can be tiled: "+
			"%d cells are left beside the hole, and pieces of 3 leave 2 over", n, n, n*n-1)
	case n == 5 && (hole.Row%2 == 1 || hole.Col%2 == 1):
		return fmt.Errorf("the 5×5 board with its hole at %v cannot be tiled: no piece covers two of the 9 cells "+
			"whose row and column are both 0, 2 or 4, and there are only 8 pieces, "+
			"so the hole must be one of those cells", hole)
	}
	return nil
}

// Holes returns, in reading order, each hole with which the n×n board can be tiled.
func Holes(n int) []Cell {
	if checkSide(n) != nil || n%3 == 0 {
		return nil
	}
	var holes []Cell
	for i := range n * n {
		if hole := (Cell{i / n, i % n}); Check(n, hole) == nil {
			holes = append(holes, hole)
		}
	}
	return holes
}

// Random returns an n×n board with a random hole, one that can be tiled if there
// is any. The same arguments always give the same board. It panics if n < 1.
func Random(seed, n int) Board {
	rng := rand.New(rand.NewPCG(uint64(seed), 0x74726f))
	if n == 5 {
		return Board{n, Cell{2 * rng.IntN(3), 2 * rng.IntN(3)}}
	}
	return Board{n, Cell{rng.IntN(n), rng.IntN(n)}}
}

func checkSide(n int) error {
	if n < 1 || n > MaxSide {
		return fmt.Errorf("found a side of %d, expected from 1 to the limit of %d", n, MaxSide)
	}
	return nil
}

func checkPowerOfTwo(n int) error {
	if PowerOfTwo(n) {
		return nil
	}
	return fmt.Errorf("found a side of %d, expected a power of two: 1, 2, 4, 8, 16 and so on", n)
}

func (b Board) checkHole() error {
	if b.Contains(b.Hole) {
		return nil
	}
	return fmt.Errorf("found the hole %v outside the %d×%d board, expected a row and a column from 0 to %d; "+
		"rows and columns count from 0", b.Hole, b.N, b.N, b.N-1)
}
