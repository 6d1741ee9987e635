// Package export turns notebooks into a folder of HTML lessons that work offline.
//
// It makes an edition of each notebook, runs it, and has package page render it.
// A student's edition is stripped first, and runs apart from the teacher's folder.
// Nothing is written until every page is ready, and the same notebooks give the
// same bytes.
package export

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/assets"
	"gridbook/internal/live"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/page"
)

// Options say what to export, and how.
type Options struct {
	Out     string // the folder for the pages
	Edition edition.Edition
	Format  page.Format
	// Replace lets the teacher's edition be written to a folder that has a student's page.
	Replace  bool
	Title    string // of the site; empty to take it from the notebooks
	Language string // of notebooks that name none; empty for English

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
	Notes    []string // which of the teacher's files each page hands out
}

// Export writes a page for each source, and an index.
func Export(ctx context.Context, sources []Source, options Options) (Report, error) {
	if err := checkWritable(options.Out, sources); err != nil {
		return Report{}, err
	}
	if err := options.checkEdition(); err != nil {
		return Report{}, err
	}
	st, err := newStage(options)
	if err != nil {
		return Report{}, err
	}
	defer st.close()
	editions, err := st.editions(ctx, sources)
	if err != nil {
		return Report{}, err
	}
	store := assets.New(options.Run.Engine.Library)
	if !options.NoRun {
		defer buildAhead(ctx, store, editions)()
	}
	lessons := make([]*lesson, len(editions))
	notebooks := page.Catalogue{}
	for i, s := range editions {
		lessons[i] = &lesson{Source: s}
		notebooks.Add(s.Notebook.Name)
	}
	err = eachLesson(ctx, editions, options, func(ctx context.Context, i int, step func(string)) error {
		if err := lessons[i].run(ctx, options, step); err != nil {
			return err
		}
		step(page.Name(editions[i].Notebook.Name))
		return lessons[i].render(ctx, options, notebooks)
	})
	if err != nil {
		return Report{}, err
	}
	site, err := assemble(ctx, lessons, store, options)
	if err != nil {
		return Report{}, err
	}
	report := reportOn(lessons)
	report.Warnings = append(store.Warnings(), report.Warnings...)
	if report.Pages, err = site.write(ctx, options); err != nil {
		return Report{}, err
	}
	report.Warnings = append(report.Warnings, options.teachersPagesLeft()...)
	return report, nil
}

// reportOn gathers what there is to say of some lessons.
func reportOn(lessons []*lesson) Report {
	var report Report
	for _, l := range lessons {
		if l.page == nil {
			report.Notes = append(report.Notes, l.Notebook.Name+" has no exercises, and so no worksheet")
			continue
		}
		report.Warnings = append(report.Warnings, slices.Concat(l.Warnings, l.live.Warnings, l.page.Warnings)...)
		carriesFiles := l.page.Notebook != "" || l.live.Parts != nil
		if note := l.offers(page.Name(l.Notebook.Name)); note != "" && carriesFiles {
			report.Notes = append(report.Notes, note)
		}
	}
	return report
}

// A site is all that an export writes.
type site struct {
	pages []page.File // with the index last
	parts []live.Part // what live pages load from beside them
	gone  []string    // the names of pages that it wrote earlier, and no longer has
}

// assemble puts rendered lessons in pages that lead to one another.
func assemble(ctx context.Context, lessons []*lesson, store *assets.Store, options Options) (site, error) {
	var s site
	pages := page.Site{Title: options.Title, Edition: options.Edition}
	for _, l := range lessons {
		if l.page != nil {
			pages.Lessons, s.parts = append(pages.Lessons, l.page), append(s.parts, l.live.Parts...)
			pages.Secrets = pages.Secrets || l.secrets || options.Format == page.Slides && hasNotes(l.teacher)
		}
	}
	if pages.Lessons == nil {
		return s, errors.New("found no exercise for a worksheet: " +
			"put each answer between the comments BEGIN SOLUTION and END SOLUTION")
	}
	var besideScript string
	if len(s.parts) > 0 {
		runtime, script, err := live.Runtime(ctx, store)
		if err != nil {
			return s, err
		}
		s.parts, besideScript = append(s.parts, runtime...), script
	}
	pages.Runtime = func(html string) (string, error) {
		scripts, err := store.Inline(ctx, assets.Needs(html)...)
		return besideScript + scripts, cmp.Or(ctx.Err(), err)
	}
	var err error
	s.pages, err = pages.Pages()
	return s, err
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
