// Package engine runs notebook cells: text goes in, and output events come out.
//
// A [Session] remembers declarations from cell to cell. For each cell it runs the
// commands, has package cell compose a program, package build compile it and
// package run run it. Programs are cached; their output never is.
package engine

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/engine/build"
	"gridbook/internal/engine/output"
	"gridbook/internal/engine/proc"
	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
)

type (
	// An Event is a [Stream] or a [Display].
	Event = output.Event
	// A Stream is text that a cell wrote to "stdout" or "stderr".
	Stream = output.Stream
	// A Display is rich output.
	Display = output.Display
)

// A Config describes a session.
type Config struct {
	Library string   // the gridbook module's folder, from [library.Find]
	Source  fs.FS    // the embedded source, with which a deleted cache is mended; may be nil
	Dir     string   // where cells run; by default the current folder
	Env     []string // NAME=VALUE pairs to add to the environment
	Version string   // of gridbook, for %version

	// Batch holds stderr back until the next display or the program's end, so
	// that the order of the output does not depend on timing.
	Batch bool
}

// A Request asks for a cell to be run.
type Request struct {
	Name   string // what errors call the cell, such as "cell 3"
	Source string

	// Emit receives the output. It is never called concurrently, nor after
	// Execute returns. While it blocks, so does the program's writing.
	Emit func(Event)
	// Input asks the user for a line, and returns once ctx is done. If it is nil
	// or fails, the program reads the end of its input.
	Input func(ctx context.Context, prompt string, password bool) (string, error)

	// Timeout, if not zero, bounds how long the cell runs. Building does not count.
	Timeout time.Duration
	// CompileOnly compiles the cell and remembers its declarations, but runs
	// neither its program nor any command that acts outside the session.
	CompileOnly bool
}

// A Session is a notebook being run. It runs one cell at a time, and its other
// methods may be called meanwhile.
type Session struct {
	config  Config
	guard   *proc.Guard
	builder *build.Builder

	life  context.Context // done once the session is closed
	close context.CancelFunc
	busy  sync.WaitGroup // all that Close waits for
	turn  sync.Mutex     // held by the cell that runs

	mu    sync.Mutex
	state state
}

// A state is what one cell leaves to the next. Its parts are replaced, never changed.
type state struct {
	memory   cell.Memory
	settings build.Settings
	last     func() *cell.Program // the last cell with all that was remembered
}

// New starts a session. It does not need Go: without it, cells fail and say why.
func New(config Config) (*Session, error) {
	var err error
	if config.Library, err = filepath.Abs(config.Library); err != nil {
		return nil, err
	}
	if config.Dir, err = filepath.Abs(config.Dir); err != nil {
		return nil, err
	}
	if _, err := os.Stat(config.Dir); err != nil {
		return nil, fmt.Errorf("no folder to run cells in: %w", err)
	}
	guard, err := proc.NewGuard()
	if err != nil {
		return nil, err
	}
	s := &Session{config: config, guard: guard}
	s.builder = build.New(guard, config.Library, func() error { return library.Restore(config.Source, config.Library) })
	s.life, s.close = context.WithCancel(context.Background())
	s.state.settings = build.Settings{Dir: config.Dir, Env: slices.Concat(inheritedEnv(), config.Env), AutoGet: true}
	return s, nil
}

// Close ends all that the session has started, and removes its temporary files.
func (s *Session) Close() error {
	s.mu.Lock()
	s.close()
	s.mu.Unlock()
	s.busy.Wait()
	cache.Trim()
	return s.guard.Close()
}

// begin returns a context that Close cancels too. Close waits for a call of end.
func (s *Session) begin(ctx context.Context) (_ context.Context, end func()) {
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
	ctx, end := s.begin(ctx)
	defer end()
	s.turn.Lock()
	defer s.turn.Unlock()

	if req.Name == "" {
		req.Name = "the cell"
	}
	x := &execution{session: s, req: req, state: s.snapshot(), out: output.NewSink(req.Emit, s.config.Batch), timeLeft: req.Timeout}
	err := x.execute(ctx)
	x.finish()
	if err != nil {
		return asError(ctx, req.Name, err)
	}
	return nil
}

// Declarations returns what is remembered, as Go source with no package clause.
func (s *Session) Declarations() string { return s.snapshot().memory.String() }

// Packages returns the import paths of the packages that need no import line, by
// name and with the likeliest first.
func (s *Session) Packages(ctx context.Context) (map[string][]string, error) {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.builder.For(ctx, s.snapshot().settings)
	if err != nil {
		return nil, err
	}
	return b.Catalog(ctx).All(), nil
}

// PackageDir returns the folder of a package's source. It downloads nothing.
func (s *Session) PackageDir(ctx context.Context, importPath string) (string, error) {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.builder.For(ctx, s.snapshot().settings)
	if err != nil {
		return "", err
	}
	return b.PackageDir(ctx, importPath, false)
}
