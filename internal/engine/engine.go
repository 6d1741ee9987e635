// Package engine runs notebook cells: text goes in, and output events come out.
//
// A [Session] remembers declarations and values. For each cell it runs the
// commands, has package cell compose a program, a [Compiler] build it and an
// [Executor] run it, and explains what went wrong in terms of cells.
//
// Package native gives a session this machine's Go, processes, shell and files. This
// package also builds as WebAssembly, so that a page can give it a [Host] of its own.
package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
	"gridbook/internal/trace"
)

type (
	// An Event is a [Stream], a [Display] or a [Clear].
	Event = output.Event
	// A Stream is text that a cell wrote to "stdout" or "stderr".
	Stream = output.Stream
	// A Display is rich output.
	Display = output.Display
	// A Clear takes away all that the cell has shown so far.
	Clear = output.Clear
	// A Page is the browser's page that shows a notebook.
	Page = output.Page
)

// A Request asks for a cell to be run.
type Request struct {
	Name   string // what errors call the cell, such as "cell 3"
	Source string
	ID     string // the same whenever this cell is run, however it is edited; may be empty

	// Emit receives the output. It is never called concurrently, nor after
	// Execute returns. While it blocks, so does the program's writing.
	Emit func(Event)
	// Input, if it is nil or fails, gives the program the end of its input.
	Input InputFunc
	// Page, if it is nil, makes GoNB's widgets an error.
	Page Page
	// Env holds NAME=VALUE pairs to add to the environment of this run alone.
	Env []string

	// Timeout, if not zero, bounds how long the cell runs. Building does not count.
	Timeout time.Duration
	// CompileOnly compiles the cell and remembers its declarations, but runs
	// neither its program nor any command that acts outside the session.
	CompileOnly bool
	// Trace runs the cell as if it had %trace.
	Trace bool

	// Above, if not nil, takes the place of all that the session remembers: see [Session.Recall].
	Above []Request
	// Built, if not nil, is called once the cell's program is linked, before it runs.
	Built func(*Built)
}

// An InputFunc asks the user for a line, and returns once ctx is done.
type InputFunc = func(ctx context.Context, prompt string, password bool) (string, error)

// A Built is a cell's program, ready to be run any number of times.
type Built struct {
	Path    string // from [Compiler.Link]
	Args    []string
	Program *cell.Program

	source   *cell.Source
	memory   cell.Memory
	settings Settings
	byGo     bool        // it is from [GoCommand.GoBuild]
	code     *trace.Code // what its steps refer to, if it is traced
	replay   *Built      // a traced check runs plainly, and this copy then records its answer
}

// A Session is a notebook being run. It runs one cell at a time, and its other
// methods may be called meanwhile.
type Session struct {
	host    Host
	initial state // before any cell

	life  context.Context // done once the session is closed
	close context.CancelFunc
	busy  sync.WaitGroup // all that Close waits for
	turn  sync.Mutex     // held by the cell that runs

	// These belong to the cell whose turn it is.
	runs      int                // numbers the files of values
	lastRuns  map[string]lastRun // by cell, for requests with cells above them
	lastAbove []readCell
	notice    string // yet to be shown

	mu    sync.Mutex
	state state
}

// A state is what one cell leaves to the next. Its parts are replaced, never changed.
type state struct {
	memory   cell.Memory
	settings Settings
	last     func() *cell.Program // the last cell with all that was remembered
}

// Settings are what a notebook's commands can change about building and running.
type Settings struct {
	Dir     string
	Env     []string
	Flags   []string // for "go build"
	AutoGet bool
	Wasm    string // the GOOS of a program that is built as WebAssembly
}

// NewSession starts a session on a host.
func NewSession(host Host) *Session {
	var initial state
	if host.System != nil {
		initial.settings = host.System.Defaults()
	}
	if host.Keep {
		initial.memory = initial.memory.Keeping()
	}
	s := &Session{host: host, notice: host.Notice, initial: initial, state: initial, lastRuns: map[string]lastRun{}}
	s.life, s.close = context.WithCancel(context.Background())
	return s
}

// Close ends all that the session has started, and removes its temporary files.
func (s *Session) Close() error {
	s.mu.Lock()
	s.close()
	s.mu.Unlock()
	s.busy.Wait()
	if s.host.System == nil {
		return nil
	}
	return s.host.System.Close()
}

// Begin returns a context that Close cancels too. Close waits for a call of end.
func (s *Session) Begin(ctx context.Context) (_ context.Context, end func()) {
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.life.Err() != nil {
		cancel()
		return ctx, cancel
	}
	s.busy.Add(1)
	stop := context.AfterFunc(s.life, cancel)
	return ctx, func() { stop(); cancel(); s.busy.Done() }
}

func (s *Session) snapshot() state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}

// Execute runs a cell. Cancelling ctx interrupts it. Any error is an [*Error].
// A cell that compiles is remembered, however its program ends.
func (s *Session) Execute(ctx context.Context, req Request) error {
	return s.takeTurn(ctx, req, (*execution).execute)
}

// Rerun runs a cell's program again, as it was built, and changes nothing in the
// session. Of the request it ignores all that concerns building.
func (s *Session) Rerun(ctx context.Context, built *Built, req Request) error {
	return s.takeTurn(ctx, req, func(x *execution, ctx context.Context) error {
		x.settings = built.settings
		_, err := x.runProgram(ctx, built)
		if errors.As(err, &VanishedError{}) { // the cache has dropped it for newer programs
			if err = s.relink(ctx, built); err == nil {
				_, err = x.runProgram(ctx, built)
			}
		}
		return err
	})
}

// relink builds a program once more, from the same source.
func (s *Session) relink(ctx context.Context, built *Built) error {
	compiler, err := s.compiler(ctx, built.settings)
	if err != nil {
		return err
	}
	link := compiler.Link
	if goCmd, ok := compiler.(GoCommand); ok && built.byGo {
		link = goCmd.GoBuild
	}
	path, err := link(ctx, built.Program)
	if err == nil {
		built.Path = path
	}
	return err
}

// takeTurn does the work of a request once no other is under way.
func (s *Session) takeTurn(ctx context.Context, req Request, work func(*execution, context.Context) error) error {
	ctx, end := s.Begin(ctx)
	defer end()
	s.turn.Lock()
	defer s.turn.Unlock()

	x := s.newExecution(req)
	err := ctx.Err()
	if err == nil {
		err = work(x, ctx)
	}
	x.finish()
	if err != nil {
		return asError(ctx, x.req.Name, err)
	}
	return nil
}

// Declarations returns what is remembered, as Go source with no package clause.
func (s *Session) Declarations() string { return s.snapshot().memory.String() }
