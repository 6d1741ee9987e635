package complete

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"gridbook/internal/cell"
)

// An analysis is a cell, type-checked with the notebook's declarations.
type analysis struct {
	pkg     *types.Package
	info    *types.Info
	files   []*ast.File
	imports map[string]string // the import path that each package name stands for
	cursor  token.Pos
	path    []ast.Node // the nodes around the cursor, innermost first
}

// analyse type-checks a cell that is being typed. The cursor is at the end of
// a token. The caller must release the result.
func (l *loader) analyse(ctx context.Context, code string, cursor int) *analysis {
	a := &analysis{info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{},
		Defs:  map[*ast.Ident]types.Object{},
		Uses:  map[*ast.Ident]types.Object{},
	}}
	// Of two declarations of a name the checker keeps the first, so the cell
	// goes before what it would replace.
	for _, part := range parts(code, cursor) {
		file, pos := l.parsePart(part)
		a.files = append(a.files, file)
		if pos.IsValid() {
			a.cursor, a.path = pos, enclosing(file, pos)
		}
	}
	remembered, _ := l.parse(header + l.notebook.Declarations())
	for _, decl := range remembered.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			fn.Body = nil
		}
	}
	a.files = append(a.files, remembered)
	a.imports = l.addImports(ctx, a.files)
	a.pkg = l.check(ctx, "main", a.files, a.info)
	return a
}

// release forgets the files of an analysis, which would pile up with each key.
func (l *loader) release(a *analysis) {
	for _, file := range a.files {
		l.fset.RemoveFile(l.fset.File(file.FileStart))
	}
}

// A part is a Go file made from some of a cell.
type part struct {
	text   string
	cursor int // or -1
}

const header = "package main\n"

// parts returns a file for each declaration of a cell, so that a broken one
// harms no other, and one for the statements that parse or hold the cursor.
func parts(code string, cursor int) (files []part) {
	layout := cell.OutlineAt(code, cursor)
	body := part{text: header + "func _() {\n", cursor: -1}
	for _, chunk := range layout.Chunks {
		text := layout.Code[chunk.Start:chunk.End]
		typing := chunk.Start < cursor && cursor <= chunk.End
		to := &body
		switch {
		case chunk.Kind == token.PACKAGE, chunk.InMain && !typing && !isStatement(text):
			continue
		case !chunk.InMain:
			files = append(files, part{text: header, cursor: -1})
			to = &files[len(files)-1]
		}
		if typing {
			to.cursor = len(to.text) + cursor - chunk.Start
		}
		to.text += text + "\n"
	}
	body.text += "}"
	return append(files, body)
}

func isStatement(code string) bool {
	_, err := parser.ParseExpr("func() {" + code + "\n}")
	return err == nil
}

// parsePart parses a part and returns the cursor's position in it. If the part
// is not valid Go, what follows the cursor is replaced by what makes it so.
func (l *loader) parsePart(p part) (*ast.File, token.Pos) {
	file, err := l.parse(p.text)
	if p.cursor < 0 {
		return file, token.NoPos
	}
	if err != nil {
		l.fset.RemoveFile(l.fset.File(file.FileStart))
		file, _ = l.parse(finish(p.text[:p.cursor]))
	}
	return file, file.FileStart + token.Pos(p.cursor)
}

// parse returns as much of a file as can be understood, even with an error.
func (l *loader) parse(text string) (*ast.File, error) {
	return parser.ParseFile(l.fset, "", text, parseMode)
}

// enclosing returns the nodes that hold the character before pos, innermost first.
func enclosing(file *ast.File, pos token.Pos) (path []ast.Node) {
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		// Nodes that the parser had to mend may end too early, so look in all.
		if node.Pos() < pos && pos <= node.End() && len(stack) >= len(path) {
			path = append(slices.Clone(stack), node)
		}
		return true
	})
	slices.Reverse(path)
	return path
}

// node returns the nth node out from the cursor, or nil.
func (a *analysis) node(n int) ast.Node {
	if n < len(a.path) {
		return a.path[n]
	}
	return nil
}

// qualify names packages as a cell does.
func (a *analysis) qualify(p *types.Package) string {
	if p == a.pkg {
		return ""
	}
	return p.Name()
}
