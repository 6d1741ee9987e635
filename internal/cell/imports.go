package cell

import (
	"go/token"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// An Import is one package that a cell imports.
type Import struct {
	Path    string
	Name    string   // what code calls it; unless Renamed, a guess that the caller may correct
	Renamed bool     // the cell gives the name
	Exports []string // the names that a dot import brings in, for the caller to fill in

	src        *Source // nil for an automatic import
	line       int
	start, end int    // in its cell
	preamble   string // the C code above import "C"
}

// Error returns an error at the line of the import.
func (imp Import) Error(msg string) *Error { return &Error{Source: imp.src, Line: imp.line, Msg: msg} }

func (imp Import) key() string {
	if imp.Name == "_" || imp.Name == "." {
		return "import " + imp.Path
	}
	return imp.Name
}

// Selected returns the y of each name.y in the cell, if name can be a package.
func (c *Cell) Selected(name string) []string {
	var selected []string
	for _, d := range append(slices.Clip(c.decls), c.mainDecl()) {
		selected = append(selected, d.selectors[name]...)
	}
	if slices.ContainsFunc(selected, func(y string) bool { return !token.IsExported(y) }) {
		return nil
	}
	return selected
}

// GuessName returns the name that a package with this import path is likely to have.
func GuessName(importPath string) string {
	name := path.Base(importPath)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil && strings.Contains(importPath, "/") {
		name = path.Base(path.Dir(importPath))
	}
	name = strings.TrimPrefix(name, "go-")
	endsName := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if i := strings.IndexFunc(name, endsName); i >= 0 {
		name = name[:i]
	}
	return name
}

// A Catalog knows the packages that need no import line.
type Catalog interface {
	// Named returns the paths of the packages with this name, the likeliest first.
	Named(name string) []string
	// Exports returns the names that a package exports.
	Exports(path string) []string
	// Inert reports whether leaving a package out can change nothing in a
	// program that does not use it. One that registers an image format can.
	Inert(path string) bool
	// Standard reports whether a package comes with Go.
	Standard(path string) bool
}

// importsOf returns the imports that d needs.
func (s *scope) importsOf(d *decl) []Import {
	imports := slices.Clone(d.imports)
	// isFree reports whether d uses a name that nothing in the notebook accounts for.
	isFree := func(name string) bool {
		unmeant := func(u use) bool { return u.name == name && s.meant(d, u) == nil }
		return d.refs[name] && s.declared[name] == nil && slices.ContainsFunc(d.uses, unmeant)
	}
	for _, imp := range s.imports {
		if imp.Name == "." && slices.ContainsFunc(imp.Exports, isFree) {
			imports = append(imports, imp)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.selectors)) {
		if !isFree(name) || name == "_" {
			continue
		}
		if i := slices.IndexFunc(s.imports, func(imp Import) bool { return imp.Name == name }); i >= 0 {
			imports = append(imports, s.imports[i])
		} else if path := s.choose(name, d.selectors[name]); path != "" {
			imports = append(imports, Import{Path: path, Name: name})
		}
	}
	return imports
}

// choose returns the package that name stands for, given what is selected from
// it, or "". One package for the whole notebook is best, since then a type means
// the same everywhere; failing that, each declaration has its own.
func (s *scope) choose(name string, selected []string) string {
	paths := s.named(name)
	if len(paths) == 1 && s.locals[name] == nil {
		return paths[0]
	}
	best, most := "", 0
	for _, path := range paths {
		exports := s.catalog.Exports(path)
		count := func(names []string) (n int) {
			for _, name := range names {
				if slices.Contains(exports, name) {
					n++
				}
			}
			return n
		}
		if all := s.selectors[name]; count(all) == len(all) {
			return path
		}
		if n := count(selected); n > most {
			best, most = path, n
		}
	}
	if best == "" && len(paths) > 0 && s.locals[name] == nil {
		return paths[0] // so that the compiler names the selector
	}
	return best
}
