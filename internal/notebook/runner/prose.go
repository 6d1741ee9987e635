package runner

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"slices"
	"strings"
	"time"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/inline"
	"gridbook/internal/notebook/ipynb"
)

// expressions returns the Go in a cell of prose.
func expressions(c ipynb.Cell) []string {
	if c.Type != ipynb.Markdown || c.HasTag("skip-execution") {
		return nil
	}
	var all []string
	for _, e := range inline.Find(c.Source) {
		all = append(all, e.Go)
	}
	return all
}

// evaluate returns the values of the expressions in a cell of prose. A failure is
// never allowed: the text would be wrong.
func evaluate(ctx context.Context, session *native.Session, nb *ipynb.Notebook, c ipynb.Cell, timeout time.Duration) (
	[]string, error,
) {
	found := inline.Find(c.Source)
	for _, e := range found {
		if _, err := parser.ParseExpr(e.Go); err != nil {
			return nil, nb.Errorf(c, e.Line, "found `{go} %s`, expected one Go expression", e.Go)
		}
	}
	var stdout strings.Builder
	req := request(c)
	req.Timeout = timeout
	req.Emit = func(event engine.Event) {
		if stream, ok := event.(engine.Stream); ok && stream.Name == "stdout" {
			stdout.WriteString(stream.Text)
		}
	}
	err := session.Execute(ctx, req)
	failure, failed := errors.AsType[*engine.Error](err)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil && (!failed || failure.Name == engine.SetupError) {
		return nil, err
	}

	e, cause := found[0], ""
	if failed {
		if i := failure.Line - inline.FirstLine; failure.Cell == req.Name && i >= 0 && i < len(found) {
			e = found[i]
		}
		cause = failure.Value
	} else if values, err := inline.Values(stdout.String(), len(found)); err != nil {
		cause = err.Error()
	} else {
		return values, nil
	}
	switch {
	case strings.Contains(cause, edition.Unwritten):
		cause += "\nThe expression calls a stub: put it between solution markers."
	case strings.HasPrefix(cause, "undefined: "):
		cause += "\nAn expression in prose sees what the cells above it declare."
	}
	return nil, fmt.Errorf("%s: %s, line %d: `{go} %s`: %s", nb.Where(c, e.Line), req.Name, e.Line, e.Go, cause)
}

// A Result is a notebook that has been run.
type Result struct {
	Notebook *ipynb.Notebook // with its outputs, and the values in its prose

	values map[placedExpression]string
}

// A placedExpression is Go in prose, after a number of code cells.
type placedExpression struct {
	after int
	code  string
}

// ApplyTo returns a later version of the notebook with the outputs and values of
// this run, if only its prose has changed. Otherwise it returns nil.
func (r *Result) ApplyTo(nb *ipynb.Notebook) *ipynb.Notebook {
	ran := slices.DeleteFunc(slices.Clone(r.Notebook.Cells), func(c ipynb.Cell) bool { return !isCode(c) })
	result, count := nb.WithoutOutputs(), 0
	for i, c := range result.Cells {
		if isCode(c) {
			if count == len(ran) || ran[count].Source != c.Source || mayFail(ran[count]) != mayFail(c) {
				return nil
			}
			result.Cells[i].Outputs, result.Cells[i].ExecutionCount = ran[count].Outputs, count+1
			count++
		}
		var values []string
		for _, code := range expressions(c) {
			value, known := r.values[placedExpression{count, code}]
			if !known {
				return nil
			}
			values = append(values, value)
		}
		if values != nil {
			result.Cells[i].Source = inline.Fill(c.Source, values)
		}
	}
	if count < len(ran) {
		return nil
	}
	return result
}

func mayFail(c ipynb.Cell) bool { return c.HasTag("raises-exception") }

// Unfilled returns a warning for each cell of prose that has an expression with no value.
func Unfilled(nb *ipynb.Notebook) []string {
	var warnings []string
	for _, c := range nb.Cells {
		lacksValue := func(e inline.Expression) bool { return !e.Filled || inline.Clear(c.Source) == c.Source }
		if expressions(c) != nil && slices.ContainsFunc(inline.Find(c.Source), lacksValue) {
			warnings = append(warnings,
				fmt.Sprintf("%s: cell %d: a `{go}` expression has no value, since no cell was run",
					nb.Where(c, 1), c.Number))
		}
	}
	return warnings
}
