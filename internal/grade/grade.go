// Package grade marks a class: a teacher's notebook and students' hand-ins in,
// marks and feedback out.
//
// Package handin finds the files, roster matches them to a class list, and record knows them
// from one run to the next. Package assignment sets each student's answers into the
// teacher's lesson, and sandbox runs that. This package orders the work
// (grade.go, enrol.go, student.go), turns runs into outcomes and remembers them
// (examine.go, store.go), reads what the teacher decides (points.go, matches.go), and writes
// the results (sheet.go, pages.go, index.go, upload.go, gradebook.go).
package grade

import (
	"context"
	"errors"
	"fmt"
	"html/template"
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
	"gridbook/internal/grade/names"
	"gridbook/internal/grade/record"
	"gridbook/internal/grade/roster"
	"gridbook/internal/grade/sandbox"
	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/notebook/standin"
	"gridbook/internal/text"
)

// The files in the output folder.
const (
	MarksName   = "marks.csv"
	PointsName  = "points.csv"
	MatchesName = "matches.csv"
	IndexName   = "index.html"
	FeedbackDir = "feedback"
	stateDir    = ".gridbook" // what a second run needs
)

// DefaultLimit is the kernel's limit for a board, times how much slower the sandbox runs.
const DefaultLimit = 15 * time.Second

// recordTime bounds a cell of the teacher's that is run for the answers of a secret function.
const recordTime = 10 * time.Minute

// Options say how to mark.
type Options struct {
	Out     string
	Jobs    int           // hand-ins at once
	Limit   time.Duration // the CPU time for one board
	Engine  native.Config // its Dir is the folder of the teacher's notebook
	Sandbox []string      // a command that calls [sandbox.Serve]
	Class   *roster.List  // nil if the teacher gives none

	// Progress is told of each step. It may be called from any goroutine.
	Progress func(label string, done int)
}

// A Report sums up a run.
type Report struct {
	Students  int // hand-ins
	Absent    int // students of the class list who have none
	ToMatch   int // hand-ins that wait for the teacher to say whose they are
	Run       int // hand-ins whose code had to be run, and was not remembered
	Noted     int // rows with a note
	ToMark    int // answers that wait for the teacher's points
	Questions int
	Warnings  []string
	Uploads   []string // the paths of the files for the course site
}

// An InputError is a fault in what the teacher gave.
type InputError struct{ error }

func (e InputError) Unwrap() error { return e.error }

func inputf(format string, args ...any) error { return InputError{fmt.Errorf(format, args...)} }

// Find returns the files among which the hand-ins are. They are never marks, or the teacher's own files.
func Find(paths []string, own ...string) (*handin.Class, error) {
	class, err := handin.Find(paths, func(path string) bool {
		return isMarks(path) || slices.ContainsFunc(own, func(other string) bool { return safefile.Same(path, other) })
	})
	if err != nil {
		return nil, InputError{err}
	}
	if !slices.ContainsFunc(class.Files, func(f *handin.File) bool { return f.IsNotebook }) {
		class.Close()
		return nil, inputf("found no hand-in in %s, expected .ipynb files other than the lesson",
			strings.Join(paths, ", "))
	}
	return class, nil
}

