package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// A mainFunc is what a cell runs.
type mainFunc struct {
	plain  *decl
	shown  *decl    // the same, but showing its final expression; nil if it has none
	whole  bool     // the cell spells out "func main"
	locals []string // the variables that it declares outside any block
}

// parseMain wraps the statements at an offset in a main function. They are bare
// if no "%%" marks them.
func parseMain(src *Source, offset int, code string, bare bool) (*mainFunc, error) {
	if _, stray := matchBrackets(Lex(code)); stray >= 0 {
		return nil, src.errorAt(offset+stray, "this bracket closes nothing")
	}
	f, err := parseFragment(src, offset, "package main\nfunc _() {", code, "\n}")
	if err != nil {
		return nil, err
	}
	body := f.file.Decls[0].(*ast.FuncDecl).Body
	m := &mainFunc{locals: locals(body)}
	d := &decl{kind: token.FUNC, src: src, before: "func main() {\n", text: code, after: "\n}"}
	d.line, d.col = position(src.Text, offset)
	d.refs, d.selectors = references(body)
	if bare {
		// Trying out "x := 1" by itself is no mistake.
		for _, name := range m.locals {
			d.after = "\n_ = " + name + d.after
		}
	}
	m.plain = d

	if len(body.List) == 0 {
		return m, nil
	}
	if last, ok := body.List[len(body.List)-1].(*ast.ExprStmt); ok && isResult(last.X, bare) {
		from, to := f.offset(last.Pos()), f.offset(last.End())
		line, col := position(src.Text, from)
		shown := *d
		shown.text = fmt.Sprintf("%s%s(/*line :%d:%d*/%s)", code[:from-offset], showFunc, line, col, code[from-offset:to-offset])
		m.shown = &shown
	}
	return m, nil
}

// isResult reports whether a final expression is there for its value. Under
// "%%" a call or a receive is a statement, as it is in Go.
func isResult(x ast.Expr, bare bool) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.UnaryExpr:
		return bare || x.Op != token.ARROW
	case *ast.CallExpr:
		if !bare {
			return false
		}
		switch fun := x.Fun.(type) {
		case *ast.Ident:
			return !slices.Contains([]string{"clear", "close", "copy", "delete", "panic", "print", "println"}, fun.Name)
		case *ast.SelectorExpr:
			// These return a count of bytes or items that nobody asked for.
			return !slices.ContainsFunc([]string{"Print", "Fprint", "Write", "Scan", "Fscan", "Sscan"}, func(prefix string) bool {
				return strings.HasPrefix(fun.Sel.Name, prefix)
			})
		}
	}
	return true
}

// locals returns the variables that a function's body declares outside any block.
func locals(body *ast.BlockStmt) []string {
	if body == nil {
		return nil
	}
	var names []string
	add := func(x ast.Expr) {
		if id, ok := x.(*ast.Ident); ok && id.Name != "_" && !slices.Contains(names, id.Name) {
			names = append(names, id.Name)
		}
	}
	for _, stmt := range body.List {
		switch stmt := stmt.(type) {
		case *ast.AssignStmt:
			for _, x := range stmt.Lhs {
				if stmt.Tok == token.DEFINE {
					add(x)
				}
			}
		case *ast.DeclStmt:
			if gen, ok := stmt.Decl.(*ast.GenDecl); ok && gen.Tok == token.VAR {
				for _, spec := range gen.Specs {
					for _, id := range spec.(*ast.ValueSpec).Names {
						add(id)
					}
				}
			}
		}
	}
	return names
}
