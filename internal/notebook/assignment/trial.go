package assignment

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"gridbook/internal/cell"
)

// A Trial is the cells that check one question. The last is run, below the others.
type Trial struct {
	Cells []Cell
	Tests []string // the functions of the last cell that are to be run as tests
	// TestLine is the %test that the last cell has as handed out. It is left out there, as only a kernel can run it.
	TestLine string
	Hidden   bool // it has hidden tests, so a student may know only whether it passed
	// Recorded is set if it uses the stand-in for a secret function, which knows no boards from other seeds.
	Recorded bool

	Fault     *Fault   // why it cannot be run, or nil
	Edited    bool     // the student has changed the check itself; only [Lesson.Check] says so
	Unwritten bool     // the answers that it needs are as they were handed out, or empty
	Notes     []string // on which code it checks, where that is not plain
	Answer    Answer
}

// A Cell is some code of a trial.
type Cell struct {
	Name, Source string
	IsStudents   bool
	ID           string // of the student's cell that it is from, if that has one
}

// A composition is a trial being put together.
type composition struct {
	*Work
	question *Question
	view     view
	catalog  cell.Catalog

	order      []*workCell        // the student's cells in the lesson's order
	versions   map[string]version // the one that counts, of each name that the student declares
	mentions   map[string]bool    // the names in the lesson's code, each with whether it may be a package
	owners     map[string]*part   // see [Lesson.owner]
	otherTypes map[string]bool    // see [composition.findOtherTypes]
	pieces     []piece            // in the order in which they run
	graph      *cell.Graph
	needed     *cell.Reach
	taken      []version    // the declarations of that, in order
	bare       *composition // of the check with no answer; nil until it is needed
}

// A version is a declaration, with the student's cell that has it.
type version struct {
	cell.Decl
	in *workCell // nil for the lesson's
}

// A piece is the code that one cell of the lesson, or else one of the student's, brings to a trial.
type piece struct {
	*cell.Cell
	given *part
	own   *workCell
}

// Trials returns those of a question, which earns its points if all pass: one with what students
// can see, and one with the hidden tests. The catalog is used by the calling goroutine alone.
func (w *Work) Trials(q *Question, catalog cell.Catalog) (trials []*Trial) {
	if q.cells[public].HasMain() {
		trials = append(trials, w.compose(q, public, catalog).trial())
	}
	if w.lesson.hasSecrets(q) {
		sameCode := func(a, b Cell) bool { return squeeze(a.Source) == squeeze(b.Source) }
		t := w.compose(q, hidden, catalog).trial()
		if trials == nil || q.readsTests || !slices.EqualFunc(t.Cells, trials[0].Cells, sameCode) {
			trials = append(trials, t)
		}
	}
	return trials
}

// hasSecrets reports whether any cell down to a question has more than solutions kept from students.
func (l *Lesson) hasSecrets(q *Question) bool {
	return slices.ContainsFunc(l.parts[:q.part.index+1], func(p *part) bool {
		return p.HiddenTests || p.handed.StandsIn() || p.given[hidden].before.HasCode() && p.Public != p.Teacher.Source
	}) || q.readsTests || !q.cells[public].HasMain()
}

func (w *Work) compose(q *Question, v view, catalog cell.Catalog) *composition {
	c := &composition{Work: w, question: q, view: v, catalog: catalog}
	c.mentions, c.owners = map[string]bool{}, map[string]*part{}
	for _, p := range w.lesson.parts[:q.part.index+1] {
		for _, d := range p.given[v].decls() {
			for name, mayBePackage := range d.Uses() {
				c.mentions[name] = c.mentions[name] || mayBePackage
			}
			for _, name := range d.Names() {
				c.owners[name] = p
			}
		}
		for name := range p.answers {
			c.owners[name] = p
		}
	}
	c.order = slices.SortedStableFunc(slices.Values(w.cells), func(a, b *workCell) int { return a.after - b.after })
	c.chooseVersions()
	c.addPieces()

	var cells []*cell.Cell
	for _, p := range c.pieces {
		cells = append(cells, p.Cell)
	}
	c.graph = cell.NewGraph(cells, catalog)
	judging := c.graph.Judging().Variables()
	c.needed = c.graph.Needs(func(d cell.Decl, variables []string) bool {
		// Students set up the variables of their answers, and not those of the check.
		isTheirs := func(name string) bool { return !slices.Contains(judging, name) }
		return c.pieceOf(d).own == nil || slices.ContainsFunc(variables, isTheirs)
	}, func(d cell.Decl, function string) bool {
		return d.Kind == cell.Statements && c.pieceOf(d).own != nil && c.isAnswer(function)
	})
	for _, p := range c.pieces {
		for _, d := range p.Decls() {
			if c.needed.Has(d) {
				c.taken = append(c.taken, version{d, p.own})
			}
		}
	}
	return c
}

