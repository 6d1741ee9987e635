// Package exercise checks a learner's function from a notebook cell.
//
// [Compare] holds the function to a trusted one, usually a solver; [Verify]
// holds it to a rule, for tasks that have several right answers. Both try
// seeded random boards, small ones first, and then the examples. When a board
// fails, they look for a smaller one that fails too, and draw the smallest with
// the expected and the actual answer. [Joc], [Tromino] and [Crossword] supply
// boards; for any other input, fill in a [Boards].
//
// A check never fails its cell, so Run All reaches the end of a lesson. An
// answer that is unwritten, panics, exits, or loops, recurses or allocates
// without end is reported like a wrong one. To that end a program that imports
// this package is watched by a second process. After a failure it is run again,
// muted, as far as the check: what it does before the check, such as appending
// to a file, is then done again.
//
// The function, the reference and the rule may each change a board: the others get it as it was.
//
// What the function prints is dropped, except on the board that is reported.
package exercise

import "time"

// Boards is the set of inputs that a check tries. A board can be a value of any
// type, and every field is optional, as long as there is something to try.
type Boards[B any] struct {
	// Examples are tried after the random boards.
	Examples []B

	// Random makes a board from a seed. As the check goes on, size grows
	// from 1 to 10.
	Random func(seed, size int) B

	// Count is the number of random boards. The default is 200.
	Count int

	// Smaller lists boards that are one step simpler than the given one,
	// the simplest first.
	Smaller func(B) []B

	// Copy returns the board for the learner's function. It is needed only for a board
	// that holds a function or a channel: every other change to a board is taken back.
	Copy func(B) B

	// Text describes a board to the learner. The default is fmt.Sprint.
	Text func(B) string

	// Draw returns a chart of the board with an answer on it, or of the board
	// alone if answer is nil. It returns nil for an answer that it cannot draw.
	Draw func(title string, board B, answer any) any

	// Timeout is the time allowed for one board. The default is 5 seconds.
	Timeout time.Duration
}

// With returns the same boards with more examples.
func (b Boards[B]) With(examples ...B) Boards[B] {
	b.Examples = append(append([]B(nil), b.Examples...), examples...)
	return b
}

// Where returns only the boards that keep accepts. It is for conditions that many
// boards meet: if a hundred random ones in a row fail it, the check panics.
func (b Boards[B]) Where(keep func(B) bool) Boards[B] {
	filter := func(boards []B) (kept []B) {
		for _, board := range boards {
			if keep(board) {
				kept = append(kept, board)
			}
		}
		return kept
	}
	b.Examples = filter(b.Examples)
	if random := b.Random; random != nil {
		b.Random = func(seed, size int) B {
			for try := range 100 {
				if board := random(100*seed+try, size); keep(board) {
					return board
				}
			}
			panic("exercise: Where accepts none of 100 random boards")
		}
	}
	if smaller := b.Smaller; smaller != nil {
		b.Smaller = func(board B) []B { return filter(smaller(board)) }
	}
	return b
}

// Compare checks that actual and expected give the same answer on every board,
// shows the verdict under the given name, and reports whether they do. Answers
// are compared deeply, and an empty slice or map equals a nil one.
func Compare[B, A any](name string, boards Boards[B], actual, expected func(B) A) bool {
	return compare(name, box(boards), boxFunc(actual), boxFunc(expected))
}

// Verify checks that rule accepts the answer of actual on every board, shows
// the verdict under the given name, and reports whether it does. The learner
// reads the rule's error, so it should say what was expected.
func Verify[B, A any](name string, boards Boards[B], actual func(B) A, rule func(B, A) error) bool {
	return verifier(name, boards, actual, rule).run()
}
