package export

import (
	"context"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"sync"

	"gridbook/internal/engine"
	"gridbook/internal/live"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/web/assets"
)

// A liveSite gathers what the pages of a live site load from beside them.
type liveSite struct {
	toolchain *live.Toolchain // nil if the site is not live

	mu       sync.Mutex
	parts    []live.Part
	warnings []string
}

// runtime returns what gives a page the parts of the browser runtime that it needs. A live
// site has all of them beside its pages too, since a student's cell may show anything.
func (l *liveSite) runtime(ctx context.Context, store *assets.Store) (func(html string) (string, error), error) {
	var beside assets.Beside
	if len(l.parts) > 0 {
		var err error
		if beside, err = store.Beside(ctx, live.Folder); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(beside.Files)) {
		l.parts = append(l.parts, live.Part{Name: path.Base(name), Data: beside.Files[name]})
	}
	return func(html string) (string, error) {
		scripts, err := store.Inline(ctx, assets.Needs(html)...)
		return beside.Script + scripts, err
	}, nil
}

// withOutputs is the function of that name, which also adds what the lesson needs in order to
// run in its page. It returns the page's description of its toolchain, or nil if it is not live.
func (l *liveSite) withOutputs(ctx context.Context, s Source, options Options, step func(what string)) (
	nb *ipynb.Notebook, toolchain json.RawMessage, err error,
) {
	isGo := s.Notebook.Language() == "go"
	if l.toolchain != nil && !isGo && runner.Count(s.Notebook) > 0 {
		l.add(live.Page{Warnings: []string{s.Notebook.Name + " is not in Go, so its page is not live"}})
	}
	if l.toolchain == nil || !isGo {
		nb, err = withOutputs(ctx, s, options, step)
		return nb, nil, err
	}
	options.Run.Finished = func(session *engine.Session) (err error) {
		toolchain, err = l.addLesson(ctx, s, session)
		return err
	}
	if nb, err = withOutputs(ctx, s, options, step); err != nil || toolchain != nil {
		return nb, toolchain, err
	}

	// No cell was run, so a new session finds the same packages.
	config := options.Run.Engine
	config.Dir = s.Dir
	session, err := engine.New(config)
	if err != nil {
		return nil, nil, err
	}
	defer session.Close()
	toolchain, err = l.addLesson(ctx, s, session)
	return nb, toolchain, err
}

func (l *liveSite) addLesson(ctx context.Context, s Source, session *engine.Session) (json.RawMessage, error) {
	lesson := live.Lesson{Name: s.Notebook.Name, Session: session}
	for _, c := range s.Notebook.Cells {
		if c.Type == ipynb.Code {
			lesson.Cells = append(lesson.Cells, c.Source)
		}
	}
	page, err := l.toolchain.Page(ctx, lesson)
	if err != nil {
		return nil, err
	}
	l.add(page)
	return page.JSON(), nil
}

func (l *liveSite) add(page live.Page) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.parts, l.warnings = append(l.parts, page.Parts...), append(l.warnings, page.Warnings...)
}
