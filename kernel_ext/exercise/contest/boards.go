package contest

import (
	"cmp"
	"time"
)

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
//
//go:noinline
func (b Boards[B]) With(examples ...B) Boards[B] {
	// Were this inlined, a cell would compile it again in each of the method's wrappers.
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

// Boxed is a [Boards] whose boards are in interfaces. Generic code is compiled again in every
// cell that uses it, with all the methods of its types, so all else works on these.
type Boxed Boards[any]

// Box puts the boards in interfaces.
func Box[B any](boards Boards[B]) Boxed {
	b := Boxed{Examples: boxAll(boards.Examples), Count: boards.Count, Timeout: boards.Timeout}
	if boards.Random != nil {
		b.Random = func(seed, size int) any { return boards.Random(seed, size) }
	}
	if boards.Smaller != nil {
		b.Smaller = func(board any) []any { return boxAll(boards.Smaller(Unbox[B](board))) }
	}
	if boards.Copy != nil {
		b.Copy = func(board any) any { return boards.Copy(Unbox[B](board)) }
	}
	if boards.Text != nil {
		b.Text = func(board any) string { return boards.Text(Unbox[B](board)) }
	}
	if boards.Draw != nil {
		b.Draw = func(title string, board, answer any) any { return boards.Draw(title, Unbox[B](board), answer) }
	}
	return b
}

func boxAll[T any](values []T) []any {
	all := make([]any, len(values))
	for i, v := range values {
		all[i] = v
	}
	return all
}

// Unbox gives back a nil interface too, on which a plain assertion panics.
func Unbox[T any](value any) T {
	v, _ := value.(T)
	return v
}

// Size returns the size of the i-th of count random boards, counted from 0.
func Size(i, count int) int { return 1 + 10*i/count }

// RandomBoards returns a maker for each random board, of which there are usually so many. An
// offset other than 0 adds as many again from other seeds. The first ones stay, so that no
// answer passes which its writer saw fail.
func RandomBoards(b Boxed, usually, offset int) (makers []func() any) {
	if b.Random == nil {
		return nil
	}
	count := cmp.Or(b.Count, usually)
	for i := range count {
		if offset != 0 {
			makers = append(makers, func() any { return b.Random(i+1+offset, Size(i, count)) })
		}
		makers = append(makers, func() any { return b.Random(i+1, Size(i, count)) })
	}
	return makers
}
