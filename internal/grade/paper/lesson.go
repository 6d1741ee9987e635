// Package paper sets a student's answers into the teacher's lesson, and gives
// the Go programs that mark them. It does no I/O.
//
// [Read] finds a lesson's questions by comparing its editions: a declaration
// that differs between them is an answer, and all else is given. [Lesson.Take]
// reads a hand-in, and [Work.Trials] composes, for one question, the teacher's
// check with just the declarations that it reaches (trial.go, entry.go, names.go).
// The trials of several hand-ins usually fit in one [Program] (share.go).
//
// Teacher's code sees nothing of a student's but the answers: a helper whose name
// the lesson uses is renamed. Student's code sees nothing that was not handed
// out, and only packages through which it cannot reach the check's memory or
// its reports (imports.go).
package paper

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A Lesson is a teacher's notebook, read for marking. It is safe for concurrent use.
type Lesson struct {
	Questions []*Question
	Warnings  []string
	// Files is what the lesson's cells write with %%writefile.
	Files []File

	notebook  *ipynb.Notebook
	parts     []edition.Part
	catalog   *catalog
	names     map[string]bool    // all that the teacher's code declares, or uses from outside
	words     map[string]bool    // all its identifiers
	handedOut map[string]bool    // the shapes of the declarations that students got
	answers   map[string][]*slot // by name
	packages  map[string]bool    // what the lesson adds to the packages that students may use
}

// A File is one that a cell writes.
type File struct {
	Name, Text     string
	Append, Hidden bool
}

// A Question is a cell that earns points.
type Question struct {
	Name   string // for a cell with checks, the caller has the better one: that of its first
	Points float64
	// Statement is the Markdown that asks it, as handed out. It may be empty.
	Statement string
	// Manual is set if the teacher marks it. Prompt is then its cell as handed out.
	Manual bool
	Prompt string
	// Maybe is set if only running the cell can tell whether it has a check.
	Maybe bool
	Cell  ipynb.Cell // the teacher's

	index          int // of its part
	public, hidden *view
	needs          []*slot
}

// A view is what the teacher's code has declared, down to some cell.
type view struct {
	cell    *code
	entries map[string]entry
	imports []cell.Import
	inits   []*decl
	kept    []statements // of the cells above whose variables stay
	// answersInMain is set if students write some of the cell's own statements.
	answersInMain bool
}

// An entry is the meaning of a name: a given declaration, or else an answer.
type entry struct {
	given  *decl
	secret bool // students have not seen it
	slot   *slot
}

// A slot is a declaration that students write.
type slot struct {
	name     string
	solution *decl
	stub     *decl // nil if students get none
	index    int   // of its part
}

type statements struct {
	*decl
	isAnswer bool
}

// Read reads a teacher's notebook.
func Read(nb *ipynb.Notebook, packages cell.Catalog) (*Lesson, error) {
	parts, err := edition.Outline(nb)
	if err != nil {
		return nil, err
	}
	l := &Lesson{
		notebook: nb, parts: parts, catalog: &catalog{source: packages},
		names: map[string]bool{}, words: map[string]bool{}, handedOut: map[string]bool{},
		answers: map[string][]*slot{}, packages: map[string]bool{},
	}
	public, hidden := &view{entries: map[string]entry{}}, &view{entries: map[string]entry{}}
	for i, part := range parts {
		q := &Question{Name: cmp.Or(part.GradeID, part.ID), Points: part.Points, Cell: part.Teacher, index: i}
		if part.Teacher.Type != ipynb.Code {
			if part.Role == edition.WrittenAnswer || part.Graded && part.Role != edition.Hidden {
				l.addManual(q)
			}
			continue
		}
		public, hidden = l.addCell(i, public, hidden)
		q.public, q.hidden = public, hidden
		l.consider(q)
	}
	l.addUnchecked()
	slices.SortStableFunc(l.Questions, func(a, b *Question) int { return a.index - b.index })
	for _, q := range l.Questions {
		q.Statement = l.statement(q)
	}
	return l, nil
}

