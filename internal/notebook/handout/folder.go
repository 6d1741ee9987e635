package handout

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"gridbook/internal/engine/native"
	"gridbook/internal/notebook"
)

// A Folder is where a teacher keeps lessons.
type Folder struct {
	// Engine has the folder as its Dir. No cell is run: it tells what the cells import.
	Engine native.Config
	// Confined leaves out the data that lies outside the folder. A notebook that is
	// not trusted to run must not get such a file published by naming it.
	Confined bool
}

func (f Folder) abs() string {
	abs, _ := filepath.Abs(f.Engine.Dir) // which fails only if the current folder is gone, and then so does reading
	return abs
}

// path returns the system's path for a slash-separated name in the folder.
func (f Folder) path(name string) string {
	return filepath.Join(f.Engine.Dir, filepath.FromSlash(name))
}

// name is the inverse of path, for an absolute one.
func (f Folder) name(file string) string {
	rel, _ := filepath.Rel(f.abs(), file) // one on another drive has no name
	return filepath.ToSlash(rel)
}

func (f Folder) isFile(name string) bool {
	info, err := os.Stat(f.path(name))
	return err == nil && info.Mode().IsRegular()
}

func (f Folder) isDir(name string) bool {
	info, err := os.Stat(f.path(name))
	return err == nil && info.IsDir()
}

// isInside reports whether a file is under the folder, even by way of its links.
func (f Folder) isInside(name string) bool {
	dir, errDir := filepath.EvalSymlinks(f.abs())
	file, errFile := filepath.EvalSymlinks(filepath.Join(f.abs(), filepath.FromSlash(name)))
	rel, err := filepath.Rel(dir, file)
	return errDir == nil && errFile == nil && err == nil && filepath.IsLocal(rel) && trimParents(name) == name
}

// isNotebook reports whether a file is a lesson, or what a run or Jupyter made of one.
func (f Folder) isNotebook(name string) bool {
	if notebook.IsMarkdown(name) {
		return notebook.IsLesson(os.DirFS(f.path(path.Dir(name))), path.Base(name))
	}
	return notebook.HasExtension(name)
}

// expand returns the files that a name or a pattern stands for. A folder stands for all under it.
func (f Folder) expand(pattern string) []string {
	if f.isFile(pattern) {
		return []string{pattern}
	}
	below := trimParents(pattern)
	up := strings.TrimSuffix(pattern, below)
	root := os.DirFS(f.path(up))
	matches, _ := fs.Glob(root, below)
	var names []string
	for _, match := range matches {
		_ = fs.WalkDir(root, match, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && isDotFile(name):
				return fs.SkipDir
			case f.isFile(up + name):
				names = append(names, up+name)
			}
			return nil
		})
	}
	return names
}

// isDotFile reports whether the name of a file, or of a folder that it is in, starts with a dot.
func isDotFile(name string) bool { return strings.Contains("/"+trimParents(name), "/.") }

func trimParents(name string) string {
	for strings.HasPrefix(name, "../") {
		name = name[len("../"):]
	}
	return name
}
