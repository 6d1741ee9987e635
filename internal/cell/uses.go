package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A use is one mention of a name that a declaration takes from outside itself.
type use struct {
	name     string
	offset   int    // in the declaration's text
	selector string // the y of name.y
	called   bool   // the name, or name.y, is called
	end      int    // of that call
	assigned bool   // the name, name.y or name.y.z is assigned to
	changed  bool   // it, or some part of it, is written to
	returned bool   // it is called, and the result is returned as it is
	pointed  bool   // its address is taken
	key      bool   // it is the key in a composite literal, so it may be a field
	shown    bool   // see [isShown]
	solution bool   // see [isSolution]
}

// readNames records in d what node refers to. The text of d begins at start.
//
// The parser's own scopes are exact here: it is only the keys of composite literals that need types.
func (f *fragment) readNames(d *decl, node ast.Node, start token.Pos) {
	d.refs, d.selectors = map[string]bool{}, map[string][]string{}
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		d.readCheck(n, node, start)
		d.spawns = d.spawns || spawns(n)
		id, ok := n.(*ast.Ident)
		if !ok {
			return true
		}
		u := use{name: id.Name, offset: int(id.Pos() - start)}
		around := func(levels int) ast.Node { return stack[max(len(stack)-levels, 0)] }
		switch parent := around(1).(type) {
		case *ast.SelectorExpr:
			if parent.Sel == id {
				return true
			}
			u.selector = parent.Sel.Name
			u.readRole(parent, around(2), start)
			if field, ok := around(2).(*ast.SelectorExpr); ok {
				assignment, ok := around(3).(*ast.AssignStmt)
				u.assigned = ok && slices.Contains(assignment.Lhs, ast.Expr(field))
			}
			if id.Obj == nil && !slices.Contains(d.selectors[id.Name], u.selector) {
				d.selectors[id.Name] = append(d.selectors[id.Name], u.selector)
			}
		case *ast.KeyValueExpr:
			literal, _ := around(2).(*ast.CompositeLit)
			_, isMap := literal.Type.(*ast.MapType)
			u.key = parent.Key == id && !isMap
		case *ast.Field:
			if slices.Contains(parent.Names, id) {
				d.fields = append(d.fields, id.Name)
			}
		default:
			u.readRole(id, parent, start)
		}
		u.solution = isSolution(id, around(1), around(2))
		_, returns := around(2).(*ast.ReturnStmt)
		u.changed, u.returned = writerOf(id, stack) != nil, returns && u.called
		operand := 1 // the levels up to the node around name, name.y, or the call of either
		if u.selector != "" {
			operand++
		}
		if u.called {
			operand++
		}
		u.shown = isShown(around(operand))
		isOwn := func(n declared) bool { return n.offset == u.offset }
		outside := id.Obj == nil || id.Obj == f.file.Scope.Lookup(id.Name)
		if outside && !slices.ContainsFunc(d.names, isOwn) {
			d.uses, d.refs[id.Name] = append(d.uses, u), true
		}
		return true
	})
}

// readRole records what the node around a use does with it.
func (u *use) readRole(x ast.Expr, around ast.Node, start token.Pos) {
	switch around := around.(type) {
	case *ast.CallExpr:
		u.called, u.end = around.Fun == x, int(around.End()-start)
	case *ast.AssignStmt:
		u.assigned = slices.Contains(around.Lhs, x)
	case *ast.RangeStmt:
		u.assigned = around.X != x
	case *ast.UnaryExpr:
		u.pointed = around.Op == token.AND
	}
}

// isShown reports whether a node only prints its operands, or compares the results of two calls.
func isShown(node ast.Node) bool {
	isCall := func(x ast.Expr) bool { _, ok := x.(*ast.CallExpr); return ok }
	switch node := node.(type) {
	case *ast.CallExpr:
		return strings.HasPrefix(types.ExprString(node.Fun), "fmt.Print")
	case *ast.BinaryExpr:
		return (node.Op == token.EQL || node.Op == token.NEQ) && isCall(node.X) && isCall(node.Y)
	}
	return false
}

// writerOf returns the statement or the call that plainly writes to a variable below a stack of nodes, or nil.
func writerOf(x ast.Expr, stack []ast.Node) ast.Node {
	for _, around := range slices.Backward(stack) {
		writes := false
		switch around := around.(type) {
		case *ast.IndexExpr:
			if around.X == x {
				x = around
				continue
			}
		case *ast.SelectorExpr, *ast.StarExpr, *ast.ParenExpr:
			x = around.(ast.Expr)
			continue
		case *ast.AssignStmt:
			writes = slices.Contains(around.Lhs, x)
		case *ast.IncDecStmt:
			writes = true
		case *ast.CallExpr:
			builtin, _ := around.Fun.(*ast.Ident)
			writes = builtin != nil && slices.Contains([]string{"clear", "copy", "delete"}, builtin.Name) &&
				len(around.Args) > 0 && around.Args[0] == x
		}
		if writes {
			return around
		}
		break
	}
	return nil
}

// spawns reports whether a node starts a goroutine, as the Go method of a sync.WaitGroup does too.
func spawns(node ast.Node) bool {
	_, isGo := node.(*ast.GoStmt)
	method, ok := node.(*ast.SelectorExpr)
	return isGo || ok && method.Sel.Name == "Go"
}

// assigns reports whether d may assign to a whole variable from outside itself.
func (d *decl) assigns(name string) bool {
	return slices.ContainsFunc(d.uses, func(u use) bool {
		return u.name == name && u.selector == "" && (u.assigned || u.pointed)
	})
}

// changes returns a use in which d plainly writes to a variable from outside itself, or takes its address, or nil.
func (d *decl) changes(name string) *use {
	if i := slices.IndexFunc(d.uses, func(u use) bool { return u.name == name && (u.changed || u.pointed) }); i >= 0 {
		return &d.uses[i]
	}
	return nil
}

// Assigns reports whether the cell's statements assign to a name that they do not declare.
func (c *Cell) Assigns(name string) bool {
	return slices.ContainsFunc(c.mainDecl().uses, func(u use) bool { return u.name == name && u.selector == "" && u.assigned })
}

// mentions reports whether d uses a name from outside itself.
func (d *decl) mentions(name string) bool { return d.refs[name] }

// An edit puts text in place of some bytes of a declaration, often none.
type edit struct {
	offset, length int
	text           string
}

// edited returns the text of d with edits, of which those at one offset go in the order
// given. A line directive after each keeps the compiler's columns those of the cell.
func (d *decl) edited(edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.offset, b.offset) })
	var b strings.Builder
	done := 0
	for _, e := range edits {
		b.WriteString(d.text[done:e.offset])
		done = e.offset + e.length
		line, col := d.position(done)
		fmt.Fprintf(&b, "%s/*line :%d:%d*/", e.text, line, col)
	}
	return b.String() + d.text[done:]
}

// position returns where in its cell an offset of d's text is.
func (d *decl) position(offset int) (line, col int) {
	if line, col = position(d.text, offset); line == 1 {
		col += d.col - 1
	}
	return d.line + line - 1, col
}

func (d *decl) errorAt(offset int, format string, args ...any) *Error {
	line, col := d.position(offset)
	return &Error{d.src, line, col, fmt.Sprintf(format, args...)}
}
