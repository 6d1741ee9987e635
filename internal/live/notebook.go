package live

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"gridbook/internal/assets"
	"gridbook/internal/engine/native"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

// maxLinkedTwice bounds a linked file that is given to the cells too, beside the page's own copy.
const maxLinkedTwice = 1 << 20

// ForNotebook returns the parts that a notebook's page loads, given the files that go
// with it and the session that ran it.
func (t *Toolchain) ForNotebook(
	ctx context.Context, nb *ipynb.Notebook, files *handout.Handout, session *native.Session,
) (Page, error) {
	described := Lesson{Name: nb.Name, Session: session, Dir: files.Dir, Files: map[string][]byte{}}
	described.Keep = runner.Keeps(nb)
	var err error
	if described.Notebook, err = nb.WithoutOutputs().Marshal(); err != nil {
		return Page{}, err
	}
	var tooLarge []string
	for _, f := range files.Files {
		switch {
		case f.Mode.IsDir():
			described.Folders = append(described.Folders, f.Name)
		case f.Use != handout.Read && f.Size > maxLinkedTwice: // the page has it, and no cell names it
		case f.Data == nil:
			tooLarge = append(tooLarge,
				fmt.Sprintf("%s: %s is too large for a cell to read in a page", nb.Name, f.Name))
		default:
			described.Files[f.Name] = f.Data
		}
	}
	for _, c := range nb.Cells {
		if c.Type == ipynb.Code {
			described.Cells = append(described.Cells, c.Source)
		}
	}
	p, err := t.Page(ctx, described)
	p.Warnings = append(p.Warnings, tooLarge...)
	return p, err
}

// ForUnrun is ForNotebook for one that ran no cell. A new session finds the same packages.
func (t *Toolchain) ForUnrun(
	ctx context.Context, nb *ipynb.Notebook, files *handout.Handout, config native.Config,
) (Page, error) {
	if nb.Language() != "go" {
		if runner.Count(nb) == 0 {
			return Page{}, nil
		}
		return Page{Warnings: []string{nb.Name + " is not in Go, so its page is not live"}}, nil
	}
	session, err := native.New(config)
	if err != nil {
		return Page{}, err
	}
	defer session.Close()
	return t.ForNotebook(ctx, nb, files, session)
}

// Runtime returns all parts of the browser runtime, since a student's cell may show
// anything, and the script that tells a page of them.
func Runtime(ctx context.Context, store *assets.Store) (parts []Part, script string, err error) {
	beside, err := store.Beside(ctx, Folder)
	for _, name := range slices.Sorted(maps.Keys(beside.Files)) {
		parts = append(parts, Part{Name: path.Base(name), Data: beside.Files[name]})
	}
	return parts, beside.Script, err
}
