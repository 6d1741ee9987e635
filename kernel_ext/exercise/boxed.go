package exercise

import (
	"cmp"

	"gridbook/internal/check"
)

// Generic code is compiled again in every cell that uses it, which a page feels.
// So Compare and Verify only put their arguments in interfaces, and the rest of
// the package has no type parameters.

// boxed is a [Boards] of any type.
type boxed Boards[any]

// withSeeds returns the boards with as many random ones again, from other seeds.
// The first ones stay, so that no answer passes which its writer saw fail.
func (b boxed) withSeeds(offset int) boxed {
	if random := b.Random; offset != 0 && b.randomCount() > 0 {
		b.Count = 2 * b.randomCount()
		b.Random = func(seed, size int) any {
			first := (seed + 1) / 2
			return random(first+seed%2*offset, size)
		}
	}
	return b
}

func box[B any](boards Boards[B]) boxed {
	b := boxed{Examples: boxAll(boards.Examples), Count: boards.Count, Timeout: boards.Timeout}
	if boards.Random != nil {
		b.Random = func(seed, size int) any { return boards.Random(seed, size) }
	}
	if boards.Smaller != nil {
		b.Smaller = func(board any) []any { return boxAll(boards.Smaller(unbox[B](board))) }
	}
	if boards.Copy != nil {
		b.Copy = func(board any) any { return boards.Copy(unbox[B](board)) }
	}
	if boards.Text != nil {
		b.Text = func(board any) string { return boards.Text(unbox[B](board)) }
	}
	if boards.Draw != nil {
		b.Draw = func(title string, board, answer any) any { return boards.Draw(title, unbox[B](board), answer) }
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

func boxFunc[B, A any](f func(B) A) func(any) any {
	return func(board any) any { return f(unbox[B](board)) }
}

// unbox gives back a nil interface too, on which a plain assertion panics.
func unbox[T any](value any) T {
	v, _ := value.(T)
	return v
}

func (b boxed) randomCount() int {
	if b.Random == nil {
		return 0
	}
	return max(cmp.Or(b.Count, 200), 0)
}

func (b boxed) count() int { return b.randomCount() + len(b.Examples) }

// at makes the board that a path names, or reports that there is none. Small
// boards come first, since a failure on one of them is the quickest to shrink.
func (b boxed) at(path check.Path) (board any, ok bool) {
	switch random := b.randomCount(); {
	case len(path) == 0 || path[0] >= b.count():
		return board, false
	case path[0] < random:
		board = b.Random(path[0]+1, 1+10*path[0]/random)
	default:
		board = b.Examples[path[0]-random]
	}
	for _, i := range path[1:] {
		smaller := b.smaller(board)
		if i >= len(smaller) {
			return board, false
		}
		board = smaller[i]
	}
	return board, true
}

func (b boxed) smaller(board any) []any {
	if b.Smaller == nil {
		return nil
	}
	return b.Smaller(board)
}
