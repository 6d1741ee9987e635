package live

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"gridbook/internal/host/safefile"
)

// Write puts parts in the site in dir, but for those that are there already. It
// harms no earlier site, since another content has another name.
func Write(dir string, parts []Part) error {
	folder := filepath.Join(dir, Folder)
	done := map[string]bool{}
	for _, part := range parts {
		if done[part.Name] {
			continue
		}
		done[part.Name] = true
		path := filepath.Join(folder, part.Name)
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, part.Data) {
			continue
		}
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
		if err := safefile.Write(path, part.Data); err != nil {
			return err
		}
	}
	return nil
}

// Sweep removes from the site in dir the parts that none of its pages loads.
// They would pile up, and those of a teacher's edition may hold solutions. The
// parts that were just written are known to be needed, and no page is read for them.
func Sweep(dir string, written []Part) error {
	entries, err := os.ReadDir(filepath.Join(dir, Folder))
	if err != nil {
		return nil // There are no parts.
	}
	partName := regexp.MustCompile(`^(tools|library|session|worker|lesson|runtime-\w+)-[0-9a-f]{12,}\.js$`)
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		isWritten := slices.ContainsFunc(written, func(p Part) bool { return p.Name == entry.Name() })
		return isWritten || !partName.MatchString(entry.Name())
	})
	if len(entries) == 0 {
		return nil
	}

	pages, _ := fs.Glob(os.DirFS(dir), "*.html") // The pattern is valid.
	for _, name := range pages {
		page, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
			return bytes.Contains(page, []byte(entry.Name()))
		})
	}
	for _, entry := range entries {
		err = errors.Join(err, os.Remove(filepath.Join(dir, Folder, entry.Name())))
	}
	_ = os.Remove(filepath.Join(dir, Folder)) // if it is now empty
	return err
}
