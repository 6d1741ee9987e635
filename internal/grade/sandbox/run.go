package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"gridbook/internal/check"
	"gridbook/internal/display/pipe"
	"gridbook/internal/engine/proc"
)

// The milestones that a program passes to gridbook.milestone(which i32). Only
// the marker's own code can, so they prove what no output or exit status does.
const (
	Started  = 1 // the initialisers have run
	Finished = 2 // the teacher's code has run to its end
)

// Data is the files that a program can read.
type Data struct {
	Root string // a folder of this machine
	Dir  string // the program's own folder, as a slash path from Root
}

// A Job is one question for a module.
type Job struct {
	Arg  string // the program's argument
	Data Data
	Seed int
	// Limit is the CPU time for one board of a check that sets none of its own.
	Limit time.Duration
}

// The other limits on time follow from [Job.Limit].
const (
	kernelLimit   = 5 * time.Second // what a kernel allows a board
	outsideFactor = 2               // for the code around the checks, such as tests
	totalFactor   = 8               // for all the runs of a job
)

// A Result is what a job did.
type Result struct {
	check.Result
	Started, Finished bool
	Overran           bool   // it was stopped, and not by a check
	Output            string // the start of what it printed outside its checks
}

// Run runs a job under the supervisor of checks. An error is the machine's, or ctx's.
func (m *Module) Run(ctx context.Context, job Job) (Result, error) {
	var result Result
	var output firstBytes
	left := totalFactor * job.Limit
	s := check.Supervisor{
		Stdout: &output, Stderr: &output, Display: func(pipe.Display) {},
		Slowdown: float64(job.Limit) / float64(kernelLimit), Limit: outsideFactor * job.Limit,
		Seed: job.Seed, Figures: true, Brisk: true,
	}
	s.Launch = func(ctx context.Context, run *check.Run) (check.Exit, error) {
		var used atomic.Int64
		run.SetClock(func() time.Duration { return time.Duration(used.Load()) })
		defer func() { left -= time.Duration(used.Load()) }()
		return m.launch(ctx, runOrder{job.Arg, run.Env(), job.Data}, func(e event) error {
			if used.Store(int64(e.Used)); run.Late() || e.Used > left {
				return check.ErrOverran
			}
			switch e.Kind {
			case printed:
				_, _ = run.Stdout.Write(e.Data)
			case reported:
				run.Report(e.Data)
			case reached:
				result.Started = result.Started || e.Data[0] == Started
				result.Finished = result.Finished || e.Data[0] == Finished && run.Live()
			}
			return nil
		})
	}
	var err error
	result.Result, err = s.Run(ctx)
	result.Output = strings.ToValidUTF8(string(output), "\ufffd")
	if result.Overran = errors.Is(err, check.ErrOverran); result.Overran {
		err = nil
	}
	return result, err
}

const maxOutput = 4 << 10

// firstBytes keeps the start of what is written to it.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), maxOutput-len(*b))]...)
	return len(p), nil
}

// A runner is the parent's side of a child that runs a module.
type runner struct {
	cmd     *exec.Cmd
	process *proc.Process
	orders  *gob.Encoder
	events  *gob.Decoder
	stderr  bytes.Buffer
}

// launch has the module's child run the program, and ends the child if ctx is
// done or take returns an error.
func (m *Module) launch(ctx context.Context, o runOrder, take func(event) error) (check.Exit, error) {
	if m.runner == nil {
		if err := m.startRunner(); err != nil {
			return check.Exit{}, err
		}
	}
	r := m.runner
	keep := context.AfterFunc(ctx, func() { _ = r.cmd.Process.Kill() })
	var e event
	var refusal error
	err := r.orders.Encode(o)
	for err == nil && refusal == nil && e.Kind != exited {
		e = event{}
		if err = r.events.Decode(&e); err == nil {
			refusal = take(e)
		}
	}
	if alive := keep(); !alive || err != nil || refusal != nil {
		m.stopRunner()
	}
	if err != nil && ctx.Err() == nil {
		cause, _, _ := strings.Cut(r.stderr.String(), "\n")
		return check.Exit{}, fmt.Errorf("the sandbox ended with %v: %s", r.cmd.ProcessState, cause)
	}
	return e.Exit, refusal
}

func (m *Module) startRunner() error {
	r := &runner{cmd: m.box.child()}
	r.cmd.Stderr = &r.stderr
	var in io.Writer
	var out io.Reader
	var err error
	if in, err = r.cmd.StdinPipe(); err != nil {
		return err
	}
	if out, err = r.cmd.StdoutPipe(); err != nil {
		return err
	}
	if r.process, err = m.box.guard.Start(r.cmd); err != nil {
		return err
	}
	r.orders, r.events, m.runner = gob.NewEncoder(in), gob.NewDecoder(out), r
	return r.orders.Encode(order{Module: m.dir})
}

func (m *Module) stopRunner() {
	if m.runner != nil {
		_ = m.runner.cmd.Process.Kill()
		_ = m.runner.process.Wait(context.Background()) // it says that it was killed
		m.runner = nil
	}
}