// statement returns the prose in a question's answer cell, or else the nearest above that is no other answer's.
func (l *Lesson) statement(q *Question) string {
	answer := q.index
	if len(q.needs) > 0 && !q.Manual {
		answer = slices.MaxFunc(q.needs, func(a, b *slot) int { return a.index - b.index }).index
	}
	for i, part := range slices.Backward(l.parts[:answer+1]) {
		if i < answer && (part.Role == edition.CodeAnswer || part.Role == edition.WrittenAnswer) {
			break
		}
		prose := part.Student.Source
		for _, blank := range slices.Backward(edition.Blanks(prose)) {
			prose = prose[:blank[0]] + prose[blank[1]:]
		}
		if part.Student.Type == ipynb.Markdown && strings.TrimSpace(prose) != "" {
			return part.Student.Source
		}
	}
	return ""
}

// addCell returns the views after a code cell: one without the hidden tests, and one with them.
func (l *Lesson) addCell(index int, public, hidden *view) (*view, *view) {
	part := l.parts[index]
	whole, open := readCode(part.Teacher, part.Teacher.Source), readCode(part.Teacher, part.Public)
	handed := readCode(part.Teacher, part.Student.Source)
	if part.Role == edition.Hidden {
		open = handed // which is empty
	}
	l.note(whole, handed)
	l.addFiles(whole, part)
	public, hidden = public.next(open), hidden.next(whole)
	public.answersInMain = part.Role == edition.CodeAnswer && isAnswer(open.main, handed.main)
	hidden.answersInMain = public.answersInMain

	for _, d := range open.decls {
		for _, name := range d.names {
			stub := handed.declaring(name)
			public.entries[name] = entry{given: d}
			if part.Role == edition.CodeAnswer && isAnswer(d, stub) {
				s := &slot{name: name, solution: d, stub: stub, index: index}
				public.entries[name], l.answers[name] = entry{slot: s}, append(l.answers[name], s)
			} else if stub == nil {
				public.entries[name] = entry{given: d, secret: true}
			}
		}
	}
	for _, d := range whole.decls {
		for _, name := range d.names {
			e, seen := public.entries[name], open.declaring(name)
			_, taken := hidden.entries[name]
			switch {
			case seen != nil && (e.slot != nil || seen.shape == d.shape):
				hidden.entries[name] = e
			case part.HiddenTests || !taken: // the teacher's own cells may help hidden tests, but replace nothing
				hidden.entries[name] = entry{given: d, secret: seen == nil}
			}
		}
	}
	for _, d := range open.decls {
		// An init function that holds a solution is the student's to write.
		isHandedOut := slices.ContainsFunc(handed.decls, func(h *decl) bool { return !isAnswer(d, h) })
		if d.names == nil && isHandedOut {
			public.inits, hidden.inits = append(public.inits, d), append(hidden.inits, d)
		}
	}
	return public, hidden
}

// isAnswer reports whether students have to write what the teacher has as d.
func isAnswer(d, handedOut *decl) bool {
	if d == nil || handedOut == nil {
		return d != handedOut
	}
	return d.shape != handedOut.shape || edition.HasStub(ipynb.Cell{Type: ipynb.Code, Source: handedOut.written})
}

func (c *code) declaring(name string) *decl {
	for _, d := range slices.Backward(c.decls) {
		if slices.Contains(d.names, name) {
			return d
		}
	}
	return nil
}

func (c *code) all() []*decl {
	if c.main == nil {
		return c.decls
	}
	return append(slices.Clip(c.decls), c.main)
}

// next returns a copy of the view, moved on to a cell.
func (v *view) next(c *code) *view {
	next := &view{cell: c, entries: maps.Clone(v.entries), inits: slices.Clip(v.inits), kept: slices.Clip(v.kept)}
	next.imports = slices.Concat(v.imports, c.imports)
	if above := v.cell; above != nil && above.main != nil && !above.has("%%") && !above.has("%main") {
		next.kept = append(next.kept, statements{above.main, v.answersInMain})
	}
	return next
}

// note records the names and packages of a cell.
func (l *Lesson) note(whole, handed *code) {
	for _, d := range whole.all() {
		maps.Copy(l.words, d.words)
		for _, u := range d.uses {
			l.names[u.name] = true
		}
	}
	for _, d := range handed.decls {
		l.handedOut[d.shape] = true
	}
	for _, imp := range handed.imports {
		l.packages[imp.Path] = true
	}
}

func (l *Lesson) addFiles(c *code, part edition.Part) {
	for _, cmd := range c.commands {
		if cmd.Name == "%%writefile" && len(cmd.Args) > 0 && part.Role != edition.CodeAnswer {
			file := File{Name: cmd.Args[len(cmd.Args)-1], Text: cmd.Text, Append: len(cmd.Args) > 1}
			file.Hidden = part.Public != part.Teacher.Source || part.Role == edition.Hidden
			l.Files = append(l.Files, file)
		}
	}
}

