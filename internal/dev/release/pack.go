package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

// A file is a member of an archive. It has no owner and a fixed date, so that
// the archive does not depend on who packs it, or when.
type file struct {
	name string
	mode fs.FileMode
	data []byte
}

var fileDate = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

func readTree(tree fs.FS) ([]file, error) {
	var files []file
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		f := file{name: name, mode: 0o644}
		if base := path.Base(name); base == "gridbook" || base == "gridbook.exe" {
			f.mode = 0o755
		}
		f.data, err = fs.ReadFile(tree, name)
		files = append(files, f)
		return err
	})
	return files, err
}

func packTar(files []file) ([]byte, error) {
	var buf bytes.Buffer
	gz := gzip.NewWriter(&buf)
	w := tar.NewWriter(gz)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: fileDate}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), gz.Close())
	return buf.Bytes(), err
}

func packZip(files []file) ([]byte, error) {
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: fileDate}
		header.SetMode(f.mode)
		member, err := w.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(f.data); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return buf.Bytes(), err
}
