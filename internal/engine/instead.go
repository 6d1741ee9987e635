package engine

import (
	"context"
	"slices"

	"gridbook/internal/cell"
)

// ExecuteInstead runs the commands of a cell and then, in place of its code, a request that has
// cells above it. That request gets the session's settings, and nothing that it remembers.
//
// The session then knows what the cell declares, and the values that the request has made for
// those names. All else is as it was.
func (s *Session) ExecuteInstead(ctx context.Context, replaced, req Request) error {
	return s.takeTurn(ctx, req, func(x *execution, ctx context.Context) error {
		c, _ := cell.Parse(replaced.Name, replaced.Source) // one that does not parse declares nothing
		c.Source.ID = replaced.ID
		if err := x.commands(ctx, c); err != nil {
			return err
		}
		before := x.state
		x.start.settings = before.settings
		err := x.execute(ctx)

		x.state = before
		defer x.commit()
		compiler, errCompiler := s.compiler(ctx, x.settings)
		if errCompiler == nil && resolve(ctx, compiler, compiler.Catalog(ctx), c) == nil {
			made := slices.DeleteFunc(slices.Clone(x.saved), func(v *cell.Value) bool { return !c.Declares(v.Name) })
			x.memory = x.memory.Revise(c, nil).With(c).WithValues(made)
		}
		return err
	})
}