// isMarks reports whether marking has written in a folder.
func isMarks(dir string) bool {
	has := func(name string) bool { return exists(filepath.Join(dir, name)) }
	return has(stateDir) || has(PointsName) && has(MarksName)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A marker is the state of one run.
type marker struct {
	Options
	teacher   *ipynb.Notebook
	lesson    *assignment.Lesson
	questions []*question
	examiner  *examiner
	earlier   *record.Record // what the last run left
	record    *record.Record // what this one will
	points    *pointsFile
	matches   *matchesFile
	assets    *assets.Store
	report    Report
}

// A question is a column of the marks.
type question struct {
	*assignment.Question
	solution assignment.Answer // the teacher's
	Asked    template.HTML     // its statement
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
	withStandIns, err := new(standin.Recorder).Add(ctx, m.teacher, runner.Options{Engine: m.Engine, Timeout: recordTime})
	if err != nil {
		return err
	}
	parts, err := edition.Outline(withStandIns)
	if err != nil {
		return err
	}
	catalog := compiler.Catalog(ctx)
	m.lesson = assignment.Read(withStandIns, parts, catalog)
	m.report.Warnings = m.lesson.Warnings
	if len(m.lesson.Questions) == 0 {
		return m.noQuestions()
	}
	if err := m.prepareOut(); err != nil {
		return err
	}
	if err := m.readFolder(); err != nil {
		return err
	}
	box, err := sandbox.New(m.Sandbox, m.Engine.Library, m.Engine.Dir, compiler)
	if err != nil {
		return err
	}
	defer box.Close()
	if m.examiner, err = m.newExaminer(ctx, box, catalog); err != nil {
		return err
	}

	m.Progress("the teacher's solutions", 0)
	if err := m.markSolutions(ctx); err != nil {
		return err
	}
	students, err := m.enrol(ctx, class)
	if err != nil {
		return err
	}
	if err := m.markClass(ctx, students, len(class.Files)); err != nil {
		return err
	}
	return m.publish(ctx, students)
}

func (m *marker) noQuestions() error {
	return inputf("%s: found no question, expected the teacher's edition of a lesson: answers between "+
		"// BEGIN SOLUTION and // END SOLUTION, and cells that check them", m.teacher.Name)
}

// prepareOut makes the output folder, unless it holds somebody else's files of the same names.
func (m *marker) prepareOut() error {
	if !isMarks(m.Out) && exists(filepath.Join(m.Out, IndexName)) {
		return inputf("%s has an %s that is not from marking: choose another folder with -o", m.Out, IndexName)
	}
	return errors.Join(
		os.MkdirAll(filepath.Join(m.Out, stateDir), 0o755),
		os.MkdirAll(filepath.Join(m.Out, FeedbackDir), 0o755))
}

// readFolder reads what the last run and the teacher have left in the output folder.
func (m *marker) readFolder() (err error) {
	if m.earlier, err = record.Read(m.Out); err != nil {
		return err
	}
	if m.points, err = readPoints(filepath.Join(m.Out, PointsName), m.earlier.Version == 0); err != nil {
		return err
	}
	m.matches, err = readMatches(filepath.Join(m.Out, MatchesName))
	return err
}

// markSolutions settles the questions, and refuses a lesson whose own answers fail.
// It marks the student's edition too, which must earn nothing.
func (m *marker) markSolutions(ctx context.Context) error {
	works := []*assignment.Work{m.lesson.Solutions(), m.lesson.Untouched()}
	results, err := m.examiner.examine(ctx, works, m.lesson.Questions, func(int) {})
	if err != nil {
		return err
	}
	m.examiner.solved = map[*assignment.Question]result{}
	taken := names.Set{"student": true, "total": true, "note": true, "file": true}
	for i, q := range m.lesson.Questions {
		r := results[0][i]
		if !q.Manual {
			if failure := r.failure(); failure != nil {
				return errors.Join(m.solutionFails(q, *failure), m.lacks(ctx, failure.text()))
			}
			if name, hasCheck := r.firstCheck(); hasCheck {
				q.Name = name
			}
		}
		q.Name, m.examiner.solved[q] = taken.Claim(q.Name), r
		if !q.Manual && results[1][i].failure() == nil {
			m.warnf("%s: cell %d: the notebook passes %s as it is handed out, so that question earns no marks",
				m.teacher.Where(q.Cell, 1), q.Cell.Number, q.Name)
			q.Points = 0
		}
		m.questions = append(m.questions, &question{q, r.answer, m.statement(q)})
	}
	m.report.Questions = len(m.questions)
	return nil
}

func (m *marker) solutionFails(q *assignment.Question, failure outcome) error {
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

// maxBatch is the most students whose programs are linked together.
const maxBatch = 16

// markClass marks the students in batches of equal size, the same number for each job.
// Of the files that were found, those that have no row count as done.
func (m *marker) markClass(ctx context.Context, students []*student, files int) error {
	divide := func(a, b int) int { return (a + b - 1) / b }
	batches := m.Jobs * divide(len(students), m.Jobs*maxBatch)

	var done atomic.Int64
	done.Store(int64(files - len(students)))
	begin := func(s *student) {
		if !s.begun {
			s.begun = true
			m.Progress(s.Name, max(int(done.Add(1))-1, 0))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(m.Jobs)
	for some := range slices.Chunk(students, divide(len(students), batches)) {
		group.Go(func() error { return m.markBatch(ctx, some, begin) })
	}
	return group.Wait()
}

// markBatch marks some students, and writes their feedback. It calls begin at least once for each.
func (m *marker) markBatch(ctx context.Context, students []*student, begin func(*student)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var questions []*assignment.Question
	for _, q := range m.questions {
		questions = append(questions, q.Question)
	}
	readings, works := make([]reading, len(students)), make([]*assignment.Work, len(students))
	for i, s := range students {
		if s.HandIn != nil {
			readings[i] = m.read(s.HandIn.File)
		}
		works[i] = readings[i].work
	}
	results, err := m.examiner.examine(ctx, works, questions, func(i int) { begin(students[i]) })
	for i := 0; err == nil && i < len(students); i++ {
		begin(students[i])
		m.mark(students[i], readings[i], results[i])
		err = m.writeFeedback(ctx, students[i], results[i], readings[i].err)
		students[i].dropPictures()
	}
	return err
}

// publish writes what is for the teacher.
func (m *marker) publish(ctx context.Context, students []*student) error {
	noteCopies(students)
	for _, s := range students {
		m.report.count(s)
		m.report.ToMark += m.points.ask(s)
		s.Row.Total, s.Unmarked = s.sum(), s.unmarked()
	}
	m.report.Warnings = append(m.report.Warnings, m.points.warnings()...)
	m.record.OutOf = m.outOf()
	if err := m.record.Write(m.Out); err != nil {
		return err
	}
	err := errors.Join(m.points.save(), m.matches.save(), m.tidyFeedback(students), m.writeUploads(students))
	err = errors.Join(err, m.writeMarks(students), m.writeIndex(ctx, students))
	m.report.Warnings = append(m.report.Warnings, m.assets.Warnings()...)
	return err
}

func (r *Report) count(s *student) {
	if s.HandIn == nil {
		r.Absent++
		return
	}
	r.Students++
	if s.wasRun {
		r.Run++
	}
	if len(s.Notes) > 0 {
		r.Noted++
	}
}

// outOf returns the lesson's full marks.
func (m *marker) outOf() (sum float64) {
	for _, q := range m.questions {
		sum += q.Points
	}
	return sum
}

func listSome(items []string) string { return strings.Join(text.FirstFew(items, 5), ", ") }
