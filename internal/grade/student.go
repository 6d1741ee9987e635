package grade

import (
	"fmt"
	"html/template"
	"math"
	"net/url"
	"slices"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/record"
	"gridbook/internal/grade/roster"
	"gridbook/internal/grade/table"
)

// A student is a row of the marks. It keeps only what the teacher's pages need,
// so that memory hardly grows with the class.
type student struct {
	*record.Row
	HandIn *handin.HandIn    // nil for a student of the class list who has none
	typed  string            // the name that they gave a live page
	listed []*roster.Student // whose hand-in it is, in the class list

	Notes    []string
	Marks    []mark // one for each question
	answered bool
	begun    bool
	wasRun   bool
}

// A mark is a student's points for a question.
type mark struct {
	Student  *student
	question *question

	points  float64
	known   bool // else the teacher has yet to give them
	State   state
	board   string // that fails
	earned  string // the points that the checks gave, if the teacher has changed them
	code    string
	Written string
	Shown   template.HTML // the written answer
	Comment string
	solvers []string
}

// Points is empty for points that are not known, so that they are no silent zero.
func (mk mark) Points() string {
	if !mk.known {
		return ""
	}
	return table.Number(mk.points)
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

// Href returns the address of the student's feedback from the index, or "" if they have none.
func (s *student) Href() string { return feedbackHref(s.Row) }

func feedbackHref(row *record.Row) string {
	if row.Page == "" {
		return ""
	}
	return FeedbackDir + "/" + url.PathEscape(row.Page)
}

// Path returns the student's file, or "".
func (s *student) Path() string {
	if s.HandIn == nil {
		return ""
	}
	return handin.Clean(s.HandIn.Path)
}

// sum returns the sum of the points that are known, or nil if none are.
func (s *student) sum() *float64 {
	var sum mark
	for _, mk := range s.Marks {
		sum.points, sum.known = sum.points+mk.points, sum.known || mk.known
	}
	if !sum.known {
		return nil
	}
	return new(math.Round(sum.points*1e6) / 1e6) // so that equal totals are equal
}

// Total is empty if no points are known.
func (s *student) Total() string { return optional(s.sum()) }

func optional(points *float64) string {
	if points == nil {
		return ""
	}
	return table.Number(*points)
}

// unmarked returns the questions whose points are not known.
func (s *student) unmarked() (questions []string) {
	for _, mk := range s.Marks {
		if !mk.known {
			questions = append(questions, mk.question.Name)
		}
	}
	return questions
}

// mark gives a student their marks. The reading has no work if there is no file, or it could not be read.
func (m *marker) mark(s *student, r reading, results []result) {
	if r.err != nil {
		s.notef("not marked: %v", r.err)
	}
	s.wasRun = slices.ContainsFunc(results, func(r result) bool { return r.wasRun })
	for i, q := range m.questions {
		mk := mark{Student: s, question: q}
		switch {
		case r.work == nil:
		case q.Manual:
			written, note := r.work.Written(q.Question)
			if mk.Written, mk.known = clipWritten(written), written == ""; note != "" {
				s.notef("%s", note)
			}
			mk.Shown = showWritten(q, mk.Written, r.pictures)
		default:
			mk.setResult(results[i])
		}
		m.points.apply(&mk)
		s.Marks = append(s.Marks, mk)
	}
	if s.answered = slices.ContainsFunc(s.Marks, mark.attempted); r.work != nil && !s.answered {
		s.notef("nothing is answered: is it the notebook as handed out?")
	}
}

func (mk mark) attempted() bool {
	return mk.Written != "" || mk.State != "" && (mk.State != unwritten || mk.points > 0)
}

// setResult marks an answer that was run.
func (mk *mark) setResult(r result) {
	s, q := mk.Student, mk.question
	mk.known, mk.State, mk.points, mk.code = true, passed, q.Points, r.answer.Code
	mk.solvers = notIn(q.solution.Shortcuts, r.answer.Shortcuts)
	for _, note := range r.notes {
		s.notef("%s", note)
	}
	if failure := r.failure(); failure != nil {
		mk.State, mk.points, mk.board = failure.State, math.Round(q.Points*r.share()*100)/100, failure.board()
		if last := r.outcomes[len(r.outcomes)-1]; last.State == notMarked {
			failure = &last
		}
		switch cause, _, _ := strings.Cut(failure.Detail, "\n"); failure.State {
		case notMarked:
			mk.known = false
			s.notef("%s could not be marked: %s", q.Name, cause)
		case broken:
			s.notef("%s does not compile: %s", q.Name, check.Clip(cause))
		}
	}
	if r.doubt != "" {
		mk.known, mk.points = false, 0
		s.notef("%s is left for you to mark: %s", q.Name, r.doubt)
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
	bySum := map[string][]string{}
	for _, s := range students {
		bySum[s.Sum] = append(bySum[s.Sum], s.Name)
	}
	for _, s := range students {
		if same := bySum[s.Sum]; len(same) > 1 && s.answered {
			others := slices.DeleteFunc(slices.Clone(same), func(name string) bool { return name == s.Name })
			s.notef("duplicate: the same file as %s", listSome(others))
		}
	}
}
