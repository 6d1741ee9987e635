package engine

import (
	"context"
	"io"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
)

// A System is what a machine has beyond a [Host]: a shell, files and the go command.
type System interface {
	// Defaults returns the settings with which a session begins.
	Defaults() Settings
	// Command runs a command that acts outside the session.
	Command(ctx context.Context, t Turn, cmd cell.Command) error
	// Compiler returns the Compiler for one cell.
	Compiler(ctx context.Context, at Settings) (Compiler, error)
	// Ahead returns one for cells that have not been asked for yet. It fetches nothing.
	Ahead(ctx context.Context, at Settings, lowPriority bool) (AheadCompiler, error)
	Close() error
}

// An AheadCompiler builds cells for [Session.Prefetch].
type AheadCompiler interface {
	Compiler
	GoCommand
	// Serves reports whether it builds a cell as other settings would.
	Serves(ctx context.Context, at Settings) bool
	// Load compiles packages, all at once.
	Load(ctx context.Context, paths ...string) error
}

// A Turn is a running cell, as the commands of a [System] see it.
type Turn struct {
	Request  Request
	Settings *Settings // a change lasts for the session
	Out      *output.Sink

	x *execution
}

func (x *execution) turn() Turn { return Turn{x.req, &x.settings, x.out, x} }

// Printf writes to the cell's standard output.
func (t Turn) Printf(format string, args ...any) { t.x.printf(format, args...) }

// Capture copies the rest of the cell's output to w, and then closes it.
func (t Turn) Capture(w io.WriteCloser) {
	if t.Out.CopyTo(w); t.x.capture != nil {
		t.x.capture.Close()
	}
	t.x.capture = w
}

// Redirect has the cell built as WebAssembly for goos, along with some more
// declarations. Its program is given to start, and is not run.
func (t Turn) Redirect(goos string, more *cell.Cell, start func(context.Context, *Built) error) {
	t.x.memory, t.x.elsewhere = t.x.memory.With(more), &target{goos, start}
}

// LastProgram returns the last cell with all that was remembered, or nil.
func (t Turn) LastProgram() *cell.Program {
	if t.x.last == nil {
		return nil
	}
	return t.x.last()
}

// Shell has run carry out a shell command, on the cell's clock. asks is "%with_inputs"
// or "%with_password" if that came before it. As in a terminal, a command that fails
// is noted and stops nothing.
func (t Turn) Shell(ctx context.Context, run func(ctx context.Context, job Job, asks string) (Exit, error)) error {
	ctx, stop := t.x.startClock(ctx)
	defer stop()
	job, asks := t.x.job(nil), t.x.asks
	t.x.asks = ""
	exit, err := run(ctx, job, asks)
	job.Console.Finish(exit.Code)
	if err == nil && exit.Code != 0 {
		t.Out.Printf(output.Stderr, "%s\n", exit)
	}
	return err
}

// Settings returns those of the session's next cell.
func (s *Session) Settings() Settings { return s.snapshot().settings }

// Compiler returns what would build the session's next cell.
func (s *Session) Compiler(ctx context.Context) (Compiler, error) {
	return s.compiler(ctx, s.Settings())
}
