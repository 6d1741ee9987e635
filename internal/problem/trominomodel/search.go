package trominomodel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/tromino"
)

const searchName = "tiling"

// An outcome is the result of a search that came to its end: a tiling, or why there is none.
type outcome struct {
	Grid  [][]int
	Tried int
	Why   string
	Cells []tromino.Cell // those that Why is about
}

// Wants asks for a tiling, unless the user is to find it or to predict it.
func (b *shape) Wants(s explorer.State) []explorer.Option {
	if s.Mode == explorer.ModePlay || s.Mode == explorer.ModeEdit && s.Predict {
		return nil
	}
	return []explorer.Option{{Value: searchName, Label: "Looking for a tiling."}}
}

// Search returns an outcome as JSON.
func (b *shape) Search(ctx context.Context, _ string, progress func(string)) (string, error) {
	var o outcome
	var err error
	pieces := b.Pieces()
	o.Grid, err = tromino.Search(ctx, b.Shape, func(p tromino.Progress) {
		o.Tried = p.Tried
		progress(fmt.Sprintf("%s tried, and at best %d of %d laid.", text.Count(p.Tried, "piece"), p.Most, pieces))
	})
	if none, ok := errors.AsType[*tromino.NoTiling](err); ok {
		o.Why, o.Cells = none.Error(), none.Cells
	} else if err != nil {
		return "", err
	}
	data, err := json.Marshal(o)
	return string(data), err
}

// result returns what the search found, or nil if it has not ended.
func (b *shape) result(s explorer.State) *outcome {
	if found := s.Found[searchName]; found != b.found {
		if b.found, b.outcome = found, new(outcome); json.Unmarshal([]byte(found), b.outcome) != nil {
			b.outcome = nil
		}
	}
	return b.outcome
}

// Steps counts on a tiling until the search has ended, so that a link keeps its step meanwhile.
func (b *shape) Steps(s explorer.State) int {
	if o := b.result(s); o != nil && o.Why != "" {
		return 0
	}
	return b.Pieces()
}

// shown returns the numbers of the pieces that s shows.
func (b *shape) shown(s explorer.State) [][]int {
	if s.Mode == explorer.ModePlay {
		grid, _ := laid(s, b.Shape)
		return grid
	}
	grid, o := b.NewGrid(), b.result(s)
	if o == nil || s.Mode == explorer.ModeEdit && s.Predict {
		return grid
	}
	for row := range o.Grid {
		for col, number := range o.Grid[row] {
			if s.Mode == explorer.ModeEdit || number <= s.Step {
				grid[row][col] = number
			}
		}
	}
	return grid
}

// effort says how much the search tried in vain.
func (b *shape) effort(o *outcome) string {
	if vain := o.Tried - b.Pieces(); vain > 0 {
		return fmt.Sprintf("The search took back %s on the way.", text.Count(vain, "piece"))
	}
	return "The search took no piece back."
}

// step shows the pieces of a tiling in the order in which the search laid them.
func (b *shape) step(s explorer.State, o *outcome) (status explorer.Note, q *explorer.Question, marks []explorer.Mark) {
	var latest []explorer.Cell
	later := explorer.Cover(explorer.Blank, b.Rows, b.Cols, func(row, col int) bool {
		return o.Grid[row][col] > s.Step
	})
	for _, c := range b.Cells() {
		if o.Grid[c.Row][c.Col] == s.Step {
			latest = append(latest, explorer.Cell(c))
		}
	}
	status = explorer.Notef("The recursion does not take this shape, so a search covers it. %s "+
		"The steps show the pieces that stayed.", b.effort(o))
	if len(latest) == 3 {
		status = explorer.Notef("Piece %d goes on %v, %v and %v.", s.Step,
			tromino.Cell(latest[0]), tromino.Cell(latest[1]), tromino.Cell(latest[2]))
	}
	if s.Predict && s.Step < b.Pieces() {
		q = explorer.AskToStep("A search tries pieces until they fit, so no rule says which is next.")
	}
	return status, q, []explorer.Mark{later, explorer.NewMark(explorer.Frame, explorer.Focus, latest...)}
}
