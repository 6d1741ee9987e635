package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/engine/output"
	"gridbook/internal/values"
)

// An execution is one cell being run.
type execution struct {
	state
	session *Session
	req     Request
	out     *output.Sink
	start   state // that of the first of the request's cells above

	timeLeft  time.Duration
	capture   io.Closer // from %capture
	asks      string    // "%with_inputs" or "%with_password", for the next shell command
	recalling bool      // commands may change the state, and nothing else
	elsewhere *target   // from %wasm

	saved []*cell.Value // what its program has left
}

// A target is a place other than the host for a cell's program to run in.
type target struct {
	wasm  string // the GOOS of its WebAssembly
	start func(context.Context, *Built) error
}

func (s *Session) newExecution(req Request) *execution {
	req.Name = cmp.Or(req.Name, "the cell")
	out := output.NewSink(req.Emit, s.host.Batch)
	return &execution{session: s, req: req, state: s.snapshot(), out: out, start: s.initial, timeLeft: req.Timeout}
}

func (x *execution) execute(ctx context.Context) error {
	x.out.Write(output.Stderr, x.session.notice)
	x.session.notice = ""
	c, syntaxErr := cell.Parse(x.req.Name, x.req.Source)
	c.Source.ID, c.Trace = x.req.ID, c.Trace || x.req.Trace
	if err := x.session.admit(c); err != nil {
		return err
	}
	var above *recaller
	if x.req.Above != nil {
		var err error
		if above, err = x.newRecaller(ctx, x.req.Above); err != nil {
			return err
		}
		if err := above.prepare(ctx, c); err != nil {
			return err
		}
	}
	if err := x.commands(ctx, c); err != nil {
		return err
	}
	if syntaxErr != nil {
		syntaxErr = x.mentionNewerGo(ctx, x.refuse(c, syntaxErr))
	}
	x.memory = x.memory.Revise(c, syntaxErr)
	x.commit()
	switch {
	case syntaxErr != nil:
		return syntaxErr
	case !c.HasCode():
		return nil
	case above == nil || !x.memory.MayHaveValues(c):
		return x.doCode(ctx, c)
	}
	// The cells below will want the very values that this run leaves.
	inputs := above.inputs(c)
	// As in a kernel, a cell that is run again goes on from what it left.
	if last := x.session.lastRuns[x.req.ID+x.req.Name]; last.asked && last.inputs == inputs {
		x.memory = x.memory.WithValues(last.values)
	}
	err := x.doCode(ctx, c)
	if err == nil && x.saved != nil {
		x.session.lastRuns[x.req.ID+x.req.Name] = lastRun{inputs, x.saved, true}
	}
	return err
}

// doCode builds and runs a cell's Go code.
func (x *execution) doCode(ctx context.Context, c *cell.Cell) error {
	if x.elsewhere != nil || x.session.host.Store == nil {
		c = c.Apart()
	}
	// Another process may trim or delete the cache between the build and the start.
	before := x.memory
	for attempt := range 3 {
		if err := x.buildAndRun(ctx, before, c, attempt == 0); !errors.As(err, &VanishedError{}) {
			return err
		}
		time.Sleep(time.Duration(attempt) * 10 * time.Millisecond)
	}
	return x.buildAndRun(ctx, before, c, false)
}

// buildAndRun is one attempt of doCode. Only the first tells what building had to say.
func (x *execution) buildAndRun(ctx context.Context, memory cell.Memory, c *cell.Cell, first bool) error {
	at, start := x.settings, x.runAndKeep
	if x.elsewhere != nil {
		at.Wasm, start = x.elsewhere.wasm, x.elsewhere.start
	}
	compiler, err := x.session.compiler(ctx, at)
	if err != nil {
		return err
	}
	result, err := buildCell(ctx, compiler, memory, c, !x.req.CompileOnly)
	if err != nil {
		return x.refuse(c, err)
	}
	x.memory, x.last = result.memory, result.whole
	if first {
		x.sayWhatBroke(memory, result.broke)
	}
	p := result.program
	if p != nil && x.req.CompileOnly {
		x.memory = x.memory.WithValues(p.Makes)
	} else if p != nil && first {
		x.sayWhatIsNotKept(p)
	}
	x.commit()
	if x.req.CompileOnly {
		return nil
	}
	built := &Built{Path: result.path, Args: c.Args, Program: p, source: c.Source, memory: x.memory, settings: x.settings}
	if built.byGo = result.byGo; c.Trace {
		err = x.linkTraced(ctx, compiler, built, result.tracing)
	}
	if err != nil || built.Path == "" {
		return err
	}
	if x.req.Built != nil {
		x.req.Built(built)
	}
	if err = start(ctx, built); err == nil {
		x.offer(result.submissions)
		return nil
	}
	if e, ok := errors.AsType[*Error](err); ok && e.unloaded && p.Rebinds() {
		// None of the cell has run yet, and it may well do without the variables that it replaces.
		return x.buildAndRun(ctx, memory, c.Shadowing(), false)
	}
	x.memory = x.memory.WithValues(p.Failed(c.Source))
	x.commit()
	if errors.As(err, new(timeoutError)) && len(c.Initialisers()) > 0 {
		return x.setAsideIfEndless(ctx, c, err)
	}
	return err
}

