//go:build js && wasm

package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"go/version"
	"slices"
	"strings"
	"sync"
	"syscall/js"

	"gridbook/internal/cell"
	"gridbook/internal/live/index"
	"gridbook/internal/live/unwind"
)

// A compiler is the [engine.Compiler] of a page: Go's own compiler and linker, in the worker of ../web/run/tools.js.
type compiler struct {
	packages *index.Index
	archives *steps
	programs *steps
}

// How many results are kept. An archive is small, and a program takes some 5 MB.
const (
	keptArchives = 64
	keptPrograms = 6
)

func newCompiler(packages *index.Index) *compiler {
	return &compiler{packages, &steps{limit: keptArchives}, &steps{limit: keptPrograms}}
}

func (c *compiler) Catalog(context.Context) cell.Catalog { return c.packages }

func (c *compiler) Resolve(_ context.Context, imports []cell.Import) error {
	var first error
	for i, imp := range imports {
		if err := c.packages.Check(imp.Path); first == nil {
			first = err
		}
		if p, ok := c.packages.Packages[imp.Path]; ok && !imp.Renamed {
			imports[i].Name = p.Name
		}
	}
	return first
}

func (c *compiler) Check(ctx context.Context, p *cell.Program) error {
	if err := c.checkImports(p); err != nil {
		return err
	}
	_, err := c.compile(ctx, p)
	return err
}

func (c *compiler) Link(ctx context.Context, p *cell.Program) (string, error) {
	_, err := c.link(ctx, p)
	return "cell-" + key(p) + ".wasm", err
}

func key(p *cell.Program) string {
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(strings.Join(p.Files, "\x00"))))
}

func (c *compiler) checkImports(p *cell.Program) error {
	for _, path := range p.Imports {
		if err := c.packages.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// compile returns a program's archive.
func (c *compiler) compile(ctx context.Context, p *cell.Program) (js.Value, error) {
	return c.archives.do(ctx, key(p), func() (js.Value, error) {
		args := []string{"compile", "-p=main", "-pack", "-complete", "-nolocalimports", "-trimpath=/",
			"-lang=" + version.Lang(c.packages.Go), "-importcfg=importcfg", "-o=out"}
		inputs := map[string]any{}
		for i, source := range p.Files {
			name := fmt.Sprintf("main%03d.go", i)
			args, inputs[name] = append(args, name), source
		}
		// An archive describes all that its users must know of its own imports.
		direct := slices.DeleteFunc(slices.Clone(p.Imports), func(path string) bool { return path == "unsafe" })
		return runTool(args, direct, inputs)
	})
}

// link returns a program's executable.
func (c *compiler) link(ctx context.Context, p *cell.Program) (js.Value, error) {
	if err := c.checkImports(p); err != nil {
		return js.Undefined(), err
	}
	if files, recursive := unwind.Insert(p.Files); recursive {
		p = &cell.Program{Files: files, Imports: append(slices.Clip(p.Imports), unwind.Package)}
	}
	if slices.Contains(c.packages.Linked(p.Imports), index.Gonbui) {
		files := append(slices.Clip(p.Files), fmt.Sprintf("package main\n\nimport _ %q\n", index.GonbuiServer))
		p = &cell.Program{Files: files, Imports: append(slices.Clip(p.Imports), index.GonbuiServer)}
	}
	archive, err := c.compile(ctx, p)
	if err != nil {
		return js.Undefined(), err
	}
	return c.programs.do(ctx, key(p), func() (js.Value, error) {
		host.Get("programs").Call("makeRoom")
		args := []string{"link", "-s", "-w", "-buildmode=exe", "-importcfg=importcfg", "-o=out", "main.a"}
		return runTool(args, c.packages.Linked(p.Imports), map[string]any{"main.a": archive})
	})
}

// runTool runs the compiler or the linker over some packages, and returns its output file.
func runTool(args, packages []string, inputs map[string]any) (js.Value, error) {
	var config strings.Builder
	var archives []string
	for _, path := range packages {
		fmt.Fprintf(&config, "packagefile %s=/%s\n", path, index.Archive(path))
		archives = append(archives, index.Archive(path))
	}
	inputs["importcfg"] = config.String()
	running := host.Get("tools").Call("run", jsStrings(args), jsStrings(archives), inputs)
	result, err := await(context.Background(), running)
	switch {
	case err != nil:
		return js.Undefined(), err
	case result.Get("code").Int() != 0:
		return js.Undefined(), &cell.Failure{Output: strings.TrimSpace(result.Get("messages").String())}
	}
	return result.Get("output"), nil
}

// stopTools fails the steps that wait, and soon the one that is under way.
func stopTools() { host.Get("tools").Call("stop") }

// steps holds the latest results of a tool. A step that has begun goes on when its
// caller gives up, so a run takes over the very step that was warming it.
type steps struct {
	limit int

	mu     sync.Mutex
	recent []*step // the latest last
}

type step struct {
	key   string
	done  chan struct{}
	value js.Value
	err   error
}

// do returns the result of the step with a key, and begins it if need be.
func (s *steps) do(ctx context.Context, key string, work func() (js.Value, error)) (js.Value, error) {
	if ctx.Err() != nil {
		return js.Undefined(), context.Cause(ctx)
	}
	s.mu.Lock()
	st := s.take(key)
	if st == nil {
		st = &step{key: key, done: make(chan struct{})}
		go s.perform(st, work)
	}
	s.recent = append(s.recent, st)
	s.recent = slices.Delete(s.recent, 0, max(0, len(s.recent)-s.limit))
	s.mu.Unlock()

	select {
	case <-st.done:
		return st.value, st.err
	case <-ctx.Done():
		return js.Undefined(), context.Cause(ctx)
	}
}

// perform does a step. Of its failures, only the tool's verdict on the program is kept.
func (s *steps) perform(st *step, work func() (js.Value, error)) {
	defer close(st.done)
	st.value, st.err = work()
	if _, isVerdict := errors.AsType[*cell.Failure](st.err); st.err != nil && !isVerdict {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.take(st.key)
	}
}

// take removes the step with a key, and returns it or nil.
func (s *steps) take(key string) *step {
	i := slices.IndexFunc(s.recent, func(st *step) bool { return st.key == key })
	if i < 0 {
		return nil
	}
	st := s.recent[i]
	s.recent = slices.Delete(s.recent, i, i+1)
	return st
}
