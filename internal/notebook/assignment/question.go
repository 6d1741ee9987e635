package assignment

import (
	"cmp"
	"fmt"
	"slices"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A Question is a cell that earns points.
type Question struct {
	Name   string // for a cell with checks, the caller has the better one: that of its first
	Points float64
	// Statement is the Markdown that asks it, as handed out. It may be empty.
	Statement string
	// Manual is set if the teacher marks it. Prompt is then its cell as handed out.
	Manual bool
	Prompt string
	// HasCheck is set if it calls package exercise. Any other passes by running to its end.
	HasCheck bool
	// Answers are the ids of the cells that it is the check of.
	Answers []string
	Cell    ipynb.Cell // the teacher's

	part       *part
	cells      [2]*cell.Cell // by [view]: its given code
	needs      []*part       // the answers that it reaches
	readsTests bool          // from a folder, which has more for the hidden tests than for students
}

// IsPublic reports whether students have a check for the question that a page can run.
func (q *Question) IsPublic() bool {
	return q.cells[public] != nil && q.part.handed.HasMain() && !q.part.handed.Test
}

func (l *Lesson) findQuestions(catalog cell.Catalog) {
	solutions := l.Solutions()
	helpers := false // whether a function has a check in it, which any cell may then call
	for _, p := range l.parts {
		q := &Question{Name: cmp.Or(p.GradeID, p.ID), Points: p.Points, Cell: p.Teacher, part: p}
		mayCheck := false
		for _, d := range p.whole.Decls() {
			helpers = helpers || d.Checks() != nil && d.Kind != cell.Statements
			mayCheck = d.Kind == cell.Statements && (helpers || d.Checks() != nil)
		}
		isTest := p.HiddenTests || p.whole.Tests() != nil || p.Graded && p.Role == edition.Given
		switch {
		case p.Teacher.Type != ipynb.Code:
			if p.Role == edition.WrittenAnswer || p.Graded && p.Role != edition.Hidden {
				l.addManual(q)
			}
		case p.Role == edition.Hidden && !p.HiddenTests:
		case isTest || mayCheck:
			l.consider(q, isTest, solutions, catalog)
		}
	}
	l.pair()
	slices.SortStableFunc(l.Questions, func(a, b *Question) int { return a.part.index - b.part.index })
	for _, q := range l.Questions {
		if p := l.statementOf(q.lastAnswer()); p != nil {
			q.Statement = p.Student.Source
		}
	}
}

// consider adds the question that a code cell is, if it is one.
func (l *Lesson) consider(q *Question, isTest bool, solutions *Work, catalog cell.Catalog) {
	p := q.part
	isGiven := func(d cell.Decl) bool {
		return d.Kind == cell.Statements || p.Role != edition.CodeAnswer || p.gives(d.Names()[0], hidden) != nil
	}
	edit := cell.Edit{Keep: isGiven, Commands: append([]string{"%test"}, givenCommands...)}
	q.cells = [2]*cell.Cell{parse("", p.handed.Edit(edit)), parse("", p.whole.Edit(edit))}
	t := solutions.compose(q, hidden, catalog)
	q.readsTests = t.needed.ReadsTests() && !l.isStudents
	if q.HasCheck, q.needs = t.graph.IsCheck(), t.answersNeeded(); !isTest && !q.HasCheck {
		return
	}
	// An answer with no stub may be of a kind that no name leads to, such as a method.
	if above := l.answerAbove(p); above != nil && above.open && !slices.Contains(q.needs, above) &&
		(len(above.answers) == 0 || q.needs == nil) {
		q.needs = append(q.needs, above)
	}
	writesTest := slices.ContainsFunc(p.whole.Tests(), func(name string) bool { return p.answers[name] })
	switch {
	case p.open && p.whole.HasMain() && !p.whole.Test || writesTest:
		l.warn(q, "students write some of the check itself, so mark it yourself")
		q.needs = []*part{p}
		l.addManual(q)
	case q.needs != nil || p.HasPoints: // else it checks the lesson's own code, which no student can get wrong
		if tests := p.whole.Tests(); tests != nil && p.GradeID == "" {
			q.Name = tests[0]
		}
		if slices.ContainsFunc(p.whole.Commands, func(cmd cell.Command) bool { return cmd.Name[0] == '!' }) {
			l.warn(q, "its shell commands are not run when marking")
		}
		l.Questions = append(l.Questions, q)
	}
}

// Worth returns the points of each exercise, by the id of the cell in which students answer it.
func (l *Lesson) Worth() map[string]float64 {
	points := map[string]float64{}
	for _, q := range l.Questions {
		id := q.lastAnswer().ID
		if len(q.Answers) > 0 {
			id = q.Answers[len(q.Answers)-1]
		}
		points[id] += q.Points
	}
	return points
}

// answerAbove returns the last code answer down to a part, or nil.
func (l *Lesson) answerAbove(p *part) *part {
	for _, above := range slices.Backward(l.parts[:p.index+1]) {
		if above.Role == edition.CodeAnswer {
			return above
		}
	}
	return nil
}

// pair gives each answer its checks: those of which it is the last answer, or else the first
// that needs it. One that has none, or that nbgrader leaves to the teacher, is a question itself.
func (l *Lesson) pair() {
	checks := slices.Clone(l.Questions)
	for _, p := range l.parts {
		if p.Role != edition.CodeAnswer {
			continue
		}
		needing := slices.DeleteFunc(slices.Clone(checks), func(q *Question) bool { return !slices.Contains(q.needs, p) })
		own := slices.DeleteFunc(slices.Clone(needing), func(q *Question) bool { return q.lastAnswer() != p })
		if len(own) == 0 {
			own = needing[:min(len(needing), 1)]
		}
		for _, q := range own {
			if q.Answers = append(q.Answers, p.ID); !q.part.HasPoints && p.HasPoints && !p.Graded {
				q.Points = p.Points
			}
		}
		q := &Question{Name: cmp.Or(p.GradeID, p.ID), Points: p.Points, Cell: p.Teacher, part: p}
		switch {
		case slices.ContainsFunc(own, func(q *Question) bool { return q.part == p || !p.Graded }):
		case p.Graded || p.HasPoints:
			l.addManual(q)
		default:
			l.warn(q, "no check calls this answer, so it earns nothing; to mark it yourself, tag it points-1")
		}
	}
}

// lastAnswer returns the last of the answers that a question needs, or else its own part.
func (q *Question) lastAnswer() *part {
	if q.needs == nil {
		return q.part
	}
	return slices.MaxFunc(q.needs, func(a, b *part) int { return a.index - b.index })
}

func (l *Lesson) addManual(q *Question) {
	q.Manual, q.Prompt = true, q.part.Student.Source
	l.Questions = append(l.Questions, q)
}

func (l *Lesson) warn(q *Question, msg string) {
	l.Warnings = append(l.Warnings, fmt.Sprintf("%s: cell %d: %s", l.notebook.Name, q.Cell.Number, msg))
}
