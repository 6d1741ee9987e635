package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"gridbook/internal/host/safefile"
	"gridbook/internal/page"
)

// checkWritable finds what would keep the pages from being written, before any cell
// has run. It leaves nothing behind.
func checkWritable(dir string, sources []Source) error {
	existing := dir
	for {
		_, err := os.Stat(existing)
		if !errors.Is(err, fs.ErrNotExist) || existing == filepath.Dir(existing) {
			break
		}
		existing = filepath.Dir(existing)
	}
	if err := safefile.Check(filepath.Join(existing, page.IndexName)); err != nil {
		if existing == dir {
			return err
		}
		return fmt.Errorf("cannot make the folder %s: %w", dir, errors.Unwrap(err))
	}
	for _, s := range sources {
		target := filepath.Join(dir, page.Name(s.Notebook.Name))
		if _, err := os.Stat(target); err != nil {
			continue
		}
		if err := safefile.Check(target); err != nil {
			return err
		}
	}
	return nil
}

// writePages puts the files in dir. It writes them all before it replaces any, so
// that a full disk leaves the earlier site as it was.
func writePages(ctx context.Context, dir string, files []page.File) ([]string, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	var paths []string
	var pending []*safefile.File
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		path := filepath.Join(dir, file.Name)
		f, err := safefile.Create(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		if _, err := f.Write(file.Data); err != nil {
			return nil, err
		}
		paths, pending = append(paths, path), append(pending, f)
	}
	for _, f := range pending {
		if err := f.Commit(); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// sweepTeachers deals with what earlier exports left in a folder for students. It
// removes the hidden files of one that was killed, and warns of a teacher's pages.
func sweepTeachers(dir string) (warnings []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(dir, filepath.FromSlash(name))
		switch {
		case err != nil:
		case entry.IsDir() && filepath.Dir(name) != ".":
			return fs.SkipDir // no export writes deeper, and dir may be a home folder
		case !entry.Type().IsRegular():
		case safefile.IsTemporary(entry.Name()):
			if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("an interrupted export left a file that may hold solutions: %w", err)
			}
		case filepath.Ext(name) == ".html" && isTeachers(path):
			warnings = append(warnings, path+" is from a teacher edition: remove it before you hand the folder out")
		}
		return nil
	})
	return warnings, err
}

func isTeachers(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 1024))
	return page.IsTeachers(start)
}
