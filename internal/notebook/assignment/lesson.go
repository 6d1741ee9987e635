// Package assignment is the table of a lesson's exercises: which cells are answers, which
// check them, and what each is worth. Live pages and the marker both ask it. It does no I/O.
//
// [Read] makes the table from either edition. [Lesson.Take] reads a student's notebook, and
// [Work.Trial] gives the cells that check one question: the student's notebook as the kernel
// would run it, with the lesson's checks and given code in place of the student's copies, and
// without what the check does not need. Package cell says what that is.
package assignment

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A Lesson is a notebook with its exercises. It is safe for concurrent use.
type Lesson struct {
	Questions []*Question
	Warnings  []string

	notebook   *ipynb.Notebook
	parts      []*part
	handed     map[string]bool // the shapes of all that students got
	isStudents bool            // the notebook is a student's edition
}

// A part is one cell of the lesson.
type part struct {
	edition.Part
	index int

	handed  *cell.Cell      // its code as students got it
	solved  *cell.Cell      // that with the solutions
	whole   *cell.Cell      // as the teacher has it
	open    bool            // it has a prompt outside its declarations, so its statements and variables are the student's
	answers map[string]bool // the names that students are to declare in it
	given   [2]pieces       // by [view]: the rest of its code
}

// A view is the lesson's code without its hidden tests, or with them.
type view int

const (
	public view = iota
	hidden
)

// pieces are some code of one cell. An answer's given code is in two, with room for the student's between them.
type pieces struct{ before, after *cell.Cell }

func (p pieces) decls() []cell.Decl { return append(p.before.Decls(), p.after.Decls()...) }

// givenCommands are those that a check may depend on, and that act on the session alone.
var givenCommands = []string{"%env", "%keep"}

// Read reads a lesson, given the parts of either edition. The catalog may be nil.
func Read(nb *ipynb.Notebook, parts []edition.Part, catalog cell.Catalog) *Lesson {
	l := &Lesson{notebook: nb, handed: map[string]bool{}}
	for i, outlined := range parts {
		p := &part{Part: outlined, index: i, answers: map[string]bool{}}
		if edition.HasStub(p.Teacher) && p.Public == p.Teacher.Source {
			l.isStudents, p.Student.Source = true, p.Teacher.Source
		}
		p.handed, p.solved, p.whole = p.Code(p.Student.Source), p.Code(p.Public), p.Code(p.Teacher.Source)
		l.parts = append(l.parts, p)
		for _, d := range p.handed.Decls() {
			l.handed[d.Shape()] = true
		}
		if p.Role == edition.CodeAnswer {
			p.findStubs()
		}
	}
	l.findOpenAnswers()
	for _, p := range l.parts {
		p.given[public] = p.split(p.handed, func(string) bool { return false })
		// The teacher's own cells may help hidden tests, but replace nothing.
		p.given[hidden] = p.split(p.whole, func(name string) bool {
			owner := l.owner(name, p.index, public)
			if owner != nil && owner.handed.StandsIn() && !l.isStudents {
				return owner == p // here the secret function itself is used
			}
			return !p.HiddenTests && owner != nil && !p.handed.Declares(name)
		})
	}
	l.findQuestions(catalog)
	return l
}

func parse(name, source string) *cell.Cell {
	c, _ := cell.Parse(name, source)
	return c
}

// findStubs finds the declarations that have a prompt in them, and the variables beside one.
func (p *part) findStubs() {
	text := p.handed.Source.Text
	for _, span := range edition.Spans(text) {
		at := span.Start + strings.Index(text[span.Start:], "//")
		isAround := func(d cell.Decl) bool { return d.Kind != cell.Statements && d.Encloses(at) }
		if i := slices.IndexFunc(p.handed.Decls(), isAround); i < 0 {
			p.open = true
		} else {
			for _, name := range p.handed.Decls()[i].Names() {
				p.answers[name] = true
			}
		}
	}
	for _, d := range p.handed.Decls() {
		for _, name := range d.Names() {
			if p.open && (d.Kind == token.VAR || d.Kind == cell.Statements) {
				p.answers[name] = true
			}
		}
	}
}

