package build

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"gridbook/internal/cell"
	"gridbook/internal/host/library"
)

// preferred wins among packages of one name that fit equally well.
var preferred = []string{"math/rand", "math/rand/v2", "text/template", "text/scanner", "runtime/pprof"}

// registering lists the trees of the standard library that act on other packages
// merely by being linked: they register image formats, hashes, handlers or zones.
var registering = []string{"crypto", "expvar", "image/gif", "image/jpeg", "image/png", "net/http/pprof", "time/tzdata"}

// A catalog holds the packages that need no import line: the standard library's,
// the library's, and those of the notebook's own and fetched modules.
// It reads each part when first asked, and serves one cell.
type catalog struct {
	std   table
	ours  func() table
	seen  *atomic.Pointer[table] // what ours gave for an earlier cell
	own   func() table
	added func() table
	dir   func(path string) (string, error)
	apis  map[string]api
}

// A table holds import paths by package name, the likeliest first.
type table map[string][]string

// Catalog returns a catalog, which runs any go command under ctx.
func (c *Context) Catalog(ctx context.Context) cell.Catalog { return c.catalog(ctx) }

func (c *Context) catalog(ctx context.Context) *catalog {
	return &catalog{
		std:  c.std(),
		seen: &c.libraryTable,
		ours: sync.OnceValue(func() table {
			t := table{}
			for _, dir := range library.Public {
				t.addTree(filepath.Join(c.library, dir), "gridbook/"+dir)
			}
			t.add(library.EChartsPackages...)
			c.libraryTable.Store(&t)
			return t
		}),
		own: sync.OnceValue(func() table {
			t, p := table{}, c.project()
			for _, mod := range p.modules {
				t.addVisible(mod.dir, mod.path, p)
			}
			return t
		}),
		added: sync.OnceValue(func() table {
			t := table{}
			for _, mod := range c.addedModules() {
				t.addTree(mod.dir, mod.path)
			}
			// These come last, since a user's package may well be named cache or widgets.
			t.add(library.GoNBPackages...)
			return t
		}),
		dir:  func(path string) (string, error) { return c.PackageDir(ctx, path, true) },
		apis: map[string]api{},
	}
}

// Named implements [cell.Catalog].
func (c *catalog) Named(name string) []string {
	// The library seldom gains a package, so it is read again only for a name that is not found.
	if seen := c.seen.Load(); seen != nil {
		if paths := slices.Concat(c.std[name], (*seen)[name], c.own()[name]); len(paths) > 0 {
			return paths
		}
	}
	if paths := slices.Concat(c.std[name], c.ours()[name], c.own()[name]); len(paths) > 0 {
		return paths
	}
	return c.added()[name] // a module that was fetched may be large, so it is read last
}

// Packages returns what a catalog's Named does, for every name.
func (c *Context) Packages(ctx context.Context) map[string][]string {
	all, known := map[string][]string{}, c.catalog(ctx)
	for _, t := range []table{known.std, known.ours(), known.own(), known.added()} {
		for name := range t {
			all[name] = known.Named(name)
		}
	}
	return all
}

// Inert implements [cell.Catalog].
func (c *catalog) Inert(path string) bool {
	if c.std.has(path) {
		return !slices.ContainsFunc(registering, func(tree string) bool { return within(path, tree) })
	}
	return isLibrary(path)
}

// Standard implements [cell.Catalog].
func (c *catalog) Standard(path string) bool { return c.std.has(path) }

// Exports implements [cell.Catalog].
func (c *catalog) Exports(path string) []string { return c.apiOf(path).names }

// Funcs implements [cell.Members].
func (c *catalog) Funcs(path string) []string { return c.apiOf(path).funcs }

// Errors implements [cell.Members].
func (c *catalog) Errors(path string) []string { return c.apiOf(path).errors }

func (c *catalog) apiOf(path string) api {
	found, ok := c.apis[path]
	if !ok {
		if dir, err := c.dir(path); err == nil {
			found = apiIn(dir)
		}
		c.apis[path] = found
	}
	return found
}

func isSource(entry fs.DirEntry) bool {
	return strings.HasSuffix(entry.Name(), ".go") && !strings.HasSuffix(entry.Name(), "_test.go")
}

// stdTables holds, for each installation of Go, a function that returns its standard library's table.
var stdTables sync.Map

// std returns the standard library's table. An upgrade of Go may leave it in the same folder.
func (c *Context) std() table {
	root := c.Go.Root
	get, _ := stdTables.LoadOrStore(root+c.Go.Version, sync.OnceValue(func() table {
		t := table{}
		t.addTree(filepath.Join(root, "src"), "")
		return t
	}))
	return get.(func() table)()
}

// maxFolders bounds the search of a module that is a whole home folder.
const maxFolders = 5000

var notPackages = []string{"vendor", "testdata", "node_modules"}

// add adds packages after those of the same name.
func (t table) add(paths ...string) {
	for _, path := range paths {
		if name := cell.GuessName(path); !t.has(path) {
			t[name] = append(t[name], path)
		}
	}
}

// addTree adds the packages in a folder, whose import path is prefix, and below it.
func (t table) addTree(dir, prefix string) { t.addVisible(dir, prefix, project{}) }

// addVisible is addTree, with the internal packages that a project's folder may import.
func (t table) addVisible(dir, prefix string, from project) {
	budget := maxFolders
	var visit func(dir, importPath string)
	visit = func(dir, importPath string) {
		entries, _ := os.ReadDir(dir)
		isModule := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "go.mod" })
		if budget--; budget < 0 || isModule && importPath != prefix {
			return
		}
		// Package builtin is documentation only.
		if importPath != "" && importPath != "builtin" && slices.ContainsFunc(entries, isSource) {
			name := cell.GuessName(importPath)
			t[name] = append(t[name], importPath)
			slices.SortFunc(t[name], byPreference)
			t[name] = slices.Compact(t[name])
		}
		for _, entry := range entries {
			name := entry.Name()
			ignored := name[0] == '.' || name[0] == '_' || slices.Contains(notPackages, name)
			if below := path.Join(importPath, name); entry.IsDir() && !ignored && from.mayImport(below) {
				visit(filepath.Join(dir, name), below)
			}
		}
	}
	visit(dir, prefix)
}

func byPreference(a, b string) int {
	rank := func(path string) int {
		if i := slices.Index(preferred, path); i >= 0 {
			return i
		}
		return len(preferred)
	}
	return cmp.Or(rank(a)-rank(b), len(a)-len(b), strings.Compare(a, b))
}

func (t table) has(path string) bool { return slices.Contains(t[cell.GuessName(path)], path) }
