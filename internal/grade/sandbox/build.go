package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"

	"gridbook/internal/cell"
	"gridbook/internal/engine/build"
	"gridbook/internal/engine/native"
	"gridbook/internal/lazy"
	"gridbook/internal/live/unwind"
)

// A buildOrder asks for a program to be compiled, or else for a module of compiled ones.
type buildOrder struct {
	Files    []string
	Programs []build.Archive
	Module   string // its folder
}

type buildReply struct {
	Failure *cell.Failure
	Import  *cell.ImportError
	Error   string // any other failure
}

// ErrTooCostly is the error of a program that passed the limits on building.
var ErrTooCostly = errors.New("the compiler ran out of time or memory")

// build has a child carry out an order. The errors of package cell, and
// [ErrTooCostly], are the program's fault, and any other is the machine's.
func (c *child) build(ctx context.Context, o buildOrder) error {
	var reply buildReply
	if err := ask(ctx, c, o, func(r buildReply) (bool, error) { reply = r; return true, nil }); err != nil {
		reply.Error = err.Error()
	}
	// These are the last words of a tool that has met a limit. The number is Windows' status for that.
	limits := []string{"signal: killed", "out of memory", "cannot allocate memory", "stack overflow", "0xc0000044"}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case slices.ContainsFunc(limits, func(words string) bool { return strings.Contains(reply.Error, words) }):
		return ErrTooCostly
	case reply.Failure != nil:
		return reply.Failure
	case reply.Import != nil:
		return reply.Import
	case reply.Error != "":
		return errors.New(reply.Error)
	}
	return nil
}

// atLine matches a compiler's message about a line of source.
var atLine = lazy.Regexp(`(?m)^\S.*\.go:\d+`)

func serveBuilds(ctx context.Context, r role, orders *gob.Decoder, replies *gob.Encoder) error {
	if err := errors.Join(limitTime(maxBuildTime), limitMemory(maxChildMemory)); err != nil {
		return err
	}
	compiler, err := native.NewWasiCompiler(native.Config{Library: r.Library, Dir: r.Dir})
	if err != nil {
		return err
	}
	defer compiler.Close()
	for {
		var o buildOrder
		if err := orders.Decode(&o); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if o.Module == "" {
			err = compile(ctx, compiler.Context, o.Programs[0], o.Files)
		} else {
			err = link(ctx, compiler.Context, o.Programs, o.Module)
		}
		var reply buildReply
		if failure, ok := errors.AsType[*cell.Failure](err); ok && atLine().MatchString(failure.Output) {
			reply.Failure = failure
		} else if err != nil && !errors.As(err, &reply.Import) {
			reply.Error = err.Error()
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

// Making a program ready to run takes seconds, nearly all of them for Go's runtime and the
// library. So each cell's program is compiled as a package of its own, and many are linked
// into one module. A run starts one of them, which can neither name nor affect the others.

// hooks is added to each program.
const hooks = `package main

//go:wasmimport gridbook milestone
func gridbook_milestone(which uint32)

func init() { gridbook_milestone(1) }

func gridbook_finish() { gridbook_milestone(2) }

func Gridbook_main() { main(); gridbook_finish() }
`

func compile(ctx context.Context, c *build.Context, program build.Archive, files []string) error {
	if err := c.CheckImports(slices.DeleteFunc(slices.Clone(program.Imports), isOurs)); err != nil {
		return err
	}
	return c.Compile(ctx, program, append(files, hooks))
}

func isOurs(path string) bool { return path == unwind.Package }

// gatePath sorts before that of any other package, so Go initialises the gate first.
const gatePath = "0gate"

// gate returns a package that keeps all programs but the chosen one from being initialised. It marks
// the runtime's record of each as done. [host.launch] refuses a run in which that has not worked.
func gate(programs []build.Archive) string {
	var b, states strings.Builder
	b.WriteString("package gate\n\nimport _ \"unsafe\"\n\n//go:wasmimport gridbook program\nfunc Chosen() uint32\n")
	for i, p := range programs {
		fmt.Fprintf(&b, "\n//go:linkname state%d %s..inittask\nvar state%[1]d uint32\n", i, p.Path)
		fmt.Fprintf(&states, "\tif Chosen() != %d {\n\t\tstate%[1]d = done\n\t}\n", i)
	}
	return fmt.Sprintf("%s\nfunc init() {\n\tconst done = 2\n%s}\n", &b, &states)
}

func dispatcher(programs []build.Archive) string {
	var imports, mains strings.Builder
	for i, p := range programs {
		fmt.Fprintf(&imports, "import p%d %q\n", i, p.Path)
		fmt.Fprintf(&mains, "p%d.Gridbook_main, ", i)
	}
	const form = "package main\n\nimport gate %q\n%s\nfunc main() { []func(){%s}[gate.Chosen()]() }\n"
	return fmt.Sprintf(form, gatePath, &imports, &mains)
}

// maxShared bounds the memory that a module of several programs has before any has started.
// It comes on top of MaxMemory.
const maxShared = MaxMemory / 4

func link(ctx context.Context, c *build.Context, programs []build.Archive, module string) error {
	first := build.Archive{Path: gatePath, File: filepath.Join(module, "gate.a")}
	main := build.Archive{Path: "main", File: filepath.Join(module, "main.a")}
	all := append(slices.Clip(programs), first)
	if err := c.Compile(ctx, first, []string{gate(programs)}); err != nil {
		return err
	}
	if err := c.Compile(ctx, main, []string{dispatcher(programs)}, all...); err != nil {
		return err
	}
	if err := c.LinkArchives(ctx, filepath.Join(module, wasmName), main, all...); err != nil {
		return err
	}
	// This process is about to be ended, so collecting its garbage is time wasted.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(maxChildMemory / 4)
	_, compiled, err := load(ctx, module)
	if err == nil && len(programs) > 1 && compiled.ExportedMemories()["memory"].Min()*pageSize > maxShared {
		return errors.New("the programs' variables leave too little memory for each")
	}
	return err
}

const (
	wasmName   = "program.wasm"
	pageSize   = 64 << 10
	maxWorkers = 4 // that make one module's machine code; each takes memory of its own
)

// load compiles the module in a folder to machine code. That takes seconds, so
// the code is kept there for the next process.
func load(ctx context.Context, module string) (wazero.Runtime, wazero.CompiledModule, error) {
	wasm, err := os.ReadFile(filepath.Join(module, wasmName))
	if err != nil {
		return nil, nil, err
	}
	cache, err := wazero.NewCompilationCacheWithDir(module)
	if err != nil {
		return nil, nil, err
	}
	config := wazero.NewRuntimeConfig().WithCompilationCache(cache).WithDebugInfoEnabled(false)
	host := wazero.NewRuntimeWithConfig(ctx, config.WithMemoryLimitPages((MaxMemory+maxShared)/pageSize))
	compiled, err := host.CompileModule(experimental.WithCompilationWorkers(ctx, min(runtime.NumCPU(), maxWorkers)), wasm)
	return host, compiled, err
}
