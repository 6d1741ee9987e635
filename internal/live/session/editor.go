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

// These are the types of a Completion of ../web/run/api.d.ts.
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

// An editor is the [complete.Notebook] of a page. It reads packages from their archives.
type editor struct {
	declarations string // of the cells above the one that is being typed
	packages     *index.Index
	importer     types.Importer

	mu        sync.Mutex
	completer *complete.Completer
}

func newEditor(packages *index.Index) *editor {
	e := &editor{packages: packages}
	e.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		archive, err := readPacked(context.Background(), index.Archive(path))
		return io.NopCloser(bytes.NewReader(archive)), err
	})
	e.completer = complete.New(e)
	return e
}

func (e *editor) Declarations() string { return e.declarations }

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
	// The page's own session knows the types of the values that cells have left, but a run holds it.
	session := n.session
	if n.running {
		session = engine.NewSession(n.host)
	}
	session.Recall(ctx, req.Above)
	e.declarations = session.Declarations()
	found := e.completer.Complete(ctx, req.Source, byteOffset(req.Source, offset))
	c := completion{units(req.Source[:found.Start]), units(req.Source[:found.End]), []candidate{}}
	for _, each := range found.Candidates {
		c.Candidates = append(c.Candidates, candidate{each.Text, each.Kind, each.Detail})
	}
	return c
}
