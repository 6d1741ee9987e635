package explorer

import (
	"context"
	"errors"
	"time"
)

const (
	// moment is how long searches may hold up a redraw.
	moment = 30 * time.Millisecond
	// progressEvery is the time between two reports of a long search.
	progressEvery = 200 * time.Millisecond
)

// Polled returns a context that calls poll each time that it is asked for its error.
// WebAssembly has one thread, so no timer fires while a search is running.
func Polled(ctx context.Context, poll func() error) context.Context { return polled{ctx, poll} }

type polled struct {
	context.Context
	poll func() error
}

func (p polled) Err() error {
	if err := p.Context.Err(); err != nil {
		return err
	}
	return p.poll()
}

func (s *State) found(name, result string) {
	if s.Found == nil {
		s.Found = map[string]string{}
	}
	s.Found[name] = result
}

// trySearches gives the searches that state wants a moment, and returns the
// first that needs longer.
func (s *Session) trySearches(state *State) *Option {
	searcher, ok := s.board.(Searcher)
	if !ok {
		return nil
	}
	start := time.Now()
	ctx := Polled(context.Background(), func() error {
		if time.Since(start) > moment {
			return context.DeadlineExceeded
		}
		return nil
	})
	for _, want := range searcher.Wants(*state) {
		if _, done := state.Found[want.Value]; done {
			continue
		}
		if s.slow[want.Value] {
			return &want
		}
		result, err := searcher.Search(ctx, want.Value, func(string) {})
		if err != nil {
			s.slow[want.Value] = true
			return &want
		}
		state.found(want.Value, result)
	}
	return nil
}

// search runs a search to its end. The browser cancels it by ending the worker.
func (s *Session) search(name string) (string, error) {
	searcher, ok := s.board.(Searcher)
	if !ok {
		return "", errors.New("this board has nothing to search for")
	}
	var last time.Time
	return searcher.Search(context.Background(), name, func(text string) {
		if s.Progress != nil && time.Since(last) >= progressEvery {
			last = time.Now()
			s.Progress(text)
		}
	})
}
