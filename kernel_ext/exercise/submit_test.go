package exercise_test

import (
	"fmt"
	"io"

	"gridbook/kernel_ext/exercise"
	"gridbook/solvers/tromino"
)

func ExampleSubmit() {
	// The learner's program. A real one would use only the standard library.
	program := func(in io.Reader, out io.Writer) {
		boards, _ := tromino.Read("", in)
		for i, b := range boards {
			fmt.Fprintf(out, "CASE:%d\n%v", i+1, tromino.MustSolve(b.N, b.Hole))
		}
	}
	exercise.Submit("program", exercise.TrominoContest(), program)
	// Output:
	// ✓ Passed. program is right on 9 examples and 30 random boards.
}
