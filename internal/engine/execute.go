package engine

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
)

// An execution is one cell being run.
type execution struct {
	state
	session *Session
	req     Request
	out     *output.Sink

	timeLeft  time.Duration
	capture   io.Closer // from %capture
	asks      string    // "%with_inputs" or "%with_password", for the next shell command
	recalling bool      // commands may change the state, and nothing else
	elsewhere *target   // from %wasm
}

// A target is a place other than the host for a cell's program to run in.
type target struct {
	wasm  string // the GOOS of its WebAssembly
	start func(context.Context, *Built) error
}

func (s *Session) newExecution(req Request) *execution {
	req.Name = cmp.Or(req.Name, "the cell")
	out := output.NewSink(req.Emit, s.host.batch())
	return &execution{session: s, req: req, state: s.snapshot(), out: out, timeLeft: req.Timeout}
}

func (x *execution) execute(ctx context.Context) error {
	c, syntaxErr := cell.Parse(x.req.Name, x.req.Source)
	if err := x.session.host.refuse(c); err != nil {
		return err
	}
	if x.req.Above != nil {
		if err := x.recall(ctx, x.req.Above); err != nil {
			return err
		}
	}
	for _, cmd := range c.Commands {
		if err := x.command(ctx, cmd); err != nil {
			return commandError(c.Source, cmd, err)
		}
		x.commit()
	}
	if syntaxErr != nil || !c.HasCode() {
		return syntaxErr
	}

	// Another process may trim or delete the cache between the build and the start.
	before := x.memory
	for attempt := range 3 {
		if err := x.buildAndRun(ctx, before, c, attempt == 0); !errors.As(err, &vanishedError{}) {
			return err
		}
		time.Sleep(time.Duration(attempt) * 10 * time.Millisecond)
	}
	return x.buildAndRun(ctx, before, c, false)
}

// buildAndRun does a cell's Go code. Only the first attempt tells what building had to say.
func (x *execution) buildAndRun(ctx context.Context, memory cell.Memory, c *cell.Cell, first bool) error {
	at, start := x.settings, x.runProgram
	if x.elsewhere != nil {
		at.wasm, start = x.elsewhere.wasm, x.elsewhere.start
	}
	compiler, err := x.session.host.compiler(ctx, at)
	if err != nil {
		return err
	}
	result, err := buildCell(ctx, compiler, memory, c, !x.req.CompileOnly)
	if first {
		for _, path := range result.found {
			const notice = "Using a package from this machine's module cache. For other machines, add: import %q\n"
			x.out.Printf(output.Stderr, notice, path)
		}
	}
	if err != nil {
		return err
	}
	x.memory, x.last = result.memory, result.whole
	x.commit()
	if result.path == "" || x.req.CompileOnly {
		return nil
	}
	built := &Built{Path: result.path, Args: c.Args, Program: result.program, memory: x.memory, settings: x.settings}
	if x.req.Built != nil {
		x.req.Built(built)
	}
	return start(ctx, built)
}

// commit makes the cell's state the session's.
func (x *execution) commit() {
	x.session.mu.Lock()
	defer x.session.mu.Unlock()
	x.session.state = x.state
}

func (x *execution) finish() {
	x.out.Close()
	if x.capture != nil {
		x.capture.Close()
	}
}

func (x *execution) runProgram(ctx context.Context, built *Built) error {
	job := x.job(func(stream, text string) string {
		if stream == output.Stderr { // where package flag prints the program's name
			text = strings.ReplaceAll(text, built.Path, x.req.Name)
		}
		return built.Program.Translate(text)
	})
	job.Path, job.Args, job.Program = built.Path, built.Args, built.Program

	ctx, stop := x.startClock(ctx)
	defer stop()
	exit, err := x.session.host.run(ctx, x.settings, job)
	crash := job.Console.Finish(exit.Code)
	if err != nil {
		return err
	}
	return exitError(x.req.Name, built, exit, crash)
}

// job returns a job with the cell's environment, input and output.
func (x *execution) job(translate func(stream, text string) string) Job {
	env := slices.Concat(x.settings.env, x.req.Env)
	return Job{Env: env, Input: x.req.Input, Page: x.req.Page, Console: output.NewConsole(x.out, translate)}
}

// startClock spends the cell's time until stop is called. The context ends when none is left.
func (x *execution) startClock(ctx context.Context) (_ context.Context, stop func()) {
	if x.req.Timeout == 0 {
		return ctx, func() {}
	}
	start := time.Now()
	ctx, cancel := context.WithTimeoutCause(ctx, x.timeLeft, timeoutError(x.req.Timeout))
	return ctx, func() { cancel(); x.timeLeft -= time.Since(start) }
}
