package main

import (
	"context"
	"fmt"
)

// timeControls times a move of a slider, in turn with running cells again.
func (b bench) timeControls(ctx context.Context, runs int) error {
	var trials []trial
	for i := range warmUps + runs {
		trials = append(trials,
			trial{Code: "%%\nfmt.Println(\"again\")", Shows: "again"},
			trial{Code: "%%\nfmt.Println(\"got\", control.Slider(\"n\", 0, 1000, 0))", Shows: "got 0"},
			trial{Values: fmt.Sprintf(`{"n":{"value":"%d"}}`, i+1), Shows: fmt.Sprint("got ", i+1)})
	}
	times, err := b.timeCells(ctx, trials, "ours")
	if err != nil {
		return err
	}
	rows := []string{"repeated cell", "repeated cell with a slider", "a move of that slider"}
	fmt.Printf("| controls, median of %d | gridbook |\n| --- | ---: |\n", runs)
	for i, name := range rows {
		var timed [][]float64
		for run := warmUps; run < warmUps+runs; run++ {
			timed = append(timed, times[run*len(rows)+i])
		}
		fmt.Printf("| %s | %.1f ms |\n", name, 1000*median(timed, 0))
	}
	fmt.Println()
	return nil
}
