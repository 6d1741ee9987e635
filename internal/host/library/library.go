// Package library finds the source of the gridbook module, from which cells and
// explorers are compiled.
package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/mod/modfile"

	"gridbook/internal/host/cache"
)

const (
	cacheDir = "library"
	maxKept  = 8 // copies in the cache, one for each version of the binary
)

// Find returns the folder of the gridbook module for work done in dir: the
// checkout that dir is in, or else a copy of the embedded source in the cache.
// It mends a copy that is damaged.
func Find(embedded fs.FS, dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for ; !isCheckout(dir); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return unpack(embedded)
		}
	}
	return dir, nil
}

// Restore mends dir, which Find returned, if it is a copy in the cache.
func Restore(embedded fs.FS, dir string) error {
	root, err := cache.Root()
	if embedded == nil || err != nil || filepath.Dir(dir) != filepath.Join(root, cacheDir) {
		return nil
	}
	_, err = unpack(embedded)
	return err
}

func isCheckout(dir string) bool {
	data, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	if err != nil || modfile.ModulePath(data) != "gridbook" {
		return false
	}
	_, err = os.Stat(filepath.Join(dir, "kernel_ext"))
	return err == nil
}

// unpack makes the cache's copy of the source whole, and returns its folder.
func unpack(embedded fs.FS) (string, error) {
	if embedded == nil {
		return "", errors.New("not in a checkout of gridbook, and this binary has no copy of its source")
	}
	files, err := read(embedded)
	if err != nil {
		return "", fmt.Errorf("reading the embedded source: %w", err)
	}
	dir, err := cache.Dir(cacheDir, files.hash())
	if err != nil {
		return "", err
	}
	now := time.Now()
	_ = os.Chtimes(dir, now, now)
	if missing, extra := files.compare(dir); len(missing)+len(extra) == 0 {
		return dir, nil
	}

	unlock, err := cache.Lock(context.Background(), cacheDir)
	if err != nil {
		return "", err
	}
	defer unlock()
	missing, extra := files.compare(dir)
	for _, name := range slices.Concat(extra, missing) {
		_ = os.RemoveAll(filepath.Join(dir, name))
	}
	for _, name := range missing {
		if err := cache.WriteFile(filepath.Join(dir, name), files[name], 0o644); err != nil {
			return "", fmt.Errorf("unpacking the library: %w", err)
		}
	}
	cache.Prune(filepath.Dir(dir), maxKept)
	return dir, nil
}

// compare returns the files that are absent from dir or differ there, and those
// that only dir has.
func (files fileSet) compare(dir string) (missing, extra []string) {
	for name, want := range files {
		if got, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(got, want) {
			missing = append(missing, name)
		}
	}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, ok := files[name]; err == nil && !ok && !entry.IsDir() {
			extra = append(extra, name)
		}
		return nil
	})
	return missing, extra
}
