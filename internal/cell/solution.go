package cell

import (
	"go/ast"
	"slices"
)

// isSolution reports whether a name is given as the right answer to a check, with two nodes
// around it: as a problem's Solution, or to Compare as both the answer and the reference.
func isSolution(id *ast.Ident, parent, grandparent ast.Node) bool {
	selects := func(x ast.Expr, name string) bool {
		if generic, ok := x.(*ast.IndexExpr); ok {
			x = generic.X
		}
		selector, ok := x.(*ast.SelectorExpr)
		return ok && selector.Sel.Name == name
	}
	is := func(x ast.Expr, name string) bool {
		other, ok := x.(*ast.Ident)
		return ok && other.Name == name
	}
	switch parent := parent.(type) {
	case *ast.KeyValueExpr:
		literal, _ := grandparent.(*ast.CompositeLit)
		return parent.Value == id && is(parent.Key, "Solution") && literal != nil && selects(literal.Type, "Problem")
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, ast.Expr(id))
		return i >= 0 && i < len(parent.Lhs) && selects(parent.Lhs[i], "Solution")
	case *ast.CallExpr:
		return selects(parent.Fun, "Compare") && len(parent.Args) == 4 && parent.Args[3] == id && is(parent.Args[2], id.Name)
	}
	return false
}

// A Mention is a name in a cell, with the offset of its end.
type Mention struct {
	Name string
	End  int
}

// Solutions returns, in order, the names that d gives as a problem's Solution, or
// to Compare as the reference for that same function.
func (d Decl) Solutions() (list []Mention) {
	if d.decl == nil {
		return nil
	}
	for _, u := range d.decl.uses {
		if u.solution {
			list = append(list, Mention{u.name, d.Start + u.offset + len(u.name)})
		}
	}
	return list
}

// StandInImport is what the stand-in for a secret function calls, in a student's edition.
var StandInImport = Import{Path: checksPackage + "/recorded", Name: generated + "recorded"}

// StandsIn reports whether the cell is one of stand-ins.
func (c *Cell) StandsIn() bool {
	return slices.ContainsFunc(c.Imports, func(imp Import) bool { return imp.Path == StandInImport.Path })
}

// callsStandIn returns an error if an answer takes what it should work out from a stand-in.
func (s *scope) callsStandIn(c check) *Error {
	isStandIn := func(d *decl) bool { return d.mentions(StandInImport.Name) }
	for _, d := range c.answer {
		for _, u := range d.uses {
			if !u.key && slices.ContainsFunc(s.declared[u.name], isStandIn) {
				return d.errorAt(u.offset, "an answer cannot use %s, which is only for its check", u.name)
			}
		}
	}
	return nil
}
