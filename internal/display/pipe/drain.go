package pipe

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"sync"
)

// A DrainReader reads a pipe, and lets another goroutine wait until all that was written
// to it has been dealt with. That is how output from several pipes is put in order.
//
// It keeps the pipe's writing end too. It writes a mark there, which Read takes out again.
// That works on every system, and even while a stray child holds the pipe open.
type DrainReader struct {
	r    io.Reader
	w    io.Writer
	mark []byte // then one byte: goOn or stop

	buffer  []byte
	unread  []byte // in buffer
	err     error  // that ended the reading
	reached chan struct{}
	ended   chan struct{}

	marking sync.Mutex
}

// What Read does at a mark.
const (
	goOn = iota
	stop
)

// NewDrainReader returns a reader of the pipe whose ends are r and w.
func NewDrainReader(r io.Reader, w io.Writer) *DrainReader {
	// No text starts like the mark, and no gob message ends so: neither is held back in case it is one.
	mark := fmt.Appendf(nil, "\xff%016x%016x", rand.Uint64(), rand.Uint64())
	return &DrainReader{r: r, w: w, mark: mark, reached: make(chan struct{}), ended: make(chan struct{})}
}

// Read reads what others wrote to the pipe. A call tells that all earlier data has been dealt with.
func (d *DrainReader) Read(p []byte) (int, error) {
	for d.err == nil {
		switch at := d.nextMark(); {
		case at > 0:
			n := copy(p, d.unread[:at])
			d.unread = d.unread[n:]
			return n, nil
		case len(d.unread) <= len(d.mark):
			d.fill()
		case d.unread[len(d.mark)] == stop:
			d.end(io.EOF)
		default:
			d.unread = d.unread[len(d.mark)+1:]
			d.reached <- struct{}{}
		}
	}
	return 0, d.err
}

// nextMark returns how many unread bytes come before a mark, or before what may be the start of one.
func (d *DrainReader) nextMark() int {
	if at := bytes.Index(d.unread, d.mark); at >= 0 {
		return at
	}
	if at := bytes.LastIndexByte(d.unread, d.mark[0]); at >= 0 && bytes.HasPrefix(d.mark, d.unread[at:]) {
		return at
	}
	return len(d.unread)
}

// bufferSize is what a pipe holds on Linux.
const bufferSize = 64 << 10

var buffers = sync.Pool{New: func() any { return new([bufferSize]byte) }}

func (d *DrainReader) fill() {
	if d.buffer == nil {
		d.buffer = buffers.Get().(*[bufferSize]byte)[:]
	}
	kept := copy(d.buffer, d.unread)
	n, err := d.r.Read(d.buffer[kept:])
	if d.unread = d.buffer[:kept+n]; n == 0 && err != nil {
		d.end(err)
	}
}

func (d *DrainReader) end(err error) {
	buffers.Put((*[bufferSize]byte)(d.buffer))
	d.buffer, d.unread, d.err = nil, nil, err
	close(d.ended)
}

// Drain returns once the reader has come back for more after all that was written so far.
func (d *DrainReader) Drain() { d.await(goOn) }

// End is Drain, after which Read gives [io.EOF].
func (d *DrainReader) End() { d.await(stop) }

func (d *DrainReader) await(then byte) {
	d.marking.Lock()
	defer d.marking.Unlock()
	select {
	case <-d.ended:
		return
	default:
	}
	if _, err := d.w.Write(append(bytes.Clone(d.mark), then)); err != nil {
		return // the pipe is being closed
	}
	select {
	case <-d.reached:
	case <-d.ended:
	}
}
