package cell

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
)

// A literal is a function literal that a later program can have too, because all
// that it captures is kept.
type literal struct {
	key        string
	start, end int
	decl       *decl // a function that makes it known to package kept
}

// readLiterals records in d the literals of a node, given the parser's objects for the locals that are kept.
func (f *fragment) readLiterals(d *decl, node ast.Node, kept map[any]bool) {
	called := map[ast.Expr]bool{}
	ast.Inspect(node, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			called[ast.Unparen(n.Fun)] = true
		case *ast.FuncLit:
			if !called[n] && f.capturesOnly(n, kept) {
				d.literals = append(d.literals, f.literal(n, f.start(d)))
				return false
			}
		}
		return true
	})
}

// capturesOnly reports whether a literal takes nothing from the function around it but kept variables.
func (f *fragment) capturesOnly(node *ast.FuncLit, kept map[any]bool) bool {
	for n := range ast.Preorder(node) {
		if id, ok := n.(*ast.Ident); ok && id.Obj != nil && !kept[id.Obj] && id.Obj != f.file.Scope.Lookup(id.Name) {
			if at := id.Obj.Pos(); at < node.Pos() || at >= node.End() {
				return false
			}
		}
	}
	return true
}

// literal describes a function literal in a declaration whose text begins at start.
func (f *fragment) literal(node *ast.FuncLit, start token.Pos) literal {
	text := f.slice(node.Pos(), node.End())
	key := fmt.Sprintf("%s%.8x", literalPrefix, sha256.Sum256([]byte(text)))
	before := fmt.Sprintf("func %s() { %s.Literal(%[1]q,\n", key, keptName)
	d := &decl{kind: token.FUNC, before: before, text: text, after: ") }", src: f.src, imports: []Import{keptImport}}
	d.line, d.col = position(f.src.Text, f.offset(node.Pos()))
	// On its own, what it captured is among the names that it takes from outside.
	if alone, err := parseFragment(f.src, 0, "package main\nvar _ = ", text, ""); err == nil {
		value := alone.file.Decls[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]
		alone.readNames(d, value, value.Pos())
	}
	d.names = []declared{{name: key}}
	return literal{key, int(node.Pos() - start), int(node.End() - start), d}
}
