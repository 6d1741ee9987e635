//go:build js && wasm

package main

import (
	"context"
	"errors"
	"maps"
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
	host := n.host
	host.Compiler, host.Executor = r, nil
	session := engine.NewSession(host)
	shapers := map[string]names{} // by value: the cells that have a say in it
	descriptions := []description{}
	for i, c := range cells {
		d, used := description{ID: c.ID, Uses: []string{}}, names{}
		r.programs = nil
		err := session.Execute(ctx, engine.Request{Name: c.Name, Source: c.Source, CompileOnly: true})
		if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Name == engine.Unsupported {
			d.Unrunnable = failure.Value
		}
		for _, p := range r.programs {
			d.ReadsInput = d.ReadsInput || p.UsesStdin
			used.addCellsOf(p, shapers)
		}
		for _, above := range cells[:i] {
			if used[above.Name] {
				d.Uses = append(d.Uses, above.ID)
			}
		}
		descriptions = append(descriptions, d)
	}
	return descriptions
}

// names is a set of the names of cells.
type names map[string]bool

// addCellsOf adds the cells that a program depends on, by their code or through their values.
// All of those then have a say in the values that it makes or may change.
func (used names) addCellsOf(p *cell.Program, shapers map[string]names) {
	for _, source := range p.Sources() {
		used[source.Name] = true
	}
	for _, v := range p.Uses {
		maps.Copy(used, shapers[v.Name])
	}
	if p.IsCheck {
		return
	}
	for _, v := range slices.Concat(p.Uses, p.Makes) {
		shapers[v.Name] = used
	}
}
