// Package run runs one program for a cell: it streams the program's output,
// serves its display pipe, and answers its reads from standard input.
package run

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"

	"gridbook/internal/engine/output"
	"gridbook/internal/engine/proc"
)

// An InputFunc asks the user for a line. ctx is done when it is no longer wanted.
type InputFunc = func(ctx context.Context, prompt string, password bool) (string, error)

// A Job is a program to run.
type Job struct {
	Cmd *exec.Cmd // if it has no Stdin, Input provides one

	Input     InputFunc // nil gives the program an empty input
	UsesStdin bool      // a hint for systems that do not tell when a program reads
	Password  bool      // hide what is typed

	Displays bool // it gets display pipes
	// Page is what widgets talk to. If it is nil, they stop the program with [ErrNoPage].
	Page output.Page
}

// A StartError reports that a program could not be started.
type StartError struct{ error }

func (e StartError) Unwrap() error { return e.error }

// Run runs a job to its end, and passes all its output to the console, which the
// caller then finishes. If ctx ends the job, Run returns the cause.
func Run(ctx context.Context, guard *proc.Guard, job Job, console *output.Console) (*os.ProcessState, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	out, err := newOutputs(console)
	if err != nil {
		return nil, err
	}
	defer out.close()
	cmd := job.Cmd
	cmd.Stdout, cmd.Stderr = out.stdout.w, out.stderr.w

	in, err := newInput(job, out)
	if err != nil {
		return nil, err
	}
	defer in.close()

	var pipes pipes
	defer pipes.close()
	if job.Displays {
		serve := func(conn io.ReadWriter, catchUp func()) { serveDisplays(ctx, conn, catchUp, out, in, cancel) }
		if err := pipes.open(guard, serve); err != nil {
			return nil, err
		}
	}
	cmd.Env = append(cmd.Env, pipes.env...)

	process, err := guard.Start(cmd)
	if err != nil {
		return nil, StartError{err}
	}
	running, ended := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	helpers.Go(func() { in.serve(running, process) })
	helpers.Go(func() {
		select {
		case <-console.Flooded():
			cancel(output.ErrFlood)
		case <-running.Done():
		}
	})
	err = process.Wait(ctx)
	cause := context.Cause(ctx)
	ended()
	helpers.Wait()

	if pipes.finish(cause != nil); errors.Is(context.Cause(ctx), ErrNoPage) {
		cause = ErrNoPage
	}
	switch {
	case cause != nil:
		return cmd.ProcessState, cause
	case cmd.ProcessState == nil:
		return nil, err
	}
	return cmd.ProcessState, nil
}

// outputs is a program's stdout and stderr.
type outputs struct {
	sink           *output.Console
	stdout, stderr *stream
}

func newOutputs(console *output.Console) (*outputs, error) {
	o := &outputs{sink: console}
	var err error
	if o.stdout, err = newStream(func(text string) { console.Write(output.Stdout, text) }); err != nil {
		return nil, err
	}
	if o.stderr, err = newStream(func(text string) { console.Write(output.Stderr, text) }); err != nil {
		o.stdout.close()
		return nil, err
	}
	return o, nil
}

// drain returns once the sink has all that the program has written so far.
func (o *outputs) drain() {
	o.stdout.drain()
	o.stderr.drain()
	o.sink.Alive()
}

func (o *outputs) close() {
	o.stdout.close()
	o.stderr.close()
}
