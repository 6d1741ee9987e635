// A right program for joc. The wrong ones in wrong.txt are made from it.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type value struct {
	lead int
	last bool
}

var (
	rows, cols int
	grid       []string
	points     = map[byte]int{'C': 1, 'S': 3, 'B': 5}
	memo       = map[[2]int]value{}
)

func better(v, w value) bool { return v.lead > w.lead || v.lead == w.lead && v.last && !w.last }

func solve(r, c int) value {
	if v, ok := memo[[2]int{r, c}]; ok {
		return v
	}
	best, stuck := value{}, true
	for _, to := range [][2]int{{r + 1, c}, {r, c + 1}, {r + 1, c + 1}} {
		if to[0] >= rows || to[1] >= cols || grid[to[0]][to[1]] == '#' {
			continue
		}
		sweet, next := points[grid[to[0]][to[1]]], solve(to[0], to[1])
		if v := (value{sweet - next.lead, !next.last}); stuck || better(v, best) {
			best, stuck = v, false
		}
	}
	memo[[2]int{r, c}] = best
	return best
}

func main() {
	in := bufio.NewReader(os.Stdin)
	fmt.Fscan(in, &rows, &cols)
	grid = make([]string, rows)
	for r := range grid {
		fmt.Fscan(in, &grid[r])
	}
	var n, r, c int
	fmt.Fscan(in, &n)
	for range n {
		fmt.Fscan(in, &r, &c)
		if v := solve(r-1, c-1); v.lead > 0 || v.lead == 0 && v.last {
			fmt.Println("ANA")
		} else {
			fmt.Println("ION")
		}
	}
}