func (c *composition) pieceOf(d cell.Decl) piece {
	return c.pieces[slices.IndexFunc(c.pieces, func(p piece) bool { return p.Source == d.Source })]
}

// addPieces lays out the lesson's given code and the student's own, down to the question.
func (c *composition) addPieces() {
	addOwn := func(wanted func(*workCell) bool) {
		for _, own := range c.order {
			if wanted(own) && own.code.HasCode() {
				edit := cell.Edit{
					Keep:     func(d cell.Decl) bool { return c.counts(version{d, own}) },
					Rename:   func(name string) bool { return c.isTaken(name, own) },
					Commands: []string{"%keep"},
				}
				if slices.ContainsFunc(own.code.Decls(), edit.Keep) || own.code.Commands != nil {
					c.pieces = append(c.pieces, piece{Cell: parse(own.name, own.code.Edit(edit)), own: own})
				}
			}
		}
	}
	q := c.question.part
	addOwn(func(own *workCell) bool { return own.after < 0 })
	for _, p := range c.lesson.parts[:q.index] {
		c.pieces = append(c.pieces, piece{Cell: p.given[c.view].before, given: p})
		addOwn(func(own *workCell) bool { return own.part == p })
		c.pieces = append(c.pieces, piece{Cell: p.given[c.view].after, given: p})
		addOwn(func(own *workCell) bool { return own.part == nil && own.after == p.index })
	}
	addOwn(func(own *workCell) bool { return own.after >= q.index })
	c.pieces = slices.DeleteFunc(c.pieces, func(p piece) bool { return !p.HasCode() && p.Commands == nil })
	c.pieces = append(c.pieces, piece{Cell: c.question.cells[c.view], given: q})
}

// counts reports whether a student's declaration is in the running for the trial.
func (c *composition) counts(v version) bool {
	if slices.ContainsFunc(v.Names(), func(name string) bool { return c.versions[name].Place == v.Place }) {
		return true
	}
	// Statements and variables act in their turn, even if a later cell takes their names.
	in := v.in.part
	isOwn := !c.lesson.handed[v.Shape()] || in != nil && in.isAnswer(v.Decl)
	isMoot := slices.ContainsFunc(v.Names(), func(name string) bool { return c.isAnswer(name) && c.versions[name].Kind == token.FUNC })
	return (v.Kind == cell.Statements || v.Kind == token.VAR) && isOwn && !isMoot && c.isAbove(v.in) && in != c.question.part
}

func (c *composition) isAnswer(name string) bool {
	return c.owners[name] != nil && c.owners[name].answers[name]
}

// answersNeeded returns the parts whose answers the check reaches, or would if they were there.
func (c *composition) answersNeeded() (parts []*part) {
	for _, v := range c.taken {
		if v.in != nil && v.in.part != nil && v.in.part.isAnswer(v.Decl) && c.isNamed(v.Decl) {
			parts = append(parts, v.in.part)
		}
		for name := range v.Uses() {
			if c.isAnswer(name) {
				parts = append(parts, c.owners[name])
			}
		}
	}
	slices.SortFunc(parts, func(a, b *part) int { return a.index - b.index })
	return slices.Compact(parts)
}

// isNamed is false of a method that comes only with its type, for the sake of interfaces.
func (c *composition) isNamed(d cell.Decl) bool {
	return d.Kind != token.FUNC || !strings.Contains(d.Names()[0], ".") || c.calls(d.Names()[0], d)
}

// calls reports whether needed code, other than one declaration, mentions a name or a method.
func (c *composition) calls(name string, other cell.Decl) bool {
	_, method, isMethod := strings.Cut(name, ".")
	return slices.ContainsFunc(c.taken, func(v version) bool {
		_, uses := v.Uses()[name]
		return v.Place != other.Place && (uses || isMethod && strings.Contains(v.Shape(), ". "+method+" "))
	})
}

