package grade

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/grade/gradebook"
	"gridbook/internal/grade/names"
	"gridbook/internal/grade/record"
	"gridbook/internal/grade/table"
	"gridbook/internal/host/safefile"
)

// A GradebookReport sums up a gradebook.
type GradebookReport struct {
	Students, Lessons int
	Unmarked, Noted   int // students
	Files             []string
}

// A book is the gradebook's page.
type book struct {
	Lessons  []gradebook.Lesson
	Students []*gradebook.Student
	OutOf    float64
	dir      string
}

// WriteGradebook joins marks folders, or folders of them, into a sheet and a page in the folder out.
func WriteGradebook(dirs []string, out string) (r GradebookReport, err error) {
	b := book{dir: out}
	if b.Lessons, err = readLessons(dirs); err != nil {
		return r, err
	}
	b.Students = gradebook.Join(b.Lessons)
	r.Students, r.Lessons = len(b.Students), len(b.Lessons)

	header := []string{"student"}
	for _, l := range b.Lessons {
		header, b.OutOf = append(header, table.AsText(l.Name)), b.OutOf+l.OutOf
	}
	rows := [][]string{append(header, "total", "out of", "to mark", "note")}
	for _, s := range b.Students {
		row := []string{table.AsText(s.Name)}
		for i := range b.Lessons {
			row = append(row, optional(s.Mark(i)))
		}
		toMark := b.ToMark(s)
		rows = append(rows, append(row, table.Number(s.Total()), table.Number(b.OutOf),
			table.AsText(strings.Join(toMark, " | ")), table.AsText(strings.Join(s.Notes, " | "))))
		r.Unmarked, r.Noted = r.Unmarked+min(len(toMark), 1), r.Noted+min(len(s.Notes), 1)
	}
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, "gradebook.html", b); err != nil {
		return r, err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return r, err
	}
	r.Files = []string{filepath.Join(out, "gradebook.csv"), filepath.Join(out, "gradebook.html")}
	return r, errors.Join(safefile.Write(r.Files[0], table.Format(rows, ',')), safefile.Write(r.Files[1], page.Bytes()))
}

// readLessons reads marks folders. Each is named after its lesson, or after itself if two lessons have one name.
func readLessons(dirs []string) (lessons []gradebook.Lesson, err error) {
	count := map[string]int{}
	for _, root := range dirs {
		found, err := marksIn(root)
		if err != nil {
			return nil, err
		}
		for _, dir := range found {
			r, err := record.Read(dir)
			switch {
			case err != nil:
				return nil, err
			case r.Version == 0:
				return nil, inputf("%s has no %s: run gridbook grade for it again", dir, record.FileName)
			case !slices.ContainsFunc(lessons, func(l gradebook.Lesson) bool { return safefile.Same(l.Dir, dir) }):
				lessons = append(lessons, gradebook.Lesson{Name: r.Lesson.Name, Dir: dir, Record: r})
				count[r.Lesson.Name]++
			}
		}
	}
	taken := names.Set{"student": true, "total": true, "out of": true, "to mark": true, "note": true}
	for i, l := range lessons {
		if count[l.Name] > 1 {
			l.Name = filepath.ToSlash(filepath.Clean(l.Dir))
		}
		lessons[i].Name = taken.Claim(l.Name)
	}
	return lessons, nil
}

// marksIn returns the marks folders among a folder and those just inside it.
func marksIn(root string) ([]string, error) {
	entries, err := os.ReadDir(root)
	if err != nil {
		return nil, InputError{err}
	}
	dirs := []string{root}
	for _, entry := range entries {
		dirs = append(dirs, filepath.Join(root, entry.Name()))
	}
	if dirs = slices.DeleteFunc(dirs, func(dir string) bool { return !isMarks(dir) }); len(dirs) == 0 {
		return nil, inputf("found no marks in %s, expected a folder that gridbook grade wrote", root)
	}
	return dirs, nil
}

// ToMark lists what is still to be marked for a student, by lesson.
func (b book) ToMark(s *gradebook.Student) (items []string) {
	for i, l := range b.Lessons {
		if what := s.Unmarked(i); what != "" {
			items = append(items, fmt.Sprintf("%s: %s", l.Name, what))
		}
	}
	return items
}

// IndexHref returns the address of a lesson's page for the teacher.
func (b book) IndexHref(lesson int) string { return b.href(lesson) + IndexName }

// FeedbackHref returns the address of a student's feedback for a lesson, or "" unless they have just one.
func (b book) FeedbackHref(s *gradebook.Student, lesson int) string {
	if rows := s.Rows[lesson]; len(rows) == 1 && rows[0].Page != "" {
		return b.href(lesson) + feedbackHref(rows[0])
	}
	return ""
}

func (b book) href(lesson int) string {
	return (&url.URL{Path: record.Path(b.dir, b.Lessons[lesson].Dir) + "/"}).String()
}
