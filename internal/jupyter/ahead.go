package jupyter

import (
	"context"
	"slices"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/ipynb"
)

// lookAhead is how many cells below the last one that ran are built before the user asks.
const lookAhead = 6

// ran tells [Kernel.buildAhead] of the cell that has just run. Only the latest counts.
func (k *Kernel) ran(cell engine.Request) {
	select {
	case <-k.lastRun:
	default:
	}
	k.lastRun <- cell
}

// buildAhead builds the cells that Shift-Enter would come to next, as the notebook's file has them.
// It runs none, and downloads nothing for them.
func (k *Kernel) buildAhead(ctx context.Context, session *native.Session) {
	var last engine.Request
	for {
		cells := savedCells(k.config.Notebook)
		isLast := func(c engine.Request) bool { return c.ID == last.ID && c.ID != "" }
		at := slices.IndexFunc(cells, isLast)
		if at < 0 && last.Source != "" {
			at = slices.IndexFunc(cells, func(c engine.Request) bool { return c.Source == last.Source })
		}
		if next := cells[at+1:]; len(next) > 0 && (at >= 0 || last.Source == "") {
			session.PrefetchIdly(ctx, next[:min(len(next), lookAhead)])
		}
		select {
		case last = <-k.lastRun:
		case <-ctx.Done():
			return
		}
	}
}

// savedCells returns the code cells of a notebook's file, or nil if that cannot be read.
func savedCells(path string) (cells []engine.Request) {
	if nb, err := notebook.ReadFile(path); err == nil {
		for _, c := range nb.Cells {
			if c.Type == ipynb.Code {
				cells = append(cells, engine.Request{Source: c.Source, ID: c.ID})
			}
		}
	}
	return cells
}