// consider adds the question that a code cell is, if it is one.
func (l *Lesson) consider(q *Question) {
	part, c := l.parts[q.index], q.hidden.cell
	tests := c.tests()
	isTest := part.HiddenTests || len(tests) > 0 || part.Graded && part.Role == edition.Given
	if part.Role == edition.Hidden && !part.HiddenTests || c.main == nil && len(tests) == 0 && !isTest {
		return
	}
	// Before any student's work, a trial holds the teacher's code alone.
	t := (&Work{lesson: l}).compose(q, true)
	q.needs, q.Maybe = t.slots, !isTest
	writesTest := slices.ContainsFunc(tests, func(name string) bool { return q.hidden.entries[name].slot != nil })
	switch {
	case !isTest && !t.uses(exercisePackage):
		return
	case t.answersInMain || writesTest:
		l.warn(q, "it needs statements or tests that students write, and only declarations are taken: mark it yourself")
		l.addManual(q)
		return
	case len(q.needs) == 0 && !part.HasPoints:
		return // it checks the lesson's own code, which no student can get wrong
	}
	if len(tests) > 0 && part.GradeID == "" {
		q.Name = tests[0]
	}
	if c.has("!") || c.has("!*") {
		l.warn(q, "its shell commands are not run when marking")
	}
	for _, s := range q.needs {
		// The points may be on the answer's cell.
		if answer := l.parts[s.index]; !part.HasPoints && answer.HasPoints && !answer.Graded {
			q.Points = answer.Points
		}
	}
	l.Questions = append(l.Questions, q)
}

// tests returns the test functions of a %test cell.
func (c *code) tests() (names []string) {
	if !c.has("%test") {
		return nil
	}
	for _, d := range c.decls {
		if d.kind != token.FUNC || d.receiver != "" || d.names == nil {
			continue
		}
		// This is the go command's rule.
		rest, isTest := strings.CutPrefix(d.names[0], "Test")
		if first, _ := utf8.DecodeRuneInString(rest); isTest && !unicode.IsLower(first) && rest != "Main" {
			names = append(names, d.names[0])
		}
	}
	return names
}

// addUnchecked deals with the code answers that no question needs, or that nbgrader leaves to the teacher.
func (l *Lesson) addUnchecked() {
	checked := map[int]bool{}
	for _, q := range l.Questions {
		checked[q.index] = true
		for _, s := range q.needs {
			checked[s.index] = checked[s.index] || !l.parts[s.index].Graded
		}
	}
	for i, part := range l.parts {
		q := &Question{Name: cmp.Or(part.GradeID, part.ID), Points: part.Points, Cell: part.Teacher, index: i}
		switch {
		case part.Role != edition.CodeAnswer || checked[i]:
		case part.Graded || part.HasPoints:
			l.addManual(q)
		default:
			l.warn(q, "no check calls this answer, so it earns nothing; to mark it yourself, tag it points-1")
		}
	}
}

func (l *Lesson) addManual(q *Question) {
	q.Manual, q.Maybe, q.Prompt = true, false, l.parts[q.index].Student.Source
	l.Questions = append(l.Questions, q)
}

func (l *Lesson) warn(q *Question, msg string) {
	l.Warnings = append(l.Warnings, fmt.Sprintf("%s: cell %d: %s", l.notebook.Name, q.Cell.Number, msg))
}

// Solutions returns the teacher's own answers, as a hand-in.
func (l *Lesson) Solutions() *Work {
	nb := ipynb.New()
	for _, part := range l.parts {
		if c := part.Teacher; part.Role != edition.Hidden {
			c.Source = part.Public
			nb.Cells = append(nb.Cells, c)
		}
	}
	return l.place(nb).read()
}

// Seed returns the number to add to the seeds of random boards. It comes from
// the solutions, so students cannot know it and every run has the same.
func (l *Lesson) Seed() int {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(l.answers)) {
		fmt.Fprintln(h, l.answers[name][0].solution.shape)
	}
	const least = 1 << 20 // above any seed that students saw
	return least + int(binary.BigEndian.Uint32(h.Sum(nil))%(1<<30))
}
