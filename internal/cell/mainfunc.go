package cell

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
)

// A mainFunc is what a cell runs. Its offsets are in the text of its decl.
type mainFunc struct {
	*decl
	whole   bool     // the cell spells out "func main"
	bare    bool     // statements with no "%%"
	body    int      // where its statements start
	hoisted []string // see [Cell.hoist]
	locals  []local
	result  *result // nil if it shows no final expression
}

// A local is one declaration of a variable of main, outside any block.
type local struct {
	declared
	start, end int    // of its statement
	with       string // all the names on the left of its :=, or "" if it has none
	function   bool   // its value is a function literal
	mentions   []int  // where else main has the variable
}

// A result is a final expression.
type result struct {
	start, end int
	call       bool
	counts     bool // it calls a method that by convention returns a count and an error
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
	start := body.Lbrace + 1
	d := &decl{kind: token.FUNC, src: src, offset: offset, before: "func main() {\n", text: code, after: "\n}"}
	d.line, d.col = position(src.Text, offset)
	f.readNames(d, body, start)
	m := &mainFunc{decl: d, bare: bare}
	m.readBody(f, body)
	if n := len(body.List); n > 0 {
		if last, ok := body.List[n-1].(*ast.ExprStmt); ok && isResult(last.X, bare) {
			m.result = &result{start: int(last.Pos() - start), end: int(last.End() - start)}
			if call, ok := ast.Unparen(last.X).(*ast.CallExpr); ok {
				method, _ := call.Fun.(*ast.SelectorExpr)
				m.result.call, m.result.counts = true, method != nil && slices.Contains(counting, method.Sel.Name)
			}
		}
	}
	return m, nil
}

// wholeMain returns the mainFunc of a cell that spells one out.
func (f *fragment) wholeMain(node *ast.FuncDecl) *mainFunc {
	m := &mainFunc{decl: f.funcDecl(node), whole: true}
	if node.Body != nil {
		m.readBody(f, node.Body)
	}
	return m
}

// counting lists what package fmt prints and scans with, and the methods of io's interfaces and
// of buffers that write. All return a count that nobody asked for, and an error.
var counting = []string{
	"Print", "Printf", "Println", "Fprint", "Fprintf", "Fprintln",
	"Scan", "Scanf", "Scanln", "Fscan", "Fscanf", "Fscanln", "Sscan", "Sscanf", "Sscanln",
	"Write", "WriteAt", "WriteRune", "WriteString", "WriteTo",
}

// isResult reports whether a final expression may be there for its value. Under
// "%%" a call or a receive is a statement, as it is in Go.
func isResult(x ast.Expr, bare bool) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.UnaryExpr:
		return bare || x.Op != token.ARROW
	case *ast.CallExpr:
		// The types of the results decide, but for these they are known, which saves a build.
		switch fun := x.Fun.(type) {
		case *ast.Ident:
			statements := []string{"clear", "close", "copy", "delete", "main", "panic", "print", "println"}
			return bare && !slices.Contains(statements, fun.Name)
		case *ast.SelectorExpr:
			pkg, _ := fun.X.(*ast.Ident)
			return bare && (pkg == nil || pkg.Name != "fmt" || !slices.Contains(counting, fun.Sel.Name))
		}
		return bare
	}
	return true
}

// readBody finds the locals and the literals of a body.
func (m *mainFunc) readBody(f *fragment, body *ast.BlockStmt) {
	start := f.start(m.decl)
	offset := func(pos token.Pos) int { return int(pos - start) }
	m.body = offset(body.Lbrace + 1)
	kept := map[any]bool{} // the parser's objects for the locals that later cells see
	first := map[any]int{} // the index of the first local of each
	for _, stmt := range body.List {
		with, function := "", false
		if define, ok := stmt.(*ast.AssignStmt); ok {
			with = fmt.Sprint(define.Lhs)
			_, function = define.Rhs[0].(*ast.FuncLit)
		}
		for _, id := range VariablesOf(stmt) {
			if _, ok := first[id.Obj]; !ok {
				first[id.Obj], kept[id.Obj] = len(m.locals), m.bare
			}
			m.locals = append(m.locals, local{declared{id.Name, offset(id.Pos())}, offset(stmt.Pos()), offset(stmt.End()), with, function, nil})
		}
	}
	for node := range ast.Preorder(body) {
		if id, ok := node.(*ast.Ident); ok && kept[id.Obj] {
			if !slices.ContainsFunc(m.locals, func(l local) bool { return l.offset == offset(id.Pos()) }) {
				l := &m.locals[first[id.Obj]]
				l.mentions = append(l.mentions, offset(id.Pos()))
			}
		}
	}
	f.readLiterals(m.decl, body, kept)
}

// VariablesOf returns the variables that a statement declares.
func VariablesOf(stmt ast.Stmt) (names []*ast.Ident) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		for _, x := range stmt.Lhs {
			if id, ok := x.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
				names = append(names, id)
			}
		}
	case *ast.DeclStmt:
		if gen, ok := stmt.Decl.(*ast.GenDecl); ok && gen.Tok == token.VAR {
			for _, spec := range gen.Specs {
				names = append(names, spec.(*ast.ValueSpec).Names...)
			}
		}
	}
	return slices.DeleteFunc(names, func(id *ast.Ident) bool { return id.Name == "_" })
}

// localNames returns the names of the locals, each once.
func (m *mainFunc) localNames() (names []string) {
	for _, l := range m.locals {
		if !slices.Contains(names, l.name) {
			names = append(names, l.name)
		}
	}
	return names
}

// callable returns a spelled-out main function under a name by which statements can call it.
func (m *mainFunc) callable() *decl {
	d := *m.decl
	d.edits = []edit{{d.names[0].offset, len("main"), calledMain}}
	d.names = []declared{{calledMain, d.names[0].offset}}
	return &d
}
