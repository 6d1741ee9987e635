package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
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
	path    string   // of the executable; empty if there is nothing to run
	found   []string // the imports that it lacked, and that the module cache supplied
}

// An attempt is a program, and how building it ended.
type attempt struct {
	program *cell.Program
	err     error
}

// A goCommand is a Compiler that has the go command behind it.
type goCommand interface {
	// IsDirect reports whether Check and Link can build a plan. If not, GoBuild must.
	IsDirect(cell.Plan) bool
	GoBuild(context.Context, *cell.Program) (path string, err error)
	// Downloaded returns a package in the module cache with this name and these exports, or "".
	Downloaded(ctx context.Context, name string, selected []string) string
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
func buildCell(ctx context.Context, b Compiler, memory cell.Memory, c *cell.Cell, link bool) (builtCell, error) {
	catalog := b.Catalog(ctx)
	if err := resolve(ctx, b, catalog, c); err != nil {
		return builtCell{}, err
	}
	plan := memory.Plan(c, catalog)
	built := builtCell{memory: plan.Memory, whole: sync.OnceValue(func() *cell.Program { return memory.Whole(c, catalog) })}
	check, run := attempt{program: plan.Check}, attempt{program: plan.Run}
	if goCmd, ok := b.(goCommand); ok && !goCmd.IsDirect(plan) {
		run.program = built.whole()
		built.path, run.err = goCmd.GoBuild(ctx, run.program)
	} else {
		var checking sync.WaitGroup
		if check.program != nil {
			checking.Go(func() { check.err = b.Check(ctx, check.program) })
		}
		if run.program != nil && link {
			built.path, run.err = b.Link(ctx, run.program)
		} else if run.program != nil {
			run.err = b.Check(ctx, run.program)
		}
		checking.Wait()
	}

	var report compileReport
	for _, a := range []attempt{check, run} {
		var failure *cell.Failure
		switch {
		case a.err == nil:
		case !errors.As(a.err, &failure):
			return builtCell{}, importError(c, a.program, a.err)
		case c.ShowsResult() && strings.Contains(failure.Output, "(no value) used as value"):
			return buildCell(ctx, b, memory, c.WithoutResult(), link)
		default:
			report.read(a.program, failure.Output)
		}
	}
	if check.err != nil || run.err != nil {
		name, path, line := report.missingPackage(ctx, b, c, plan.Memory)
		if path == "" {
			return builtCell{}, report.asError(c, plan.Memory)
		}
		built, err := buildCell(ctx, b, memory, c.WithImport(name, path, line), link)
		built.found = append([]string{path}, built.found...)
		return built, err
	}
	built.program = run.program
	return built, nil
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

var undefined = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^undefined: ([\pL_][\pL\pN_]*)$`) })

// undefinedName returns the name that a compiler's message calls undefined, or "".
func undefinedName(msg string) string {
	if m := undefined().FindStringSubmatch(msg); m != nil {
		return m[1]
	}
	return ""
}

// A compileReport gathers the compiler's messages, in terms of cells.
type compileReport struct {
	faults []*cell.Error
	other  []string // lines that name no cell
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
		} else if line = p.Translate(line); !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "FAIL\t") && !slices.Contains(r.other, line) {
			r.other = append(r.other, line)
		}
	}
	for _, f := range faults {
		if !slices.ContainsFunc(r.faults, func(known *cell.Error) bool { return *known == *f }) {
			r.faults = append(r.faults, f)
		}
	}
}

// missingPackage returns an undefined name in the cell that a package in the module
// cache fits, with the line that needs it. If there is none, path is "".
func (r *compileReport) missingPackage(ctx context.Context, b Compiler, c *cell.Cell, memory cell.Memory) (name, path string, line int) {
	goCmd, ok := b.(goCommand)
	if !ok {
		return "", "", 0
	}
	tried := map[string]bool{}
	for _, imp := range c.Imports {
		tried[imp.Name] = true
	}
	for _, f := range r.faults {
		name := undefinedName(f.Msg)
		if name == "" || tried[name] || f.Source != c.Source || memory.Local(name) != nil {
			continue
		}
		tried[name] = true
		if path := goCmd.Downloaded(ctx, name, c.Selected(name)); path != "" {
			return name, path, f.Line
		}
	}
	return "", "", 0
}

// asError returns the error of a cell. memory is what would be remembered had it compiled.
func (r *compileReport) asError(c *cell.Cell, memory cell.Memory) *Error {
	faults := r.faults
	if len(faults) == 0 {
		return newError(CompileError, c.Source.Name, strings.Join(r.other, "\n"), nil)
	}
	// The cell's own faults come first, from the top down.
	slices.SortStableFunc(faults, func(a, b *cell.Error) int {
		rank := func(f *cell.Error) int {
			if f.Source != c.Source {
				return math.MaxInt32
			}
			return f.Line
		}
		return rank(a) - rank(b)
	})

	var hints []string
	for _, f := range faults {
		if hint := hintFor(f, c, memory); hint != "" && !slices.Contains(hints, hint) {
			hints = append(hints, hint)
		}
	}
	e := faultError(CompileError, faults...)
	e.Traceback = append(e.Traceback, r.other...)
	for _, hint := range hints {
		e.Traceback = append(append(e.Traceback, ""), strings.Split(hint, "\n")...)
	}
	if src := memory.Local(undefinedName(e.Value)); src != nil && src != c.Source {
		e.Value += " (values are not kept between cells)"
	}
	return e
}

// hintFor explains a fault that comes from how cells are remembered.
func hintFor(f *cell.Error, c *cell.Cell, memory cell.Memory) string {
	if name := undefinedName(f.Msg); name != "" {
		switch src := memory.Local(name); src {
		case nil:
		case c.Source:
			if f.Source == c.Source && memory.NameAt(f.Source, f.Line) != "" {
				return fmt.Sprintf("%s is local to this cell's statements, so its declarations cannot see it.\nTo share it, declare it above them: var %[1]s = ...", name)
			}
		default:
			return fmt.Sprintf("%s was a local variable of %s, and values are not kept between cells: each runs as a new program.\n"+
				"To use it in later cells, declare it with var, above any %%%% or statement: var %[1]s = ...", name, src.Name)
		}
	}
	if name := memory.NameAt(f.Source, f.Line); f.Source != c.Source && name != "" {
		return fmt.Sprintf("%s is remembered from %s, and no longer compiles. Declare it anew in this cell, or forget it with: %%rm %[1]s", name, f.Source.Name)
	}
	return ""
}
