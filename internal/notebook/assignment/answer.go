package assignment

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
)

// An Answer is what a student wrote for a question that is marked by running it.
type Answer struct {
	Code string // as written, with its helpers
	// Shortcuts lists what it reaches of the check's references and the library's solvers.
	Shortcuts []string
	// Changes lists the lesson's variables that it writes to, if a plain test uses them. A check guards its own.
	Changes []string
	// Packages lists the paths of those that the student's own code uses.
	Packages []string
}

// solverFuncs lists the functions of the solvers' packages that solve their problem, or a step of it.
var solverFuncs = []string{
	"Answers", "Check", "Classify", "Holes", "MustSolve", "NewEncoder", "PieceAt",
	"Search", "Solve", "SolveContext", "SolveWithin", "Trace",
}

func (c *composition) answer() (a Answer) {
	var texts []string
	var all []cell.Decl
	for _, v := range c.ownNeeded() {
		if all = append(all, v.Decl); v.Kind == token.IMPORT {
			a.Packages = append(a.Packages, v.Import().Path)
			continue
		}
		for name, mayBePackage := range v.Uses() {
			if _, isOwn := c.versions[name]; mayBePackage && !isOwn && c.owners[name] == nil && c.catalog != nil {
				a.Packages = append(a.Packages, c.catalog.Named(name)...)
			}
		}
		in := v.in.part
		isOthers := in != nil && in.Role == edition.CodeAnswer && !slices.Contains(c.question.Answers, in.ID)
		if !c.lesson.handed[v.Shape()] && (!isOthers || c.question.Answers == nil) {
			texts = append(texts, strings.ReplaceAll(v.Text(), cell.OwnSuffix, ""))
		}
	}
	a.Code = strings.Join(texts, "\n\n")

	reached := c.graph.Calls(all...)
	for _, d := range c.graph.References() {
		if reached.Has(d) && c.pieceOf(d).own == nil {
			a.Shortcuts = append(a.Shortcuts, d.Names()[0])
		}
	}
	for selected := range reached.Selected {
		solver, isSolver := strings.CutPrefix(selected, "gridbook/solvers/")
		if _, function, _ := strings.Cut(solver, "."); isSolver && slices.Contains(solverFuncs, function) {
			a.Shortcuts = append(a.Shortcuts, solver)
		}
	}
	slices.Sort(a.Shortcuts)
	if !c.question.HasCheck {
		a.Changes = c.changedBy(all)
	}
	return a
}

// changedBy returns the variables that the lesson's own code uses, and that some of a student's declarations write to.
func (c *composition) changedBy(decls []cell.Decl) (names []string) {
	for _, name := range slices.Sorted(slices.Values(c.needed.Variables())) {
		isLessons := func(v version) bool { _, uses := v.Uses()[name]; return uses && v.in == nil }
		changes := func(d cell.Decl) bool { return d.Changes(name) }
		if !c.isAnswer(name) && slices.ContainsFunc(decls, changes) && slices.ContainsFunc(c.taken, isLessons) {
			names = append(names, name)
		}
	}
	return names
}

// A Fault is why a trial cannot be run.
type Fault struct {
	Kind FaultKind
	Err  error // a [*cell.Error], if one line is at fault
}

// A FaultKind says what is wrong with an answer.
type FaultKind int

// The kinds of fault.
const (
	Broken  FaultKind = iota // it does not parse, or does not declare what it should
	Empty                    // its cell has no code of the student's
	Refused                  // it does what no answer may
	Native                   // the answer is not at fault: the lesson's code needs the go command
)

func (c *composition) fault() *Fault {
	for _, v := range c.taken {
		if p := c.pieceOf(v.Decl).given; p != nil && p.needsGo(v.Decl) {
			return &Fault{Native, fmt.Errorf("the check needs cgo or go:embed, in %s, and those run only in a kernel", c.nameOf(p))}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.owners)) {
		if f := c.faultOf(name); f != nil {
			return f
		}
	}
	for _, v := range c.ownNeeded() {
		if err := c.graph.Refusal(v.Decl); err != nil {
			return &Fault{Refused, err}
		}
	}
	return nil
}

// needsGo reports whether one of the part's declarations is cgo's import, or was written with go:embed.
func (p *part) needsGo(d cell.Decl) bool {
	if d.Kind == token.VAR {
		written := p.whole.Declaration(d.Names()[0])
		return written != nil && strings.Contains(written.Text(), "//go:embed ")
	}
	return d.Kind == token.IMPORT && d.Import().Path == "C"
}

// faultOf returns a fault if a name is an answer that the check needs, and that the student does not declare.
func (c *composition) faultOf(name string) *Fault {
	v, isDeclared := c.versions[name]
	if !c.isAnswer(name) || isDeclared && !c.lesson.handed[v.Shape()] || !c.calls(name, cell.Decl{}) {
		return nil
	}
	owner := c.owners[name]
	own := &workCell{name: c.nameOf(owner), code: parse("", "")}
	if i, found := c.places[owner]; found {
		own = c.cells[i]
	}
	if own.err != nil {
		return &Fault{Broken, own.err}
	}
	for other, v := range c.versions {
		if other != name && strings.EqualFold(other, name) && c.owners[other] == nil && v.Kind != cell.Statements {
			const form = "%s declares %s, but the check needs the name %s, letter for letter"
			return &Fault{Broken, fmt.Errorf(form, v.in.name, other, name)}
		}
	}
	if isDeclared {
		return nil // the stub says that it is not written
	}
	kind, wanted := Empty, name
	if slices.ContainsFunc(own.code.Decls(), func(d cell.Decl) bool { return !c.lesson.handed[d.Shape()] }) {
		kind = Broken
	}
	if stub := owner.handed.Declaration(name); stub != nil && stub.Kind == token.FUNC {
		wanted = cmp.Or(signature(stub.Text()), name)
	}
	return &Fault{kind, fmt.Errorf("%s must declare %s", own.name, wanted)}
}

// signature returns the line of a function's text on which it begins, without the brace.
func signature(text string) string {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "func") {
			return strings.TrimRight(line, " {\n")
		}
	}
	return ""
}
