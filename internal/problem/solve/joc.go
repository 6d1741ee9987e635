package solve

import (
	"context"
	"slices"

	"gridbook/solvers/joc"
)

// Joc prints the winner from each start, a line each.
func Joc(ctx context.Context, job Job) error {
	var lines []byte
	return direct(ctx, job, joc.Answers, func(winners []joc.Player) error {
		for some := range slices.Chunk(winners, 1<<14) {
			lines = lines[:0]
			for _, winner := range some {
				lines = append(append(lines, winner.String()...), '\n')
			}
			if _, err := job.Out.Write(lines); err != nil {
				return err
			}
		}
		return nil
	})
}
