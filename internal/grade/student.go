package grade

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/paper"
	"gridbook/internal/notebook/ipynb"
)

// A student is a row of the marks. It keeps only what the teacher's pages need,
// so that memory hardly grows with the class.
type student struct {
	name   string
	handIn handin.HandIn
	page   string // the name of the feedback's file
	files  int    // those of the class's that it adds to the progress, once

	notes  []string
	marks  []mark // one for each question
	sum    [sha256.Size]byte
	wasRun bool
}

// A mark is a student's points for a question.
type mark struct {
	points   float64
	known    bool // else the teacher has yet to give them
	state    state
	board    string // that fails
	written  string
	comment  string
	likeness string
	solvers  []string
}

func (s *student) notef(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

func (s *student) total() (points float64, known bool) {
	for _, m := range s.marks {
		points, known = points+m.points, known || m.known
	}
	return points, known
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
			s := &student{name: rows.claim(h.Student), handIn: h, files: 1}
			s.page = pages.claim(fileName(s.name)) + ".html"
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
	nb, err := ipynb.Parse(filepath.Base(h.Path), data)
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
		var mk mark
		switch {
		case unread != nil:
		case q.Manual:
			mk.written = clipWritten(work.Written(q.Question))
			mk.known = mk.written == ""
		default:
			mk = s.automatic(q, results[i])
		}
		m.points.apply(s, q, &mk)
		s.marks = append(s.marks, mk)
	}
	if unread == nil && !slices.ContainsFunc(s.marks, func(mk mark) bool { return mk.attempted() }) {
		s.notef("nothing is answered: is it the notebook as handed out?")
		s.sum = [sha256.Size]byte{}
	}
}

func (mk mark) attempted() bool { return mk.written != "" || mk.state != "" && mk.state != unwritten }

// automatic returns the mark for an answer that was run.
func (s *student) automatic(q *question, r result) mark {
	mk := mark{known: true, state: passed, points: q.Points, likeness: r.answer.Likeness}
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
		mk.state, mk.points, mk.board = failure.State, 0, failure.board()
		switch cause, _, _ := strings.Cut(failure.Detail, "\n"); failure.State {
		case notMarked:
			mk.known = false
			s.notef("%s could not be marked: %s", q.Name, cause)
		case broken:
			s.notef("%s does not compile: %s", q.Name, check.Clip(cause))
		}
	}
	return mk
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
		bySum[s.sum] = append(bySum[s.sum], s.name)
	}
	for _, s := range students {
		if same := bySum[s.sum]; len(same) > 1 && s.sum != [sha256.Size]byte{} {
			others := slices.DeleteFunc(slices.Clone(same), func(name string) bool { return name == s.name })
			s.notef("duplicate: the same file as %s", listSome(others))
		}
	}
}
