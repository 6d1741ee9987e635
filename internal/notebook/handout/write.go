package handout

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"gridbook/internal/notebook/ipynb"
)

// Write puts the handout's files under a new folder, and makes its Dir there.
func (h *Handout) Write(root string) error {
	if err := os.MkdirAll(filepath.Join(root, filepath.FromSlash(h.Dir)), 0o777); err != nil {
		return err
	}
	_, _, err := Create(root, h.Files)
	return err
}

// WriteAround is Write, given the folder that the notebook runs in and not the root.
func (h *Handout) WriteAround(dir string) error {
	for below := h.Dir; below != "."; below = path.Dir(below) {
		dir = filepath.Dir(dir)
	}
	return h.Write(dir)
}

// Create writes files under a folder. It never overwrites: it returns the paths
// that it wrote, and those that it kept because they existed.
func Create(root string, files []File) (written, kept []string, err error) {
	for _, f := range files {
		target := filepath.Join(root, filepath.FromSlash(f.Name))
		if f.Mode.IsDir() {
			if err := os.MkdirAll(target, 0o777); err != nil {
				return written, kept, err
			}
			continue
		}
		switch err := create(target, f); {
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

// create writes a file that must not exist yet, and leaves no part of one.
func create(target string, f File) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666|f.Mode&0o111)
	if err != nil {
		return err
	}
	if err = errors.Join(f.copyTo(out), out.Close()); err != nil {
		_ = os.Remove(target)
	}
	return err
}

func (f File) copyTo(w io.Writer) error {
	if f.Data != nil || f.Path == "" {
		_, err := w.Write(f.Data)
		return err
	}
	in, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer in.Close()
	_, err = io.Copy(w, in)
	return err
}

// longAgo is the time of files that must not tell when they were written.
var longAgo = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// Zip returns an archive of files under a folder of the given name. The same files
// give the same bytes.
func Zip(folder string, files []File) ([]byte, error) {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	for _, f := range files {
		header := &zip.FileHeader{
			Name: path.Join(folder, f.Name), Method: zip.Deflate, Modified: longAgo,
		}
		header.SetMode(f.Mode&(fs.ModeDir|0o111) | 0o644)
		if f.Mode.IsDir() {
			header.Name += "/"
		}
		w, err := archive.CreateHeader(header)
		if err == nil && !f.Mode.IsDir() {
			err = f.copyTo(w)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return b.Bytes(), err
}

// Everything returns a teacher's own copy of a course: all its files, but for
// hidden ones and what runs and Jupyter have made of its notebooks.
func Everything(course fs.FS) ([]File, error) {
	var files []File
	err := fs.WalkDir(course, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() && isDotFile(name) {
			return fs.SkipDir
		}
		if isDotFile(name) || strings.EqualFold(path.Ext(name), ".ipynb") && !ipynb.IsLesson(name) {
			return nil
		}
		if info, statErr := fs.Stat(course, name); statErr == nil && info.Mode().IsRegular() {
			file := File{Name: name, Mode: info.Mode(), Size: info.Size()}
			file.Data, err = fs.ReadFile(course, name)
			files = append(files, file)
		}
		return err
	})
	return files, err
}
