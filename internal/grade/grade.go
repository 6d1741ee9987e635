// Package grade marks a class: a teacher's notebook and students' hand-ins in,
// marks and feedback out.
//
// Package handin finds the files, paper sets each student's answers into the
// teacher's lesson, and sandbox runs that. This package orders the work
// (grade.go, student.go), turns runs into outcomes and remembers them
// (examine.go, store.go), and writes what the teacher gets (sheet.go, points.go, pages.go).
package grade

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gridbook/internal/assets"
	"gridbook/internal/engine/native"
	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/paper"
	"gridbook/internal/grade/sandbox"
	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook/ipynb"
)

// The files in the output folder.
const (
	MarksName   = "marks.csv"
	PointsName  = "points.csv"
	IndexName   = "index.html"
	FeedbackDir = "feedback"
	stateDir    = ".gridbook" // what a second run needs
)

// DefaultLimit is the kernel's limit for a board, times how much slower the sandbox runs.
const DefaultLimit = 15 * time.Second

// Options say how to mark.
type Options struct {
	Out     string
	Jobs    int           // hand-ins at once
	Limit   time.Duration // the CPU time for one board
	Engine  native.Config // its Dir is the folder of the teacher's notebook
	Sandbox []string      // a command that calls [sandbox.Serve]

	// Progress is told of each step. It may be called from any goroutine.
	Progress func(label string, done int)
}

// A Report sums up a run.
type Report struct {
	Students  int
	Run       int // hand-ins whose code had to be run, and was not remembered
	Noted     int // rows with a note
	ToMark    int // answers that wait for the teacher's points
	Questions int
	Warnings  []string
}

// An InputError is a fault in what the teacher gave.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

func inputf(format string, args ...any) error { return InputError{fmt.Errorf(format, args...)} }

// Find returns the hand-ins for a lesson, which are never the lesson itself or earlier marks.
func Find(teacher string, paths []string, out string) (*handin.Class, error) {
	class, err := handin.Find(paths, filepath.Base(teacher), func(path string) bool {
		return safefile.Same(path, teacher) || safefile.Same(path, out)
	})
	if err != nil {
		return nil, InputError{err}
	}
	if len(class.HandIns) == 0 {
		class.Close()
		return nil, inputf("found no hand-in in %s, expected .ipynb files other than the lesson",
			strings.Join(paths, ", "))
	}
	return class, nil
}

// A marker is the state of one run.
type marker struct {
	Options
	teacher   *ipynb.Notebook
	lesson    *paper.Lesson
	questions []*question
	examiner  *examiner
	points    *pointsFile
	assets    *assets.Store
	report    Report
}

// A question is a column of the marks.
type question struct {
	*paper.Question
	solution paper.Answer // the teacher's
}

// Grade marks a class, and writes the results. If it is interrupted, a second
// run goes on from where it was.
func Grade(ctx context.Context, teacher *ipynb.Notebook, class *handin.Class, options Options) (Report, error) {
	m := &marker{Options: options, teacher: teacher, assets: assets.New(options.Engine.Library)}
	err := m.grade(ctx, class)
	return m.report, err
}

func (m *marker) warnf(format string, args ...any) {
	m.report.Warnings = append(m.report.Warnings, fmt.Sprintf(format, args...))
}

func (m *marker) grade(ctx context.Context, class *handin.Class) (err error) {
	if language := m.teacher.Language(); language != "go" {
		return inputf("%s: found a notebook in %s, expected one in Go", m.teacher.Name, language)
	}
	compiler, err := native.NewWasiCompiler(m.Engine)
	if err != nil {
		return err
	}
	defer compiler.Close()
	if m.lesson, err = paper.Read(m.teacher, compiler.Catalog(ctx)); err != nil {
		return err
	}
	m.report.Warnings = m.lesson.Warnings
	if len(m.lesson.Questions) == 0 {
		return m.noQuestions()
	}
	if err := m.prepareOut(); err != nil {
		return err
	}
	if m.points, err = readPoints(filepath.Join(m.Out, PointsName)); err != nil {
		return err
	}
	box, err := sandbox.New(m.Sandbox, m.Engine.Library, m.Engine.Dir)
	if err != nil {
		return err
	}
	defer box.Close()
	if m.examiner, err = m.newExaminer(ctx, box); err != nil {
		return err
	}

	m.Progress("the teacher's solutions", 0)
	if err := m.markSolutions(ctx); err != nil {
		return err
	}
	students, err := m.markClass(ctx, class)
	if err != nil {
		return err
	}
	if len(class.Ignored) > 0 {
		m.warnf("passed over what is no notebook: %s", listSome(class.Ignored))
	}
	return m.publish(ctx, students)
}

func (m *marker) noQuestions() error {
	return inputf("%s: found no question, expected the teacher's edition of a lesson: answers between "+
		"// BEGIN SOLUTION and // END SOLUTION, and cells that check them", m.teacher.Name)
}

