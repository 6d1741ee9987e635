// Package runner runs the cells of a notebook in order, and records their outputs.
package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/inline"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/trial"
	"gridbook/internal/text"
)

// Options say how to run a notebook.
type Options struct {
	Engine      native.Config
	AllowErrors bool // record a cell's failure as its output, and go on
	// AllowWidgets does so for a cell that was stopped because its widgets need JupyterLab.
	AllowWidgets bool
	Timeout      time.Duration // for each cell; 0 for none

	// Starting, if set, is called before each cell that is run.
	Starting func(c ipynb.Cell)
	// Finished, if set, is called once the last cell has run, before the session ends.
	Finished func(*native.Session) error
}

// Runnable returns an error unless the notebook is one that Run can run.
func Runnable(nb *ipynb.Notebook) error {
	if language := nb.Language(); language != "go" && Count(nb) > 0 {
		return &text.Error{File: nb.Name, Line: nb.MetadataLine(), Msg: fmt.Sprintf(
			"found a notebook in %s, expected Go: run it in Jupyter, then use \"gridbook export --no-run\"", language)}
	}
	return nil
}

// Keeps reports whether a notebook begins under %keep: its own kernel keeps every variable.
func Keeps(nb *ipynb.Notebook) bool { return nb.Setting("kernelspec", "name") == "gophernotes" }

// Count returns the number of cells that Run runs.
func Count(nb *ipynb.Notebook) int { return len(requests(nb)) }

func runs(c ipynb.Cell) bool { return isCode(c) || expressions(c) != nil }

// isCode reports whether a cell is code that is run.
func isCode(c ipynb.Cell) bool {
	return c.Type == ipynb.Code && strings.TrimSpace(c.Source) != "" && !c.HasTag("skip-execution")
}

func request(c ipynb.Cell) engine.Request {
	req := engine.Request{Name: fmt.Sprintf("cell %d", c.Number), Source: c.Source}
	if inProse := expressions(c); inProse != nil {
		req.Source = inline.Program(inProse)
	}
	return req
}

func requests(nb *ipynb.Notebook) []engine.Request {
	var all []engine.Request
	for _, c := range nb.Cells {
		if runs(c) {
			all = append(all, request(c))
		}
	}
	return all
}

// Run returns a copy of the notebook with new outputs. It stops at the first cell
// that fails, unless that is allowed or the cell is tagged "raises-exception". The tag
// does not excuse running out of time, and nothing excuses a stub that does not compile.
func Run(ctx context.Context, nb *ipynb.Notebook, options Options) (*ipynb.Notebook, error) {
	result, err := Record(ctx, nb, options)
	if err != nil {
		return nil, err
	}
	return result.Notebook, nil
}

// Record is Run, with a result that can serve again after the prose has been edited.
func Record(ctx context.Context, nb *ipynb.Notebook, options Options) (*Result, error) {
	if err := Runnable(nb); err != nil {
		return nil, err
	}
	result := nb.WithoutOutputs()
	result.Minor = max(result.Minor, 5)
	recorded := &Result{Notebook: result, values: map[placedExpression]string{}}
	if Count(nb) == 0 {
		return recorded, nil
	}

	options.Engine.Batch, options.Engine.Keep = true, Keeps(nb)
	session, err := native.New(options.Engine)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	session.Prefetch(ctx, requests(nb))

	// An edition that has just been made runs as it reads, which proves that it can.
	var student trial.Notebook
	student.Save(nb)
	hasWork := student.HasWork()

	rec := recorder{displays: map[string][]place{}}
	count := 0
	for i, c := range result.Cells {
		if !runs(c) {
			continue
		}
		if options.Starting != nil {
			options.Starting(c)
		}
		if inProse := expressions(c); inProse != nil {
			values, err := evaluate(ctx, session, nb, c, options.Timeout)
			if err != nil {
				return nil, err
			}
			for j, code := range inProse {
				recorded.values[placedExpression{count, code}] = values[j]
			}
			result.Cells[i].Source = inline.Fill(c.Source, values)
			continue
		}
		count++
		rec.cell = &result.Cells[i]
		rec.cell.ExecutionCount = count
		req := request(c)
		req.Emit, req.Timeout = rec.record, options.Timeout
		if hasWork {
			req.ID = c.ID
		}

		err := student.Execute(ctx, session.Session, req)
		failure, failed := errors.AsType[*engine.Error](err)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
		case errors.Is(err, context.DeadlineExceeded) && !options.AllowErrors:
			return nil, fmt.Errorf("%s: %s: still running after %v: mend the cell, or raise --timeout",
				nb.Where(c, 1), req.Name, options.Timeout)
		case !failed:
			return nil, err
		case failure.Name == engine.Unsupported && options.AllowWidgets:
			rec.fail(failure)
		case failure.Name == engine.SetupError, brokenStub(c, failure),
			!options.AllowErrors && !mayFail(c) && !awaitsAnswer(nb, c, failure):
			return nil, explain(nb, c, failure)
		default:
			rec.fail(failure)
		}
	}
	if options.Finished != nil {
		return recorded, options.Finished(session)
	}
	return recorded, nil
}

