package engine

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"gridbook/internal/cell"
)

// Recall has the session forget all, and remember what the given cells declare, as if
// they had run in order. It compiles nothing and runs nothing, so it is cheap. Of their
// commands, only those that change nothing but the session count. A cell that would
// not compile fails only those that use what it declares.
//
// A cell's values are there if it has been run as it now reads. For a [Request] with
// cells above it, Execute first runs those of the rest that its values come from, or that
// could change them. Their output goes to their own Emit.
func (s *Session) Recall(ctx context.Context, above []Request) {
	// An error here is one that the next cell meets too, and reports.
	_ = s.takeTurn(ctx, Request{}, func(x *execution, ctx context.Context) error {
		r, err := x.newRecaller(ctx, above)
		if err != nil {
			return err
		}
		return r.read(ctx, func(int) bool { return false })
	})
}

// A recaller reads the cells above one that is to run.
type recaller struct {
	*execution
	above    []readCell
	compiler Compiler
	catalog  cell.Catalog
	values   map[int]cell.Values // of the cells above that have any
}

func (x *execution) newRecaller(ctx context.Context, above []Request) (*recaller, error) {
	compiler, err := x.session.compiler(ctx, x.start.settings)
	if err != nil {
		return nil, err
	}
	r := &recaller{execution: x, compiler: compiler, catalog: compiler.Catalog(ctx)}
	for _, req := range above {
		// Most cells are as they were for the last request, and reading them is most of the work.
		i := slices.IndexFunc(x.session.lastAbove, func(old readCell) bool {
			return old.req.Name == req.Name && old.req.Source == req.Source
		})
		read := readCell{req: req}
		if i >= 0 {
			read.cell, read.err = x.session.lastAbove[i].cell, x.session.lastAbove[i].err
		} else {
			read.cell, read.err = cell.Parse(req.Name, req.Source)
			_ = resolve(ctx, compiler, r.catalog, read.cell) // an import that fails here fails again where it is needed
		}
		r.above = append(r.above, read)
	}
	if ctx.Err() == nil {
		x.session.lastAbove = r.above
	}
	return r, ctx.Err()
}

// A readCell is a request, and what parsing its cell gave.
type readCell struct {
	req  Request
	cell *cell.Cell
	err  error
}

// prepare gives the session the state that a cell should find below the others.
func (r *recaller) prepare(ctx context.Context, c *cell.Cell) error {
	if err := r.read(ctx, nil); err != nil || len(r.values) == 0 {
		return err
	}
	_ = resolve(ctx, r.compiler, r.catalog, c) // building it says so
	needed := r.neededFor(r.memory.Plan(c, r.catalog).Uses)
	if len(needed) == 0 || r.req.CompileOnly {
		return nil
	}
	return r.read(ctx, func(i int) bool { return needed[i] })
}

// read goes through the cells from an empty state. If mayRun is nil, all their values are
// left pending. Otherwise a cell's are those of its last run, or of a new one if allowed.
func (r *recaller) read(ctx context.Context, mayRun func(i int) bool) error {
	r.state, r.values = r.start, map[int]cell.Values{}
	defer r.commit()
	for i, above := range r.above {
		c, err := above.cell, above.err
		if len(c.Commands) > 0 {
			r.state = r.session.recallCommands(ctx, r.state, c)
		}
		if err != nil {
			r.memory = r.memory.Refuse(c.Source, err)
			continue
		}
		if what, _ := c.NeedsGo(); what != "" {
			continue
		}
		values := r.memory.ValuesOf(c, r.catalog)
		left := values.Makes
		if len(values.Uses)+len(values.Makes) > 0 {
			r.values[i] = values
			if mayRun != nil {
				if left, err = r.valuesAfter(ctx, above.req, c, values, mayRun(i)); err != nil {
					return err
				}
			}
		}
		r.memory = r.memory.With(c).WithValues(left)
	}
	return nil
}

// neededFor returns the cells that make some values or could change them. Through a
// pointer, a cell can tie together all the values that it uses and makes.
func (r *recaller) neededFor(wanted []*cell.Value) map[int]bool {
	needed := map[int]bool{}
	var late []string // the names in function literals, which mean whatever value is the latest
	isWanted := func(v *cell.Value) bool { return slices.Contains(wanted, v) || slices.Contains(late, v.Name) }
	for count := -1; count < len(needed); {
		count = len(needed)
		for i, d := range r.values {
			changes := !d.IsCheck && slices.ContainsFunc(d.Uses, isWanted)
			if !needed[i] && (changes || slices.ContainsFunc(d.Makes, isWanted)) {
				needed[i], wanted, late = true, slices.Concat(wanted, d.Uses, d.Makes), append(late, d.Late...)
			}
		}
	}
	return needed
}

// A lastRun is the values that a cell left, and a hash of all that they depend on.
type lastRun struct {
	inputs [sha256.Size]byte
	values []*cell.Value
	asked  bool // it was run for its own sake, and not for a cell below
}

// inputs returns a hash of what a cell would do if it ran now.
func (r *recaller) inputs(c *cell.Cell) [sha256.Size]byte {
	text := fmt.Appendln(nil, c.Args, r.settings.Env)
	if p := r.memory.Plan(c, r.catalog).Run; p != nil {
		text = fmt.Appendln(text, p.Files)
		for _, v := range p.Loads {
			text = fmt.Appendln(text, v.File.Name)
		}
	}
	return sha256.Sum256(text)
}

// valuesAfter returns the values that a cell above leaves, given what it has to do with them.
func (r *recaller) valuesAfter(
	ctx context.Context, req Request, c *cell.Cell, v cell.Values, mayRun bool,
) ([]*cell.Value, error) {
	last, ran := r.session.lastRuns[req.ID+req.Name]
	if !ran && !mayRun {
		return v.Makes, nil
	}
	inputs := r.inputs(c)
	if last.inputs == inputs {
		return last.values, nil
	}
	if !mayRun {
		return v.Makes, nil
	}
	if r.session.host.Store == nil {
		return v.Unfinished(c.Source, "values are not kept here"), nil
	}

	req.Timeout = cmp.Or(req.Timeout, r.req.Timeout)
	x := r.session.newExecution(req)
	x.state = r.state
	err := r.session.admit(c)
	if err == nil {
		err = x.doCode(ctx, c)
	}
	x.finish()
	if err != nil {
		failure := asError(ctx, x.req.Name, err)
		if ctx.Err() != nil || failure.Name == SetupError {
			return nil, failure
		}
		x.saved = v.Unfinished(c.Source, "that cell failed: "+failure.Value)
		if failure.Name == Timeout { // the next request may allow more time
			return x.saved, nil
		}
	}
	r.session.lastRuns[req.ID+req.Name] = lastRun{inputs, x.saved, false}
	return x.saved, nil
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