// prepareOut makes the output folder, unless it holds somebody else's files of the same names.
func (m *marker) prepareOut() error {
	if _, err := os.Stat(filepath.Join(m.Out, stateDir)); err != nil {
		if _, err := os.Stat(filepath.Join(m.Out, IndexName)); err == nil {
			return inputf("%s has an %s that is not from marking: choose another folder with -o", m.Out, IndexName)
		}
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(m.Out, stateDir), 0o755),
		os.MkdirAll(filepath.Join(m.Out, FeedbackDir), 0o755))
}

// markSolutions settles the questions, and refuses a lesson whose own answers fail.
func (m *marker) markSolutions(ctx context.Context) error {
	alone := sitting{m.examiner, func(int) {}}
	results, err := alone.examine(ctx, []*paper.Work{m.lesson.Solutions()}, m.lesson.Questions)
	if err != nil {
		return err
	}
	taken := names{"student": true, "total": true, "note": true}
	for i, q := range m.lesson.Questions {
		r := results[0][i]
		if !q.Manual {
			if failure := r.failure(); failure != nil {
				return errors.Join(m.solutionFails(q, *failure), m.lacks(ctx, failure.text()))
			}
			if name, hasCheck := r.firstCheck(); hasCheck {
				q.Name = name
			} else if q.Maybe {
				continue
			}
		}
		q.Name = taken.claim(q.Name)
		m.questions = append(m.questions, &question{q, r.answer})
	}
	if m.report.Questions = len(m.questions); len(m.questions) == 0 {
		return m.noQuestions()
	}
	return nil
}

func (m *marker) solutionFails(q *paper.Question, failure outcome) error {
	where := fmt.Sprintf("%s: cell %d", m.teacher.Where(q.Cell, 1), q.Cell.Number)
	switch failure.State {
	case unwritten:
		return inputf("%s: found no solution for this check, expected the teacher's edition of the lesson", where)
	case notMarked:
		return fmt.Errorf("%s: cannot mark: %s", where, failure.Detail)
	}
	return fmt.Errorf("%s: the teacher's own solutions must earn full marks, but in the sandbox:\n%s",
		where, failure.text())
}

// maxSitting is the most students who share a program.
const maxSitting = 16

// markClass marks the students in sittings of equal size, the same number for each job.
func (m *marker) markClass(ctx context.Context, class *handin.Class) ([]*student, error) {
	students := m.enrol(class.HandIns)
	divide := func(a, b int) int { return (a + b - 1) / b }
	sittings := m.Jobs * divide(len(students), m.Jobs*maxSitting)

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(m.Jobs)
	var begun atomic.Int64
	begin := func(s *student) { m.Progress(s.Name, int(begun.Add(int64(s.files)))-1); s.files = 0 }
	for some := range slices.Chunk(students, divide(len(students), sittings)) {
		group.Go(func() error { return m.markSitting(ctx, some, begin) })
	}
	return students, group.Wait()
}

// markSitting marks some students, and writes their feedback. It calls begin at least once for each.
func (m *marker) markSitting(ctx context.Context, students []*student, begin func(*student)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var questions []*paper.Question
	for _, q := range m.questions {
		questions = append(questions, q.Question)
	}
	works, unread := make([]*paper.Work, len(students)), make([]error, len(students))
	for i, s := range students {
		works[i], s.sum, unread[i] = m.read(s.HandIn)
	}
	together := sitting{m.examiner, func(i int) { begin(students[i]) }}
	results, err := together.examine(ctx, works, questions)
	for i := 0; err == nil && i < len(students); i++ {
		begin(students[i])
		m.mark(students[i], works[i], results[i], unread[i])
		err = m.writeFeedback(ctx, students[i], results[i], unread[i])
	}
	return err
}

// publish writes what is for the teacher.
func (m *marker) publish(ctx context.Context, students []*student) error {
	noteCopies(students)
	m.report.Students = len(students)
	for _, s := range students {
		if s.wasRun {
			m.report.Run++
		}
		if len(s.Notes) > 0 {
			m.report.Noted++
		}
		m.report.ToMark += m.points.ask(s)
	}
	m.report.Warnings = append(m.report.Warnings, m.points.unused()...)
	if left := m.earlierFeedback(students); left != nil {
		m.warnf("%s still has pages of an earlier run, which have no row now: %s",
			filepath.Join(m.Out, FeedbackDir), listSome(left))
	}
	err := errors.Join(m.points.save(), m.writeMarks(students), m.writeIndex(ctx, students))
	m.report.Warnings = append(m.report.Warnings, m.assets.Warnings()...)
	return err
}

// names hands out names that differ in more than case.
type names map[string]bool

func (taken names) claim(name string) string {
	free := name
	for n := 2; taken[strings.ToLower(free)]; n++ {
		free = fmt.Sprintf("%s (%d)", name, n)
	}
	taken[strings.ToLower(free)] = true
	return free
}

func listSome(items []string) string {
	const most = 5
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
