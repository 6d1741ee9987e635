// Package recorder records the steps of a traced cell. The calls that package
// gridbook/internal/trace inserts are to it. A cell never needs to call it, and it is no part
// of the API that releases keep.
//
// It records every step until it comes to a limit. From then on it follows only the outermost
// of the calls that are under way, and not round their loops. That shows how they end, and
// costs all other code one branch for each statement.
package recorder

import (
	"bytes"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"

	"gridbook/internal/trace/wire"
)

const (
	maxWritten = 8 << 20    // bytes of records
	maxRead    = 10_000_000 // values
	// followedDepth is how many of the calls under way are followed past the limit.
	followedDepth = 50
	// shownCalls is how many of the innermost calls have their variables read. So has the outermost.
	shownCalls = 6
)

// A Call is a call that began while all steps were recorded. It is nil for any other.
type Call struct {
	id, depth int
	parent    *Call
	site      int
	variables []any // those of the site
	results   []any
}

// A Ref is a pointer to a variable, which stands for it where it may change unseen or be too
// large to copy. Others are passed as they are, so that they need not move to the heap.
type Ref struct{ To any }

// recording is true from the start until the limit.
var recording atomic.Bool

var state struct {
	sync.Mutex
	reader
	started, stopped bool
	ticks            bool // steps are counted on standard error too
	atLimit          func()

	goroutine  string // the one that is recorded
	goroutines int    // how many there were at the start

	current      *Call
	globals      []global
	calls, steps int
	written      int
	unwinding    bool // the last step was a panic
}

type global struct {
	id int
	Ref
}

// The standard streams, before the program can point the variables elsewhere.
var stdout, stderr = os.Stdout, os.Stderr

func init() {
	wire.Record = func(run, atLimit func()) {
		state.atLimit = atLimit
		Start(false)
		defer func() {
			state.Lock()
			defer state.Unlock()
			state.stopped = true
			recording.Store(false)
		}()
		run()
	}
}

// Start begins the recording, unless it has begun. It returns a value so that it can be called among initialisers.
func Start(printsToStderr bool) bool {
	state.Lock()
	defer state.Unlock()
	if state.started {
		return true
	}
	state.started, state.ticks = true, printsToStderr
	state.goroutine, state.goroutines = goroutine(), runtime.NumGoroutine()
	write(wire.Start, "")
	if state.stopped {
		write(wire.Stop, "")
	}
	recording.Store(!state.stopped)
	return true
}

// Stop ends the recording before a go statement: to read a map that another goroutine writes is fatal.
func Stop() {
	state.Lock()
	defer state.Unlock()
	stop()
}

func stop() {
	if state.started && !state.stopped {
		write(wire.Stop, "")
	}
	state.stopped = true
	recording.Store(false)
}

// goroutine returns the start of a stack trace, which names the caller's goroutine.
func goroutine() string {
	var text [32]byte
	name, _, _ := bytes.Cut(text[:runtime.Stack(text[:], false)], []byte("["))
	return string(name)
}

// Enter begins a call.
func Enter() *Call {
	if !recording.Load() {
		return nil
	}
	return enter()
}

func enter() *Call {
	state.Lock()
	defer state.Unlock()
	// A package may start a goroutine too, and run the notebook's code in it.
	if runtime.NumGoroutine() != state.goroutines && goroutine() != state.goroutine {
		stop()
	}
	if !recording.Load() {
		return nil
	}
	c, parent := &Call{id: state.calls, parent: state.current, site: -1}, -1
	if c.parent != nil {
		c.depth, parent = c.parent.depth+1, c.parent.id
	}
	state.calls++
	state.out = wire.Append(state.out, wire.Call, strconv.Itoa(parent))
	return c
}

// Followed reports whether a statement that runs only once in a call is to be recorded.
func (c *Call) Followed() bool { return c != nil }

// Due reports whether a statement in a loop is.
func (c *Call) Due() bool { return c != nil && recording.Load() }

// Uses has a variable of the package shown from now on.
func (c *Call) Uses(id int, pointer any) {
	state.Lock()
	defer state.Unlock()
	for _, g := range state.globals {
		if g.id == id {
			return
		}
	}
	state.globals = append(state.globals, global{id, Ref{pointer}})
}

// Reach notes where the call is, and the variables there.
func (c *Call) Reach(site int, variables ...any) { c.site, c.variables = site, variables }

// Step records that the call has come to a site.
func (c *Call) Step(site int, variables ...any) {
	state.Lock()
	defer state.Unlock()
	c.Reach(site, variables...)
	state.current, state.unwinding = c, false
	c.record("")
}

// Result is deferred for each of a function's results, the last first.
func Result[T any](c *Call, result *T) { c.results = append(c.results, *result) }

// Leave is deferred before anything else, and ends the call.
func (c *Call) Leave() {
	// To recover would change the report of the panic, so ask who runs the deferred calls.
	pc, _, _, _ := runtime.Caller(1)
	caller := runtime.FuncForPC(pc).Name()
	panics := caller == "runtime.gopanic" || caller == "runtime.Goexit"

	state.Lock()
	defer state.Unlock()
	switch {
	case !panics:
		c.record("return")
	case !state.unwinding:
		if c.results = nil; !recording.Load() {
			c.variables = nil // they may be those of long ago
		}
		c.record("panic")
	}
	state.current, state.unwinding = c.parent, panics && c.isRecorded()
}

func (c *Call) isRecorded() bool { return recording.Load() || c.depth < followedDepth }

// record writes a step of the call.
func (c *Call) record(event string) {
	if !recording.Load() && runtime.NumGoroutine() > state.goroutines {
		stop() // past the limit, Enter does not look
	}
	if state.stopped || !c.isRecorded() {
		return
	}
	state.begin()
	var frames, ids, globals []string
	for f := c; f != nil; f = f.parent {
		if len(frames) < shownCalls || f.parent == nil {
			frames = append(frames, state.node(`{"call":`+strconv.Itoa(f.id)+`,"site":`+strconv.Itoa(f.site)+
				`,"values":`+array(state.variables(f.variables...))+"}"))
		}
	}
	step := `{"frames":` + array(frames)
	for _, g := range state.globals {
		ids, globals = append(ids, strconv.Itoa(g.id)), append(globals, state.variables(g.Ref)...)
	}
	if globals != nil {
		step += `,"globals":` + state.node(`{"ids":`+array(ids)+`,"values":`+array(globals)+"}")
	}
	if event != "" {
		step += `,"event":"` + event + `","results":` + array(state.variables(c.results...))
	}
	write(wire.Step, step+"}")
	if state.steps++; state.ticks {
		_, _ = stderr.Write(wire.Append(nil, wire.Step, ""))
	}
	if recording.Load() && (state.steps >= wire.MaxSteps || state.written > maxWritten || state.read > maxRead) {
		recording.Store(false)
		if write(wire.Limit, ""); state.atLimit != nil {
			state.atLimit()
		}
	}
}

// write sends a record, after those that wait for it.
func write(kind wire.Kind, json string) {
	n, _ := stdout.Write(wire.Append(state.out, kind, json)) // A program that closes its output has no more steps.
	state.out, state.written = state.out[:0], state.written+n
}
