package export

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"gridbook/internal/engine"
	"gridbook/internal/live"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/web/assets"
)

// makeLive adds what the lesson needs in order to run in its page, given the session
// that ran it. The toolchain is nil if the site is not live.
func (l *lesson) makeLive(ctx context.Context, toolchain *live.Toolchain, session *engine.Session) (err error) {
	if toolchain == nil {
		return nil
	}
	described := live.Lesson{Name: l.Notebook.Name, Session: session, Dir: l.Handout.Dir, Files: map[string][]byte{}}
	described.Keep = runner.Keeps(l.Notebook)
	var tooLarge []string
	for _, f := range l.Handout.Files {
		switch {
		case f.Mode.IsDir():
			described.Folders = append(described.Folders, f.Name)
		case f.Use != handout.Read && f.Size > maxZippedTwice: // the page has it, and no cell names it
		case f.Data == nil:
			tooLarge = append(tooLarge,
				fmt.Sprintf("%s: %s is too large for a cell to read in a page", l.Notebook.Name, f.Name))
		default:
			described.Files[f.Name] = f.Data
		}
	}
	for _, c := range l.Notebook.Cells {
		if c.Type == ipynb.Code {
			described.Cells = append(described.Cells, c.Source)
		}
	}
	if l.live, err = toolchain.Page(ctx, described); err != nil {
		return err
	}
	l.toolchain, l.live.Warnings = l.live.JSON(), append(l.live.Warnings, tooLarge...)
	return nil
}

// makeLiveUnrun is makeLive for a lesson that ran no cell. A new session finds the same packages.
func (l *lesson) makeLiveUnrun(ctx context.Context, toolchain *live.Toolchain, config engine.Config) error {
	if toolchain == nil {
		return nil
	}
	if l.Notebook.Language() != "go" {
		if runner.Count(l.Notebook) > 0 {
			l.live.Warnings = []string{l.Notebook.Name + " is not in Go, so its page is not live"}
		}
		return nil
	}
	session, err := engine.New(config)
	if err != nil {
		return err
	}
	defer session.Close()
	return l.makeLive(ctx, toolchain, session)
}

// addRuntime puts all parts of the browser runtime beside the pages of a live site, since
// a student's cell may show anything. It returns the script that tells a page of them.
func (s *site) addRuntime(ctx context.Context, store *assets.Store) (string, error) {
	if len(s.parts) == 0 {
		return "", nil
	}
	beside, err := store.Beside(ctx, live.Folder)
	if err != nil {
		return "", err
	}
	for _, name := range slices.Sorted(maps.Keys(beside.Files)) {
		s.parts = append(s.parts, live.Part{Name: path.Base(name), Data: beside.Files[name]})
	}
	return beside.Script, nil
}
