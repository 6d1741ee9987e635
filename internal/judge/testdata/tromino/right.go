// A right program for tromino. The wrong ones in wrong.txt are made from it.
package main

import (
	"bufio"
	"fmt"
	"os"
)

var (
	grid [64][64]int
	last int
)

func cover(top, left, side, row, col int) {
	if side == 1 {
		return
	}
	last++
	half, number := side/2, last
	for _, q := range [][2]int{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		r, c := row, col
		if (row-top)/half != q[0] || (col-left)/half != q[1] {
			r, c = top+half-1+q[0], left+half-1+q[1]
			grid[r][c] = number
		}
		cover(top+q[0]*half, left+q[1]*half, half, r, c)
	}
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	var cases, n, row, col int
	fmt.Fscan(in, &cases)
	for i := 1; i <= cases; i++ {
		fmt.Fscan(in, &n, &row, &col)
		grid[row][col] = 0
		last = 0
		cover(0, 0, n, row, col)
		fmt.Fprintf(out, "CASE:%d\n", i)
		for _, numbers := range grid[:n] {
			fmt.Fprint(out, numbers[0])
			for _, number := range numbers[1:n] {
				fmt.Fprint(out, "\t", number)
			}
			fmt.Fprint(out, "\n")
		}
	}
}
