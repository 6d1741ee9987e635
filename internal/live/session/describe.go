//go:build js && wasm

package main

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine"
)

// A description is a Description of ../web/run/api.d.ts.
type description struct {
	ID         string   `json:"id"`
	Unrunnable string   `json:"unrunnable"`
	ReadsInput bool     `json:"readsInput"`
	Uses       []string `json:"uses"`
}

// names is a set of the names of cells.
type names map[string]bool

// describe plans each cell below the others, and builds none.
func (n *notebook) describe(ctx context.Context, cells []pageCell) []description {
	var memory cell.Memory
	shapers := map[string]names{} // by value: the cells that have a say in it
	var supplies []supply
	descriptions := make([]description, len(cells))
	for i, source := range cells {
		d := &descriptions[i]
		d.ID, d.Uses = source.ID, []string{}
		if what := engine.CannotRun(source.Source); what != "" && what != "%%writefile" {
			d.Unrunnable = what + " cannot run in " + place
		}
		c, err := cell.Parse(source.Name, source.Source)
		if n.host.Keep || slices.ContainsFunc(c.Commands, func(cmd cell.Command) bool { return cmd.Name == "%keep" }) {
			memory = memory.Keeping()
		}
		if err != nil {
			continue
		}
		_ = n.compiler.Resolve(ctx, c.Imports) // Running the cell reports a bad import.
		plan := memory.Plan(c, n.packages)
		used := cellsOf(plan, shapers)
		// Which files and variables a program reads is not known until it runs: take those that it names.
		code := slices.DeleteFunc(slices.Clone(cells), func(c pageCell) bool { return !used[c.Name] })
		for _, s := range supplies {
			if slices.ContainsFunc(code, func(c pageCell) bool { return strings.Contains(c.Source, s.name) }) {
				used[s.cell] = true
			}
		}
		supplies = append(supplies, suppliesOf(source, c.Commands)...)
		for _, above := range cells[:i] {
			if used[above.Name] {
				d.Uses = append(d.Uses, above.ID)
			}
		}

		memory = plan.Memory
		if p := plan.Run; p != nil {
			d.ReadsInput, memory = p.UsesStdin, memory.WithValues(p.Makes)
			if !plan.IsCheck {
				for _, v := range slices.Concat(p.Uses, p.Makes) {
					shapers[v.Name] = used
				}
			}
		}
	}
	return descriptions
}

// cellsOf returns the cells that a plan depends on, by their code or through their values.
func cellsOf(plan cell.Plan, shapers map[string]names) names {
	used := names{}
	for _, p := range []*cell.Program{plan.Check, plan.Run} {
		if p == nil {
			continue
		}
		for _, source := range p.Sources() {
			used[source.Name] = true
		}
	}
	for _, v := range plan.Uses {
		maps.Copy(used, shapers[v.Name])
	}
	return used
}

// A supply is a file or an environment variable that a cell sets for those below it.
type supply struct{ cell, name string }

func suppliesOf(c pageCell, commands []cell.Command) (supplies []supply) {
	if file := c.writes(); file != "" {
		return []supply{{c.Name, path.Base(file)}}
	}
	for _, cmd := range commands {
		if cmd.Name == "%env" && len(cmd.Args) > 0 {
			name, _, _ := strings.Cut(cmd.Args[0], "=")
			supplies = append(supplies, supply{c.Name, `"` + name + `"`})
		}
	}
	return supplies
}
