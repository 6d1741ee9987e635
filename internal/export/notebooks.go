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
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

// StudentFiles returns the student's edition of the lessons in one folder, as
// notebooks, with all that they need. Unless options.NoRun is set, it proves them by
// running them with nothing else. They are for options.Out, which it only checks. It
// also returns warnings.
func StudentFiles(ctx context.Context, sources []Source, options Options) ([]handout.File, []string, error) {
	if err := checkWritable(options.Out, nil); err != nil {
		return nil, nil, err
	}
	options.Edition = edition.Student
	st := &stage{options: options, anyLanguage: true}
	defer st.close()
	editions, err := st.editions(sources)
	if err != nil {
		return nil, nil, err
	}
	var handouts []*handout.Handout
	for _, s := range editions {
		handouts = append(handouts, s.Handout)
	}
	all := editions[0].folder.Union(handouts...)

	proved, warnings := make([]*ipynb.Notebook, len(editions)), make([][]string, len(editions))
	err = eachLesson(ctx, editions, options, func(ctx context.Context, i int, step func(string)) (err error) {
		proved[i], warnings[i], err = prove(ctx, editions[i], options, step)
		warnings[i] = slices.Concat(editions[i].Warnings, warnings[i])
		return err
	})
	if err != nil {
		return nil, nil, err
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
			return nil, nil, err
		}
		all.Files = slices.DeleteFunc(all.Files, func(f handout.File) bool { return f.Name == file.Name })
		files = append(files, file)
	}
	return append(files, all.Files...), slices.Concat(warnings...), nil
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

// prove runs a student's edition on its handout. Students may well get cells that
// fail until they have done the exercises, so it refuses only a stub that does not
// compile and a cell that fails for want of a file.
func prove(ctx context.Context, s Source, options Options, step func(string)) (*ipynb.Notebook, []string, error) {
	if s.Proved {
		return s.Notebook, nil, nil
	}
	config := options.Run.Engine
	config.Dir = s.Dir
	if err := runner.CheckStubs(ctx, s.Notebook, config); err != nil || options.NoRun {
		return s.Notebook, nil, err
	}
	unproved := func(why any) []string {
		return []string{fmt.Sprintf("%s was not run, so its handout may lack a file: %v", s.Notebook.Name, why)}
	}
	if runner.Runnable(s.Notebook) != nil {
		return s.Notebook, unproved("it is not in Go"), nil
	}
	options.Run.AllowErrors = true
	l := lesson{Source: s}
	err := l.run(ctx, options, step)
	nb := l.withOutputs
	if failure, ok := errors.AsType[*engine.Error](err); ok && failure.Name == engine.SetupError {
		return s.Notebook, unproved(failure.Value), nil
	} else if err != nil {
		return nil, nil, err
	}

	warnings := s.lacks(printed(nb))
	afterStub := false
	for _, c := range nb.Cells {
		afterStub = afterStub || edition.HasStub(c)
		last := len(c.Outputs) - 1
		if last < 0 || c.Outputs[last].Type != ipynb.Error || c.HasTag("raises-exception") {
			continue
		}
		failure := c.Outputs[last]
		message := fmt.Sprintf("%s: cell %d fails in the handout: %s", nb.Where(c, 1), c.Number, failure.ErrorValue)
		if lacks := s.lacks(printed(ipynb.New(c))); lacks != nil {
			return nil, nil, fmt.Errorf("%s\n%s", message, strings.Join(lacks, "\n"))
		}
		awaitsAnswer := afterStub || strings.Contains(failure.ErrorValue, edition.Unwritten)
		if !awaitsAnswer || failure.ErrorName == engine.CompileError {
			warnings = append(warnings, message)
		}
	}
	return nb, warnings, nil
}
