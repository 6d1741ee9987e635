//go:build !wasm

package engine

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/cell"
	"gridbook/internal/engine/build"
)

// prefetchSlots bounds the builds that all sessions run ahead of their turn.
var prefetchSlots = make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))

// Prefetch starts building cells that will be executed next, in this order, and
// returns at once. It runs nothing and changes nothing: it guesses that each cell
// compiles, and a wrong guess only wastes a build.
func (s *Session) Prefetch(ctx context.Context, cells []Request) {
	ctx, end := s.begin(ctx)
	start, cells := s.snapshot(), slices.Clone(cells)
	go func() {
		defer end()
		b, err := s.machine().context(ctx, start.settings)
		if err != nil {
			return
		}
		b.Ahead = true
		steps, imports := s.foresee(ctx, b, start, cells)
		// One listing of all the packages is much faster than one for each cell.
		_ = b.Load(ctx, imports...)
		var builds sync.WaitGroup
		defer builds.Wait()
		for _, step := range steps {
			select {
			case prefetchSlots <- struct{}{}:
			case <-ctx.Done():
				return
			}
			builds.Go(func() {
				defer func() { <-prefetchSlots }()
				_, _ = buildCell(ctx, b, step.memory, step.cell, step.link) // Execute reports any error
			})
		}
	}()
}

// A step is a cell with the memory that it will find.
type step struct {
	memory cell.Memory
	cell   *cell.Cell
	link   bool
}

// foresee returns the cells that can be built ahead, and all that they import.
func (s *Session) foresee(ctx context.Context, b *build.Context, at state, cells []Request) ([]step, []string) {
	var steps []step
	catalog, paths := b.Catalog(ctx), map[string]bool{}
	for _, req := range cells {
		c, err := cell.Parse(req.Name, req.Source)
		at = s.recallCommands(ctx, at, c)
		if next, err := s.machine().context(ctx, at.settings); err != nil || !next.BuildsLike(b) {
			break
		}
		if err != nil || !c.HasCode() {
			continue
		}
		var needs []string
		for _, imp := range c.Imports {
			needs = append(needs, imp.Path)
		}
		if b.IsShared(needs) && resolve(ctx, b, catalog, c) != nil {
			continue
		}
		plan := at.memory.Plan(c, catalog)
		for _, p := range []*cell.Program{plan.Check, plan.Run} {
			if p != nil {
				needs = append(needs, p.Imports...)
			}
		}
		if !plan.Waits() && b.IsDirect(plan) && b.IsShared(needs) {
			steps = append(steps, step{at.memory, c, !req.CompileOnly})
			for _, path := range needs {
				paths[path] = true
			}
		}
		if at.memory = plan.Memory; plan.Run != nil {
			at.memory = at.memory.WithValues(plan.Run.Makes)
		}
	}
	return steps, slices.Collect(maps.Keys(paths))
}

// common lists the packages of the standard library that cells most often import.
var common = strings.Fields(`bufio bytes cmp container/heap container/list context errors flag fmt io iter log maps math
	math/big math/bits math/rand math/rand/v2 os regexp slices sort strconv strings sync text/tabwriter time unicode`)

// Warm compiles the library and the most used packages, so that no cell has to
// wait for that. Cells may run meanwhile.
func (s *Session) Warm(ctx context.Context) error {
	ctx, end := s.begin(ctx)
	defer end()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return err
	}
	// The quick part first: a cell that needs a listing waits for the one under way.
	if err := b.Load(ctx, common...); err != nil {
		return err
	}
	var library []string
	for _, paths := range b.Packages(ctx) {
		library = append(library, paths...)
	}
	library = slices.DeleteFunc(library, func(path string) bool { return !strings.HasPrefix(path, "gridbook/") })
	return b.Load(ctx, library...)
}

// Prepare gets all that cells need from the network, and checks that they build.
// After it the cache folder alone, copied to any machine that has Go, is enough
// to run notebooks and to build the explorers there.
func Prepare(ctx context.Context, config Config) error {
	s, err := New(config)
	if err != nil {
		return err
	}
	defer s.Close()
	b, err := s.nextBuild(ctx)
	if err != nil {
		return err
	}
	if err := b.SaveModules(ctx); err != nil {
		return err
	}
	if err := s.Warm(ctx); err != nil {
		return err
	}
	return s.Execute(ctx, Request{Name: "a trial cell", Source: "%%\nfmt.Println()"})
}
