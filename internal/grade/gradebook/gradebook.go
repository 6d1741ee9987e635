// Package gradebook joins the marks of several lessons: students against lessons.
package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/grade/names"
	"gridbook/internal/grade/record"
)

// A Lesson is a marks folder.
type Lesson struct {
	Name string
	Dir  string
	*record.Record
}

// A Student is a row of the gradebook.
type Student struct {
	Name  string
	Rows  [][]*record.Row // for each lesson, the student's hand-ins
	Notes []string

	key   string
	words names.Name
}

// Mark returns a student's total for a lesson, or nil if nothing is marked or their hand-ins disagree.
func (s *Student) Mark(lesson int) *float64 {
	var total *float64
	for _, row := range s.Rows[lesson] {
		if row.Total != nil && total != nil && *row.Total != *total {
			return nil
		}
		total = cmp.Or(row.Total, total)
	}
	return total
}

// Total returns the sum of a student's marks.
func (s *Student) Total() (sum float64) {
	for lesson := range s.Rows {
		if mark := s.Mark(lesson); mark != nil {
			sum += *mark
		}
	}
	return sum
}

// Unmarked says what the teacher has yet to do for a student in a lesson, or is empty.
func (s *Student) Unmarked(lesson int) string {
	var questions []string
	marked := 0
	for _, row := range s.Rows[lesson] {
		if row.Total != nil {
			questions, marked = append(questions, row.Unmarked...), marked+1
		}
	}
	switch {
	case marked == 0 && s.HandedIn(lesson):
		return "the whole hand-in"
	case marked > 1 && s.Mark(lesson) == nil:
		return fmt.Sprintf("which of %d hand-ins counts", marked)
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(questions))), ", ")
}

// HandedIn reports whether a student has a file in a lesson.
func (s *Student) HandedIn(lesson int) bool {
	return slices.ContainsFunc(s.Rows[lesson], func(row *record.Row) bool { return row.File != "" })
}

// Join returns the students of some lessons, in the order of their names.
//
// Rows are one student's if the class lists give them one key, or else if they have one name. A name
// that is a path, such as "late/Zoe", is that of the only student who is a part of it.
// Two names in one lesson are two students. What is in doubt stays apart, with a note.
func Join(lessons []Lesson) []*Student {
	var students []*Student
	for lesson, l := range lessons {
		students = append(students, studentsOf(l, lesson, len(lessons))...)
	}
	for _, same := range []func(a, b *Student) bool{sameKey, sameSpelling, sameWords, isPartOfPath} {
		students = merge(students, same)
	}
	slices.SortStableFunc(students, func(a, b *Student) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	noteDoubts(students)
	return students
}

// noteDoubts notes the students who may be one: those whose names overlap, and
// the only two whose names are paths in one folder, such as "Gus/final" and "Gus/work".
func noteDoubts(students []*Student) {
	inFolder := map[string]int{}
	for _, s := range students {
		inFolder[s.folder()]++
	}
	for _, a := range students {
		for _, b := range students {
			hasPath := a.folder() != "" || b.folder() != ""
			shareFolder := hasPath && a.folder() == b.folder() && inFolder[a.folder()] == 2
			if a != b && (a.words.Overlaps(b.words) && (hasPath || mayJoin(a, b)) || shareFolder && mayJoin(a, b)) {
				a.Notes = append(a.Notes, "may be the same student as "+b.Name)
			}
		}
	}
}

// folder returns the first part of a name that is a path, or "".
func (s *Student) folder() string { return s.Name[:max(strings.Index(s.Name, "/"), 0)] }

// studentsOf returns the students of one lesson.
func studentsOf(l Lesson, lesson, lessons int) (students []*Student) {
	known := map[record.Student]*Student{}
	for _, row := range l.Rows {
		owners := row.Students
		if owners == nil && !row.LeftOut {
			owners = []record.Student{{Name: row.Label}}
		}
		for _, owner := range owners {
			if known[owner] == nil {
				known[owner] = &Student{
					Name: owner.Name, Rows: make([][]*record.Row, lessons), key: owner.Key, words: names.Of(owner.Name),
				}
				students = append(students, known[owner])
			}
			known[owner].Rows[lesson] = append(known[owner].Rows[lesson], row)
		}
	}
	return students
}

func sameKey(a, b *Student) bool      { return a.key != "" && a.key == b.key }
func sameSpelling(a, b *Student) bool { return a.Name == b.Name }
func sameWords(a, b *Student) bool    { return a.words.Same(b.words) }

func isPartOfPath(a, b *Student) bool {
	if strings.Contains(a.Name, "/") {
		a, b = b, a
	}
	isA := func(part string) bool { return names.Of(part).Same(a.words) }
	return !strings.Contains(a.Name, "/") && slices.ContainsFunc(strings.Split(b.Name, "/"), isA)
}

// mayJoin reports whether nothing shows two students to be different.
func mayJoin(a, b *Student) bool {
	for lesson := range a.Rows {
		if a.Rows[lesson] != nil && b.Rows[lesson] != nil {
			return false
		}
	}
	return a.key == b.key || a.key == "" || b.key == ""
}

// merge joins each set of students that same connects, unless two of them are known to be different.
func merge(students []*Student, same func(a, b *Student) bool) (merged []*Student) {
	for len(students) > 0 {
		set := []*Student{students[0]}
		students = students[1:]
		for i := 0; i < len(set); i++ {
			students = slices.DeleteFunc(students, func(s *Student) bool {
				if !same(set[i], s) {
					return false
				}
				set = append(set, s)
				return true
			})
		}
		if !mayAllJoin(set) {
			merged = append(merged, set...)
			continue
		}
		for _, s := range set[1:] {
			set[0].absorb(s)
		}
		merged = append(merged, set[0])
	}
	return merged
}

func mayAllJoin(set []*Student) bool {
	for i, a := range set {
		if slices.ContainsFunc(set[:i], func(b *Student) bool { return !mayJoin(a, b) }) {
			return false
		}
	}
	return true
}

// absorb takes another's rows, and its name if that is a class list's or is no path.
func (s *Student) absorb(other *Student) {
	for lesson, rows := range other.Rows {
		s.Rows[lesson] = append(s.Rows[lesson], rows...)
	}
	if s.key == "" && (other.key != "" || strings.Contains(s.Name, "/")) {
		s.Name, s.words, s.key = other.Name, other.words, other.key
	}
}
