package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"path"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/experimental/sysfs"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"gridbook/internal/check"
)

// A runOrder asks a child for one run of its module.
type runOrder struct {
	Program   uint32
	Args, Env []string
	Data      Data
	Own       string // the folder of the files that it writes
}

// An event is what a child says of a run.
type event struct {
	Kind eventKind
	Data []byte
	Exit check.Exit
	Used time.Duration // by the run so far
}

type eventKind int

const (
	ticked eventKind = iota
	printed
	complained // on stderr
	reported
	opening // Data is the name of one of the lesson's files
	reached // Data is a milestone
	exited
)

const (
	tickInterval = 25 * time.Millisecond
	maxWrite     = 64 << 10 // the rest of a longer write is dropped
	maxReport    = 4 << 20
	collectEvery = 1 << 17 // events
)

// A guest is the child's side of a module: it runs the program, and tells the
// parent what that does and how much time it has used.
type guest struct {
	mu      sync.Mutex
	events  *gob.Encoder
	sent    int
	running bool
	program uint32
	zero    time.Duration // the process's CPU time at which the run's clock reads 0
}

func serveRuns(ctx context.Context, module string, orders *gob.Decoder, events *gob.Encoder) error {
	if err := limitMemory(maxChildMemory); err != nil {
		return err
	}
	// Nothing can pre-empt the program's machine code. A collection would wait for
	// it for ever, and stop the ticks too, which also need a thread of their own.
	debug.SetGCPercent(-1)
	runtime.GOMAXPROCS(4)

	g := &guest{events: events}
	host, compiled, err := load(ctx, module)
	if err != nil {
		return err
	}
	if err := g.provide(ctx, host); err != nil {
		return err
	}
	go func() {
		for range time.Tick(tickInterval) {
			g.send(event{Kind: ticked})
		}
	}()
	for {
		var o runOrder
		if err := orders.Decode(&o); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := g.run(ctx, host, compiled, o); err != nil {
			return err
		}
		runtime.GC()
	}
}

// provide gives programs the functions that they may import.
func (g *guest) provide(ctx context.Context, host wazero.Runtime) error {
	if _, err := wasi_snapshot_preview1.Instantiate(ctx, host); err != nil {
		return err
	}
	report := func(_ context.Context, m api.Module, at, size uint32) {
		if message, ok := m.Memory().Read(at, size); ok && size <= maxReport {
			g.relay(reported, message)
		}
	}
	// A display may be any HTML, and is the student's to choose: none is shown.
	display := func(uint32, uint32) {}
	milestone := func(which uint32) { g.relay(reached, []byte{byte(which)}) }
	_, err := host.NewHostModuleBuilder("gridbook").
		NewFunctionBuilder().WithFunc(report).Export("check").
		NewFunctionBuilder().WithFunc(display).Export("display").
		NewFunctionBuilder().WithFunc(func() uint32 { return g.program }).Export("program").
		NewFunctionBuilder().WithFunc(milestone).Export("milestone").
		Instantiate(ctx)
	return err
}

// epoch is when every run starts, by its own clock.
var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func (g *guest) run(ctx context.Context, host wazero.Runtime, compiled wazero.CompiledModule, o runOrder) error {
	walltime := func() (int64, int32) {
		now := epoch.Add(g.used())
		return now.Unix(), int32(now.Nanosecond())
	}
	files := newFiles(o.Data, o.Own, func(name string) { g.relay(opening, []byte(name)) })
	config := wazero.NewModuleConfig().WithName("").WithArgs(append([]string{"cell"}, o.Args...)...).
		WithEnv("PWD", path.Join("/", o.Data.Dir)).
		WithFSConfig(wazero.NewFSConfig().(sysfs.FSConfig).WithSysFSMount(files, "/")).
		WithStdout(stream{g, printed}).WithStderr(stream{g, complained}).
		WithWalltime(walltime, sys.ClockResolution(time.Microsecond)).
		WithNanotime(func() int64 { return int64(time.Second + g.used()) }, sys.ClockResolution(time.Microsecond)).
		WithNanosleep(g.sleep)
	for _, entry := range o.Env {
		name, value, _ := strings.Cut(entry, "=")
		config = config.WithEnv(name, value)
	}

	g.mu.Lock()
	g.running, g.program, g.zero = true, o.Program, cpuTime()
	g.mu.Unlock()
	ctx = experimental.WithMemoryAllocator(ctx, experimental.MemoryAllocatorFunc(newMemory))
	module, err := host.InstantiateModule(ctx, compiled, config)
	var exit check.Exit
	if status, ok := errors.AsType[*sys.ExitError](err); ok {
		exit.Code = int(status.ExitCode())
	} else if err != nil {
		trap, _, _ := strings.Cut(err.Error(), "\n")
		exit = check.Exit{Code: 2, Trap: trap, TooDeep: strings.Contains(trap, "stack overflow")}
	} else {
		_ = module.Close(ctx) // its files are written as it goes
	}
	g.send(event{Kind: exited, Exit: exit})
	return nil
}

func (g *guest) used() time.Duration {
	g.mu.Lock()
	defer g.mu.Unlock()
	return cpuTime() - g.zero
}

// sleep counts as time used, and takes none.
func (g *guest) sleep(nanoseconds int64) {
	g.mu.Lock()
	g.zero -= min(time.Duration(nanoseconds), time.Second) // the program sleeps again if it is early
	g.mu.Unlock()
	g.relay(ticked, nil)
}

// A stream takes what the program prints.
type stream struct {
	*guest
	kind eventKind
}

func (s stream) Write(p []byte) (int, error) {
	s.relay(s.kind, p[:min(len(p), maxWrite)])
	return len(p), nil
}

// relay sends an event from a call by the program, during which it is safe to collect garbage.
func (g *guest) relay(kind eventKind, data []byte) {
	g.send(event{Kind: kind, Data: data})
	if g.sent++; g.sent%collectEvery == 0 {
		runtime.GC()
	}
}

func (g *guest) send(e event) {
	g.mu.Lock()
	var err error
	if g.running {
		e.Used, g.running = cpuTime()-g.zero, e.Kind != exited
		err = g.events.Encode(e)
	}
	g.mu.Unlock()
	if err != nil {
		os.Exit(1) // the parent is gone, and nothing else can stop the program
	}
}

// A memory is a program's. It grows in large steps, since what it leaves behind
// is not collected during the run.
type memory struct {
	bytes []byte
	limit uint64
}

func newMemory(_, limit uint64) experimental.LinearMemory { return &memory{limit: limit} }

func (m *memory) Reallocate(size uint64) []byte {
	if size > uint64(cap(m.bytes)) {
		m.bytes = append(make([]byte, 0, min(4*size, m.limit)), m.bytes...)
	}
	m.bytes = m.bytes[:size]
	return m.bytes
}

func (m *memory) Free() { m.bytes = nil }