// setAsideIfEndless deals with a cell whose time ran out. If that was because of its
// initialisers, which every later program would run too, they are set aside.
func (x *execution) setAsideIfEndless(ctx context.Context, c *cell.Cell, timeout error) error {
	if c.HasMain() {
		empty, _ := cell.Parse(x.req.Name, "%%")
		probe := x.session.newExecution(Request{Timeout: x.req.Timeout})
		defer probe.finish()
		// Whatever the probe does to the session is undone.
		defer x.commit()
		if !errors.As(probe.doCode(ctx, empty), new(timeoutError)) {
			return timeout
		}
	}
	x.memory = x.memory.SetAside(c, timeout.Error())
	x.commit()
	e := asError(ctx, x.req.Name, timeout)
	e.addHint(fmt.Sprintf("The time went on initialising %s. From now on, only cells that use that wait for it.",
		strings.Join(c.Initialisers(), ", ")))
	return e
}

// refuse returns the error of a cell that was not built. If its code is to blame,
// the session notes that what it remembers of that code is out of date.
func (x *execution) refuse(c *cell.Cell, err error) error {
	e, explained := errors.AsType[*Error](err)
	if !explained && !errors.As(err, new(*cell.Error)) {
		return err
	}
	x.memory = x.memory.Refuse(c.Source, err)
	x.commit()
	// Only in a kernel can a user run cells out of order.
	if explained && e.unknown != "" && x.req.Above == nil && !x.session.host.Batch {
		e.addHint(fmt.Sprintf("If a cell above declares %s, run the cells above first: "+
			"a kernel knows only those that have run since it started.", e.unknown))
	}
	return err
}

// mentionNewerGo adds to a syntax error that the fault may be this program's, if that is so.
func (x *execution) mentionNewerGo(ctx context.Context, syntaxErr error) error {
	compiler, err := x.session.compiler(ctx, x.settings)
	goCmd, ok := compiler.(GoCommand)
	if err != nil || !ok || goCmd.NewerGo() == "" {
		return syntaxErr
	}
	e := asError(ctx, x.req.Name, syntaxErr)
	e.addHint(goCmd.NewerGo())
	return e
}

// sayWhatBroke tells of the declarations that compiled before the cell, and do not now.
func (x *execution) sayWhatBroke(before cell.Memory, broke []cell.Broken) {
	for _, b := range broke {
		known := slices.ContainsFunc(before.Broken(), func(old cell.Broken) bool { return old.Name == b.Name })
		// Cells that were only recalled may never have compiled.
		if !known && x.req.Above == nil {
			const notice = "%s no longer compiles, and cells that use it will fail until it does:\n    %v\n"
			x.out.Printf(output.Stderr, notice, b.Name, b.Fault)
		}
	}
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

// runAndKeep runs a cell's program, and takes in the values that it leaves.
func (x *execution) runAndKeep(ctx context.Context, built *Built) error {
	store := x.session.host.Store
	if store == nil || !built.Program.Any() {
		_, err := x.runProgram(ctx, built)
		return err
	}
	x.session.runs++
	name := fmt.Sprint("values-", x.session.runs)
	exit, err := x.runProgram(ctx, built, values.SaveVariable+"="+store.Dir()+"/"+name)
	return x.keepValues(store, built, name, exit, err)
}

// runProgram runs a cell's program on the values that it was built for.
func (x *execution) runProgram(ctx context.Context, built *Built, env ...string) (exit Exit, err error) {
	if x.session.host.Executor == nil {
		return Exit{}, nil
	}
	job := x.job(func(stream, text string) string {
		if stream == output.Stderr { // where package flag prints the program's name
			text = strings.ReplaceAll(text, built.Path, x.req.Name)
		}
		return built.Program.Translate(text)
	})
	job.Path, job.Args, job.Program = built.Path, built.Args, built.Program
	if job.Env = append(job.Env, env...); len(built.Program.Loads) > 0 {
		job.Env = append(job.Env, loadEnv(x.session.host.Store, built.Program))
	}

	if job.Traced = built.replay; job.Traced != nil {
		job.Env = append(job.Env, check.TracedVariable+"="+job.Traced.Path)
	}
	if built.code != nil {
		show := x.collectSteps(built, job.Console)
		defer func(ctx context.Context) { show(ctx, err) }(ctx)
	}

	ctx, stop := x.startClock(ctx)
	defer stop()
	exit, err = x.session.host.Executor.Run(ctx, job)
	crash := job.Console.Finish(exit.Code)
	if err != nil {
		return exit, err
	}
	return exit, exitError(x.req.Name, built, exit, crash)
}

// job returns a job with the cell's environment, input and output.
func (x *execution) job(translate func(stream, text string) string) Job {
	env, console := slices.Concat(x.settings.Env, x.req.Env), output.NewConsole(x.out, translate)
	return Job{Env: env, Input: x.req.Input, Page: x.req.Page, Console: console, Dir: x.settings.Dir}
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
