package solve

import (
	"context"

	"gridbook/solvers/tromino"
)

// Tromino prints each case's "CASE:" line and its tiling.
func Tromino(ctx context.Context, job Job) error {
	return direct(ctx, job, tromino.Cases, tromino.NewEncoder(job.Out).Encode)
}
