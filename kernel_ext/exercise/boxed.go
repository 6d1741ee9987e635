package exercise

import (
	"cmp"

	"gridbook/internal/check"
	"gridbook/kernel_ext/exercise/contest"
)

// Generic code is compiled again in every cell that uses it, which a page feels.
// So Compare and Verify only put their arguments in interfaces, and the rest of
// the package has no type parameters. What they call is not inlined, or the cell
// would get its code, and wrappers for the methods of all the types that it names.

// boxed is a [Boards] of any type.
type boxed contest.Boxed

// usualCount is the number of random boards, unless they state their own.
const usualCount = 200

// withSeeds returns the boards with as many random ones again, from other seeds.
func (b boxed) withSeeds(offset int) boxed {
	if offset != 0 && b.randomCount() > 0 {
		makers := contest.RandomBoards(contest.Boxed(b), usualCount, offset)
		b.Count, b.Random = len(makers), func(seed, _ int) any { return makers[seed-1]() }
	}
	return b
}

func box[B any](boards Boards[B]) boxed { return boxed(contest.Box(boards)) }

func boxFunc[B, A any](f func(B) A) func(any) any {
	return func(board any) any { return f(contest.Unbox[B](board)) }
}

func (b boxed) randomCount() int {
	if b.Random == nil {
		return 0
	}
	return max(cmp.Or(b.Count, usualCount), 0)
}

func (b boxed) count() int { return b.randomCount() + len(b.Examples) }

// at makes the board that a path names, or reports that there is none. Small
// boards come first, since a failure on one of them is the quickest to shrink.
func (b boxed) at(path check.Path) (board any, ok bool) {
	switch random := b.randomCount(); {
	case len(path) == 0 || path[0] >= b.count():
		return board, false
	case path[0] < random:
		board = b.Random(path[0]+1, contest.Size(path[0], random))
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