// CheckStubs compiles a student's edition of a Go notebook, and runs nothing. It
// returns an error if a stub does not compile, or a later cell needs what a
// solution declared. Without Go it has nothing to say.
func CheckStubs(ctx context.Context, nb *ipynb.Notebook, config native.Config) error {
	first := slices.IndexFunc(nb.Cells, edition.HasStub)
	if first < 0 || Runnable(nb) != nil {
		return nil
	}
	config.Keep = Keeps(nb)
	session, err := native.New(config)
	if err != nil {
		return err
	}
	defer session.Close()
	for i, c := range nb.Cells {
		if !isCode(c) {
			continue
		}
		req := request(c)
		req.CompileOnly, req.Emit = true, func(engine.Event) {}
		failure, failed := errors.AsType[*engine.Error](session.Execute(ctx, req))
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case !failed, mayFail(c):
		case failure.Name == engine.SetupError:
			return nil
		case brokenStub(c, failure), i > first && strings.HasPrefix(failure.Value, "undefined: "):
			return explain(nb, c, failure)
		}
	}
	return nil
}

// awaitsAnswer reports whether a failure is that of one of nbgrader's tests in a
// student's edition, where it is meant to fail.
func awaitsAnswer(nb *ipynb.Notebook, c ipynb.Cell, failure *engine.Error) bool {
	return failure.Name != engine.CompileError && edition.Describe(c).Graded && hasStubAbove(nb, c)
}

func hasStubAbove(nb *ipynb.Notebook, c ipynb.Cell) bool {
	return slices.ContainsFunc(nb.Cells, func(o ipynb.Cell) bool { return o.Number < c.Number && edition.HasStub(o) })
}

func brokenStub(c ipynb.Cell, failure *engine.Error) bool {
	return edition.HasStub(c) && failure.Name == engine.CompileError && !mayFail(c)
}

// explain adds to a cell's failure where it happened and, in a student's edition,
// what the teacher can do about it.
func explain(nb *ipynb.Notebook, c ipynb.Cell, failure *engine.Error) error {
	lines := slices.Clone(failure.Traceback)
	if len(lines) > 0 && (strings.HasSuffix(lines[0], failure.Value) || strings.HasPrefix(failure.Error(), lines[0])) {
		lines = lines[1:] // it says what the error does
	}
	switch {
	case brokenStub(c, failure):
		lines = append(lines,
			"The cell's stub does not compile: the code after a solution must not need what the solution declares.")
	case strings.HasPrefix(failure.Value, "undefined: ") && hasStubAbove(nb, c):
		lines = append(lines, "If a solution declares that name, move its markers inside the function's body.")
	case strings.Contains(failure.Value, edition.Unwritten):
		lines = append(lines, "The cell calls a stub: check the function with gridbook/kernel_ext/exercise, "+
			`or tag the cell "raises-exception".`)
	}
	where := nb.Where(c, 1)
	if at := slices.IndexFunc(nb.Cells, func(c ipynb.Cell) bool { return request(c).Name == failure.Cell }); at >= 0 {
		where = nb.Where(nb.Cells[at], failure.Line)
	}
	if name := request(c).Name; failure.Cell != name && failure.Cell != "" {
		where += ": running " + name
	}
	return fmt.Errorf("%s: %w%s", where, failure, strings.TrimRight("\n"+strings.Join(lines, "\n"), "\n"))
}