func (c *composition) trial() *Trial {
	t := &Trial{Hidden: c.view == hidden, Tests: c.question.cells[c.view].Tests(), Fault: c.fault()}
	for _, cmd := range c.question.cells[c.view].Commands {
		if cmd.Name == "%test" {
			t.TestLine = c.question.cells[c.view].Source.Text[cmd.Start:cmd.End]
		}
	}
	t.Cells = c.brokenHelpers() // first, so that they spoil no other version
	for i, p := range c.pieces {
		isLast := i == len(c.pieces)-1
		// An import that nothing names may still act, or bring in names.
		keep := func(d cell.Decl) bool {
			return isLast || c.isNeeded(version{d, p.own}) || d.Kind == token.IMPORT && c.isUnnamed(d.Import(), p)
		}
		source := strings.TrimRight(p.Edit(cell.Edit{Keep: keep, Commands: givenCommands}), " \n")
		if !slices.ContainsFunc(p.Decls(), keep) && !strings.Contains("\n"+source, "\n%") && !isLast {
			continue
		}
		if p.own != nil {
			t.Cells = append(t.Cells, Cell{p.own.name, source, true, p.own.ID})
		} else {
			t.Cells = append(t.Cells, Cell{c.nameOf(p.given), source, false, ""})
		}
	}
	t.Recorded = c.needed.Packages[cell.StandInImport.Path]
	t.Notes, t.Answer = c.notes(), c.answer()
	t.Unwritten = c.question.needs != nil && t.Answer.Code == "" && (t.Fault == nil || t.Fault.Kind == Empty)
	return t
}

// brokenHelpers returns the student's cells that do not parse, and that mention a name which
// their answer needs and nothing declares. With them, the kernel says why it is missing.
func (c *composition) brokenHelpers() (cells []Cell) {
	missing := map[string]bool{}
	for _, v := range c.ownNeeded() {
		for name, mayBePackage := range v.Uses() {
			_, isDeclared := c.versions[name]
			missing[name] = !isDeclared && !mayBePackage && c.owners[name] == nil && types.Universe.Lookup(name) == nil
		}
	}
	for _, own := range c.order {
		if own.err == nil || c.view == hidden {
			continue
		}
		layout := cell.Outline(own.Source)
		mentions := slices.ContainsFunc(layout.Tokens, func(t cell.Token) bool { return missing[layout.Code[t.Start:t.End]] })
		if parsed, err := cell.Parse(own.name, layout.Code); mentions && err != nil && parsed.Commands == nil {
			cells = append(cells, Cell{own.name, layout.Code, true, own.ID})
		}
	}
	return cells
}

// isNeeded is false of a method that would be refused, and that only another question calls.
func (c *composition) isNeeded(v version) bool {
	return c.needed.Has(v.Decl) && (v.in == nil || c.graph.Refusal(v.Decl) == nil || c.isNamed(v.Decl))
}

func (c *composition) isUnnamed(imp cell.Import, in piece) bool {
	return imp.Name == "." || imp.Name == "_" && (in.own == nil || c.catalog != nil && c.catalog.Standard(imp.Path))
}

// nameOf returns what messages call the given code of a part.
func (c *composition) nameOf(p *part) string {
	i, found := c.places[p]
	switch {
	case !found || c.view == hidden:
		return fmt.Sprint("the lesson's cell ", p.Teacher.Number)
	case squeeze(c.cells[i].Source) != squeeze(p.Student.Source):
		return c.cells[i].name + " as handed out"
	}
	return c.cells[i].name
}

// ownNeeded returns the student's declarations that the check needs, as they are in the trial.
func (c *composition) ownNeeded() []version {
	return slices.DeleteFunc(slices.Clone(c.taken), func(v version) bool { return v.in == nil || !c.isNeeded(v) })
}

// notes says where the code that is checked is not what the answer's own cell shows.
func (c *composition) notes() (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(c.versions)) {
		v, owner := c.versions[name], c.owners[name]
		i, hasCell := c.places[owner]
		switch {
		case !hasCell || v.Kind == token.IMPORT:
		case c.isAnswer(name) && v.in != c.cells[i] && c.calls(name, cell.Decl{}):
			const form = "the %s that is checked is the one in %s, and not the one in %s"
			notes = append(notes, fmt.Sprintf(form, name, v.in.name, c.cells[i].name))
		case !c.isAnswer(name) && v.in == c.cells[i] && c.isTaken(name, v.in) && c.calls(name, cell.Decl{}):
			notes = append(notes, fmt.Sprintf(asHandedOut, name, v.in.name))
		}
	}
	for _, own := range c.order {
		for _, d := range own.code.Decls() {
			if d.Kind == token.FUNC && !c.lesson.handed[d.Shape()] && c.isAbove(own) && c.isOverruled(d.Names()[0]) {
				notes = append(notes, fmt.Sprintf(asHandedOut, d.Names()[0], own.name))
			}
		}
	}
	return notes
}

const asHandedOut = "the check uses %s as it was handed out, and not as %s has it"
