package cell

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// checksPackage is the package whose functions give verdicts.
const checksPackage = "gridbook/kernel_ext/exercise"

// A checkCall is a call that has the form of a check, such as X.Compare(name, boards, answer, reference).
// It is one if X is package exercise. Its offsets are in the text of its declaration.
type checkCall struct {
	pkg, function string
	name          span
	answer        []span // the argument, and the statements that set the variables in it
	boards, judge []span // the same for the boards, and for the reference or the rule
	named         string // the answer, if that argument is just a name
	passedIn      bool   // the answer is a parameter of the function that has the call
}

type span struct{ start, end int }

// readCheck records node in d, which is whole and begins at start, if it has the form of a check.
func (d *decl) readCheck(node, whole ast.Node, start token.Pos) {
	call, _ := node.(*ast.CallExpr)
	if call == nil || len(call.Args) < 3 {
		return
	}
	fun := call.Fun
	switch generic := fun.(type) {
	case *ast.IndexExpr:
		fun = generic.X
	case *ast.IndexListExpr:
		fun = generic.X
	}
	selector, _ := fun.(*ast.SelectorExpr)
	if selector == nil || !slices.Contains([]string{"Compare", "Verify", "Submit"}, selector.Sel.Name) {
		return
	}
	pkg, _ := selector.X.(*ast.Ident)
	if pkg == nil {
		return
	}
	spansOf := func(args ...ast.Expr) (spans []span) {
		for node := range withDefinitions(whole, args) {
			spans = append(spans, span{int(node.Pos() - start), int(node.End() - start)})
		}
		return spans
	}
	c := checkCall{pkg: pkg.Name, function: selector.Sel.Name}
	c.name = span{int(call.Args[0].Pos() - start), int(call.Args[0].End() - start)}
	c.boards, c.answer, c.judge = spansOf(call.Args[1]), spansOf(call.Args[2]), spansOf(call.Args[3:]...)
	if id, ok := call.Args[2].(*ast.Ident); ok {
		if c.named = id.Name; id.Obj != nil {
			_, c.passedIn = id.Obj.Decl.(*ast.Field)
		}
	}
	d.checks = append(d.checks, c)
}

// withDefinitions returns some expressions, and the statements of whole that declare their variables or assign to them.
func withDefinitions(whole ast.Node, exprs []ast.Expr) map[ast.Node]bool {
	if len(exprs) == 0 {
		return nil
	}
	type variable struct {
		name  string
		local any // the parser's object
	}
	setters := map[variable][]ast.Node{}
	ast.PreorderStack(whole, nil, func(node ast.Node, stack []ast.Node) bool {
		if id, ok := node.(*ast.Ident); ok {
			if spec, ok := stack[len(stack)-1].(*ast.ValueSpec); ok && slices.Contains(spec.Names, id) {
				setters[variable{id.Name, id.Obj}] = append(setters[variable{id.Name, id.Obj}], spec)
			} else if writer := writerOf(id, stack); writer != nil {
				setters[variable{id.Name, id.Obj}] = append(setters[variable{id.Name, id.Obj}], writer)
			}
		}
		// What one argument does when it is called is no part of another.
		_, isLiteral := node.(*ast.FuncLit)
		return !isLiteral || node.Pos() < exprs[0].Pos() && exprs[0].End() <= node.End()
	})
	var roots []ast.Node
	for _, x := range exprs {
		roots = append(roots, x)
	}
	return closure(roots, func(root ast.Node) (next []ast.Node) {
		for node := range ast.Preorder(root) {
			if id, ok := node.(*ast.Ident); ok {
				next = append(next, setters[variable{id.Name, id.Obj}]...)
			}
		}
		return next
	})
}

// only returns a stand-in for d that has just the uses that keep accepts.
func (d *decl) only(keep func(use) bool) *decl {
	part := *d
	part.uses, part.refs = nil, map[string]bool{}
	for _, u := range d.uses {
		if keep(u) {
			part.uses, part.refs[u.name] = append(part.uses, u), true
		}
	}
	return &part
}

