package notebook

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/jupytext"
)

// Lessons returns the paths of the lessons directly in a folder, as [List] orders them.
func Lessons(dir string) ([]string, error) {
	names, err := List(os.DirFS(dir))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	for i, name := range names {
		names[i] = filepath.Join(dir, name)
	}
	return names, nil
}

// List returns the names of the lessons at the root of a file system, in the order
// of a file manager. A Markdown file is one only if it has Jupytext's front matter.
// A pair of one name counts once: as its Markdown, unless the notebook has been
// edited since.
func List(folder fs.FS) ([]string, error) {
	entries, err := fs.ReadDir(folder, ".")
	if err != nil {
		return nil, err
	}
	var names []string
	byStem := map[string]int{}
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || !IsLesson(folder, name) {
			continue
		}
		// The entries are sorted, so the .ipynb of a pair comes first.
		if i, paired := byStem[Stem(name)]; !paired || !IsMarkdown(name) || IsMarkdown(names[i]) {
			byStem[Stem(name)], names = len(names), append(names, name)
		} else if !editedSince(folder, names[i], name) {
			names[i] = name
		}
	}
	slices.SortStableFunc(names, compareNames)
	return names, nil
}

// IsLesson reports whether a file is a lesson that someone wrote: not a README, a
// hidden file, a checkpoint, or what "gridbook run" made of one.
func IsLesson(folder fs.FS, name string) bool {
	if !HasExtension(name) || !ipynb.IsLesson(Stem(path.Base(name))+".ipynb") {
		return false
	}
	if !IsMarkdown(name) {
		return true
	}
	if info, err := fs.Stat(folder, name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := fs.ReadFile(folder, name)
	return err != nil || jupytext.HasFrontMatter(data) // whoever reads it reports the error
}

// savedTogether is how far apart the times of a pair may be after one save or checkout.
const savedTogether = 2 * time.Second

// editedSince reports whether a notebook is newer than its Markdown, and differs from it.
func editedSince(folder fs.FS, notebook, markdown string) bool {
	a, errA := fs.Stat(folder, notebook)
	b, errB := fs.Stat(folder, markdown)
	if errA != nil || errB != nil || a.ModTime().Sub(b.ModTime()) < savedTogether {
		return false
	}
	read := func(name string) *ipynb.Notebook {
		data, _ := fs.ReadFile(folder, name)
		nb, _ := Parse(name, data)
		return nb
	}
	edited, source := read(notebook), read(markdown)
	return edited != nil && source != nil && !SameCells(edited, source)
}

// Twin returns the lesson of the same name in the other format, or nil.
func Twin(lesson string) *ipynb.Notebook {
	twin := Stem(lesson) + ".md"
	if IsMarkdown(lesson) {
		twin = Stem(lesson) + ".ipynb"
	}
	if !IsLesson(os.DirFS(filepath.Dir(twin)), filepath.Base(twin)) {
		return nil
	}
	nb, _ := ReadFile(twin)
	return nb
}

// SameCells reports whether two notebooks have the same sources and tags.
func SameCells(a, b *ipynb.Notebook) bool {
	return slices.EqualFunc(a.Cells, b.Cells, func(a, b ipynb.Cell) bool {
		return a.Type == b.Type && strings.TrimSpace(a.Source) == strings.TrimSpace(b.Source) &&
			slices.Equal(a.Tags(), b.Tags())
	})
}

// compareNames orders names as a file manager does: "week2" before "Week10".
func compareNames(a, b string) int {
	const digits = "0123456789"
	a, b = strings.ToLower(a), strings.ToLower(b)
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		order := 0
		if restA == a || restB == b {
			order, restA, restB = cmp.Compare(a[0], b[0]), a[1:], b[1:]
		} else {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(a, b)
}
