package build

import (
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// An api is the exported names of a package, as its source shows them.
type api struct {
	names  []string // all, on any system
	funcs  []string // those of functions with no type parameters
	errors []string // those of variables that errors.New or fmt.Errorf makes, on every system
}

// parsed holds what apiIn has found, by the stamp of the folder.
var parsed sync.Map

// apiIn reads the package in a folder.
func apiIn(dir string) api {
	stamp, _ := stampOf([]string{dir})
	if known, ok := parsed.Load(stamp); ok {
		return known.(api)
	}
	var a api
	var others []string // names that are not functions, at least on some system
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !isSource(entry) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil || file.Name.Name == "main" {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if node.Recv == nil && node.Type.TypeParams == nil {
					a.funcs = append(a.funcs, node.Name.Name)
				} else if node.Recv == nil {
					others = append(others, node.Name.Name)
				}
			case *ast.TypeSpec:
				others = append(others, node.Name.Name)
			case *ast.ValueSpec:
				for i, id := range node.Names {
					others = append(others, id.Name)
					if id.IsExported() && i < len(node.Values) && makesError(node.Values[i]) && isPortable(path) {
						a.errors = append(a.errors, id.Name)
					}
				}
			}
			return false
		})
	}
	private := func(name string) bool { return !token.IsExported(name) }
	a.funcs, others = slices.DeleteFunc(a.funcs, private), slices.DeleteFunc(others, private)
	a.names = slices.Concat(a.funcs, others)
	a.funcs = slices.DeleteFunc(a.funcs, func(name string) bool { return slices.Contains(others, name) })
	parsed.Store(stamp, a)
	return a
}

func makesError(value ast.Expr) bool {
	call, ok := value.(*ast.CallExpr)
	return ok && slices.Contains([]string{"errors.New", "fmt.Errorf"}, types.ExprString(call.Fun))
}

// isPortable reports whether a file is built on systems that have nothing in common.
func isPortable(path string) bool {
	one := gobuild.Context{GOOS: "linux", GOARCH: "amd64", CgoEnabled: true, ReleaseTags: gobuild.Default.ReleaseTags}
	other := gobuild.Context{GOOS: "wasip1", GOARCH: "wasm", ReleaseTags: gobuild.Default.ReleaseTags}
	here, _ := gobuild.Default.MatchFile(filepath.Split(path))
	first, _ := one.MatchFile(filepath.Split(path))
	second, _ := other.MatchFile(filepath.Split(path))
	return here && first && second
}
