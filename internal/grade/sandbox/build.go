package sandbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"

	"github.com/tetratelabs/wazero"

	"gridbook/internal/cell"
	"gridbook/internal/engine/native"
)

type buildOrder struct {
	Library, Dir   string
	Files, Imports []string
}

type buildReply struct {
	Faults string // what the compiler found wrong with the program
	Error  string // any other failure
}

// atLine matches a compiler's message about a line of source.
var atLine = regexp.MustCompile(`(?m)^\S.*\.go:\d+`)

// build is a child's work on a program. With no folder for the module, it only compiles.
func build(ctx context.Context, o buildOrder, module string) buildReply {
	err := errors.Join(limitTime(maxBuildTime), limitMemory(maxChildMemory))
	if err == nil {
		err = compile(ctx, o, module)
	}
	var failure *cell.Failure
	switch {
	case err == nil:
		return buildReply{}
	case errors.As(err, &failure) && atLine.MatchString(failure.Output):
		return buildReply{Faults: failure.Output}
	}
	return buildReply{Error: err.Error()}
}

func compile(ctx context.Context, o buildOrder, module string) error {
	compiler, err := native.NewWasiCompiler(native.Config{Library: o.Library, Dir: o.Dir})
	if err != nil {
		return err
	}
	defer compiler.Close()
	program := &cell.Program{Files: o.Files, Imports: o.Imports}
	if module == "" {
		return compiler.Check(ctx, program)
	}
	path, err := compiler.Link(ctx, program)
	if err != nil {
		return err
	}
	// The cache may drop its copy at any time.
	wasm, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(module, wasmName), wasm, 0o600); err != nil {
		return err
	}
	// This process is about to end, so collecting its garbage is time wasted.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(maxChildMemory / 4)
	_, _, err = load(ctx, module)
	return err
}

const (
	wasmName = "program.wasm"
	pageSize = 64 << 10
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
	runtime := wazero.NewRuntimeWithConfig(ctx, config.WithMemoryLimitPages(MaxMemory/pageSize))
	compiled, err := runtime.CompileModule(ctx, wasm)
	return runtime, compiled, err
}
