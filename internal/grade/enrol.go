package grade

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/names"
	"gridbook/internal/grade/record"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/ipynb"
)

// A reading is what a file gives.
type reading struct {
	work     *assignment.Work // nil if there is an error
	pictures map[string]ipynb.Bundle
	err      error
	sum      string // of its bytes
	typed    string // the name that the student gave a live page
}

func (m *marker) read(f *handin.File) (r reading) {
	data, err := f.Read()
	if err != nil {
		return reading{err: err}
	}
	r.sum = fmt.Sprintf("%.16x", sha256.Sum256(data))
	nb, err := notebook.Parse(filepath.Base(f.Path), data)
	if err != nil {
		r.err = fmt.Errorf("the file is damaged: %w", err)
		return r
	}
	r.typed = fmt.Sprintf("%.80s", handin.Clean(nb.Setting("gridbook", "work", "student")))
	r.pictures = gatherPictures(nb)
	r.work, r.err = m.lesson.Take(nb)
	return r
}

// skim reads every notebook, and keeps only what tells whose it is, so that a class is never all in memory.
func (m *marker) skim(ctx context.Context, files []*handin.File) (map[*handin.File]reading, error) {
	var group errgroup.Group
	group.SetLimit(m.Jobs)
	readings := make([]reading, len(files))
	for i, f := range files {
		group.Go(func() error {
			if f.IsNotebook && ctx.Err() == nil {
				r := m.read(f)
				readings[i] = reading{err: r.err, sum: r.sum, typed: r.typed}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	byFile := map[*handin.File]reading{}
	for i, f := range files {
		byFile[f] = readings[i]
	}
	return byFile, err
}

// enrol gives a row to each hand-in, and to each student of the class list who has none.
func (m *marker) enrol(ctx context.Context, class *handin.Class) ([]*student, error) {
	lesson, err := m.ownLesson()
	if err != nil {
		return nil, err
	}
	readings, err := m.skim(ctx, class.Files)
	if err != nil {
		return nil, err
	}
	students, err := m.register(class, readings)
	if err != nil {
		return nil, err
	}
	m.record.Lesson = lesson
	return students, nil
}

// register makes the rows, settles their names, and finds the teacher's points for each.
func (m *marker) register(class *handin.Class, readings map[*handin.File]reading) (students []*student, err error) {
	isOther := func(f *handin.File) bool { return errors.Is(readings[f].err, assignment.ErrOtherLesson) }
	handIns, ignored := class.HandIns(filepath.Base(m.teacher.Name), isOther)
	if len(ignored) > 0 {
		m.warnf("passed over what is no notebook: %s", listSome(ignored))
	}
	for _, h := range handIns {
		r := readings[h.File]
		students = append(students, &student{HandIn: h, typed: r.typed, Notes: h.Notes, Row: &record.Row{
			Name: h.Name, Label: h.Student, File: record.Path(m.Out, h.Path), Sum: r.sum, Account: h.Account.Key(),
		}})
	}
	var doubts []doubt
	if m.Class != nil {
		if students, doubts, err = m.matchClass(students); err != nil {
			return nil, err
		}
	}

	m.name(students)
	m.askAbout(doubts)
	for i, others := range handin.MayBeOneStudent(handIns) {
		noteOthers(students[i], others, students)
	}
	slices.SortStableFunc(students, func(a, b *student) int {
		return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	return students, m.points.assign(newDirectory(m.earlier, m.record), m.record, m.questions)
}

// ownLesson returns the lesson for the record, and refuses a folder that has another's marks.
func (m *marker) ownLesson() (record.Lesson, error) {
	var cells []string
	for _, c := range m.teacher.Cells {
		cells = append(cells, c.Source)
	}
	lesson := record.NewLesson(m.Out, m.title(), m.teacher.Name, cells)
	if !m.earlier.Accepts(m.Out, lesson) {
		was := m.earlier.Lesson.Name
		if was == lesson.Name {
			was = "another lesson called " + was
		}
		return lesson, inputf("%s has the marks for %s: give each lesson a folder of its own, with -o", m.Out, was)
	}
	return lesson, nil
}

func rowsOf(students []*student) (rows []*record.Row) {
	for _, s := range students {
		rows = append(rows, s.Row)
	}
	return rows
}

// name starts the new record, and gives each student a name and a page that have meant no other.
func (m *marker) name(students []*student) {
	before := newDirectory(m.earlier, m.earlier)
	mentioned := map[*record.Row]bool{}
	for _, name := range slices.Concat(m.points.decided(), m.matches.decided()) {
		mentioned[before.find(name)] = true
	}
	wanted := map[*student]string{}
	for _, s := range students {
		wanted[s] = s.Name
	}
	m.record = m.earlier.Next(rowsOf(students), func(row *record.Row) bool { return mentioned[row] })

	pages := names.Set{}
	for _, s := range students {
		s.Page = pages.Claim(fileName(s.Name)) + ".html"
		if old := before.find(wanted[s]); slices.Contains(m.record.Gone, old) {
			s.notef("%s was another file in an earlier run: if this is the same student, put %s in its rows of %s",
				wanted[s], s.Name, PointsName)
		}
		if typed := names.Of(s.typed); len(typed) > 0 && !slices.ContainsFunc(s.knownAs(), typed.Like) {
			s.notef("the name typed in it is %s", s.typed)
		}
	}
}

// knownAs returns the names that a student's file and the class list give them.
func (s *student) knownAs() (known []names.Name) {
	for part := range strings.SplitSeq(s.Label, "/") {
		known = append(known, names.Of(part))
	}
	for _, listed := range s.listed {
		known = append(known, names.Of(listed.Name))
	}
	return known
}

// noteOthers notes the other hand-ins that may be a student's: those that their
// paths suggest, and those with the same name typed in them, unless the class list says otherwise.
func noteOthers(s *student, suggested []int, students []*student) {
	var others []string
	for i, other := range students {
		isSettled := s.listed != nil && other.listed != nil || s.LeftOut || other.LeftOut
		typedAlike := s.typed != "" && strings.EqualFold(s.typed, other.typed) &&
			(s.Account == "" || other.Account == "")
		if other != s && !isSettled && (typedAlike || slices.Contains(suggested, i)) {
			others = append(others, other.Name)
		}
	}
	if others != nil {
		s.notef("may be the same student as %s", listSome(others))
	}
}
