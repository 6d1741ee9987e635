package control_test

import (
	"fmt"

	"gridbook/kernel_ext/control"
	"gridbook/solvers/tromino"
)

// Outside a notebook a control prints its first value, and returns it.
func Example() {
	side := control.Slider("side", 1, 64, 8)
	unit := control.Choice("count", "cells", "pieces")
	fmt.Println(side*side, unit)
	// Output:
	// side: 8
	// count: cells
	// 64 cells
}

func ExampleTromino() {
	b := control.Tromino("board", tromino.Board{N: 4, Hole: tromino.Cell{Row: 1, Col: 2}})
	fmt.Println((b.N*b.N-1)/3, "pieces")
	// Output:
	// board:
	// 1
	// 4
	// 1 2
	// 5 pieces
}

func ExampleGrid() {
	costs := control.Grid("costs", [][]int{{1, 2, 3}, {4, 5, 6}})
	fmt.Println(costs[1][2], "at the bottom right")
	// Output:
	// costs:
	// 2 3
	// 1 2 3
	// 4 5 6
	// 6 at the bottom right
}
