package trace

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"gridbook/internal/cell"
)

// survey finds the package's variables, the locals to pass by reference, and any use of standard error.
func (in *instrumenter) survey() {
	in.globals, in.shared = map[string]any{}, map[any]bool{}
	share := func(x ast.Expr) {
		if id := rootOf(x); id != nil && id.Obj != nil {
			in.shared[id.Obj] = true
		}
	}
	// A reference moves a variable to the heap, which slows its function even where nothing is recorded.
	shareParts := func(x ast.Expr) {
		if id := rootOf(x); id != nil && id.Obj != nil && mayHaveParts(id.Obj.Decl) {
			share(id)
		}
	}
	for _, file := range in.Syntax {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.ValueSpec:
				for _, id := range node.Names {
					if shareParts(id); len(stack) == 2 && stack[1].(*ast.GenDecl).Tok == token.VAR {
						in.globals[id.Name] = node
					}
				}
			case *ast.AssignStmt: // like a var, a literal may be a large array
				for i, value := range node.Rhs {
					if literal, ok := value.(*ast.CompositeLit); ok && mayHaveParts(literal) {
						share(node.Lhs[i])
					}
				}
			case *ast.UnaryExpr:
				if node.Op == token.AND {
					share(node.X)
				}
			case *ast.SliceExpr:
				shareParts(node.X)
			case *ast.CallExpr:
				if method, ok := node.Fun.(*ast.SelectorExpr); ok {
					shareParts(method.X)
				}
			case *ast.FuncLit:
				for _, id := range mentions(node.Body) {
					if isDeclaredOutside(id, node) {
						share(id)
					}
				}
			case *ast.Ident:
				in.stderr = in.stderr || slices.Contains([]string{"Stderr", "log", "print", "println"}, node.Name)
			}
			return true
		})
	}
}

// mayHaveParts reports whether the variables of a declaration, or a literal, may be what a method or a
// slice can change in place. It is false if their type is written as a pointer, a slice, a map or one of Go's own.
func mayHaveParts(declaration any) bool {
	var typ ast.Expr
	switch d := declaration.(type) {
	case *ast.Field:
		typ = d.Type
	case *ast.ValueSpec:
		typ = d.Type
	case *ast.CompositeLit:
		typ = d.Type
	}
	switch typ := typ.(type) {
	case *ast.StarExpr, *ast.MapType, *ast.FuncType:
		return false
	case *ast.ArrayType:
		return typ.Len != nil
	case *ast.Ident:
		return typ.Obj != nil || types.Universe.Lookup(typ.Name) == nil
	}
	return true
}

// rootOf returns the x of x.y[i], or nil.
func rootOf(x ast.Expr) *ast.Ident {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		return x
	case *ast.SelectorExpr:
		return rootOf(x.X)
	case *ast.IndexExpr:
		return rootOf(x.X)
	}
	return nil
}

// mentions returns the names in some code that may be those of variables. The key of a literal may be a field's.
func mentions(root ast.Node) (names []*ast.Ident) {
	ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok || !isShown(id) {
			return true
		}
		switch around := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			ok = around.X == id
		case *ast.KeyValueExpr:
			ok = around.Value == id
		case *ast.LabeledStmt, *ast.BranchStmt:
			ok = false
		}
		if ok {
			names = append(names, id)
		}
		return true
	})
	return names
}

func isShown(id *ast.Ident) bool { return id.Name != "_" && !cell.IsGeneratedName(id.Name) }

func isDeclaredOutside(id *ast.Ident, function ast.Node) bool {
	return id.Obj != nil && id.Obj.Kind == ast.Var && (id.Obj.Pos() < function.Pos() || id.Obj.Pos() >= function.End())
}

func (in *instrumenter) isGlobal(id *ast.Ident) bool {
	spec := in.globals[id.Name]
	return spec != nil && (id.Obj == nil || id.Obj.Decl == spec)
}

// number returns the number of a variable.
func (in *instrumenter) number(id *ast.Ident) int {
	var key any = id.Obj
	if in.isGlobal(id) {
		key = id.Name
	}
	n, ok := in.ids[key]
	if !ok {
		n = len(in.ids)
		in.ids[key], in.code.Variables = n, append(in.code.Variables, in.program.Translate(id.Name))
	}
	return n
}

// A scope is the local variables that have a name at some place, in the order of their declarations.
type scope []*ast.Ident

// with returns the scope after some declarations. Those that are not of variables only hide names.
func (s scope) with(names ...*ast.Ident) scope {
	for _, id := range names {
		if id.Obj == nil || slices.ContainsFunc(s, func(old *ast.Ident) bool { return old.Obj == id.Obj }) {
			continue
		}
		s = slices.DeleteFunc(slices.Clone(s), func(old *ast.Ident) bool { return old.Name == id.Name })
		if id.Obj.Kind == ast.Var && isShown(id) {
			s = append(s, id)
		}
	}
	return s
}

// after returns the scope after a statement, which may be nil.
func (s scope) after(stmt ast.Stmt) scope {
	d, ok := stmt.(*ast.DeclStmt)
	if !ok {
		return s.with(cell.VariablesOf(stmt)...)
	}
	for _, spec := range d.Decl.(*ast.GenDecl).Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			s = s.with(spec.Names...)
		case *ast.TypeSpec:
			s = s.with(spec.Name)
		}
	}
	return s
}

// elements returns the elements, such as t[i-1][j], that a statement's own line names, as
// expressions that the player can work out.
func (in *instrumenter) elements(stmt ast.Node) (list []any) {
	ast.PreorderStack(stmt, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.BlockStmt:
			return false
		case *ast.IfStmt:
			return node == stmt
		case *ast.IndexExpr:
			outer, ok := stack[len(stack)-1].(*ast.IndexExpr)
			if x := in.expression(node); x != nil && (!ok || outer.X != node) {
				list = append(list, x)
			}
		}
		return true
	})
	return list
}

// expression returns an Expression of types.d.ts, or nil for one that has anything else in it.
func (in *instrumenter) expression(x ast.Expr) any {
	pair := func(operator string, a, b any) any {
		if a == nil || b == nil {
			return nil
		}
		return []any{operator, a, b}
	}
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		if in.isGlobal(x) || x.Obj != nil && x.Obj.Kind == ast.Var {
			return []any{"var", in.number(x)}
		}
	case *ast.BasicLit:
		if n, err := strconv.ParseInt(x.Value, 0, 32); err == nil {
			return n
		}
	case *ast.StarExpr:
		return in.expression(x.X)
	case *ast.SelectorExpr:
		return pair(".", in.expression(x.X), x.Sel.Name)
	case *ast.IndexExpr:
		return pair("[", in.expression(x.X), in.expression(x.Index))
	case *ast.BinaryExpr:
		if slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO, token.REM}, x.Op) {
			return pair(x.Op.String(), in.expression(x.X), in.expression(x.Y))
		}
	case *ast.CallExpr:
		if name, ok := x.Fun.(*ast.Ident); ok && name.Name == "len" && name.Obj == nil && len(x.Args) == 1 {
			return pair("len", in.expression(x.Args[0]), 0)
		}
	}
	return nil
}
