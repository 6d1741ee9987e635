package tromino

import (
	"context"
	"errors"
	"fmt"

	"gridbook/internal/text"
)

// A Reason is a way to know that a shape has no tiling.
type Reason int

// The reasons, in the order in which they are looked for.
const (
	// Count means that 3 does not divide the number of cells, of the shape or of a part that touches no other.
	Count Reason = iota
	// Stranded means that no piece fits over some cell.
	Stranded
	// Exhausted means that the search has ruled out every way to lay the pieces.
	Exhausted
)

// NoTiling is the error for a shape that is proved to have no tiling.
type NoTiling struct {
	Reason Reason
	Cells  []Cell // those that are stranded, or the part whose count is wrong; else nil
	why    string
}

func (e *NoTiling) Error() string { return e.why }

// ErrGaveUp is in the error of a search that was ended early. It says nothing of the shape.
var ErrGaveUp = errors.New("the search gave up, so it is not known whether there is a tiling")

// Progress is how far a search has come.
type Progress struct {
	Tried int // the pieces laid, with those that were taken back
	Most  int // the most that have been on the shape at once
}

// Tile covers any shape by search. In the grid, a hole is 0 and the pieces count from 1
// in the order laid. The same shape always gives the same result.
//
// If there is no tiling, the error is a [*NoTiling] that says why. No method is known
// that is quick on every shape, so after a fixed amount of work, some seconds' worth, the
// error is [ErrGaveUp]. [Search] goes on for as long as its caller likes.
func Tile(s *Shape) ([][]int, error) {
	const mostWork = 2e9
	return tile(s, func(search *search) error {
		if search.work > mostWork {
			return ErrGaveUp
		}
		return nil
	})
}

// Search is like [Tile], but gives up only when ctx ends. It calls progress, which may be
// nil, many times a second, and once more when the search has come to its end.
func Search(ctx context.Context, s *Shape, progress func(Progress)) ([][]int, error) {
	return tile(s, func(search *search) error {
		if progress != nil {
			progress(search.Progress)
		}
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("%w: %w", ErrGaveUp, err)
		}
		return nil
	})
}

// tile ends with the error of poll, if that gives one before the search has ended.
func tile(s *Shape, poll func(*search) error) ([][]int, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	search := newSearch(s)
	found, err := search.run(poll)
	if err != nil {
		return nil, err
	}
	_ = poll(search) // the result stands, however late it is
	if !found {
		const form = "a complete search tried %s, and every way leads to a dead end"
		return nil, &NoTiling{Reason: Exhausted, why: fmt.Sprintf(form, text.Count(search.Tried, "piece"))}
	}
	grid := s.NewGrid()
	for i, choice := range search.stack {
		for _, at := range choice.laid {
			c := search.cell(at)
			grid[c.Row][c.Col] = i + 1
		}
	}
	return grid, nil
}

// Pieces returns the number of pieces that a tiling has, if there is one.
func (s *Shape) Pieces() int { return len(s.Cells()) / 3 }

// Check returns a [*NoTiling] if a count or a stranded cell shows that the shape has no
// tiling. It does not search, so nil does not mean that there is one.
func (s *Shape) Check() error {
	const leftOver = "%s has %s to cover, and pieces of 3 leave %d over"
	if n := len(s.Cells()); n%3 != 0 {
		return &NoTiling{Reason: Count, why: fmt.Sprintf(leftOver, "the shape", text.Count(n, "cell"), n%3)}
	}
	if cells := s.Stranded(s.NewGrid()); cells != nil {
		return &NoTiling{Stranded, cells, fmt.Sprintf("%v is stranded: no piece fits over it", cells[0])}
	}
	search := newSearch(s)
	for _, part := range search.separate(search.cells) {
		if n := len(part); n%3 != 0 {
			cells := make([]Cell, n)
			for i, at := range part {
				cells[i] = search.cell(at)
			}
			name := fmt.Sprintf("the part with %v touches no other, and", cells[0])
			return &NoTiling{Count, cells, fmt.Sprintf(leftOver, name, text.Count(n, "cell"), n%3)}
		}
	}
	return nil
}