func (d *decl) within(spans ...span) *decl {
	return d.only(func(u use) bool {
		return slices.ContainsFunc(spans, func(s span) bool { return s.start <= u.offset && u.offset < s.end })
	})
}

// checksIn returns the checks that d calls itself.
func (s *scope) checksIn(d *decl) []checkCall {
	return slices.DeleteFunc(slices.Clone(d.checks), func(c checkCall) bool {
		isIt := func(imp Import) bool { return imp.Name == c.pkg && imp.Path == checksPackage }
		return !slices.ContainsFunc(s.importsOf(d), isIt)
	})
}

// A check is a checkCall that a cell reaches, with what each side of it reaches in turn.
type check struct {
	checkCall
	in          *decl
	argument    *decl // the check's own text for the answer
	answer, own []*decl
}

// checks returns the checks among the declarations that the cell reaches.
func (s *scope) checks(reached []*decl) (checks []check) {
	main := s.cell.mainDecl()
	for _, d := range append(slices.Clip(reached), main) {
		for _, call := range s.checksIn(d) {
			c := check{checkCall: call, in: d, argument: d.within(call.answer...)}
			if call.passedIn {
				c.argument = main.only(func(u use) bool { return !slices.Contains(s.reach(s.declared[u.name]...), d) })
			}
			c.answer, c.own = s.reach(c.argument), s.reach(d.within(slices.Concat(call.boards, call.judge)...))
			checks = append(checks, c)
		}
	}
	return checks
}

// variables returns the names of the variables that d declares.
func (d *decl) variables() []string {
	switch {
	case d.value != nil:
		return []string{d.value.Name}
	case d.kind == token.VAR && !d.isAction():
		return d.keys()
	}
	return nil
}

var givenImport = Import{Path: keptImport.Path + "/given", Name: generated + "given"}

// A sharing is how an answer comes to a variable that its check uses too.
type sharing struct {
	reads, writes bool // in its own code
	delegates     bool // it calls a function of the variable's own cell, which writes to it
	isTally       bool // the rule is to see that, as it may a count of queries
}

func (c check) sharing(variable *decl, name string) (s sharing) {
	for _, a := range c.answer {
		if a.src == variable.src && !slices.ContainsFunc(a.keys(), c.argument.mentions) {
			s.delegates = s.delegates || a.changes(name) != nil
		} else {
			s.reads, s.writes = s.reads || a.mentions(name), s.writes || a.changes(name) != nil
		}
	}
	checkWrites := slices.ContainsFunc(c.own, func(d *decl) bool { return d.changes(name) != nil && !slices.Contains(c.answer, d) })
	s.isTally = s.delegates && c.function == "Verify" && (!s.writes || !checkWrites) // else it is room for both to work in
	return s
}

// guards returns the edits that have each check in d take back what its answer does to the
// variables that the check uses too, but for tallies.
func (s *scope) guards(d *decl) (edits []edit) {
	if d.checks == nil {
		return nil
	}
	for _, c := range s.checks([]*decl{d}) {
		var pointers []string
		for _, v := range c.own {
			for _, name := range v.variables() {
				isPassed := c.argument.mentions(name) && !c.argument.assigns(name)
				if shared := c.sharing(v, name); (shared.reads || shared.delegates || isPassed) && !shared.isTally {
					if v.value != nil {
						name = s.nameOf(v.value)
					}
					pointers = append(pointers, ", &"+name)
				}
			}
		}
		opening := edit{c.name.start, 0, givenImport.Name + ".Guard("}
		if c.in == d && pointers != nil && !slices.Contains(edits, opening) {
			edits = append(edits, opening, edit{c.name.end, 0, strings.Join(pointers, "") + ")"})
		}
	}
	return edits
}

