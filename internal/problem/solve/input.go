package solve

import (
	"context"
	"io"
	"io/fs"
)

// Interruptible returns a reader of in that fails with ctx's error once ctx ends,
// even if it is then waiting for a terminal or a pipe.
func Interruptible(ctx context.Context, in io.Reader) io.Reader {
	r := &interruptible{ctx: ctx, in: in, mayBlock: true}
	if file, ok := in.(interface{ Stat() (fs.FileInfo, error) }); ok {
		info, err := file.Stat()
		r.mayBlock = err != nil || !info.Mode().IsRegular()
	}
	return r
}

type interruptible struct {
	ctx      context.Context
	in       io.Reader
	mayBlock bool
	buf      []byte // an abandoned read must not write to the caller's memory
}

func (r *interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if !r.mayBlock {
		return r.in.Read(p)
	}
	if len(r.buf) < len(p) {
		r.buf = make([]byte, len(p))
	}
	var n int
	buf, done := r.buf[:len(p)], make(chan error, 1)
	go func() {
		var err error
		n, err = r.in.Read(buf)
		done <- err
	}()
	select {
	case err := <-done:
		return copy(p, buf[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
