package contest

import (
	"slices"
	"strings"

	"gridbook/internal/problem/shrink"
	"gridbook/solvers/tromino"
)

// trominoSides are those that the statement allows.
var trominoSides = []int{1, 2, 4, 8, 16, 32, 64}

// Tromino is the suite of tromino tiling.
var Tromino = Suite{
	Title: "Tromino", Tests: trominoTests, Random: randomTromino, Answer: answerTromino, Smaller: smallerTromino,
}

func trominoTests() []Test {
	everyHole := func(name string, n int) Test {
		return Test{name, func() string {
			var boards []tromino.Board
			for _, hole := range tromino.Holes(n) {
				boards = append(boards, tromino.Board{N: n, Hole: hole})
			}
			return tromino.Input(boards...)
		}}
	}
	random := func(name string, sides ...int) Test {
		return Test{name, func() string {
			var boards []tromino.Board
			for seed, n := range sides {
				boards = append(boards, tromino.Random(seed+1, n))
			}
			return tromino.Input(boards...)
		}}
	}
	return []Test{
		fixed("sample", tromino.Sample),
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
