package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/display/pipe"
	"gridbook/internal/engine"
	"gridbook/internal/engine/output"
)

// The milestones that a program passes to gridbook.milestone(which i32). Only
// the marker's own code can, so they prove what no output or exit status does.
const (
	started  = 1 // a program's variables have their first values
	finished = 2 // the teacher's code has run to its end
)

// A Job is a cell to run below some others.
type Job struct {
	Cells  []Cell
	Tests  []string          // the functions of the last cell to run as tests
	Files  map[string][]byte // the student's own, by their paths from [Data.Root]; the lesson's come first
	Keep   bool              // the session begins under %keep
	Secret bool              // students may not see its code
	Seed   int
	// Limit is the CPU time for one board of a check that sets none of its own.
	Limit time.Duration
}

// A Cell is some code, and the files that its program can read.
type Cell struct {
	Name, Source string
	Data         Data
}

// The other limits on time follow from [Job.Limit].
const (
	kernelLimit   = 5 * time.Second // what a kernel allows a board
	outsideFactor = 2               // for the code around the checks, such as tests
	totalFactor   = 8               // for all the runs of a job
)

// A Result is what a job did.
type Result struct {
	check.Result               // of its last cell
	Err          *engine.Error // why that cell failed, or nil
	Finished     bool
	Output       string // the start of what it printed outside its checks
	// Opened is the most times that one run opened each file, by cell.
	Opened map[string]map[string]int
}

// testMain runs a cell's tests under one parent, whose cleanup waits for parallel ones too.
const testMain = `
import gridbook_testing "testing"

func main() {
	all := func(t *gridbook_testing.T) {
		t.Cleanup(func() {
			if !t.Failed() {
				gridbook_finish()
			}
		})
		%s
	}
	everything := func(_, _ string) (bool, error) { return true, nil }
	gridbook_testing.Main(everything, []gridbook_testing.InternalTest{{Name: "cell", F: all}}, nil, nil)
}`

// A host is the [engine.Compiler], the [engine.Executor] and the [engine.Store] of a job.
type host struct {
	*Task
	job    Job
	files  string // the folder of those that its programs write
	cell   Cell   // whose program runs
	left   time.Duration
	result Result
}

// Run runs a job. Any error is the machine's, or that of the batch's context.
func (t *Task) Run(ctx context.Context, job Job) (Result, error) {
	h := &host{Task: t, job: job, left: totalFactor * job.Limit, result: Result{Opened: map[string]map[string]int{}}}
	var err error
	if h.files, err = os.MkdirTemp(t.dir, "files"); err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(h.files)
	if err := os.MkdirAll(filepath.Join(h.files, h.Dir()), 0o700); err != nil {
		return Result{}, err
	}
	for name, data := range job.Files {
		// One that cannot be written is not there, as in a kernel.
		file := filepath.Join(h.files, name)
		_, _ = os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, data, 0o600)
	}
	var requests []engine.Request
	for _, c := range job.Cells {
		requests = append(requests, engine.Request{Name: c.Name, Source: c.Source, Built: func(*engine.Built) {
			h.cell, h.result.Result, h.result.Finished = c, check.Result{}, false
		}})
	}
	last := requests[len(requests)-1]
	last.Above, last.Emit = requests[:len(requests)-1], h.keepOutput
	if job.Tests != nil {
		var runs string
		for _, name := range job.Tests {
			runs += fmt.Sprintf("t.Run(%q, %[1]s); ", name)
		}
		last.Source += fmt.Sprintf(testMain, runs)
	}
	session := engine.NewSession(engine.Host{Compiler: h, Executor: h, Store: h, Keep: job.Keep, Place: "marking"})
	defer session.Close()
	err = session.Execute(ctx, last)
	if errors.As(err, &h.result.Err) && !slices.Contains([]string{engine.SetupError, engine.Interrupted}, h.result.Err.Name) {
		err = nil
	}
	return h.result, err
}

func (h *host) keepOutput(e engine.Event) {
	const most = 4 << 10
	if s, ok := e.(engine.Stream); ok {
		h.result.Output += strings.ToValidUTF8(s.Text[:min(len(s.Text), max(most-len(h.result.Output), 0))], "")
	}
}

