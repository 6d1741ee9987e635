// Package cache manages the folder that holds all that gridbook can rebuild.
// Any number of processes may share it.
//
// Its "store" holds programs, compiler verdicts and listings, each with a checksum,
// so damage means a rebuild. "builds" holds WebAssembly and GoNB in the same way, "library"
// the latest versions of the embedded source, and "modules" the module proxy that
// "doctor --prepare" fills. "latest" is a proxy that tells GoNB which gonbui to take.
package cache

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"gridbook/internal/host/safefile"
)

// Root returns the cache's absolute path: $GRIDBOOK_CACHE, or else "gridbook"
// in the user's cache folder. It creates nothing.
func Root() (string, error) {
	if dir := os.Getenv("GRIDBOOK_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder (%w): set GRIDBOOK_CACHE to one", err)
	}
	return filepath.Join(dir, "gridbook"), nil
}

// Dir returns a folder of the cache, which it creates if need be.
func Dir(elem ...string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, filepath.Join(elem...))
	if os.MkdirAll(dir, 0o755) == nil {
		return dir, nil
	}
	// In a damaged cache, a file may stand where a folder belongs.
	for path := dir; len(path) > len(root); path = filepath.Dir(path) {
		if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
			_ = os.Remove(path)
		}
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", fmt.Errorf("cannot write to the cache (%w): set GRIDBOOK_CACHE to a folder of yours", err)
	}
	return dir, nil
}

// Lock waits until no other process holds the named lock, and takes it.
func Lock(ctx context.Context, name string) (unlock func(), err error) {
	for {
		dir, err := Dir("locks")
		if err != nil {
			return nil, err
		}
		lock := flock.New(filepath.Join(dir, name))
		_, err = lock.TryLockContext(ctx, 5*time.Millisecond)
		switch {
		case err == nil:
			return func() { _ = lock.Unlock() }, nil
		case !errors.Is(err, fs.ErrNotExist): // else the cache was deleted meanwhile
			return nil, fmt.Errorf("waiting for the cache: %w", err)
		}
	}
}

// WriteFile replaces a file of the cache in one step, and makes its folder. It
// does not wait for the disk: whoever reads the cache checks what it holds.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return safefile.WriteUnsynced(path, data, perm)
}

// newest returns what a folder holds, the most recently changed first.
func newest(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

// Prune removes all but the n most recently changed entries of a folder. One that
// cannot be removed only takes up room.
func Prune(dir string, n int) {
	entries := newest(dir)
	for _, old := range entries[min(n, len(entries)):] {
		_ = os.RemoveAll(filepath.Join(dir, old.Name()))
	}
}
