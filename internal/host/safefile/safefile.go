// Package safefile writes files so that a failure or an interrupt leaves the
// earlier file whole.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// A File is the next content of a path. It takes the place of the earlier
// content at Commit, and is discarded by Close otherwise.
type File struct {
	*os.File
	target string // the path to replace; empty for a device or a pipe
}

// Create starts to replace the file at path. The file keeps its permissions, and
// a symbolic link stays a link. A read-only file is refused. A device or a pipe
// is written to directly.
func Create(path string) (*File, error) {
	info, err := os.Stat(path)
	exists := err == nil
	if !exists && !errors.Is(err, fs.ErrNotExist) {
		return nil, &fs.PathError{Op: "cannot write", Path: path, Err: errors.Unwrap(err)}
	}
	if exists {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			return &File{File: f}, nil
		}
		f.Close()
	}
	f, err := createBeside(followLinks(path))
	if err == nil && exists {
		_ = f.Chmod(info.Mode().Perm()) // some file systems have no permissions
	}
	return f, err
}

// createBeside starts a temporary file in the folder of the path that it is to replace.
func createBeside(path string) (*File, error) {
	temp := filepath.Join(filepath.Dir(path), tempPrefix+rand.Text()+tempSuffix)
	f, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, &fs.PathError{Op: "cannot write", Path: path, Err: errors.Unwrap(err)}
	}
	return &File{File: f, target: path}, nil
}

// The name of a file that is being written.
const (
	tempPrefix = ".gridbook-"
	tempSuffix = ".tmp"
)

// IsTemporary reports whether a name is that of a file which was never committed.
func IsTemporary(name string) bool {
	return strings.HasPrefix(name, tempPrefix) && strings.HasSuffix(name, tempSuffix)
}

// Check returns the error that Create would, and changes nothing. It leaves a pipe
// alone, whose reader would take that for the end.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil
	}
	f, err := Create(path)
	if err == nil {
		f.Close()
	}
	return err
}

// followLinks returns the file that path leads to, which need not exist yet.
func followLinks(path string) string {
	for range 40 { // as many as the system follows
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.EvalSymlinks(filepath.Dir(path)) // it exists, since the link does
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}

// Commit puts what was written in place.
func (f *File) Commit() error {
	if f.target == "" {
		return f.File.Close()
	}
	if err := errors.Join(f.Sync(), f.File.Close()); err != nil {
		return err
	}
	return atomic.ReplaceFile(f.Name(), f.target)
}

// Close discards what was not committed. It may follow Commit.
func (f *File) Close() {
	_ = f.File.Close()
	if f.target != "" {
		_ = os.Remove(f.Name())
	}
}

// Write replaces the file at path with data, as Create describes.
func Write(path string, data []byte) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}

// WriteUnsynced replaces whatever is at path in one step, but does not wait for the
// disk. It is for files that can be made again, and whose reader checks them.
func WriteUnsynced(path string, data []byte, perm fs.FileMode) error {
	f, err := createBeside(path)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = f.Write(data)
	if err := cmp.Or(err, f.Chmod(perm), f.File.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// Same reports whether two paths lead to one existing file, however they are
// spelled or linked.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
