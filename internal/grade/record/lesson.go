package record

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Lesson is enough of a teacher's notebook to know it again.
type Lesson struct {
	Name  string   `json:"name"` // its file's, with no extension
	File  string   `json:"file"`
	Lines []string `json:"lines"` // a checksum of each different line of its cells
}

// NewLesson returns the lesson with the given name, file and cells, for a marks folder.
func NewLesson(dir, name, file string, cells []string) Lesson {
	l := Lesson{Name: name, File: Path(dir, file)}
	for line := range strings.Lines(strings.Join(cells, "\n")) {
		if words := strings.Fields(line); len(words) > 0 {
			l.Lines = append(l.Lines, fmt.Sprintf("%.3x", sha256.Sum256([]byte(strings.Join(words, " ")))))
		}
	}
	slices.Sort(l.Lines)
	l.Lines = slices.Compact(l.Lines)
	return l
}

// Accepts reports whether the marks in a folder can be a lesson's. That is the same file, with
// most of its lines as they were, or that file moved, or else renamed and unchanged.
// A changed copy is another lesson, since next week's often starts as one.
func (r *Record) Accepts(dir string, l Lesson) bool {
	old := r.Lesson
	if old.File == "" {
		return old.Name == "" || old.Name == l.Name
	}
	kept := 0
	for _, line := range l.Lines {
		if _, ok := slices.BinarySearch(old.Lines, line); ok {
			kept++
		}
	}
	unchanged, similar := slices.Equal(old.Lines, l.Lines), 3*kept >= 2*min(len(old.Lines), len(l.Lines))
	_, err := os.Stat(filepath.Join(dir, filepath.FromSlash(old.File)))
	switch isGone := err != nil; {
	case old.Name != l.Name:
		return unchanged && isGone
	case isGone || path.Dir(old.File) == path.Dir(l.File):
		return similar
	}
	return unchanged
}
