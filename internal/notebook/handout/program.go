package handout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"

	"gridbook/internal/cell"
)

// A program is the Go code of a lesson, read for the paths that its strings may
// hold. Order and conditions are ignored: a name may hold all that is ever assigned
// to it, and a parameter all that is ever passed. Types are not needed, so code
// that does not compile is read too.
type program struct {
	imports   []string
	trees     []tree
	assigned  map[variable][]expression
	functions map[string][]function   // by name, whatever their package or receiver
	values    map[variable][]string   // worked out so far
	evaluated map[expression][]string // likewise
}

// A scope is the declaration or the main function that some code is in. It is nil at the top level.
type scope ast.Node

type (
	tree struct {
		ast.Node
		scope scope
	}
	expression struct {
		ast.Expr // nil if nothing is known of it
		scope    scope
	}
	variable struct {
		name  string
		scope scope
	}
	function struct {
		signature *ast.FuncType
		body      *ast.BlockStmt
		scope     scope
	}
)

func newProgram() *program {
	return &program{
		assigned: map[variable][]expression{}, functions: map[string][]function{},
		values: map[variable][]string{}, evaluated: map[expression][]string{},
	}
}

// parse returns as much of a file as parses.
func parse(source string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ParseComments|parser.SkipObjectResolution)
	return file
}

func (p *program) addCell(layout cell.Layout) {
	var main scope = &ast.BlockStmt{}
	for _, chunk := range layout.Chunks {
		code := layout.Code[chunk.Start:chunk.End]
		if chunk.Kind != token.ILLEGAL {
			p.addFile(parse("package p\n" + code))
			continue
		}
		for _, d := range parse("package p; func _() {\n" + code + "\n}").Decls {
			if f, ok := d.(*ast.FuncDecl); ok && f.Body != nil && chunk.InMain {
				p.addTree(tree{f.Body, main})
			} else if ok && f.Body != nil {
				p.addTree(tree{f.Body, nil})
			}
		}
	}
}

func (p *program) addFile(file *ast.File) {
	p.imports = append(p.imports, importsOf(file)...)
	for _, d := range file.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			p.functions[d.Name.Name] = append(p.functions[d.Name.Name], function{d.Type, d.Body, d})
			p.addTree(tree{d, d})
		case *ast.GenDecl:
			if d.Tok != token.IMPORT {
				p.addTree(tree{d, nil})
			}
		}
	}
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		if importPath, err := strconv.Unquote(spec.Path.Value); err == nil {
			paths = append(paths, importPath)
		}
	}
	return paths
}

// addTree notes the assignments in some code.
func (p *program) addTree(t tree) {
	p.trees = append(p.trees, t)
	for n := range ast.Preorder(t.Node) {
		switch n := n.(type) {
		case *ast.FuncType:
			for _, name := range parameters(n) {
				p.declare(variable{name, t.scope})
			}
		case *ast.ValueSpec:
			for i, name := range n.Names {
				p.assign(name, at(n.Values, i), t.scope, true)
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				p.assign(target, at(n.Rhs, i), t.scope, n.Tok == token.DEFINE)
			}
		case *ast.RangeStmt:
			p.assign(n.Value, n.X, t.scope, n.Tok == token.DEFINE)
		case *ast.KeyValueExpr:
			if field, ok := n.Key.(*ast.Ident); ok {
				p.assign(&ast.SelectorExpr{Sel: field}, n.Value, t.scope, false)
			}
		}
	}
}

func at(list []ast.Expr, i int) ast.Expr {
	if i < len(list) {
		return list[i]
	}
	return nil
}

