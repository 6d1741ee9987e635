package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A use is one mention of a name that a declaration takes from outside itself.
type use struct {
	name     string
	offset   int    // in the declaration's text
	selector string // the y of name.y
	called   bool   // the name, or name.y, is called
	key      bool   // it is the key in a composite literal, so it may be a field
}

// readNames records in d what node refers to. The text of d begins at start.
//
// The parser's own scopes are exact here: it is only the keys of composite literals that need types.
func (f *fragment) readNames(d *decl, node ast.Node, start token.Pos) {
	d.refs, d.selectors = map[string]bool{}, map[string][]string{}
	ast.PreorderStack(node, nil, func(n ast.Node, stack []ast.Node) bool {
		if name := Submitted(n); name != "" {
			d.submits = append(d.submits, name)
		}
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
			call, ok := around(2).(*ast.CallExpr)
			u.selector, u.called = parent.Sel.Name, ok && call.Fun == parent
			if id.Obj == nil && !slices.Contains(d.selectors[id.Name], u.selector) {
				d.selectors[id.Name] = append(d.selectors[id.Name], u.selector)
			}
		case *ast.CallExpr:
			u.called = parent.Fun == id
		case *ast.KeyValueExpr:
			literal, _ := around(2).(*ast.CompositeLit)
			_, isMap := literal.Type.(*ast.MapType)
			u.key = parent.Key == id && !isMap
		case *ast.Field:
			if slices.Contains(parent.Names, id) {
				d.fields = append(d.fields, id.Name)
			}
		}
		d.refs[id.Name] = true
		isOwn := func(n declared) bool { return n.offset == u.offset }
		outside := id.Obj == nil || id.Obj == f.file.Scope.Lookup(id.Name)
		if outside && !slices.ContainsFunc(d.names, isOwn) {
			d.uses = append(d.uses, u)
		}
		return true
	})
}

// mentions reports whether d uses a name from outside itself.
func (d *decl) mentions(name string) bool {
	return slices.ContainsFunc(d.uses, func(u use) bool { return u.name == name })
}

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
