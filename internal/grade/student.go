package grade

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/paper"
	"gridbook/internal/notebook"
)

// A student is a row of the marks. It keeps only what the teacher's pages need,
// so that memory hardly grows with the class.
type student struct {
	Name   string
	HandIn handin.HandIn
	page   string // the name of the feedback's file
	files  int    // those of the class's that it adds to the progress, once

	Notes  []string
	Marks  []mark // one for each question
	sum    [sha256.Size]byte
	wasRun bool
}

// A mark is a student's points for a question.
type mark struct {
	Student  *student
	question *question

	points   float64
	known    bool // else the teacher has yet to give them
	State    state
	board    string // that fails
	Written  string
	Comment  string
	likeness string
	solvers  []string
}

// Points is empty for points that are not known, so that they are no silent zero.
func (mk mark) Points() string {
	if !mk.known {
		return ""
	}
	return number(mk.points)
}

// Class names the mark's colour in marks.css.
func (mk mark) Class() string {
	switch {
	case !mk.known:
		return "waiting"
	case mk.points >= mk.question.Points && (mk.points > 0 || mk.State == passed):
		return "full"
	}
	return "short"
}

func (s *student) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.Notes, note) {
		s.Notes = append(s.Notes, note)
	}
}

// Href returns the address of the student's feedback from the index.
func (s *student) Href() string { return FeedbackDir + "/" + url.PathEscape(s.page) }

// Total returns the sum of the points that are known, or "" if none are.
func (s *student) Total() string {
	var sum mark
	for _, mk := range s.Marks {
		sum.points, sum.known = sum.points+mk.points, sum.known || mk.known
	}
	return sum.Points()
}

// enrol gives each hand-in a row. Of a student's several files, those of other
// lessons get none if one is of this lesson.
func (m *marker) enrol(handIns []handin.HandIn) (students []*student) {
	rows, pages := names{}, names{}
	for len(handIns) > 0 {
		n := 1
		for n < len(handIns) && strings.EqualFold(handIns[n].Student, handIns[0].Student) {
			n++
		}
		own, others := m.choose(handIns[:n])
		for i, h := range own {
			s := &student{Name: rows.claim(h.Student), HandIn: h, files: 1}
			s.page = pages.claim(fileName(s.Name)) + ".html"
			if h.Note != "" {
				s.notef("%s", h.Note)
			}
			if len(own) > 1 {
				s.notef("duplicate: %d files are under this name, and this row is %s", len(own), h.Path)
			}
			if i == 0 && len(others) > 0 {
				s.files += len(others)
				s.notef("passed over, as not this lesson: %s", listSome(others))
			}
			students = append(students, s)
		}
		handIns = handIns[n:]
	}
	return students
}

// choose returns those of a student's files that get a row, readable ones first, and the names of the rest.
func (m *marker) choose(files []handin.HandIn) (own []handin.HandIn, others []string) {
	if len(files) == 1 {
		return files, nil
	}
	var unreadable []handin.HandIn
	for _, h := range files {
		switch _, _, err := m.read(h); {
		case err == nil:
			own = append(own, h)
		case errors.Is(err, paper.ErrOtherLesson):
			others = append(others, filepath.Base(h.Path))
		default:
			unreadable = append(unreadable, h)
		}
	}
	if own = append(own, unreadable...); len(own) == 0 {
		return files[:1], others[1:]
	}
	return own, others
}

// reserved matches the name of a hidden file, or of a device on Windows.
var reserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)?(\.|$)`)

// fileName returns a name that every system allows for a file.
func fileName(student string) string {
	const longest = 150 // bytes
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(student[:min(len(student), longest)], ""))
	if reserved.MatchString(name) {
		return "_" + name
	}
	return name
}

func (m *marker) read(h handin.HandIn) (*paper.Work, [sha256.Size]byte, error) {
	data, err := h.Read()
	if err != nil {
		return nil, [sha256.Size]byte{}, err
	}
	nb, err := notebook.Parse(filepath.Base(h.Path), data)
	if err != nil {
		return nil, [sha256.Size]byte{}, fmt.Errorf("the file is damaged: %w", err)
	}
	work, err := m.lesson.Take(nb)
	return work, sha256.Sum256(data), err
}

// mark gives a student their marks. The work is nil if it could not be read.
func (m *marker) mark(s *student, work *paper.Work, results []result, unread error) {
	if unread != nil {
		s.notef("not marked: %v", unread)
	}
	s.wasRun = slices.ContainsFunc(results, func(r result) bool { return r.wasRun })
	for i, q := range m.questions {
		mk := mark{Student: s, question: q}
		switch {
		case unread != nil:
		case q.Manual:
			written, found := work.Written(q.Question)
			if mk.Written, mk.known = clipWritten(written), written == ""; !found {
				s.notef("the cell for %s is gone: look for the answer in the notebook", q.Name)
			}
		default:
			mk.setResult(results[i])
		}
		m.points.apply(&mk)
		s.Marks = append(s.Marks, mk)
	}
	if unread == nil && !slices.ContainsFunc(s.Marks, mark.attempted) {
		s.notef("nothing is answered: is it the notebook as handed out?")
		s.sum = [sha256.Size]byte{}
	}
}

func (mk mark) attempted() bool { return mk.Written != "" || mk.State != "" && mk.State != unwritten }

// setResult marks an answer that was run.
func (mk *mark) setResult(r result) {
	s, q := mk.Student, mk.question
	mk.known, mk.State, mk.points, mk.likeness = true, passed, q.Points, r.answer.Likeness
	for _, solver := range r.answer.Solvers {
		if !slices.Contains(q.solution.Solvers, solver) {
			mk.solvers = append(mk.solvers, solver)
			s.notef("%s calls %s", q.Name, solver)
		}
	}
	for _, note := range r.notes {
		s.notef("%s", note)
	}
	if failure := r.failure(); failure != nil {
		mk.State, mk.points, mk.board = failure.State, 0, failure.board()
		switch cause, _, _ := strings.Cut(failure.Detail, "\n"); failure.State {
		case notMarked:
			mk.known = false
			s.notef("%s could not be marked: %s", q.Name, cause)
		case broken:
			s.notef("%s does not compile: %s", q.Name, check.Clip(cause))
		}
	}
}

// clipWritten bounds a written answer, well above the length of an essay.
func clipWritten(text string) string {
	const longest = 20_000
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "\n[The rest is cut: open the notebook to read it.]"
}

// noteCopies notes the students whose files are the same, byte for byte.
func noteCopies(students []*student) {
	bySum := map[[sha256.Size]byte][]string{}
	for _, s := range students {
		bySum[s.sum] = append(bySum[s.sum], s.Name)
	}
	for _, s := range students {
		if same := bySum[s.sum]; len(same) > 1 && s.sum != [sha256.Size]byte{} {
			others := slices.DeleteFunc(slices.Clone(same), func(name string) bool { return name == s.Name })
			s.notef("duplicate: the same file as %s", listSome(others))
		}
	}
}
