package export

import (
	"context"
	"fmt"
	"path/filepath"

	"gridbook/internal/engine/native"
	"gridbook/internal/live"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/page"
)

// A lesson is an edition on its way to a page: it is run, and then rendered.
type lesson struct {
	Source

	withOutputs *ipynb.Notebook
	result      *runner.Result // nil if no cell was run
	live        live.Page      // what it needs in order to run in its page

	page *page.Lesson
}

func (l *lesson) run(ctx context.Context, options Options, step func(what string)) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	run, student := options.Run, options.Edition == edition.Student
	run.Engine.Dir = l.Dir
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
		return l.explain(err)
	case err == nil && options.Live != nil && l.live.Parts == nil:
		l.live, err = options.Live.ForUnrun(ctx, l.Notebook, l.Handout, run.Engine)
	}
	return err
}

func (l *lesson) render(ctx context.Context, options Options, notebooks page.Catalogue) error {
	download, warnings, err := l.download(l.withOutputs)
	if err != nil {
		return err
	}
	if options.Edition == edition.Student {
		warnings = append(warnings, l.lacks(printed(l.withOutputs))...)
	}
	element, err := l.live.Element(l.withOutputs)
	if err != nil {
		return err
	}
	l.page, err = page.Render(ctx, l.withOutputs, page.Options{
		Dir: l.Dir, Notebooks: notebooks, Language: options.Language, Download: download, Live: element,
	})
	if err != nil {
		return err
	}
	l.page.Warnings = append(l.page.Warnings, warnings...)
	return nil
}
