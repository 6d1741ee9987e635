package lab

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gridbook/internal/host/cache"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/handout"
)

// A Folder is where JupyterLab shows and saves notebooks.
type Folder struct {
	Dir    string   // absolute
	First  string   // the name of the notebook to open, or "" for the file browser
	Copied bool     // whether the lessons have just been copied there
	Notes  []string // for the user, about lessons in Markdown
}

// OpenFolder returns the folder for a path that the user gave: a notebook, a
// folder, or "" for ./notebooks. Only where there is no ./notebooks and the
// current folder has notebooks does "" mean the current folder. A folder that
// is new or has no notebooks gets a copy of the lessons.
func OpenFolder(path string, lessons fs.FS) (Folder, error) {
	if path == "" {
		path = "notebooks"
		if _, err := os.Stat(path); err != nil && firstNotebook(".") != "" {
			path = "."
		}
	}
	dir, err := filepath.Abs(path)
	if err != nil {
		return Folder{}, err
	}
	if inCache(dir) {
		const form = "%s is in gridbook's cache, where edits could be lost: name a folder of your own"
		return Folder{}, fmt.Errorf(form, path)
	}
	isNotebook := notebook.HasExtension(dir)
	switch info, err := os.Stat(dir); {
	case err == nil && !info.IsDir() && isNotebook:
		f := Folder{Dir: filepath.Dir(dir), First: filepath.Base(dir)}
		err := f.addNotebooks()
		return f, err
	case err == nil && !info.IsDir():
		return Folder{}, fmt.Errorf("%s is neither a folder nor a notebook", path)
	case errors.Is(err, fs.ErrNotExist) && isNotebook:
		return Folder{}, fmt.Errorf("there is no notebook %s", path)
	}

	f := Folder{Dir: dir, First: firstNotebook(dir)}
	if f.First == "" && !hasNotebooksBelow(dir) {
		files, err := handout.Everything(lessons)
		if err == nil {
			_, _, err = handout.Create(dir, files)
		}
		if err != nil {
			return Folder{}, fmt.Errorf("cannot copy the lessons: %w", err)
		}
		f.First, f.Copied = firstNotebook(dir), true
	}
	err = f.addNotebooks()
	return f, err
}

func firstNotebook(dir string) string {
	if lessons, _ := notebook.Lessons(dir); len(lessons) > 0 {
		return filepath.Base(lessons[0])
	}
	return ""
}

// hasNotebooksBelow reports whether dir keeps notebooks in folders of its own,
// as a checkout or a course with a folder for each week does.
func hasNotebooksBelow(dir string) bool {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		hidden := strings.HasPrefix(entry.Name(), ".")
		if entry.IsDir() && !hidden && firstNotebook(filepath.Join(dir, entry.Name())) != "" {
			return true
		}
	}
	return false
}

func inCache(dir string) bool {
	root, err := cache.Root()
	if err != nil {
		return false
	}
	rel, err := filepath.Rel(root, dir)
	return err == nil && filepath.IsLocal(rel)
}
