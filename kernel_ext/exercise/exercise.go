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

import "gridbook/kernel_ext/exercise/contest"

// Boards is the set of inputs that a check tries. A board can be a value of any
// type, and every field is optional, as long as there is something to try:
//
//	Examples []B                     // tried after the random boards
//	Random   func(seed, size int) B  // size grows from 1 to 10
//	Count    int                     // of random boards; 200 by default
//	Smaller  func(B) []B             // one step simpler, the simplest first
//	Copy     func(B) B               // only for a board that holds a function or a channel
//	Text     func(B) string          // fmt.Sprint by default
//	Draw     func(title string, board B, answer any) any // a chart, or nil
//	Timeout  time.Duration           // for one board; 5 seconds by default
//
// Its method With adds examples, and Where drops the boards that fail a condition.
type Boards[B any] = contest.Boards[B]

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
	return verify(name, box(boards), boxFunc(actual), func(board, answer any) error {
		return rule(contest.Unbox[B](board), contest.Unbox[A](answer))
	})
}
