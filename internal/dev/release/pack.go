package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"strings"
	"testing/fstest"
	"time"
)

var fileDate = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// readTree returns a copy of a tree with no owners and a fixed date, so that an
// archive does not depend on who packs it, or when.
func readTree(tree fs.FS) (fs.FS, error) {
	files := fstest.MapFS{}
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		f := &fstest.MapFile{Mode: entry.Type() | 0o644, ModTime: fileDate}
		if entry.IsDir() || strings.TrimSuffix(entry.Name(), ".exe") == "gridbook" {
			f.Mode |= 0o111
		}
		if files[name] = f; !entry.IsDir() {
			f.Data, err = fs.ReadFile(tree, name)
		}
		return err
	})
	return files, err
}

func packTar(files fs.FS) ([]byte, error) {
	var buf bytes.Buffer
	gz := gzip.NewWriter(&buf)
	w := tar.NewWriter(gz)
	err := errors.Join(w.AddFS(files), w.Close(), gz.Close())
	return buf.Bytes(), err
}

func packZip(files fs.FS) ([]byte, error) {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	err := errors.Join(w.AddFS(files), w.Close())
	return buf.Bytes(), err
}