// findOpenAnswers finds the names that students are to declare where they get no stub:
// those that the code below uses, and that the lesson does not give them.
func (l *Lesson) findOpenAnswers() {
	given := map[string]bool{}
	var open []*part
	for _, p := range l.parts {
		if p.open {
			open = append(open, p)
		}
		for _, d := range p.handed.Decls() {
			for _, name := range d.Names() {
				given[name] = true
			}
		}
		for _, d := range p.whole.Decls() {
			for name, mayBePackage := range d.Uses() {
				if p.Role != edition.CodeAnswer || d.Checks() != nil {
					isMissing := !given[name] && !mayBePackage && types.Universe.Lookup(name) == nil
					askFor(name, open, isMissing, slices.Contains(d.Checks(), name))
				}
			}
		}
	}
}

// askFor makes a name the answer of one of the open parts above its use, if it is one.
func askFor(name string, open []*part, isMissing, isChecked bool) {
	for i, p := range slices.Backward(open) {
		hasSolution := p.Public != p.Student.Source
		asks := hasSolution && p.solved.Declares(name) ||
			!hasSolution && i == len(open)-1 && (isMissing || isChecked && len(p.answers) == 0)
		if p.answers[name] || asks && !p.handed.Declares(name) {
			p.answers[name] = true
			return
		}
	}
}

// isAnswer reports whether students write d, which is in some version of the part.
func (p *part) isAnswer(d cell.Decl) bool {
	if d.Kind == cell.Statements {
		return p.open
	}
	return slices.ContainsFunc(d.Names(), func(name string) bool { return p.answers[name] })
}

// split returns what a version of the part gives to students, without the names that it may not replace.
func (p *part) split(c *cell.Cell, isTaken func(name string) bool) pieces {
	isGiven := func(d cell.Decl) bool {
		isSolutions := func(name string) bool { return p.solved.Declares(name) && !p.handed.Declares(name) }
		isHelper := p.Role == edition.CodeAnswer && d.Kind != token.IMPORT && slices.ContainsFunc(d.Names(), isSolutions)
		return !p.isAnswer(d) && !isHelper && !slices.ContainsFunc(d.Names(), isTaken)
	}
	isAfter := func(d cell.Decl) bool { return p.Role == edition.CodeAnswer && d.Kind == cell.Statements }
	before := cell.Edit{Keep: func(d cell.Decl) bool { return isGiven(d) && !isAfter(d) }, Commands: givenCommands}
	after := cell.Edit{Keep: func(d cell.Decl) bool { return isGiven(d) && isAfter(d) }}
	return pieces{parse("", c.Edit(before)), parse("", c.Edit(after))}
}

// owner returns the last part, down to an index, that gives a name or asks for it, or nil.
func (l *Lesson) owner(name string, index int, v view) *part {
	for _, p := range slices.Backward(l.parts[:index+1]) {
		if given := p.given[v]; p.answers[name] || given.before != nil && p.gives(name, v) != nil {
			return p
		}
	}
	return nil
}

// gives returns the part's given declaration of a name, or nil.
func (p *part) gives(name string, v view) *cell.Decl {
	return cmp.Or(p.given[v].before.Declaration(name), p.given[v].after.Declaration(name))
}

// A File is one that a cell writes.
type File struct {
	Name, Text     string
	Append, Hidden bool
}

// Files returns what the lesson's cells write with %%writefile.
func (l *Lesson) Files() (files []File) {
	for _, p := range l.parts {
		if p.Role != edition.CodeAnswer {
			files = append(files, filesOf(p.whole, p.Public != p.Teacher.Source || p.Role == edition.Hidden)...)
		}
	}
	return files
}

// Files returns what the student's own cells and answers write with %%writefile.
func (w *Work) Files() (files []File) {
	for _, c := range w.cells {
		if c.part == nil || c.part.Role == edition.CodeAnswer {
			files = append(files, filesOf(c.code, false)...)
		}
	}
	return files
}

func filesOf(c *cell.Cell, hidden bool) (files []File) {
	for _, cmd := range c.Commands {
		if cmd.Name == "%%writefile" && len(cmd.Args) > 0 {
			files = append(files, File{cmd.Args[len(cmd.Args)-1], cmd.Text, len(cmd.Args) > 1, hidden})
		}
	}
	return files
}

// Packages returns the paths of those that the students' edition uses.
func (l *Lesson) Packages(catalog cell.Catalog) []string {
	var sources []string
	for _, p := range l.parts {
		sources = append(sources, p.handed.Source.Text)
	}
	return cell.ImportsOf(sources, catalog)
}
