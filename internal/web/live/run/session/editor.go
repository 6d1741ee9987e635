//go:build js && wasm

package main

import (
	"bytes"
	"context"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"slices"
	"sync"

	"gridbook/internal/cell/complete"
	"gridbook/internal/engine"
	"gridbook/internal/live/index"
)

// These are the types of a Completion of ../api.d.ts.
type (
	completion struct {
		From       int         `json:"from"`
		To         int         `json:"to"`
		Candidates []candidate `json:"candidates"`
	}
	candidate struct {
		Text   string `json:"text"`
		Kind   string `json:"kind"`
		Detail string `json:"detail"`
	}
)

// An editor is the [complete.Notebook] of a page. It has a session of its own, so that
// it answers while a cell runs, and it reads packages from their archives.
type editor struct {
	*engine.Session
	packages *index.Index
	importer types.Importer

	mu        sync.Mutex
	completer *complete.Completer
}

func newEditor(c *compiler) *editor {
	e := &editor{Session: engine.NewSession(engine.Host{Compiler: c}), packages: c.packages}
	e.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		archive, err := readPacked(context.Background(), index.Archive(path))
		return io.NopCloser(bytes.NewReader(archive)), err
	})
	e.completer = complete.New(e)
	return e
}

// Packages offers only what the page has.
func (e *editor) Packages(context.Context) (map[string][]string, error) {
	names := map[string][]string{}
	for name, paths := range e.packages.Names {
		paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return e.packages.Check(path) != nil })
		if len(paths) > 0 {
			names[name] = paths
		}
	}
	return names, nil
}

// PackageDir fails, since a page has no source.
func (e *editor) PackageDir(_ context.Context, path string) (string, error) {
	return "", e.packages.Check(path)
}

func (e *editor) Import(_ context.Context, path string) (*types.Package, error) {
	if err := e.packages.Check(path); err != nil {
		return nil, err
	}
	return e.importer.Import(path)
}

func (n *notebook) complete(ctx context.Context, req engine.Request, offset int) completion {
	e := n.editor
	e.mu.Lock()
	defer e.mu.Unlock()
	e.Recall(ctx, req.Above)
	found := e.completer.Complete(ctx, req.Source, byteOffset(req.Source, offset))
	c := completion{units(req.Source[:found.Start]), units(req.Source[:found.End]), []candidate{}}
	for _, each := range found.Candidates {
		c.Candidates = append(c.Candidates, candidate{each.Text, each.Kind, each.Detail})
	}
	return c
}
