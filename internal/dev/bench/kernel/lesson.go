package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"gridbook/internal/notebook"
	"gridbook/internal/notebook/ipynb"
)

// stepThrough times each cell of a lesson that no cache has, as a reader who presses Shift-Enter would meet it.
func (b bench) stepThrough(ctx context.Context) error {
	path := filepath.Join(b.Dir, "lessons", "02-tromino.ipynb")
	lesson, err := notebook.ReadFile(path)
	if err != nil {
		return err
	}
	var trials []trial
	for _, cell := range lesson.Cells {
		if cell.Type == ipynb.Code {
			trials = append(trials, trial{Code: cell.Source, Pause: 1})
		}
	}
	b.Env = append(slices.Clip(b.Env), "JPY_SESSION_NAME="+path)
	// Each kernel goes through alone, or the other's cells would add to its pauses.
	var medians []float64
	for _, prefix := range []string{"theirs", "ours"} {
		times, err := b.timeCells(ctx, trials, prefix)
		if err != nil {
			return err
		}
		medians = append(medians, median(times, 0))
	}
	fmt.Printf("| tromino, a second between cells | %s | gridbook | times faster |\n", b.peerName())
	fmt.Println("| --- | ---: | ---: | ---: |")
	const row = "| median of %d cells | %.1f ms | %.1f ms | %.2f |\n\n"
	fmt.Printf(row, len(trials), medians[0]*1000, medians[1]*1000, medians[0]/medians[1])
	return nil
}
