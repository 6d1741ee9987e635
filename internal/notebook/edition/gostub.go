package edition

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
)

// completeGoStubs adds after each prompt what the code around it needs in order
// to compile: a use of each variable that only the solution used, and a panic in
// place of its return. A stub that runs with its own cell does not panic.
func completeGoStubs(source string) string {
	var b strings.Builder
	offset := 0
	for line := range strings.Lines(source) {
		b.WriteString(line)
		margin, rest, isStub := strings.Cut(line, "// "+codePrompt)
		if isStub && strings.TrimSpace(margin+rest) == "" {
			for _, statement := range stubStatements(enclosingCode(source, offset+len(margin))) {
				if rest == "" {
					b.WriteString("\n" + margin + statement)
				} else {
					b.WriteString(margin + statement + rest)
				}
			}
		}
		offset += len(line)
	}
	return b.String()
}

// stubStatements returns the statements to put at a position in a file.
func stubStatements(file *ast.File, at token.Pos) []string {
	var path []ast.Node // the nodes around the position, outermost first
	mentions := map[string]int{}
	ast.Inspect(file, func(n ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok {
			mentions[id.Name]++
		} else if n != nil && n.Pos() < at && at < n.End() {
			path = append(path, n)
		}
		return true
	})
	if len(path) == 0 {
		return nil
	}
	// A case's node ends with its last statement, but the case goes on to the next.
	if block, ok := path[len(path)-1].(*ast.BlockStmt); ok && !holdsStatements(path[len(path)-2]) {
		for _, clause := range slices.Backward(block.List) {
			if clause.Pos() < at {
				path = append(path, clause)
				break
			}
		}
	}
	switch path[len(path)-1].(type) {
	case *ast.CaseClause, *ast.CommClause:
	case *ast.BlockStmt:
		if !holdsStatements(path[len(path)-2]) {
			return nil
		}
	default:
		return nil
	}

	var statements []string
	called := false
	for _, n := range path {
		for _, id := range declared(n, at) {
			if mentions[id.Name] == 1 {
				statements = append(statements, goUse+id.Name)
			}
		}
		switch n := n.(type) {
		case *ast.FuncLit:
			called = true
		case *ast.FuncDecl:
			name := n.Name.Name
			called = n.Recv != nil || name != "main" && name != "init" && !strings.HasPrefix(name, "init_")
		}
	}
	if called {
		statements = append(statements, goFiller)
	}
	return statements
}

// holdsStatements reports whether a node's block is of statements, not of cases.
func holdsStatements(n ast.Node) bool {
	switch n.(type) {
	case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return false
	}
	return true
}

// declared returns the variables that a node brings into scope before a position in it.
func declared(n ast.Node, at token.Pos) []*ast.Ident {
	var statements []ast.Stmt
	switch n := n.(type) {
	case *ast.BlockStmt:
		statements = n.List
	case *ast.CaseClause:
		statements = n.Body
	case *ast.IfStmt:
		statements = []ast.Stmt{n.Init}
	case *ast.TypeSwitchStmt:
		statements = []ast.Stmt{n.Assign}
	case *ast.RangeStmt:
		statements = []ast.Stmt{&ast.AssignStmt{Lhs: []ast.Expr{n.Key, n.Value}, Tok: n.Tok, Rhs: []ast.Expr{n.X}}}
	}
	var names []*ast.Ident
	for _, s := range statements {
		if s != nil && s.End() <= at {
			names = append(names, cell.VariablesOf(s)...)
		}
	}
	return names
}

// enclosingCode parses the top-level declaration around an offset in a cell, or else
// the cell's statements as the body of main. It also returns the offset's position
// there. Code that does not parse gives an empty file.
func enclosingCode(source string, offset int) (*ast.File, token.Pos) {
	layout := cell.Outline(source)
	before, code, after := "package p; func main() {", []byte(layout.Code), "\n}"
	for _, chunk := range layout.Chunks {
		if chunk.InMain {
			continue
		}
		if chunk.Start < offset && offset < chunk.End {
			before, code, after = "package p;", code[chunk.Start:chunk.End], ""
			offset -= chunk.Start
			break
		}
		copy(code[chunk.Start:], strings.Repeat(" ", chunk.End-chunk.Start))
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", before+string(code)+after, parser.SkipObjectResolution)
	if err != nil {
		return &ast.File{Name: ast.NewIdent("p")}, token.NoPos
	}
	return file, file.FileStart + token.Pos(len(before)+offset)
}
