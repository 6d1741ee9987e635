//go:build js && wasm

package main

import (
	"context"
	"errors"
	"slices"

	"gridbook/internal/cell"
	"gridbook/internal/engine"
)

// A description is a Description of ../api.d.ts.
type description struct {
	ID         string   `json:"id"`
	Unrunnable string   `json:"unrunnable"`
	ReadsInput bool     `json:"readsInput"`
	Uses       []string `json:"uses"`
}

// A recorder is a compiler that accepts every program, and only notes it.
type recorder struct {
	*compiler
	programs []*cell.Program
}

func (r *recorder) Check(_ context.Context, p *cell.Program) error {
	r.programs = append(r.programs, p)
	return nil
}

func (r *recorder) Link(ctx context.Context, p *cell.Program) (string, error) {
	return "", r.Check(ctx, p)
}

// describe takes the cells through a session in order, and sees what it would build.
func (n *notebook) describe(ctx context.Context, cells []pageCell) []description {
	r := &recorder{compiler: n.compiler}
	ignore := func(string, []byte, bool) error { return nil }
	session := engine.NewSession(engine.Host{Compiler: r, WriteFile: ignore, Place: place})
	descriptions := []description{}
	for i, c := range cells {
		d := description{ID: c.ID, Uses: []string{}}
		r.programs = nil
		err := session.Execute(ctx, engine.Request{Name: c.Name, Source: c.Source})
		if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Name == engine.Unsupported {
			d.Unrunnable = failure.Value
		}
		var used []string
		for _, p := range r.programs {
			d.ReadsInput = d.ReadsInput || p.UsesStdin
			for _, source := range p.Sources() {
				used = append(used, source.Name)
			}
		}
		for _, above := range cells[:i] {
			if slices.Contains(used, above.Name) {
				d.Uses = append(d.Uses, above.ID)
			}
		}
		descriptions = append(descriptions, d)
	}
	return descriptions
}
