package complete

import (
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"gridbook/internal/cell"
)

// Inspect explains the name at the cursor or, where there is none, the function
// whose arguments the cursor is among.
func (c *Completer) Inspect(ctx context.Context, code string, cursor int) (Doc, bool) {
	layout := cell.Outline(code)
	text, inText := textAround(cell.Outline(code[:cursor]+placeholder+code[cursor:]), cursor)
	start, end := wordAround(code, cursor)
	if inText {
		start, end = text.Start, text.End-len(placeholder)
	}
	switch cmd, inCommand := commandAround(layout, cursor); {
	case inCommand && (cell.IsGo(code) || !strings.Contains(code[cmd.Start:cursor], "\n")):
		return commandDoc(cmd.Name)
	case !cell.IsGo(code), inText && text.Kind == token.COMMENT:
		return Doc{}, false
	case inText && inImport(layout, cursor):
		path, _ := strconv.Unquote(code[start:end])
		return c.loader.packageDoc(ctx, path)
	}
	if inText || start == end && awaitsOperand(layout, cursor) {
		code, end = code[:start]+placeholder+code[end:], start+len(placeholder)
	} else if start == end {
		end = len(strings.TrimRight(code[:end], " \t"))
	}

	a := c.analyse(ctx, code, end)
	defer c.loader.release(a)
	for _, id := range a.subjects() {
		obj := a.info.Uses[id]
		if obj == nil {
			obj = a.info.Defs[id]
		}
		if _, imported := obj.(*types.PkgName); obj != nil && !imported {
			return c.loader.objectDoc(ctx, a, obj), true
		}
		if path, ok := a.imports[id.Name]; ok {
			return c.loader.packageDoc(ctx, path)
		}
	}
	return Doc{}, false
}

// awaitsOperand reports whether the last token before the cursor is one such
// as "(" or ",", after which an expression has to come.
func awaitsOperand(layout cell.Layout, cursor int) (awaits bool) {
	for _, t := range layout.Tokens {
		if t.Start < t.End && t.End <= cursor && t.Kind != token.COMMENT {
			awaits = t.Kind.IsOperator() && t.Kind != token.RPAREN && t.Kind != token.RBRACK && t.Kind != token.RBRACE
		}
	}
	return awaits
}

// subjects returns the names that a question at the cursor may be about, the
// likeliest first: the one it is on, then the calls and literals it is in.
func (a *analysis) subjects() (names []*ast.Ident) {
	for _, node := range a.path {
		var subject ast.Expr
		switch node := node.(type) {
		case *ast.Ident:
			subject = node
		case *ast.SelectorExpr:
			subject = node.X
		case *ast.CallExpr:
			subject = node.Fun
		case *ast.CompositeLit:
			subject = node.Type
		case ast.Stmt:
			return names
		}
		if id := lastName(subject); id != nil && !strings.Contains(id.Name, placeholder) {
			names = append(names, id)
		}
	}
	return names
}

// lastName returns the F of F, p.F or p.F[T].
func lastName(e ast.Expr) *ast.Ident {
	switch e := e.(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return lastName(e.X)
	case *ast.IndexListExpr:
		return lastName(e.X)
	}
	return nil
}

func commandDoc(name string) (Doc, bool) {
	for _, c := range cell.Commands {
		if c.Name == name {
			return Doc{Declaration: c.Usage, Comment: c.Summary}, true
		}
	}
	return Doc{}, false
}
