package export

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

// prove shows that a student's edition, which has just run, can be completed with its
// handout: the teacher's solutions miss no file there, and pass the public checks.
func (l *lesson) prove(ctx context.Context, options runner.Options) error {
	if l.BuiltIn {
		return nil
	}
	if !l.secrets {
		return l.Handout.Lacks(printed(l.withOutputs.Cells...))
	}
	solved, err := edition.Solved(l.teacher)
	if err != nil {
		return err
	}
	apart, err := l.stage.newFolder(l.Dir)
	if err != nil {
		return err
	}
	defer apart.remove()
	if err := l.Handout.WriteSolved(ctx, solved, apart.dir); err != nil {
		return err
	}
	run := runner.Options{Engine: options.Engine, Timeout: options.Timeout, AllowErrors: true}
	run.Engine.Dir = apart.dir
	if solved, err = runner.Run(ctx, solved, run); err != nil {
		return apart.explain(fmt.Errorf("with the solutions, in the handout: %w", err), l.Handout)
	}
	if err := cmp.Or(l.Handout.Lacks(printed(solved.Cells...)), l.Handout.Rewritten(apart.dir)); err != nil {
		return err
	}
	for i, c := range solved.Cells {
		if fault := faultOfSolution(c, l.withOutputs.Cells[i], options.AllowErrors); fault != "" {
			return apart.explain(fmt.Errorf("%s: cell %d fails with your solutions and the students' files:\n%s",
				solved.Where(c, 1), c.Number, fault), l.Handout)
		}
	}
	return nil
}

// faultOfSolution returns how a cell failed with the solutions, or "". A failure
// that is just the same for students, with no stub in it, is part of the lesson.
func faultOfSolution(solved, student ipynb.Cell, allowErrors bool) string {
	code, _ := cell.Parse("", solved.Source)
	isTest := code.Test || edition.Describe(solved).Graded
	countErrors := isTest || !allowErrors && !solved.HasTag("raises-exception")
	fault := faults(solved, countErrors)
	if fault == faults(student, countErrors) && !strings.Contains(printed(student), edition.Unwritten) {
		return ""
	}
	return fault
}

// faults returns a cell's verdicts that are not a pass, and if asked its error.
func faults(c ipynb.Cell, withError bool) string {
	var found []string
	for _, o := range c.Outputs {
		shown := o.Data.Text("text/plain")
		says := func(s check.Status) bool { return strings.HasPrefix(shown, check.Verdict{Status: s}.Text()) }
		switch {
		case slices.ContainsFunc([]check.Status{check.Failed, check.ToDo}, says):
			found = append(found, shown)
		case o.Type == ipynb.Error && withError:
			found = append(found, strings.TrimSpace(printed(c)))
		}
	}
	return strings.Join(found, "\n")
}

// printed returns the text of the outputs of some cells.
func printed(cells ...ipynb.Cell) string {
	var b strings.Builder
	for _, c := range cells {
		for _, o := range c.Outputs {
			b.WriteString(o.Text + o.Data.Text("text/plain") + strings.Join(o.Traceback, "\n") + "\n")
		}
	}
	return b.String()
}
