package export

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"gridbook/internal/live"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/page"
	"gridbook/internal/text"
)

// A target is a lesson that is being watched, and rebuilt when it is stale.
type target struct {
	file string
	read string  // the file's stamp when it was last read
	good *lesson // the last build that worked, or nil
	err  error   // of the last build

	inputs map[string]string // the stamps of all that the last build depended on, by path; nil to build again
	ranOn  map[string]string // those of the files that the cells of good may have read
	raced  bool              // the inputs changed during the last build, as when cells write one
}

func (d *target) isStale() bool { return d.inputs == nil || !maps.Equal(d.inputs, restamp(d.inputs)) }

func restamp(stamps map[string]string) map[string]string {
	now := map[string]string{}
	for path := range stamps {
		now[path] = stampOf(path)
	}
	return now
}

// refresh rebuilds what is stale, and reports whether anything was.
func (w *watcher) refresh(ctx context.Context) bool {
	files, err := list(w.paths, w.options.Out)
	listError := ""
	if err != nil {
		files, listError = w.files, err.Error()
	}
	relisted := !slices.Equal(files, w.files)
	changed := relisted || listError != w.listError
	w.files, w.listError = files, listError

	var stale []*target
	for _, file := range files {
		if w.targets[file] == nil {
			w.targets[file] = &target{file: file}
		}
		if d := w.targets[file]; relisted || d.isStale() { // its links depend on the list
			stale = append(stale, d)
		}
	}
	if stale == nil && !changed {
		return false
	}
	var update Update
	update.Ran = w.rebuild(ctx, stale)
	if ctx.Err() == nil && !slices.ContainsFunc(stale, func(d *target) bool { return d.inputs == nil }) {
		w.finish(ctx, update, stale)
	}
	return true
}

// rebuild builds some targets, side by side where that is safe. It reports whether a cell was run.
func (w *watcher) rebuild(ctx context.Context, stale []*target) (ran bool) {
	var targets []*target
	var editions []Source
	for _, d := range stale {
		if s, err := w.prepare(ctx, d); err != nil {
			d.err = err
		} else {
			targets, editions = append(targets, d), append(editions, s)
		}
	}
	notebooks := page.Catalogue{}
	for _, file := range w.files {
		notebooks.Add(file)
	}

	building, stop := w.cancelOnSave(ctx, targets)
	defer stop()
	didRun := make([]bool, len(targets))
	_ = eachLesson(building, editions, w.options, func(ctx context.Context, i int, step func(string)) error {
		didRun[i] = targets[i].build(ctx, &lesson{Source: editions[i]}, w.options, notebooks, step)
		return nil // one lesson's error stops no other
	})
	return slices.Contains(didRun, true)
}

// prepare reads a target's edition, and notes what it depends on.
func (w *watcher) prepare(ctx context.Context, d *target) (Source, error) {
	stem := notebook.Stem(d.file)
	d.inputs = restamp(d.inputs) // a fault may be in one of the earlier ones
	w.depend(d, d.file, stem+".md", stem+".ipynb", filepath.Dir(d.file))
	d.read = d.inputs[d.file]
	s, err := readSource(d.file)
	if err == nil {
		s, err = w.stage.edition(ctx, s)
	}
	if fault, ok := errors.AsType[*text.Error](err); ok {
		w.depend(d, fault.File)
	}
	if err != nil {
		return s, err
	}
	w.depend(d, s.Handout.Folders...)
	for _, f := range s.Handout.Files {
		if !f.Mode.IsDir() {
			w.depend(d, f.Path)
		}
	}
	return s, nil
}

func (w *watcher) depend(d *target, paths ...string) {
	for _, path := range paths {
		w.watchFolderOf(path)
		d.inputs[path] = stampOf(path)
	}
}

// build runs and renders a new version of the target. It reports whether it ran the cells.
func (d *target) build(
	ctx context.Context, l *lesson, options Options, notebooks page.Catalogue, step func(string),
) bool {
	data := map[string]string{}
	for _, f := range l.Handout.Files {
		// A student's page takes its pictures too from the folder that the cells ran in.
		if (f.Use == handout.Read || options.Edition == edition.Student) && !f.Mode.IsDir() {
			data[f.Path] = d.inputs[f.Path]
		}
	}
	if good := d.good; good != nil && good.result != nil && maps.Equal(data, d.ranOn) {
		l.result, l.live, l.apart = good.result, good.live, good.apart
		l.withOutputs = good.result.ApplyTo(l.Notebook)
	}
	mustRun := l.withOutputs == nil
	var err error
	if mustRun {
		l = &lesson{Source: l.Source}
		err = l.run(ctx, options, step)
	}
	if err == nil {
		err = l.render(ctx, options, notebooks)
	}
	switch {
	case mustRun && err != nil:
		l.apart.remove()
	case mustRun && d.good != nil:
		d.good.apart.remove()
	}
	if err != nil && ctx.Err() != nil {
		d.inputs = nil
		return mustRun
	}

	// A file that changed meanwhile calls for one more build. If it changes again, the cells are writing it.
	if d.raced = d.isStale() && !d.raced; !d.raced && mustRun && stampOf(d.file) == d.read {
		d.inputs, data = restamp(d.inputs), restamp(data)
	}
	if d.err = err; err == nil {
		d.good, d.ranOn = l, data
	}
	return mustRun && !options.NoRun
}

// finish publishes the site, and writes its pages that have changed.
func (w *watcher) finish(ctx context.Context, update Update, rebuilt []*target) {
	if w.listError != "" {
		update.Errors = append(update.Errors, w.listError)
	}
	var lessons, fresh []*lesson
	for _, file := range w.files {
		d := w.targets[file]
		if d.good != nil {
			lessons = append(lessons, d.good)
		}
		if d.err != nil {
			update.Errors = append(update.Errors, d.err.Error())
		} else if slices.Contains(rebuilt, d) {
			fresh = append(fresh, d.good)
		}
	}
	if lessons != nil {
		if assembled, err := assemble(ctx, lessons, w.store, w.options); err != nil {
			update.Errors = append(update.Errors, err.Error())
		} else {
			w.site = assembled
		}
	}

	update.Report = reportOn(fresh)
	update.Report.Warnings = slices.Concat(w.store.Warnings(), w.leftovers, update.Report.Warnings)
	update.Files, w.leftovers = map[string][]byte{}, nil
	for _, part := range w.site.parts {
		update.Files[path.Join(live.Folder, part.Name)] = part.Data
	}
	unwritten := site{parts: w.site.parts}
	for _, p := range w.site.pages {
		if update.Files[p.Name] = p.Data; !bytes.Equal(w.written[p.Name], p.Data) {
			unwritten.pages = append(unwritten.pages, p)
			update.Report.Pages = append(update.Report.Pages, filepath.Join(w.options.Out, p.Name))
		}
	}
	w.publish(update)

	for name := range w.written { // A lesson that was renamed or removed takes its page with it.
		if _, stays := update.Files[name]; !stays && path.Dir(name) == "." {
			unwritten.gone = append(unwritten.gone, name)
		}
	}
	if unwritten.pages == nil && unwritten.gone == nil {
		return
	}
	if _, err := unwritten.write(ctx, w.options); err == nil {
		w.written = update.Files
	} else if ctx.Err() == nil {
		w.publish(Update{Files: update.Files, Errors: append(update.Errors, err.Error())})
	}
}
