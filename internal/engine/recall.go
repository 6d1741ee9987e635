package engine

import (
	"context"

	"gridbook/internal/cell"
)

// Recall has the session forget all, and remember what the given cells declare, as if
// they had run in order. It compiles nothing and runs nothing, so it is cheap. Of their
// commands, only those that change nothing but the session count. A cell that would
// not compile fails only those that use what it declares.
func (s *Session) Recall(ctx context.Context, above []Request) {
	// An error here is one that the next cell meets too, and reports.
	_ = s.takeTurn(ctx, Request{}, func(x *execution, ctx context.Context) error { return x.recall(ctx, above) })
}

func (x *execution) recall(ctx context.Context, above []Request) error {
	x.state = state{settings: x.session.defaults}
	compiler, err := x.session.host.compiler(ctx, x.settings)
	if err != nil {
		return err
	}
	catalog := compiler.Catalog(ctx)
	for _, req := range above {
		c, err := cell.Parse(req.Name, req.Source)
		x.state = x.session.recallCommands(ctx, x.state, c)
		if what, _ := c.NeedsGo(); err != nil || what != "" {
			continue
		}
		// An import that fails here fails again for the cells that need it.
		_ = resolve(ctx, compiler, catalog, c)
		x.memory = x.memory.With(c)
	}
	x.commit()
	return nil
}

// recallCommands returns a state after those commands of a cell that change nothing else.
func (s *Session) recallCommands(ctx context.Context, at state, c *cell.Cell) state {
	x := s.newExecution(Request{CompileOnly: true})
	defer x.finish()
	x.state, x.recalling = at, true
	for _, cmd := range c.Commands {
		_ = x.command(ctx, cmd) // the cell says so when it is run itself
	}
	return x.state
}