func parameters(signature *ast.FuncType) (names []string) {
	if signature.Params != nil {
		for _, field := range signature.Params.List {
			for _, name := range field.Names {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

func (p *program) declare(v variable) {
	if _, known := p.assigned[v]; !known {
		p.assigned[v] = nil
	}
}

func (p *program) assign(target, value ast.Expr, in scope, declares bool) {
	if id, ok := target.(*ast.Ident); ok && declares {
		p.declare(variable{id.Name, in})
	}
	v, ok := p.variable(target, in)
	if !ok || value == nil {
		return
	}
	p.assigned[v] = append(p.assigned[v], expression{value, in})
	if f, ok := value.(*ast.FuncLit); ok {
		p.functions[v.name] = append(p.functions[v.name], function{f.Type, f.Body, in})
	}
}

// variable returns what a name stands for. Fields, and the names of other packages,
// are taken to be at the top level.
func (p *program) variable(e ast.Expr, in scope) (variable, bool) {
	switch e := e.(type) {
	case *ast.Ident:
		if _, local := p.assigned[variable{e.Name, in}]; local {
			return variable{e.Name, in}, true
		}
		return variable{name: e.Name}, true
	case *ast.SelectorExpr:
		return variable{name: e.Sel.Name}, true
	}
	return variable{}, false
}

// walk calls visit for each node of the program.
func (p *program) walk(visit func(ast.Node, scope)) {
	for _, t := range p.trees {
		for n := range ast.Preorder(t.Node) {
			visit(n, t.scope)
		}
	}
}

// selectors returns, for each name that could be a package's, the names after its dot.
func (p *program) selectors() map[string][]string {
	selected := map[string][]string{}
	p.walk(func(n ast.Node, in scope) {
		s, ok := n.(*ast.SelectorExpr)
		if !ok {
			return
		}
		if id, ok := s.X.(*ast.Ident); ok {
			v, _ := p.variable(id, in)
			if _, declared := p.assigned[v]; !declared && !slices.Contains(selected[id.Name], s.Sel.Name) {
				selected[id.Name] = append(selected[id.Name], s.Sel.Name)
			}
		}
	})
	return selected
}

// callee returns the name of the function that is called, as "os.Open" and as "Open".
func callee(call *ast.CallExpr) (qualified, name string) {
	switch f := call.Fun.(type) {
	case *ast.Ident:
		return f.Name, f.Name
	case *ast.SelectorExpr:
		if id, ok := f.X.(*ast.Ident); ok {
			return id.Name + "." + f.Sel.Name, f.Sel.Name
		}
		return "", f.Sel.Name
	}
	return "", ""
}

// record adds to u what the program does with files.
func (p *program) record(u *usage) {
	p.walk(func(n ast.Node, in scope) {
		if call, ok := n.(*ast.CallExpr); ok {
			p.pass(call, in)
		}
	})
	p.walk(func(n ast.Node, in scope) {
		switch n := n.(type) {
		case *ast.BasicLit:
			values := p.evaluate(expression{n, in})
			u.named.add(values...)
			u.addLinks(values[0]) // as in display.Markdown("![](a.png)")
		case *ast.BinaryExpr:
			u.named.add(p.evaluate(expression{n, in})...)
		case *ast.CallExpr:
			u.named.add(p.evaluate(expression{n, in})...)
			for _, argument := range n.Args {
				if _, isVariable := p.variable(argument, in); isVariable {
					u.named.add(p.evaluate(expression{argument, in})...)
				}
			}
			if paths, index := fileCall(u, n); paths != nil {
				paths.add(p.evaluate(expression{at(n.Args, index), in})...)
			}
		}
	})
}

// pass assigns a call's arguments to the parameters of each function of that name.
func (p *program) pass(call *ast.CallExpr, in scope) {
	if paths, _ := fileCall(&usage{read: counts{}, written: counts{}}, call); paths != nil {
		return // os.Open is not the lesson's own Open
	}
	_, name := callee(call)
	for _, f := range p.functions[name] {
		names := parameters(f.signature)
		for i, argument := range call.Args {
			if len(names) > 0 {
				v := variable{names[min(i, len(names)-1)], f.scope}
				p.assigned[v] = append(p.assigned[v], expression{argument, in})
			}
		}
	}
}

// fileCall returns the paths of u that a call adds to, if any, and the index of its argument.
func fileCall(u *usage, call *ast.CallExpr) (counts, int) {
	switch name, _ := callee(call); name {
	case "os.ReadFile", "os.Open", "os.ReadDir", "os.DirFS", "os.OpenRoot", "ioutil.ReadFile", "ioutil.ReadDir",
		"filepath.Glob", "filepath.Walk", "filepath.WalkDir":
		return u.read, 0
	case "os.WriteFile", "os.Create", "os.CopyFS", "ioutil.WriteFile":
		return u.written, 0
	case "os.Rename", "os.Link", "os.Symlink":
		return u.written, 1
	case "os.Chdir":
		return u.entered, 0
	case "os.OpenFile":
		if flag, ok := at(call.Args, 1).(*ast.SelectorExpr); ok && flag.Sel.Name == "O_RDONLY" {
			return u.read, 0
		}
		return u.written, 0
	}
	return nil, 0
}
