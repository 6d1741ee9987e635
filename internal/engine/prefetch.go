package engine

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"gridbook/internal/cell"
)

// prefetchSlots bounds the builds that all sessions run ahead of their turn.
var prefetchSlots = make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))

// Prefetch starts building cells that will be executed next, in this order, and
// returns at once. It runs nothing and changes nothing: it guesses that each cell
// compiles, and a wrong guess only wastes a build. The host must have a [System].
func (s *Session) Prefetch(ctx context.Context, cells []Request) {
	ctx, end := s.Begin(ctx)
	start, cells := s.snapshot(), slices.Clone(cells)
	go func() {
		defer end()
		s.buildAhead(ctx, start, cells, prefetchSlots, false)
	}()
}

// PrefetchIdly is [Session.Prefetch] for cells that the user may never ask for. It builds one
// at a time, at low priority, and returns when it has done.
func (s *Session) PrefetchIdly(ctx context.Context, cells []Request) {
	ctx, end := s.Begin(ctx)
	defer end()
	// A notebook that has only been opened must not choose what program stands for Go.
	if i := slices.IndexFunc(cells, setsEnvironment); i >= 0 {
		cells = cells[:i]
	}
	s.buildAhead(ctx, s.snapshot(), cells, make(chan struct{}, 1), true)
}

func setsEnvironment(req Request) bool {
	c, _ := cell.Parse(req.Name, req.Source)
	return slices.ContainsFunc(c.Commands, func(cmd cell.Command) bool { return cmd.Name == "%env" })
}

// buildAhead builds cells that would follow a state, as many at once as there are slots.
func (s *Session) buildAhead(ctx context.Context, start state, cells []Request, slots chan struct{}, idly bool) {
	b, err := s.host.System.Ahead(ctx, start.settings, idly)
	if err != nil {
		return
	}
	steps, imports := s.foresee(ctx, b, start, cells)
	// One listing of all the packages is much faster than one for each cell.
	_ = b.Load(ctx, imports...)
	var builds sync.WaitGroup
	defer builds.Wait()
	for _, step := range steps {
		select {
		case slots <- struct{}{}:
		case <-ctx.Done():
			return
		}
		builds.Go(func() {
			defer func() { <-slots }()
			_, _ = buildCell(ctx, b, step.memory, step.cell, step.link) // Execute reports any error
		})
	}
}

// A step is a cell with the memory that it will find.
type step struct {
	memory cell.Memory
	cell   *cell.Cell
	link   bool
}

// foresee returns the cells that can be built ahead, and all that they import.
func (s *Session) foresee(ctx context.Context, b AheadCompiler, at state, cells []Request) ([]step, []string) {
	var steps []step
	catalog, paths := b.Catalog(ctx), map[string]bool{}
	for _, req := range cells {
		c, err := cell.Parse(req.Name, req.Source)
		at = s.recallCommands(ctx, at, c)
		if !b.Serves(ctx, at.settings) {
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
