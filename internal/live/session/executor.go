//go:build js && wasm

package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"syscall/js"
	"time"

	"gridbook/internal/check"
	"gridbook/internal/display/pipe"
	"gridbook/internal/engine"
	"gridbook/internal/engine/output"
)

// An executor is the [engine.Executor] of a page. It runs programs in the worker
// of ../web/run/programs.js, under the supervisor of checks.
type executor struct {
	compiler *compiler
	dir      string // where programs run
	*call
}

// A call is the run of a cell that the page has asked for, or of one above it that a value comes from.
type call struct {
	name     string // of the cell
	stdin    string
	limit    time.Duration // on the time outside checks, which have limits of their own
	verdicts []check.Verdict
}

// patience multiplies the time that checks allow, in a run with no limit.
const patience = 10

func (e *executor) Run(ctx context.Context, job engine.Job) (engine.Exit, error) {
	executable, err := e.compiler.link(ctx, job.Program) // at once, unless it has been dropped since
	if err != nil {
		return engine.Exit{}, err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-job.Console.Flooded():
			cancel(output.ErrFlood)
		case <-ctx.Done():
		}
	}()

	supervisor := check.Supervisor{
		Launch: func(ctx context.Context, run *check.Run) (check.Exit, error) {
			return e.launch(ctx, executable, job, run)
		},
		Stdout:  job.Console.Writer(output.Stdout),
		Stderr:  job.Console.Writer(output.Stderr),
		Display: func(d pipe.Display) { job.Console.Show(d, size(d)) },
		Limit:   e.limit,
	}
	if e.limit == 0 {
		supervisor.Slowdown = patience
	}
	if job.Traced != nil {
		replay := job
		replay.Path = job.Traced.Path // by which the worker tells executables apart
		traced, err := e.compiler.link(ctx, job.Traced.Program)
		if err != nil {
			return engine.Exit{}, err
		}
		supervisor.LaunchTraced = func(ctx context.Context, run *check.Run) (check.Exit, error) {
			return e.launch(ctx, traced, replay, run)
		}
	}
	result, err := supervisor.Run(ctx)
	e.verdicts = result.Verdicts
	host.Get("programs").Call("keepFiles")
	switch exit := result.Exit; {
	case errors.Is(err, check.ErrOverran):
		return engine.Exit{}, e.failure(engine.Timeout, fmt.Sprintf("stopped after running for %v", e.limit),
			"Does every loop end? A page gives a cell only so long; JupyterLab sets no limit.")
	case err != nil:
		return engine.Exit{}, err
	case exit.TooDeep: // in code that package unwind has not reached
		return engine.Exit{}, e.failure(engine.Panic, "fatal error: stack overflow",
			"The calls never stop: does the recursion have a base case, and does it reach it?",
			"If it is only deep, use JupyterLab: in a page, a package has room for some thousands of calls.")
	default:
		return engine.Exit{Code: exit.Code, Status: exit.Trap}, nil
	}
}

func (e *executor) failure(name, msg string, hints ...string) *engine.Error {
	traceback := append([]string{e.name + ": " + msg}, hints...)
	return &engine.Error{Name: name, Value: msg, Cell: e.name, Traceback: traceback}
}

// gonbuiPipes names the pipes of ../web/run/pipes.js.
var gonbuiPipes = []string{"GONB_PIPE=/.gonb/pipe", "GONB_PIPE_BACK=/.gonb/pipe-back"}

// launch runs a program once, and ends it when ctx is done.
func (e *executor) launch(ctx context.Context, program js.Value, job engine.Job, run *check.Run) (check.Exit, error) {
	// A slow browser may take seconds to start the program, which are not its fault.
	run.SetClock(func() time.Duration { return 0 })
	receive := js.FuncOf(func(_ js.Value, args []js.Value) any {
		switch data := goBytes(args[1]); args[0].String() {
		case "start":
			run.SetClock(newClock().elapsed)
		case "stdout":
			_, _ = run.Stdout.Write(data) // A console takes everything.
		case "stderr":
			_, _ = run.Stderr.Write(data)
		case "display":
			run.Display(data)
		case "check":
			run.Report(data)
		}
		return nil
	})
	defer receive.Release()

	folders := []string{"PWD=" + e.dir, "GONB_DIR=" + e.dir, "TMPDIR=" + tempDir}
	env := slices.Concat(folders, gonbuiPipes, job.Env, []string{run.Env()})
	programs := host.Get("programs")
	exit, err := await(ctx, programs.Call("launch", map[string]any{
		"executable": program,
		"args":       jsStrings(append([]string{job.Path}, job.Args...)),
		"env":        jsStrings(lastWins(env)),
		"stdin":      e.stdin,
		"withheld":   jsStrings(store{}.unneeded(job.Program)),
		"counts":     !run.Replay || run.Plan.Task.Mode == check.Describe,
	}, receive))
	if err != nil {
		programs.Call("end")
		return check.Exit{}, nil
	}
	return check.Exit{
		Code:    exit.Get("code").Int(),
		Trap:    exit.Get("trap").String(),
		TooDeep: exit.Get("tooDeep").Bool(),
	}, nil
}

// lastWins reverses an environment. The engine means the last entry for a name, and Go takes the first.
func lastWins(env []string) []string {
	slices.Reverse(env)
	return env
}

// size returns about how many bytes a display takes.
func size(d pipe.Display) (n int) {
	for _, value := range d.Data {
		if text, ok := value.(string); ok {
			n += len(text)
		}
	}
	return n
}