func (h *host) Dir() string                          { return "/tmp/values" }
func (h *host) path(name string) string              { return filepath.Join(h.files, h.Dir(), name) }
func (h *host) ReadFile(name string) ([]byte, error) { return os.ReadFile(h.path(name)) }
func (h *host) Remove(name string)                   { _ = os.Remove(h.path(name)) }

func (h *host) Catalog(context.Context) cell.Catalog { return h.catalog }

func (h *host) Resolve(ctx context.Context, imports []cell.Import) error {
	return h.box.packages.Resolve(ctx, imports)
}

// Check has nothing to do: what a job's programs do not hold costs no marks.
func (h *host) Check(context.Context, *cell.Program) error { return nil }

func (h *host) Link(ctx context.Context, source *cell.Program) (string, error) {
	p := h.compile(ctx, source, h.job.Secret)
	return p.Path, h.blame(p.err)
}

// blame words an error of building so that the engine takes it for the cell's fault, if it is.
func (h *host) blame(err error) error {
	if errors.Is(err, ErrTooCostly) {
		return &engine.Error{Name: engine.CompileError, Value: err.Error(), Traceback: []string{err.Error()}}
	}
	return err
}

// errShared is the error of a run in which the gate has not worked.
var errShared = errors.New("this version of Go starts every program of a module: update gridbook")

// Run runs a program under the supervisor of checks.
func (h *host) Run(ctx context.Context, job engine.Job) (engine.Exit, error) {
	p := h.programs[job.Path]
	if p.module == nil && !h.await(p) {
		return engine.Exit{}, context.Canceled
	}
	if p.err != nil {
		return engine.Exit{}, h.blame(p.err)
	}
	s := check.Supervisor{
		Stdout: job.Console.Writer(output.Stdout), Stderr: job.Console.Writer(output.Stderr),
		Display: func(pipe.Display) {}, Slowdown: float64(h.job.Limit) / float64(kernelLimit),
		Limit: outsideFactor * h.job.Limit, Seed: h.job.Seed, Figures: true, Brisk: true,
	}
	s.Launch = func(ctx context.Context, run *check.Run) (check.Exit, error) { return h.launch(ctx, p, job, run) }
	result, err := s.Run(ctx)
	if h.result.Result = result; errors.Is(err, check.ErrOverran) {
		return engine.Exit{}, &engine.Error{Name: engine.Timeout, Value: err.Error()}
	}
	return engine.Exit{Code: result.Exit.Code, Status: result.Exit.Trap}, err
}

// launch runs a program once.
func (h *host) launch(ctx context.Context, p *program, job engine.Job, run *check.Run) (exit check.Exit, err error) {
	if task := run.Plan.Task; task != nil && task.Subtask {
		h.left = totalFactor * h.job.Limit // what a slow subtask has used is not taken from the next
	}
	var used atomic.Int64
	run.SetClock(func() time.Duration { return time.Duration(used.Load()) })
	defer func() { h.left -= time.Duration(used.Load()) }()
	starts, opened := 0, map[string]int{}
	if h.result.Opened[h.cell.Name] == nil {
		h.result.Opened[h.cell.Name] = map[string]int{}
	}
	order := runOrder{Program: p.index, Args: job.Args, Env: append(job.Env, run.Env()), Data: h.cell.Data, Own: h.files}
	err = ask(ctx, p.module, order, func(e event) (bool, error) {
		if used.Store(int64(e.Used)); run.Late() || e.Used > h.left {
			return true, check.ErrOverran
		}
		switch exit = e.Exit; e.Kind {
		case printed:
			_, _ = run.Stdout.Write(e.Data)
		case complained:
			_, _ = run.Stderr.Write(e.Data)
		case reported:
			run.Report(e.Data)
		case opening:
			name, most := string(e.Data), h.result.Opened[h.cell.Name]
			opened[name]++
			most[name] = max(most[name], opened[name])
		case reached:
			h.result.Finished = h.result.Finished || e.Data[0] == finished && run.Live()
			if e.Data[0] == started {
				starts++
			}
		}
		if starts > 1 {
			return true, errShared
		}
		return e.Kind == exited, nil
	})
	return exit, err
}
