package solve

import (
	"bufio"
	"io"
	"sync"
	"time"
)

// flushDelay is the longest that an answer waits in an [Output].
const flushDelay = 20 * time.Millisecond

// An Output buffers answers, but only briefly: a million small cases take few
// system calls, and yet an answer shows while the next case is solved or typed.
type Output struct {
	mu      sync.Mutex
	w       *bufio.Writer
	timer   *time.Timer // nil while no flush is due
	written bool
}

// NewOutput returns an Output that writes to w. Call Flush when done.
func NewOutput(w io.Writer) *Output {
	return &Output{w: bufio.NewWriterSize(w, 64<<10)}
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer == nil {
		// The buffer keeps a failure for the next Write or Flush to return.
		o.timer = time.AfterFunc(flushDelay, func() { _ = o.Flush() })
	}
	o.written = o.written || len(p) > 0
	return o.w.Write(p)
}

// Flush passes on all that has been written.
func (o *Output) Flush() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	return o.w.Flush()
}

// Empty reports whether nothing has been written.
func (o *Output) Empty() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return !o.written
}
