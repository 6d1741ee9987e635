package exercise

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/solvers/tromino"
)

// largestDrawn is the side of the largest tromino board that a check draws.
const largestDrawn = 64

// Tromino returns boards with the given sides, or with 1, 2, 4, 8 and 16 if none
// is given, and a hole anywhere: with other sides, some cannot be tiled. The
// examples are those of the statement's sample that have one of the sides. An
// answer of type [][]int is drawn as piece numbers, and a []tromino.Cell as
// marked cells. It panics if a side is less than 1.
func Tromino(sides ...int) Boards[tromino.Board] {
	if len(sides) == 0 {
		sides = []int{1, 2, 4, 8, 16}
	}
	sides = slices.Sorted(slices.Values(sides))
	if sides[0] < 1 {
		panic(fmt.Sprint("exercise: no board has a side of ", sides[0]))
	}
	return Boards[tromino.Board]{
		Examples: slices.DeleteFunc(tromino.MustParse(tromino.Sample), func(b tromino.Board) bool {
			return !slices.Contains(sides, b.N)
		}),
		Random: func(seed, size int) tromino.Board {
			rng := rand.New(rand.NewPCG(uint64(seed), 0))
			n := sides[rng.IntN(min(1+size*len(sides)/5, len(sides)))]
			return tromino.Board{N: n, Hole: tromino.Cell{Row: rng.IntN(n), Col: rng.IntN(n)}}
		},
		Smaller: func(b tromino.Board) []tromino.Board { return shrink.Tromino(b, sides) },
		Text:    func(b tromino.Board) string { return fmt.Sprintf("side %d, hole %v", b.N, b.Hole) },
		Draw:    drawTromino,
	}
}

func drawTromino(title string, b tromino.Board, answer any) any {
	if b.N > largestDrawn {
		return nil
	}
	switch answer := answer.(type) {
	case nil:
		return charts.TrominoGrid(tromino.NewGrid(b.N), b.Hole).Titled(title, "")
	case [][]int:
		return charts.TrominoGrid(answer, b.Hole).Titled(title, "")
	case []tromino.Cell:
		return charts.TrominoGrid(tromino.NewGrid(b.N), b.Hole, answer...).Titled(title, "")
	}
	return nil
}
