// Package export turns notebooks into a folder of HTML lessons that work offline.
//
// It makes an edition of each notebook, runs it, and has package page render it.
// Nothing is written until every page is ready, and the same notebooks give the
// same bytes.
package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/export/page"
	"gridbook/internal/host/safefile"
	"gridbook/internal/live"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/web/assets"
)

// Options say what to export, and how.
type Options struct {
	Out      string // the folder for the pages
	Edition  edition.Edition
	Title    string // of the site; empty to take it from the notebooks
	Language string // of notebooks that name none; empty to guess

	NoRun bool           // show the stored outputs
	Run   runner.Options // its engine's Library is needed even so; its Dir is each notebook's
	Jobs  int            // how many notebooks may run at once; at least 1

	Live *live.Toolchain // if not nil, it goes beside the pages, whose cells can then be edited and run

	// Progress, if set, is told what is being done, from any goroutine. There are
	// as many steps as Steps returns.
	Progress func(what string, done int)
}

// A Report says what was exported.
type Report struct {
	Pages    []string // paths, with the index last
	Warnings []string
}

// Export writes a page for each source, and an index.
func Export(ctx context.Context, sources []Source, options Options) (Report, error) {
	site := page.Site{Title: options.Title}
	editions := slices.Clone(sources)
	for i, s := range sources {
		var err error
		if editions[i].Notebook, err = edition.Apply(s.Notebook, options.Edition); err != nil {
			return Report{}, err
		}
		if err := runner.Runnable(s.Notebook); err != nil && !options.NoRun {
			return Report{}, err
		}
		if edition.Differ(s.Notebook) {
			site.Edition = options.Edition
		}
	}

	store := assets.New(options.Run.Engine.Library)
	if !options.NoRun {
		defer buildAhead(ctx, store, editions)()
	}
	beside := &liveSite{toolchain: options.Live}
	var err error
	if site.Lessons, err = makeLessons(ctx, editions, options, beside); err != nil {
		return Report{}, err
	}
	if site.Runtime, err = beside.runtime(ctx, store); err != nil {
		return Report{}, err
	}
	files, err := site.Pages()
	if err != nil {
		return Report{}, err
	}
	if err := ctx.Err(); err != nil {
		return Report{}, err
	}

	report := Report{Warnings: append(store.Warnings(), beside.warnings...)}
	for _, s := range editions {
		report.Warnings = append(report.Warnings, s.Warnings...)
	}
	for _, l := range site.Lessons {
		report.Warnings = append(report.Warnings, l.Warnings...)
	}
	if err := live.Write(options.Out, beside.parts); err != nil {
		return Report{}, err
	}
	if report.Pages, err = write(options.Out, files); err != nil {
		return Report{}, err
	}
	if err := live.Sweep(options.Out, beside.parts); err != nil {
		return Report{}, err
	}
	if options.Edition == edition.Student {
		report.Warnings = append(report.Warnings, teachersPages(options.Out)...)
	}
	return report, nil
}

// buildAhead starts on the parts of the browser runtime that the notebooks look
// likely to need, so that they are ready when the cells have run. A failure shows
// later, if the part is needed. It returns a function that ends the work.
func buildAhead(ctx context.Context, store *assets.Store, sources []Source) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var wg sync.WaitGroup
	for part, sign := range map[string]string{"echarts": "charts.", "explorer": "explore."} {
		uses := func(c ipynb.Cell) bool { return c.Type == ipynb.Code && strings.Contains(c.Source, sign) }
		if slices.ContainsFunc(sources, func(s Source) bool { return slices.ContainsFunc(s.Notebook.Cells, uses) }) {
			wg.Go(func() { _, _ = store.Inline(ctx, part) })
		}
	}
	return func() { cancel(); wg.Wait() }
}

// write puts the files in dir. It writes them all before it replaces any, so
// that a full disk leaves the earlier site as it was.
func write(dir string, files []page.File) ([]string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	var paths []string
	var pending []*safefile.File
	for _, file := range files {
		path := filepath.Join(dir, file.Name)
		f, err := safefile.Create(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		if _, err := f.Write(file.Data); err != nil {
			return nil, err
		}
		paths, pending = append(paths, path), append(pending, f)
	}
	for _, f := range pending {
		if err := f.Commit(); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// teachersPages warns of the pages with solutions that earlier exports left in dir.
func teachersPages(dir string) []string {
	var warnings []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !entry.Type().IsRegular() || filepath.Ext(path) != ".html" {
			continue
		}
		if f, err := os.Open(path); err == nil {
			if start, _ := io.ReadAll(io.LimitReader(f, 1024)); page.IsTeachers(start) {
				warnings = append(warnings, fmt.Sprintf("%s is from a teacher edition: remove it before you hand the folder out", path))
			}
			_ = f.Close()
		}
	}
	return warnings
}
