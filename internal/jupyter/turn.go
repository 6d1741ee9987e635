package jupyter

import (
	"context"
	"errors"
	"time"
)

// yieldTime is how long anything waits for a move's run to end, before it stops that.
const yieldTime = time.Second

var errYielded = errors.New("stopped, so that another cell could run: run this one to see its output")

// A moveRun is a move that has the session's turn.
type moveRun struct {
	request request
	stop    context.CancelCauseFunc
}

// awaitTurn waits until no cell or move is running, and reports whether that was before
// ctx ended. If so, endTurn must follow. A move may never end, so it must give way.
func (k *Kernel) awaitTurn(ctx context.Context) bool {
	for {
		select {
		case k.turn <- struct{}{}:
			return true
		case <-ctx.Done():
			return false
		case <-time.After(yieldTime):
			k.mu.Lock()
			if k.moving != nil {
				k.moving.stop(errYielded)
			}
			k.mu.Unlock()
		}
	}
}

func (k *Kernel) endTurn() { <-k.turn }

// asCell does the work of a cell in its turn. If ctx ends first, the work is left to say so.
func (k *Kernel) asCell(ctx context.Context, work func() error) error {
	if k.awaitTurn(ctx) {
		defer k.endTurn()
	}
	return work()
}

// asMove does the work of a move in its turn, during which the kernel is busy.
func (k *Kernel) asMove(ctx context.Context, r request, work func(context.Context) error) error {
	if !k.awaitTurn(ctx) {
		return errors.New("interrupted")
	}
	defer k.endTurn()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	k.mu.Lock()
	k.moving = &moveRun{r, stop}
	k.publishStatus(r, "busy")
	k.mu.Unlock()
	defer func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.moving = nil
		k.publishIdle(r)
	}()

	err := work(ctx)
	if err != nil && errors.Is(context.Cause(ctx), errYielded) {
		return errYielded
	}
	return err
}
