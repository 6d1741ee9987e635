package run

import (
	"bytes"
	"crypto/rand"
	"os"
	"sync"
)

// A stream reads one of a program's outputs.
//
// It keeps the pipe's writing end too. To learn that it has read all that the
// program has written, it writes a mark there and waits to read it. That works
// on every system, and even while a stray child holds the pipe open.
type stream struct {
	w    *os.File
	mark []byte // then one byte: whether to stop
	seen chan struct{}

	mu     sync.Mutex
	closed bool
}

// newStream returns a stream that calls deliver with each piece of text.
func newStream(deliver func(string)) (*stream, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	// No text starts like the mark, so none is held back in case it is one.
	s := &stream{w: w, mark: []byte("\xff" + rand.Text()), seen: make(chan struct{})}
	go s.read(r, deliver)
	return s, nil
}

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

func (s *stream) read(r *os.File, deliver func(string)) {
	defer close(s.seen)
	defer r.Close()
	buf := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buf)
	pass := func(data []byte) {
		if len(data) > 0 {
			deliver(string(data))
		}
	}

	for kept := 0; ; {
		n, err := r.Read(buf[kept:])
		data := buf[:kept+n]
		for {
			before, after, found := bytes.Cut(data, s.mark)
			if !found || len(after) == 0 {
				break
			}
			if pass(before); after[0] == 1 {
				return
			}
			s.seen <- struct{}{}
			data = after[1:]
		}
		text := len(data)
		if i := bytes.LastIndexByte(data, s.mark[0]); i >= 0 && bytes.HasPrefix(s.mark, data[i:]) {
			text = i
		}
		if pass(data[:text]); err != nil {
			return
		}
		kept = copy(buf[:], data[text:])
	}
}

// drain returns once all that was written has been delivered.
func (s *stream) drain() { s.sync(0) }

// close drains the stream and ends it.
func (s *stream) close() { s.sync(1) }

func (s *stream) sync(stop byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	if _, err := s.w.Write(append(bytes.Clone(s.mark), stop)); err != nil || stop == 1 {
		s.closed = true
		s.w.Close()
	}
	<-s.seen
}
