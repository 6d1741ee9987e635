package complete

import (
	"context"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"gridbook/internal/stamp"
)

// A loader type-checks the exported face of packages from their source. That
// needs no compiler, so it is as quick with an empty build cache as with a full
// one, and it has the doc comments at hand.
type loader struct {
	notebook Notebook
	fset     *token.FileSet
	packages map[string]*pkg // by import path; nil while being loaded
	modules  string          // as they were when it began
}

// A pkg is a loaded package.
type pkg struct {
	types *types.Package
	files []*ast.File // trimmed to what its API needs
	dir   string
	stamp string // of dir, when it was read
}

func newLoader(notebook Notebook) *loader {
	return &loader{notebook, token.NewFileSet(), map[string]*pkg{}, modulesOf(notebook)}
}

func modulesOf(notebook Notebook) string {
	if fetcher, ok := notebook.(Fetcher); ok {
		return fetcher.Modules()
	}
	return ""
}

// stale reports whether a loaded package has been edited since, or a module fetched.
func (l *loader) stale() bool {
	for _, p := range l.packages {
		if p.stamp != folderStamp(p.dir) {
			return true
		}
	}
	return l.modules != modulesOf(l.notebook)
}

// folderStamp returns a string that changes when a file in dir does. Go's own
// packages and downloaded modules are never edited, and are not looked at.
func folderStamp(dir string) string {
	if strings.Contains(dir, "@v") || isStandard(dir) {
		return ""
	}
	var s strings.Builder
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			s.WriteString(info.Name() + " " + stamp.Of(info))
		}
	}
	return s.String()
}

// isStandard reports whether dir is in the source tree of a Go installation.
func isStandard(dir string) bool {
	const src = string(filepath.Separator) + "src" + string(filepath.Separator)
	at := strings.LastIndex(dir, src)
	if at < 0 {
		return false
	}
	_, err := os.Stat(filepath.Join(dir[:at], "src", "builtin", "builtin.go"))
	return err == nil
}

// load returns the package with that import path.
func (l *loader) load(ctx context.Context, path string) (*pkg, error) {
	if p, seen := l.packages[path]; p != nil {
		return p, nil
	} else if seen {
		return nil, fmt.Errorf("%s imports itself", path)
	}
	if importer, ok := l.notebook.(Importer); ok {
		imported, err := importer.Import(ctx, path)
		return &pkg{types: imported}, err
	}
	dir, err := l.dir(ctx, path)
	if err != nil {
		return nil, err
	}
	p := &pkg{dir: dir, stamp: folderStamp(dir)}
	if p.files = l.parseDir(dir); len(p.files) == 0 {
		return nil, fmt.Errorf("no Go files in %s", dir)
	}
	l.packages[path] = nil
	switch path {
	case "builtin": // read for its comments alone
	case "unsafe":
		p.types = types.Unsafe
	default:
		trim(p.files)
		p.types = l.check(ctx, path, p.files, nil)
	}
	if err := ctx.Err(); err != nil { // its imports may be missing
		delete(l.packages, path)
		return nil, err
	}
	l.packages[path] = p
	return p, nil
}

func (l *loader) dir(ctx context.Context, path string) (string, error) {
	if path == "builtin" {
		dir, err := l.notebook.PackageDir(ctx, "fmt")
		return filepath.Join(filepath.Dir(dir), path), err
	}
	return l.notebook.PackageDir(ctx, path)
}

// parseDir parses the files in dir that this platform builds.
func (l *loader) parseDir(dir string) []*ast.File {
	platform := build.Default
	platform.CgoEnabled = false // the pure Go variants have the same API
	var files []*ast.File
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if ok, _ := platform.MatchFile(dir, name); !ok {
			continue
		}
		file, _ := parser.ParseFile(l.fset, filepath.Join(dir, name), nil, parseMode)
		if file != nil && file.Name.Name != "" {
			files = append(files, file)
		}
	}
	return files
}

const parseMode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors

// check type-checks files as far as they make sense.
func (l *loader) check(ctx context.Context, path string, files []*ast.File, info *types.Info) *types.Package {
	config := types.Config{
		FakeImportC: true,
		Error:       func(error) {},
		Importer: importerFunc(func(path string) (*types.Package, error) {
			p, err := l.load(ctx, path)
			if err != nil {
				return nil, err
			}
			return p.types, nil
		}),
	}
	checked, _ := config.Check(path, l.fset, files, info)
	return checked
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }
