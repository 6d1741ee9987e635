package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/engine"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/inline"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

// StudentFiles returns the student's edition of the lessons in one folder, as
// notebooks, with all that they need. Unless options.NoRun is set, it proves them by
// running them with nothing else. They are for options.Out, which it only checks.
func StudentFiles(ctx context.Context, sources []Source, options Options) ([]handout.File, Report, error) {
	var report Report
	if err := checkWritable(options.Out, nil); err != nil {
		return nil, report, err
	}
	options.Edition = edition.Student
	st, err := newStage(options)
	if err != nil {
		return nil, report, err
	}
	defer st.close()
	st.anyLanguage = true
	editions, err := st.editions(ctx, sources)
	if err != nil {
		return nil, report, err
	}
	var handouts []*handout.Handout
	for _, s := range editions {
		handouts = append(handouts, s.Handout)
		if note := s.offers(filepath.Base(s.Notebook.Name)); note != "" {
			report.Notes = append(report.Notes, note)
		}
	}
	all := handout.Union(handouts...)

	proved, warnings := make([]*ipynb.Notebook, len(editions)), make([][]string, len(editions))
	err = eachLesson(ctx, editions, options, func(ctx context.Context, i int, step func(string)) (err error) {
		proved[i], warnings[i], err = runForStudents(ctx, editions[i], options, step)
		warnings[i] = slices.Concat(editions[i].Warnings, warnings[i])
		return err
	})
	if err != nil {
		return nil, report, err
	}
	var files []handout.File
	relink := notebookLinks(sources)
	for _, nb := range proved {
		for i, c := range nb.Cells {
			if c.Type == ipynb.Markdown {
				nb.Cells[i].Source = relink.Replace(c.Source)
			}
		}
		file, err := notebookFile(all.Dir, nb)
		if err != nil {
			return nil, report, err
		}
		all.Files = slices.DeleteFunc(all.Files, func(f handout.File) bool { return f.Name == file.Name })
		files = append(files, file)
	}
	report.Warnings = slices.Concat(warnings...)
	return append(files, all.Files...), report, nil
}

// notebookLinks leads the links to lessons in Markdown to the notebooks made of them.
func notebookLinks(sources []Source) *strings.Replacer {
	var pairs []string
	for _, s := range sources {
		if name := filepath.Base(s.Notebook.Name); notebook.IsMarkdown(name) {
			for _, start := range []string{"](", "](./", "]: "} {
				pairs = append(pairs, start+name, start+notebook.Stem(name)+".ipynb")
			}
		}
	}
	return strings.NewReplacer(pairs...)
}

// runForStudents runs a student's edition on its handout, and returns it with the values
// in its prose. Students may well get cells that fail until they have done the exercises,
// so those are at most warnings.
func runForStudents(
	ctx context.Context, s Source, options Options, step func(string),
) (nb *ipynb.Notebook, warnings []string, err error) {
	hasValues := func(c ipynb.Cell) bool { return c.Type == ipynb.Markdown && inline.Find(c.Source) != nil }
	if s.BuiltIn && !slices.ContainsFunc(s.Notebook.Cells, hasValues) {
		return s.Notebook, nil, nil
	}
	l, compileOnly := lesson{Source: s}, options
	compileOnly.NoRun = true
	if err := l.run(ctx, compileOnly, step); err != nil || options.NoRun {
		return s.Notebook, nil, err
	}
	unproved := func(why any) []string {
		return []string{fmt.Sprintf("%s was not run, so its handout may lack a file: %v", s.Notebook.Name, why)}
	}
	if runner.Runnable(s.Notebook) != nil {
		return s.Notebook, unproved("it is not in Go"), nil
	}
	options.Run.AllowErrors = true
	err = l.run(ctx, options, step)
	if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Name == engine.SetupError {
		return s.Notebook, unproved(failure.Value), nil
	} else if err != nil {
		return nil, nil, err
	}

	nb = l.withOutputs
	afterStub := false
	for _, c := range nb.Cells {
		afterStub = afterStub || edition.HasStub(c)
		last := len(c.Outputs) - 1
		if last < 0 || c.Outputs[last].Type != ipynb.Error || c.HasTag("raises-exception") {
			continue
		}
		failure := c.Outputs[last]
		message := fmt.Sprintf("%s: cell %d fails in the handout: %s", nb.Where(c, 1), c.Number, failure.ErrorValue)
		awaitsAnswer := afterStub || strings.Contains(failure.ErrorValue, edition.Unwritten)
		if !awaitsAnswer || failure.ErrorName == engine.CompileError {
			warnings = append(warnings, message)
		}
	}
	return nb, warnings, nil
}
