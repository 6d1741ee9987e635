package complete

import (
	"go/ast"
	"go/token"
	"slices"
)

// trim cuts a package down to its exported declarations and what their types
// depend on. Most of its imports go too, which is the point: the API of fmt
// needs two other packages, where its code needs forty.
func trim(files []*ast.File) {
	byName := map[string][]ast.Decl{}
	for _, file := range files {
		for _, decl := range file.Decls {
			for _, name := range owners(decl) {
				byName[name] = append(byName[name], decl)
			}
		}
	}

	kept, named := map[ast.Decl]bool{}, map[string]bool{}
	var need func(name string)
	need = func(name string) {
		if named[name] {
			return
		}
		named[name] = true
		for _, decl := range byName[name] {
			if !kept[decl] {
				kept[decl] = true
				hollow(decl)
				mentions(decl, need)
			}
		}
	}
	for name := range byName {
		if token.IsExported(name) {
			need(name)
		}
	}

	for _, file := range files {
		imports := file.Imports
		file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool { return !kept[d] })
		file.Comments = nil
		used := selections(file)
		setImports(file, slices.DeleteFunc(imports, func(spec *ast.ImportSpec) bool {
			name := importName(spec)
			return name != "." && used[name] == nil
		}))
	}
}

// owners returns the names whose use makes a declaration matter: those that it
// declares, or for an exported method, its receiver's type.
func owners(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			return []string{decl.Name.Name}
		}
		if decl.Name.IsExported() && len(decl.Recv.List) == 1 {
			for node := range ast.Preorder(decl.Recv.List[0].Type) {
				if id, ok := node.(*ast.Ident); ok {
					return []string{id.Name}
				}
			}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, id := range spec.Names {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}

// hollow removes the parts of a declaration that another package cannot see.
func hollow(decl ast.Decl) {
	ast.Inspect(decl, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			node.Body = nil
		case *ast.FuncLit:
			node.Body.List = nil
		case *ast.CompositeLit:
			if array, ok := node.Type.(*ast.ArrayType); !ok || array.Len == nil { // [...]T counts its elements
				node.Elts = nil
			}
		case *ast.StructType:
			node.Fields.List = slices.DeleteFunc(node.Fields.List, func(f *ast.Field) bool {
				return len(f.Names) > 0 && !slices.ContainsFunc(f.Names, (*ast.Ident).IsExported)
			})
		}
		return true
	})
}

// mentions calls visit with each name in node that may refer to a declaration
// of its package.
func mentions(node ast.Node, visit func(name string)) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if node.Name != "_" {
				visit(node.Name)
			}
		case *ast.SelectorExpr:
			mentions(node.X, visit)
			return false
		case *ast.Field:
			mentions(node.Type, visit)
			return false
		}
		return true
	})
}
