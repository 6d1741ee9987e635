package contests

import (
	"slices"
	"strings"

	"gridbook/charts"
	"gridbook/internal/problem/shrink"
	"gridbook/kernel_ext/exercise/contest"
	"gridbook/solvers/tromino"
)

// trominoSides are those that the statement allows.
var trominoSides = []int{1, 2, 4, 8, 16, 32, 64}

// Tromino returns the contest of tromino tiling.
func Tromino() contest.Problem[string] {
	return contest.Problem[string]{
		Title: "Tromino", Statement: trominoStatement, Solution: program(answerTromino), Tests: trominoTests(),
		Boards: contest.Boards[string]{
			Examples: []string{tromino.Sample}, Random: randomTromino, Smaller: smallerTromino, Draw: drawTromino,
		},
	}
}

const trominoStatement = `A square board has one hole. Cover all its other cells with L-shaped pieces of three cells.
Put one piece at the centre, over the three quadrants that lack the hole. Each quadrant now has one cell taken, so cover
them in the same way: top left, top right, bottom left and then bottom right. The hole is 0, and the pieces of each board
are numbered from 1 as they are placed.

## Input

The number of boards. For each, its side, which is a power of two from 1 to 64, and then the row and the column of its
hole, counted from 0.

## Output

For board $i$, counted from 1, the line CASE:$i$. Then its rows of numbers, with a tab between two numbers.`

func drawTromino(title, input string, _ any) any {
	b := tromino.MustParse(input)[0]
	return charts.TrominoGrid(tromino.NewGrid(b.N), b.Hole).Titled(title, "")
}

func trominoTests() []test {
	everyHole := func(name string, n int) test {
		return named(name, func() string {
			var boards []tromino.Board
			for _, hole := range tromino.Holes(n) {
				boards = append(boards, tromino.Board{N: n, Hole: hole})
			}
			return tromino.Input(boards...)
		})
	}
	random := func(name string, sides ...int) test {
		return named(name, func() string {
			var boards []tromino.Board
			for seed, n := range sides {
				boards = append(boards, tromino.Random(seed+1, n))
			}
			return tromino.Input(boards...)
		})
	}
	return []test{
		everyHole("one-cell", 1),
		everyHole("every-hole-of-2", 2),
		everyHole("every-hole-of-4", 4),
		everyHole("every-hole-of-8", 8),
		// A small board after a larger one shows what a program left in its arrays.
		random("shrinking-sides", 32, 16, 8, 4, 2, 1, 16, 1, 8),
		fixed("largest-corners", "4\n64\n0 0\n64\n0 63\n64\n63 0\n64\n63 63\n"),
		fixed("largest-centres", "4\n64\n31 31\n64\n31 32\n64\n32 31\n64\n32 32\n"),
		random("largest", slices.Repeat([]int{64}, 20)...),
	}
}

func randomTromino(seed, size int) string {
	return tromino.Random(seed, trominoSides[size*4/10]).String()
}

func answerTromino(input string) string {
	var output strings.Builder
	encoder := tromino.NewEncoder(&output)
	for _, b := range tromino.MustParse(input) {
		_ = encoder.Encode(b) // the side is a power of two, and a Builder takes all
	}
	return output.String()
}

func smallerTromino(input string) []string {
	return smallerCases(tromino.MustParse(input), tromino.Input, func(b tromino.Board) []tromino.Board {
		return shrink.Tromino(b, trominoSides)
	})
}
