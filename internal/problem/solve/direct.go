package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
)

// direct runs a job for a problem that needs no search: it passes each case that
// read yields to write, until the input, ctx or the job's deadline ends.
func direct[Case any](
	ctx context.Context, job Job,
	read func(name string, in io.Reader) iter.Seq2[Case, error], write func(Case) error,
) error {
	switch {
	case job.Spaced:
		return fmt.Errorf("--spaced %w", ErrOption)
	case job.FoldAccents:
		return fmt.Errorf("--fold-accents %w", ErrOption)
	case job.CheckUnique:
		return fmt.Errorf("--check-unique %w", ErrOption)
	}
	if job.Deadline > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, job.Deadline)
		defer cancel()
		job.In = Interruptible(ctx, job.In)
	}
	number := 1
	job.Progressf("case 1")
	for c, err := range read(job.Name, job.In) {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = write(c)
		}
		if errors.Is(err, context.DeadlineExceeded) && job.Deadline > 0 {
			return fmt.Errorf("%w after %v, before case %d was answered; raise --timeout to go on", ErrDeadline,
				job.Deadline, number)
		} else if err != nil {
			return err
		}
		if number++; job.OnProgress != nil {
			job.Progressf("case %d", number)
		}
	}
	return nil
}
