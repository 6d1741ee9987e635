package edition

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/notebook/ipynb"
)

// A file is one file of an edition, named by its slash-separated path.
type file struct {
	name string
	data []byte
}

// Copy writes an edition of the lessons at the root of a file system into dir,
// with the files beside them. It never overwrites: it returns the paths that it
// wrote, and those that it kept because they existed. If a lesson is faulty it
// writes nothing.
//
// Students get only the files that their notebooks name, and no notebook from a
// folder further down, as any of those might hold an answer.
func Copy(lessons fs.FS, dir string, e Edition) (written, kept []string, err error) {
	files, err := collect(lessons, e)
	if err != nil {
		return nil, nil, err
	}
	for _, f := range files {
		target := filepath.Join(dir, filepath.FromSlash(f.name))
		switch err := create(target, f.data); {
		case errors.Is(err, fs.ErrExist):
			kept = append(kept, target)
		case err != nil:
			return written, kept, err
		default:
			written = append(written, target)
		}
	}
	return written, kept, nil
}

func collect(lessons fs.FS, e Edition) ([]file, error) {
	var files []file
	var others []string
	var sources strings.Builder
	err := fs.WalkDir(lessons, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir(), strings.HasPrefix(entry.Name(), "."):
		case ipynb.IsLesson(name) && path.Dir(name) == ".":
			nb, data, err := readEdition(lessons, name, e)
			if err != nil {
				return err
			}
			files = append(files, file{name, data})
			for _, c := range nb.Cells {
				sources.WriteString(c.Source + "\n")
			}
		case !strings.EqualFold(path.Ext(name), ".ipynb"), e == Teacher && ipynb.IsLesson(name):
			if info, err := fs.Stat(lessons, name); err == nil && info.Mode().IsRegular() {
				others = append(others, name)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if e == Student {
		others = slices.DeleteFunc(others, func(name string) bool { return !Mentions(sources.String(), name) })
	}
	for _, name := range others {
		data, err := fs.ReadFile(lessons, name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, data})
	}
	return files, nil
}

func readEdition(lessons fs.FS, name string, e Edition) (*ipynb.Notebook, []byte, error) {
	data, err := fs.ReadFile(lessons, name)
	if err != nil {
		return nil, nil, err
	}
	nb, err := ipynb.Parse(name, data)
	if err != nil {
		return nil, nil, err
	}
	if nb, err = Apply(nb, e); err == nil && e == Student {
		data, err = nb.Marshal()
	}
	return nb, data, err
}

// create writes a file that must not exist yet, and leaves no part of one.
func create(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		_ = os.Remove(name)
	}
	return err
}
