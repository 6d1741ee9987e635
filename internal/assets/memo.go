package assets

import (
	"context"
	"sync"
)

// A memo does each named piece of work once, however many ask for it. It keeps
// failures too, so that twenty pages do not each wait for the same download.
type memo[T any] struct {
	results sync.Map // of *result[T], by name
}

type result[T any] struct {
	sync.Mutex
	done  bool
	value T
	err   error
}

func (m *memo[T]) get(ctx context.Context, name string, work func() (T, error)) (T, error) {
	entry, _ := m.results.LoadOrStore(name, new(result[T]))
	r := entry.(*result[T])
	r.Lock()
	defer r.Unlock()
	if !r.done {
		r.value, r.err = work()
		r.done = ctx.Err() == nil // Work that was called off is left to the next who asks.
	}
	return r.value, r.err
}
