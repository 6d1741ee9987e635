package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/safefile"
	"gridbook/internal/live"
	"gridbook/internal/notebook/edition"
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

// write puts the site in its folder, and returns the paths of its pages. Exports take
// turns at that, so whatever temporary file is there was left by one that was killed.
func (s site) write(ctx context.Context, options Options) ([]string, error) {
	unlock, err := cache.Lock(ctx, "site")
	if err != nil {
		return nil, err
	}
	defer unlock()
	dir := options.Out
	if err := cmp.Or(options.checkEdition(), removeTemporary(dir)); err != nil {
		return nil, err
	}
	if err := live.Write(dir, s.parts); err != nil {
		return nil, err
	}
	// These go first: where case makes no difference, one may have the name of a new page.
	for _, name := range s.gone {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	paths, err := writePages(ctx, dir, s.pages)
	if err != nil {
		return nil, err
	}
	return paths, live.Sweep(dir, s.parts)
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

// removeTemporary removes the hidden files that a killed export left in a site.
func removeTemporary(dir string) error {
	for _, path := range siteFiles(dir) {
		if !safefile.IsTemporary(filepath.Base(path)) {
			continue
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("an interrupted export left a file that may hold solutions: %w", err)
		}
	}
	return nil
}

// siteFiles returns the files in a folder and in those directly under it. No export
// writes deeper, and dir may be a home folder.
func siteFiles(dir string) []string {
	top, _ := fs.Glob(os.DirFS(dir), "*") // the patterns are valid
	below, _ := fs.Glob(os.DirFS(dir), "*/*")
	var paths []string
	for _, name := range append(top, below...) {
		paths = append(paths, filepath.Join(dir, filepath.FromSlash(name)))
	}
	return paths
}

// checkEdition keeps the solutions out of a site that students read, unless they are asked for.
func (o Options) checkEdition() error {
	if o.Edition == edition.Student || o.Replace {
		return nil
	}
	names, _ := fs.Glob(os.DirFS(o.Out), "*.html")
	for _, name := range names {
		if path := filepath.Join(o.Out, name); editionOf(path) == edition.Student {
			return fmt.Errorf("%s is from a student edition: add --edition student to bring it up to date, "+
				"or --edition teacher to put the solutions there", path)
		}
	}
	return nil
}

// teachersPagesLeft returns a warning for each page with solutions in a site for students.
func (o Options) teachersPagesLeft() (warnings []string) {
	if o.Edition != edition.Student {
		return nil
	}
	for _, path := range siteFiles(o.Out) {
		if filepath.Ext(path) == ".html" && editionOf(path) == edition.Teacher {
			warnings = append(warnings, path+" is from a teacher edition: remove it before you hand the folder out")
		}
	}
	return warnings
}

func editionOf(path string) edition.Edition {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 1024))
	return page.EditionOf(start)
}
