package cell

import (
	"go/ast"
	"go/token"
	"slices"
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
