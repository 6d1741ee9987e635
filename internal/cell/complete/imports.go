package complete

import (
	"context"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/cell"
)

// addImports gives each file the imports that it uses, as the engine would:
// those written in any file, earlier files first, and then the automatic ones.
// It returns the path of all that could be imported, by name.
func (l *loader) addImports(ctx context.Context, files []*ast.File) map[string]string {
	automatic, _ := l.notebook.Packages(ctx) // the notebook's own names work without them
	paths := map[string]string{}
	for name, choices := range automatic {
		paths[name] = choices[0]
	}
	var dotted []string
	for _, file := range slices.Backward(files) {
		for name, used := range selections(file) {
			if choices := automatic[name]; len(choices) > 1 && !imports(files, name) {
				paths[name] = l.choose(ctx, choices, used)
			}
		}
		for _, spec := range file.Imports {
			if name := l.importName(ctx, spec); name == "." {
				dotted = append(dotted, importPath(spec))
			} else if name != "_" {
				paths[name] = importPath(spec)
			}
		}
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			for _, name := range owners(decl) {
				delete(paths, name)
			}
		}
	}
	for _, file := range files {
		var specs []*ast.ImportSpec
		for name := range selections(file) {
			if path, ok := paths[name]; ok {
				specs = append(specs, importSpec(name, path))
			}
		}
		for _, path := range dotted {
			specs = append(specs, importSpec(".", path))
		}
		setImports(file, specs)
	}
	return paths
}

// importName returns the name that an import declares, which may not be the one that its path suggests.
func (l *loader) importName(ctx context.Context, spec *ast.ImportSpec) string {
	if spec.Name == nil {
		if p, err := l.load(ctx, importPath(spec)); err == nil && p.types != nil {
			return p.types.Name()
		}
	}
	return importName(spec)
}

// imports reports whether one of the files imports a package under that name.
func imports(files []*ast.File, name string) bool {
	return slices.ContainsFunc(files, func(file *ast.File) bool {
		return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importName(spec) == name })
	})
}

// choose returns the first of several packages of one name that has all the
// members used, counting the one being typed by how it begins.
func (l *loader) choose(ctx context.Context, paths, used []string) string {
	for _, path := range paths {
		p, err := l.load(ctx, path)
		if err != nil {
			continue
		}
		lacks := func(member string) bool {
			prefix, typing := strings.CutSuffix(member, placeholder)
			return !slices.ContainsFunc(p.types.Scope().Names(), func(name string) bool {
				return name == member || typing && strings.HasPrefix(name, prefix)
			})
		}
		if !slices.ContainsFunc(used, lacks) {
			return path
		}
	}
	return paths[0]
}

func importSpec(name, path string) *ast.ImportSpec {
	quoted := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(path)}
	return &ast.ImportSpec{Name: ast.NewIdent(name), Path: quoted}
}

// selections returns the names that come before a dot in file, each with the
// names that follow it.
func selections(file *ast.File) map[string][]string {
	names := map[string][]string{}
	for node := range ast.Preorder(file) {
		if sel, ok := node.(*ast.SelectorExpr); ok {
			if id, ok := sel.X.(*ast.Ident); ok {
				names[id.Name] = append(names[id.Name], sel.Sel.Name)
			}
		}
	}
	return names
}

// setImports gives file those imports and no others.
func setImports(file *ast.File, specs []*ast.ImportSpec) {
	imports := &ast.GenDecl{Tok: token.IMPORT}
	for _, spec := range specs {
		imports.Specs = append(imports.Specs, spec)
	}
	file.Imports = specs
	file.Decls = slices.DeleteFunc(file.Decls, func(d ast.Decl) bool {
		gen, ok := d.(*ast.GenDecl)
		return ok && gen.Tok == token.IMPORT
	})
	if len(specs) > 0 {
		file.Decls = slices.Insert(file.Decls, 0, ast.Decl(imports))
	}
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// importName returns the name that an import declares.
func importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return cell.GuessName(importPath(spec))
}
