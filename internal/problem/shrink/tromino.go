package shrink

import (
	"slices"

	"gridbook/solvers/tromino"
)

// Tromino tries those of the sorted sides that are smaller, and then moves the hole towards (0, 0).
func Tromino(b tromino.Board, sides []int) []tromino.Board {
	var smaller []tromino.Board
	add := func(n, row, col int) {
		if s := (tromino.Board{N: n, Hole: tromino.Cell{Row: row, Col: col}}); s != b && !slices.Contains(smaller, s) {
			smaller = append(smaller, s)
		}
	}
	row, col := b.Hole.Row, b.Hole.Col
	for _, n := range sides {
		if n >= b.N {
			break
		}
		for i := range min(n*n, 64) { // every hole of a small board
			add(n, i/n, i%n)
		}
		add(n, row%n, col%n)
	}
	add(b.N, 0, 0)
	add(b.N, row/2, col)
	add(b.N, row, col/2)
	return smaller
}
