package export

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/live"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/page"
)

// A lesson is an edition on its way to a page: it is run, and then rendered.
type lesson struct {
	Source

	apart       tempFolder // where a student's edition runs
	withOutputs *ipynb.Notebook
	result      *runner.Result // nil if no cell was run
	live        live.Page      // what it needs in order to run in its page

	page *page.Lesson // nil for the worksheet of a lesson with no exercises
}

// folder returns where the lesson runs, and where its page finds pictures.
func (l *lesson) folder() string { return cmp.Or(l.apart.dir, l.Dir) }

func (l *lesson) run(ctx context.Context, options Options, step func(what string)) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	run, student := options.Run, options.Edition == edition.Student
	if student {
		if l.apart, err = l.stage.newFolder(l.Dir); err != nil {
			return err
		}
		if err := l.Handout.WriteAround(l.apart.dir); err != nil {
			return err
		}
	}
	run.Engine.Dir = l.folder()
	run.AllowWidgets = true
	run.Starting = func(c ipynb.Cell) { step(fmt.Sprintf("%s, cell %d", filepath.Base(l.Notebook.Name), c.Number)) }
	if options.Live != nil {
		run.Finished = func(session *native.Session) (err error) {
			l.live, err = options.Live.ForNotebook(ctx, l.Notebook, l.Handout, session)
			return err
		}
	}
	l.withOutputs = l.Notebook
	switch {
	case !options.NoRun:
		if l.result, err = runner.Record(ctx, l.Notebook, run); err == nil {
			l.withOutputs = l.result.Notebook
		}
	case student:
		err = runner.CheckStubs(ctx, l.Notebook, run.Engine)
	}
	switch {
	case err != nil && student:
		return l.apart.explain(err, l.Handout)
	case student && !options.NoRun:
		err = l.prove(ctx, l.stage.options.Run)
	}
	if err == nil && options.Live != nil && l.live.Parts == nil {
		l.live, err = options.Live.ForUnrun(ctx, l.Notebook, l.Handout, run.Engine)
	}
	return err
}

func (l *lesson) render(ctx context.Context, options Options, notebooks page.Catalogue) (err error) {
	how := page.Options{Dir: l.folder(), Notebooks: notebooks, Language: options.Language, Format: options.Format}
	if how.Exercises, err = exercisesOf(l.teacher); err != nil {
		return err
	}
	if l.teacher.Language() == "go" {
		how.Points = how.Exercises.Worth()
	}
	var warnings []string
	if options.Format == page.Page {
		if how.Download, warnings, err = l.download(l.withOutputs); err != nil {
			return err
		}
	} else if options.Format == page.Worksheet && how.Exercises.Exercises() == nil {
		return nil
	}
	if how.Live, err = l.live.Element(l.withOutputs); err != nil {
		return err
	}
	if l.page, err = page.Render(ctx, l.withOutputs, how); err != nil {
		return err
	}
	l.page.Warnings = slices.Concat(l.page.Warnings, warnings, unsupported(l.withOutputs))
	if options.Edition == edition.Student {
		return l.Handout.Lacks(strings.Join(l.page.Warnings, "\n")) // such as a picture that an output shows
	}
	return nil
}

// exercisesOf reads the teacher's edition, since only that has the points of the hidden tests.
func exercisesOf(teacher *ipynb.Notebook) (*assignment.Lesson, error) {
	parts, err := edition.Parts(teacher)
	if err != nil {
		return nil, err
	}
	return assignment.Read(teacher, parts, nil), nil
}

// unsupported returns a warning for each cell that needs JupyterLab, as its output says.
func unsupported(nb *ipynb.Notebook) (warnings []string) {
	for _, c := range nb.Cells {
		for _, o := range c.Outputs {
			if o.ErrorName == engine.Unsupported {
				warnings = append(warnings, fmt.Sprintf("%s: cell %d: %s", nb.Where(c, 1), c.Number, o.ErrorValue))
			}
		}
	}
	return warnings
}
