package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"gridbook/internal/assets"
	"gridbook/internal/stamp"
)

// An Update is a site after some of its lessons were saved.
type Update struct {
	Files  map[string][]byte // by slash-separated path; a lesson that failed keeps its last good page
	Errors []string          // all that stand
	Report Report            // on the lessons that were rebuilt
	Ran    bool              // some cell was run
}

// Watch exports the lessons that paths name, and then again each that is saved, or
// that uses a file which is. A change to prose alone runs no cell. It calls publish
// before it writes the pages, and returns only when ctx ends or it cannot go on.
func Watch(ctx context.Context, paths []string, options Options, publish func(Update)) error {
	if err := cmp.Or(checkWritable(options.Out, nil), options.checkEdition()); err != nil {
		return err
	}
	st, err := newStage(options)
	if err != nil {
		return err
	}
	defer st.close()
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer notifier.Close()
	w := &watcher{
		paths: paths, options: options, publish: publish, notifier: notifier,
		stage: st, store: assets.New(options.Run.Engine.Library), targets: map[string]*target{},
	}
	for _, path := range paths {
		w.watchFolderOf(path)
	}
	w.leftovers = append(w.leftovers, options.teachersPagesLeft()...)
	for ctx.Err() == nil {
		// A save during a build has been taken from the queue, so only a look that finds nothing to do may wait.
		if !w.refresh(ctx) {
			w.awaitSave(ctx)
		}
	}
	return ctx.Err()
}

// A watcher is told that something in a folder changed, and compares stamps to find what.
type watcher struct {
	paths    []string
	options  Options
	publish  func(Update)
	notifier *fsnotify.Watcher
	stage    *stage
	store    *assets.Store

	files     []string // the lessons, in order
	targets   map[string]*target
	listError string
	site      site              // the last that was assembled
	written   map[string][]byte // the pages on disk
	leftovers []string          // warnings about the folder, until they are given
}

// watchFolderOf asks for word of changes in a folder, or in that of a file: editors
// save by replacing a file, which would end a watch on the file itself.
func (w *watcher) watchFolderOf(path string) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		path = filepath.Dir(path)
	}
	if err := w.notifier.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		if warning := fmt.Sprintf("cannot watch %s: %v", path, err); !slices.Contains(w.leftovers, warning) {
			w.leftovers = append(w.leftovers, warning)
		}
	}
}

const (
	// debounce is how long a folder must be quiet: a save is several writes and renames.
	debounce = 5 * time.Millisecond
	// longestSave bounds the wait for that, and for a lesson that is empty or gone to come back.
	longestSave = 300 * time.Millisecond
)

func (w *watcher) awaitSave(ctx context.Context) {
	if !w.awaitEvent(ctx) {
		return
	}
	halfSaved := func(file string) bool {
		info, err := os.Stat(file)
		return err != nil || info.Size() == 0
	}
	for start := time.Now(); time.Since(start) < longestSave; {
		quiet, cancel := context.WithTimeout(ctx, debounce)
		more := w.awaitEvent(quiet)
		cancel()
		if !more && (ctx.Err() != nil || !slices.ContainsFunc(w.files, halfSaved)) {
			return
		}
	}
}

// awaitEvent reports whether something changed before ctx ended.
func (w *watcher) awaitEvent(ctx context.Context) bool {
	select {
	case <-w.notifier.Events:
	case <-w.notifier.Errors: // events were lost
	case <-ctx.Done():
		return false
	}
	return true
}

// cancelOnSave returns a context that ends if one of the targets is saved again, so that
// mending an endless loop need not wait for it.
func (w *watcher) cancelOnSave(ctx context.Context, targets []*target) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for w.awaitEvent(ctx) {
			if slices.ContainsFunc(targets, func(d *target) bool { return stampOf(d.file) != d.read }) {
				cancel()
			}
		}
	}()
	return ctx, func() { cancel(); <-done }
}

// stampOf returns text that changes when a file does, or when a folder gains or loses one.
func stampOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return stamp.File(path)
	}
	var names strings.Builder
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") {
			names.WriteString("/" + name)
		}
	}
	return names.String()
}