// An answer shares its memory with its check, so what can write anywhere, or speak for the
// check, can forge a verdict; and the sandbox starts no process. These are refused wherever
// the check runs, so that none passes which marking would not run.
var (
	refusedPackages = []string{
		"C", "os/exec", "plugin", "syscall", "testing", "unsafe", "html/template", "text/template", "runtime/cgo",
		"golang.org/x/sys", checksPackage, keptImport.Path,
	}
	// These have unsafe.Pointer in their types, from which code that does not import unsafe can take it.
	refusedWords = []string{
		"UnsafePointer", "SetPointer", "LoadPointer", "StorePointer", "SwapPointer", "CompareAndSwapPointer",
		"MethodByName", "WriteHeapDump",
	}
)

// refusal returns an error at the first thing in d that an answer may not use, or nil.
func (s *scope) refusal(d *decl) *Error {
	refuse := func(offset int, what string) *Error {
		return d.errorAt(offset, "an answer cannot use %s, since marking refuses it", what)
	}
	if d.value != nil {
		return nil
	}
	for _, imp := range s.importsOf(d) {
		isRefused := func(root string) bool { return strings.HasPrefix(imp.Path+"/", root+"/") }
		for _, u := range d.uses {
			switch {
			case u.name != imp.Name && !slices.Contains(imp.Exports, u.name):
			case slices.ContainsFunc(refusedPackages, isRefused):
				return refuse(u.offset, "package "+imp.Path)
			case imp.Path == "reflect" && u.selector != "DeepEqual" && u.name != "DeepEqual":
				return refuse(u.offset, "any of package reflect but DeepEqual")
			}
		}
	}
	for _, t := range Lex(d.text) {
		word := d.text[t.Start:t.End]
		isOurs := strings.HasPrefix(strings.ToLower(word), generated)
		if t.Kind == token.IDENT && (isOurs || slices.Contains(refusedWords, word)) {
			return refuse(t.Start, word)
		}
	}
	return nil
}

const cannotChange = "an answer cannot change %s, which its check uses"

// tampering returns an error if d, which runs before a check, changes a variable
// that another cell has given to the check.
func (s *scope) tampering(d *decl, c check) *Error {
	for _, actor := range append(s.reach(d), d) {
		for _, u := range actor.uses {
			isGiven := func(v *decl) bool { return v.src != d.src && slices.Contains(v.variables(), u.name) }
			if u.changed && actor.src == d.src && slices.ContainsFunc(c.own, isGiven) && !slices.Contains(c.answer, actor) {
				return actor.errorAt(u.offset, cannotChange, u.name)
			}
		}
	}
	return nil
}

// miscounting returns an error if d, which is part of an answer, changes a tally itself.
func (c check) miscounting(d *decl) *Error {
	for _, v := range c.own {
		for _, name := range v.variables() {
			if u := d.changes(name); u != nil && d.src != v.src && c.sharing(v, name).isTally {
				return d.errorAt(u.offset, cannotChange, name)
			}
		}
	}
	return nil
}

// refusedIn returns an error if an answer to some checks breaks a rule. An answer is all that
// only it reaches, and the initialisers in the cells of that.
func (s *scope) refusedIn(checks []check) *Error {
	for _, c := range checks {
		theirs := slices.DeleteFunc(slices.Clone(c.answer), func(d *decl) bool { return slices.Contains(c.own, d) })
		if err := s.callsStandIn(c); err != nil {
			return err
		}
		cells := map[*Source]bool{}
		for _, d := range theirs {
			cells[d.src] = cells[d.src] || slices.ContainsFunc(d.keys(), c.argument.mentions)
			if err := cmp.Or(s.refusal(d), c.miscounting(d)); err != nil {
				return err
			}
		}
		maps.DeleteFunc(cells, func(_ *Source, isAnswers bool) bool { return !isAnswers })
		for _, d := range s.decls {
			if d.effects && cells[d.src] && !slices.Contains(c.own, d) {
				if err := cmp.Or(s.refusal(d), s.tampering(d, c)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
