package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/cell"
)

// A builtCell is a cell that compiles.
type builtCell struct {
	memory  cell.Memory
	whole   func() *cell.Program
	program *cell.Program
	path    string // of the executable; empty if there is nothing to run
	byGo    bool   // the go command has built it

	broke []cell.Broken // what was remembered, and does not compile along with it

	submissions []cell.Submission
	tracing     cell.Tracing
}

// A GoCommand is a Compiler that has the go command behind it.
type GoCommand interface {
	// IsDirect reports whether Check and Link can build a plan. If not, GoBuild must.
	IsDirect(cell.Plan) bool
	GoBuild(context.Context, *cell.Program) (path string, err error)
	// IsShared reports whether programs with these imports hold no third-party package but the library's.
	IsShared(paths []string) bool
	// NewerGo returns advice if it takes syntax that this program cannot read, and else "".
	NewerGo() string
}

// resolve fills in what only the packages can tell about a cell's imports.
func resolve(ctx context.Context, compiler Compiler, catalog cell.Catalog, c *cell.Cell) error {
	if err := compiler.Resolve(ctx, c.Imports); err != nil {
		return importError(c, nil, err)
	}
	for i, imp := range c.Imports {
		if imp.Name == "." {
			c.Imports[i].Exports = catalog.Exports(imp.Path)
		}
	}
	return nil
}

// buildCell compiles a cell, and links it if asked.
//
// Nothing here knows types but the compiler. So the cell is first built on guesses,
// and each refusal that shows one to be wrong leads to another attempt.
func buildCell(ctx context.Context, b Compiler, memory cell.Memory, c *cell.Cell, link bool) (builtCell, error) {
	var built builtCell
	for {
		catalog := b.Catalog(ctx)
		if err := resolve(ctx, b, catalog, c); err != nil {
			return built, err
		}
		plan := memory.Plan(c, catalog)
		if plan.IsCheck && len(plan.Outdated) > 0 {
			return built, outdatedError(plan.Outdated[0])
		}
		if plan.Refused != nil {
			return built, plan.Refused
		}
		for _, s := range plan.Submissions {
			if s.Err != nil {
				return built, s.Err
			}
		}
		built.memory, built.program, built.submissions = plan.Memory, plan.Run, plan.Submissions
		built.tracing = plan.Tracing
		built.whole = sync.OnceValue(func() *cell.Program { return memory.Whole(c, catalog) })
		if !link && plan.Waits() {
			return built, nil // with the type of a value unknown, there is no telling
		}
		report, err := built.attempt(ctx, b, c, plan, link)
		if report == nil {
			return built, err
		}

		if c.ShowsResult() && report.says("(no value) used as value") {
			c = c.WithoutResult()
		} else if built.program != nil && built.program.Rebinds() {
			c = c.Shadowing()
		} else if next, broke := memory.Break(c, report.faults); broke != nil {
			memory, built.broke = next, append(built.broke, broke...)
		} else {
			return built, report.asError(explainer{c, plan.Memory, catalog})
		}
	}
}

// attempt builds the programs of a plan. It returns a report if the compiler refuses one.
func (built *builtCell) attempt(
	ctx context.Context, b Compiler, c *cell.Cell, plan cell.Plan, link bool,
) (*compileReport, error) {
	var checkErr, runErr error
	if goCmd, ok := b.(GoCommand); ok && !goCmd.IsDirect(plan) {
		built.program, built.byGo = built.whole(), true
		built.path, runErr = goCmd.GoBuild(ctx, built.program)
	} else {
		var checking sync.WaitGroup
		if plan.Check != nil {
			checking.Go(func() { checkErr = b.Check(ctx, plan.Check) })
		}
		if plan.Run != nil && link && !c.Trace { // which links another program, once this one is known to be sound
			built.path, runErr = b.Link(ctx, plan.Run)
		} else if plan.Run != nil {
			runErr = b.Check(ctx, plan.Run)
		}
		checking.Wait()
	}
	if checkErr == nil && runErr == nil {
		return nil, nil
	}
	report := &compileReport{}
	if err := report.add(c, plan.Check, checkErr); err != nil {
		return nil, err
	}
	if err := report.add(c, built.program, runErr); err != nil {
		return nil, err
	}
	return report, nil
}

// importError places a failed import at the line that needs it. p may be nil.
func importError(c *cell.Cell, p *cell.Program, err error) error {
	var bad *cell.ImportError
	if !errors.As(err, &bad) {
		return err
	}
	if i := slices.IndexFunc(c.Imports, func(imp cell.Import) bool { return imp.Path == bad.Path }); i >= 0 {
		return c.Imports[i].Error(bad.Msg)
	}
	if p != nil {
		if fault := p.ImportError(bad.Path, bad.Msg); fault != nil {
			return fault
		}
	}
	return newError(CompileError, c.Source.Name, bad.Msg, nil)
}

// A compileReport gathers the compiler's messages, in terms of cells.
type compileReport struct {
	faults []*cell.Error
	other  []string // lines that name no cell
}

// add takes in how building a program ended. It returns the error if that is no fault of any cell.
func (r *compileReport) add(c *cell.Cell, p *cell.Program, err error) error {
	if failure, ok := errors.AsType[*cell.Failure](err); ok {
		r.read(p, failure.Output)
		return nil
	}
	err = importError(c, p, err)
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		r.addFault(fault)
		return nil
	}
	return err
}

func (r *compileReport) addFault(f *cell.Error) {
	if !slices.ContainsFunc(r.faults, func(known *cell.Error) bool { return *known == *f }) {
		r.faults = append(r.faults, f)
	}
}

// read adds the messages about a program, except those that the report has.
func (r *compileReport) read(p *cell.Program, output string) {
	var faults []*cell.Error
	var last *cell.Error
	for line := range strings.SplitSeq(output, "\n") {
		if last != nil && strings.HasPrefix(line, "\t") {
			last.Msg += "\n    " + p.Translate(strings.TrimSpace(line))
		} else if last = p.Locate(line); last != nil {
			faults = append(faults, last)
		} else if line = p.Translate(line); !isHeading(line) && !slices.Contains(r.other, line) {
			r.other = append(r.other, line)
		}
	}
	for _, f := range faults {
		r.addFault(f)
	}
}

// isHeading reports whether a line of the go command's only names the package that failed.
func isHeading(line string) bool {
	return strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "FAIL\t")
}

func (r *compileReport) says(text string) bool {
	return slices.ContainsFunc(r.faults, func(f *cell.Error) bool { return strings.Contains(f.Msg, text) })
}
