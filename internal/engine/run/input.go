package run

import (
	"context"
	"os"
	"time"

	"github.com/janpfeifer/gonb/gonbui/protocol"

	"gridbook/internal/engine/proc"
)

// An input is a program's stdin. It asks the user for a line when the program
// requests one over the display pipe, and when the program is seen to wait for one.
type input struct {
	job      Job
	out      *outputs
	r, w     *os.File // nil if the user is not there to ask
	requests chan protocol.InputRequest
}

const (
	pollTime = 40 * time.Millisecond
	// blindPolls is how long to let a program that mentions stdin run before
	// asking, on a system that does not tell whether it is reading.
	blindPolls = 8
)

func newInput(job Job, out *outputs) (*input, error) {
	in := &input{job: job, out: out, requests: make(chan protocol.InputRequest, 64)}
	if job.Input == nil || job.Cmd.Stdin != nil {
		return in, nil
	}
	var err error
	if in.r, in.w, err = os.Pipe(); err != nil {
		return nil, err
	}
	job.Cmd.Stdin = in.r
	return in, nil
}

// request queues a prompt, or drops it if nobody will answer.
func (in *input) request(req protocol.InputRequest) {
	select {
	case in.requests <- req:
	default:
	}
}

// serve feeds the process until ctx is done or the user ends the input.
func (in *input) serve(ctx context.Context, process *proc.Process) {
	if in.w == nil {
		return
	}
	defer in.w.Close()
	// A write to a program that does not read must not outlast it.
	defer context.AfterFunc(ctx, func() { in.r.Close(); in.w.Close() })()
	for {
		req, ok := in.await(ctx, process)
		if !ok {
			return
		}
		in.out.drain()
		in.out.sink.Flush()
		line, err := in.job.Input(ctx, req.Prompt, req.Password)
		if err != nil || line == "\x04" || line == "^D" { // a console passes on Ctrl-D itself
			return
		}
		if _, err := in.w.WriteString(line + "\n"); err != nil {
			return
		}
	}
}

// await returns when the program wants a line.
func (in *input) await(ctx context.Context, process *proc.Process) (protocol.InputRequest, bool) {
	ticker := time.NewTicker(pollTime)
	defer ticker.Stop()
	for polls, waiting := 1, 0; ; polls++ {
		select {
		case <-ctx.Done():
			return protocol.InputRequest{}, false
		case req := <-in.requests:
			return req, true
		case <-ticker.C:
		}
		if polls == 25 {
			ticker.Reset(5 * pollTime) // a long computation
		}
		reading, known := process.Reading(in.r)
		if waiting++; !reading {
			waiting = 0
		}
		// Seeing it twice gives a request that is on its way the time to arrive.
		if len(in.requests) == 0 && (waiting >= 2 || !known && in.job.UsesStdin && polls >= blindPolls) {
			return protocol.InputRequest{Password: in.job.Password}, true
		}
	}
}

func (in *input) close() {
	if in.r != nil {
		in.r.Close()
		in.w.Close()
	}
}
