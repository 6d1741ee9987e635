package complete

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// candidates returns all that could stand at the cursor, in groups, the
// likeliest group first.
func (a *analysis) candidates() [][]Candidate {
	if sel, ok := a.node(1).(*ast.SelectorExpr); ok && sel.Sel == a.node(0) {
		return [][]Candidate{a.describe(a.members(sel.X))}
	}
	groups := [][]Candidate{a.describe(a.unsetFields())}
	scope := a.pkg.Scope().Innermost(a.cursor - 1)
	if scope == nil {
		scope = a.pkg.Scope()
	}
	for ; scope != types.Universe; scope = scope.Parent() {
		groups = append(groups, a.describe(a.visible(scope)))
	}
	var keywords, packages []Candidate
	for kind := token.BREAK; kind.IsKeyword(); kind++ {
		keywords = append(keywords, Candidate{Text: kind.String(), Kind: "keyword"})
	}
	for name, path := range a.imports {
		packages = append(packages, Candidate{Text: name, Kind: "module", Detail: path})
	}
	return append(groups, a.describe(a.visible(types.Universe)), keywords, packages)
}

// visible returns what a scope has declared by the time of the cursor.
func (a *analysis) visible(scope *types.Scope) (objects []types.Object) {
	for _, name := range scope.Names() {
		pos := a.cursor - 1
		if scope == a.pkg.Scope() {
			pos = token.NoPos
		}
		found, obj := scope.LookupParent(name, pos)
		if _, imported := obj.(*types.PkgName); found == scope && !imported {
			objects = append(objects, obj)
		}
	}
	return objects
}

// members returns what could follow "x.".
func (a *analysis) members(x ast.Expr) (objects []types.Object) {
	if id, ok := x.(*ast.Ident); ok {
		if name, ok := a.info.Uses[id].(*types.PkgName); ok {
			scope := name.Imported().Scope()
			for _, member := range scope.Names() {
				objects = append(objects, scope.Lookup(member))
			}
			return objects
		}
	}
	t := a.info.TypeOf(x)
	if t == nil {
		return nil
	}
	if !a.info.Types[x].IsType() {
		objects = fields(t)
	}
	return append(objects, methods(t)...)
}

// methods returns the methods that a variable of type t has.
func methods(t types.Type) (objects []types.Object) {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		t = param.Constraint()
	}
	for _, selection := range typeutil.IntuitiveMethodSet(t, nil) {
		objects = append(objects, selection.Obj())
	}
	return objects
}

// fields returns the fields of a struct or of a pointer to one, its own first
// and then those promoted from what it embeds.
func fields(t types.Type) (objects []types.Object) {
	seen := map[*types.Struct]bool{}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		s := structOf(queue[0])
		if s == nil || seen[s] {
			continue
		}
		seen[s] = true
		for field := range s.Fields() {
			objects = append(objects, field)
			if field.Embedded() {
				queue = append(queue, field.Type())
			}
		}
	}
	return objects
}

func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// unsetFields returns the keys that are still free, if the cursor is where a
// struct literal could have one.
func (a *analysis) unsetFields() (objects []types.Object) {
	parent := a.node(1)
	if pair, ok := parent.(*ast.KeyValueExpr); ok && pair.Key == a.node(0) {
		parent = a.node(2)
	}
	literal, ok := parent.(*ast.CompositeLit)
	if !ok {
		return nil
	}
	s := structOf(a.info.TypeOf(literal))
	if s == nil {
		return nil
	}
	for field := range s.Fields() {
		set := slices.ContainsFunc(literal.Elts, func(e ast.Expr) bool {
			pair, ok := e.(*ast.KeyValueExpr)
			return ok && types.ExprString(pair.Key) == field.Name()
		})
		if !set {
			objects = append(objects, field)
		}
	}
	return objects
}

// describe returns a candidate for each object that a cell may name.
func (a *analysis) describe(objects []types.Object) (candidates []Candidate) {
	for _, obj := range objects {
		if !a.accessible(obj) {
			continue
		}
		c := Candidate{Text: obj.Name(), Kind: "instance", Detail: types.TypeString(obj.Type(), a.qualify)}
		switch obj := obj.(type) {
		case *types.Func, *types.Builtin:
			c.Kind, c.Detail = "function", strings.TrimPrefix(c.Detail, "func")
		case *types.TypeName:
			c.Kind, c.Detail = "class", ""
		case *types.Var:
			if obj.IsField() {
				c.Kind = "property"
			}
		}
		if strings.Contains(c.Detail, "invalid type") {
			c.Detail = ""
		}
		candidates = append(candidates, c)
	}
	return candidates
}

func (a *analysis) accessible(obj types.Object) bool {
	return obj.Exported() || obj.Pkg() == nil || obj.Pkg() == a.pkg
}
