package cli

import (
	"context"

	"gridbook/internal/engine"
	"gridbook/internal/live"
)

// liveHint follows the export of a student's edition that cannot be typed in.
const liveHint = "Students can only read these pages. With --live, they can write and run Go in them, offline."

// prepareLive returns the toolchain of live pages, and shows the progress of a first build.
func prepareLive(ctx context.Context, config engine.Config) (*live.Toolchain, error) {
	bar := startProgress("Reading Go for live pages", 100)
	defer bar.stop()
	return live.Prepare(ctx, config, bar.set)
}
