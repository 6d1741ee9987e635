package cell

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Memory is what earlier cells have declared. Its zero value is empty, and
// its methods return a new one, so a cell that fails changes nothing.
type Memory struct {
	imports []Import
	decls   []*decl
	locals  map[string]*Source // the last cell whose main had a variable of that name
	main    *decl              // the last func main, for statements that call it

	values map[string]*Value
	keep   bool // %keep is on
	// Whether any cell has had statements with no "%%", and whether any has replaced a declaration.
	statements, redeclared bool
	// importable holds what programs have imported. Only so is an internal package known to be the notebook's own.
	importable map[string]bool

	broken   []Broken
	outdated map[string]*Outdated // by key
}

// With returns the memory after a cell. What the cell declares replaces all of
// the same name, and takes its place, so that running a cell again changes nothing.
func (m Memory) With(c *Cell) Memory {
	gone := map[string]bool{}
	for _, imp := range c.Imports {
		gone[imp.key()] = true
	}
	for _, d := range c.decls {
		for _, key := range d.keys() {
			gone[key] = true
		}
	}
	next, first := m.without(gone)
	next.decls = slices.Insert(next.decls, first, c.decls...)
	for _, imp := range c.Imports {
		next.imports = slices.DeleteFunc(next.imports, func(old Import) bool { return old.key() == imp.key() })
		next.imports = append(next.imports, imp)
	}
	if c.main != nil && len(c.main.locals) > 0 {
		next.locals = map[string]*Source{}
		maps.Copy(next.locals, m.locals)
		for _, name := range c.main.localNames() {
			next.locals[name] = c.Source
		}
	}
	next.statements = m.statements || c.hasStatements()
	next.main, next.broken = cmp.Or(c.callable, m.main), next.retried(c)
	return next
}

// without drops the given keys, and returns the place of the first declaration to go.
func (m Memory) without(gone map[string]bool) (next Memory, first int) {
	next, first = m, -1
	next.imports, next.decls = nil, nil
	next.values, next.outdated = withoutKeys(m.values, gone), withoutKeys(m.outdated, gone)
	for _, imp := range m.imports {
		if !gone[imp.key()] {
			next.imports = append(next.imports, imp)
		}
	}
	for _, d := range m.decls {
		rest := d.without(gone)
		if next.redeclared = next.redeclared || rest != d; rest != nil {
			next.decls = append(next.decls, rest)
		} else if first < 0 {
			first = len(next.decls)
		}
	}
	if first < 0 {
		first = len(next.decls)
	}
	return next, first
}

func withoutKeys[V any](m map[string]V, gone map[string]bool) map[string]V {
	left := map[string]V{}
	for key, v := range m {
		if !gone[key] {
			left[key] = v
		}
	}
	return left
}

// An Entry names something that is remembered.
type Entry struct {
	Kind string // "import", "const", "type", "var", "func" or "value"
	Name string // "Type.Method" for a method
	Note string // a value's type, or why it cannot be used
}

// Entries lists what is remembered, by kind and name.
func (m Memory) Entries() []Entry {
	var entries []Entry
	for _, imp := range m.imports {
		entries = append(entries, Entry{Kind: "import", Name: listedName(imp.key())})
	}
	for _, d := range m.decls {
		for _, key := range d.keys() {
			entries = append(entries, Entry{Kind: d.kind.String(), Name: listedName(key)})
		}
	}
	for _, v := range m.values {
		if v.ofVar {
			continue
		}
		e := Entry{"value", v.Name, shortType(v.Type)}
		if why := m.Unusable(v); why != "" {
			e.Note = "(not kept: " + why + ")"
		}
		entries = append(entries, e)
	}
	kinds := []string{"import", "const", "type", "var", "func", "value"}
	slices.SortFunc(entries, func(a, b Entry) int {
		if a.Kind != b.Kind {
			return slices.Index(kinds, a.Kind) - slices.Index(kinds, b.Kind)
		}
		return strings.Compare(a.Name, b.Name)
	})
	return slices.Compact(entries)
}

// listedName returns a key as users write it: the path of a blank or dot
// import, and "_" for any blank declaration.
func listedName(key string) string {
	if path, ok := strings.CutPrefix(key, "import "); ok {
		return path
	}
	name, _, _ := strings.Cut(key, " ")
	return name
}

// Forget returns the memory without the named entry, and all that went with it:
// a type takes its methods along.
func (m Memory) Forget(name string) (Memory, []Entry) {
	name = strings.Replace(name, "~", ".", 1) // GoNB's spelling of a method
	gone := map[string]bool{}
	for _, imp := range m.imports {
		gone[imp.key()] = imp.Name == name || imp.Path == name
	}
	for _, d := range m.decls {
		for _, key := range d.keys() {
			gone[key] = listedName(key) == name || d.receiver != "" && d.receiver == name
		}
	}
	gone[name] = true
	next, _ := m.without(gone)
	left := next.Entries()
	return next, slices.DeleteFunc(m.Entries(), func(e Entry) bool {
		return slices.ContainsFunc(left, func(l Entry) bool { return l.Kind == e.Kind && l.Name == e.Name })
	})
}

// Local returns the last cell in which name was a variable of main, or nil.
func (m Memory) Local(name string) *Source { return m.locals[name] }

// NameAt returns the name of what is declared at a line of a cell, or "".
func (m Memory) NameAt(src *Source, line int) string {
	if d := m.declAt(src, line); d != nil {
		return d.name()
	}
	return ""
}

func (m Memory) declAt(src *Source, line int) *decl {
	for _, d := range m.decls {
		if d.src == src && d.line <= line && line <= d.line+strings.Count(d.text, "\n") {
			return d
		}
	}
	return nil
}

// Declares returns the cell that declared a name, or nil.
func (m Memory) Declares(name string) *Source {
	for _, d := range m.decls {
		if slices.Contains(d.keys(), name) {
			return d.src
		}
	}
	return nil
}

// String returns the imports, declarations and values as Go source, with no package clause.
func (m Memory) String() string {
	var b strings.Builder
	values, imports := m.valueDeclarations()
	for _, imp := range slices.Concat(m.imports, imports) {
		fmt.Fprintf(&b, "import %s %q\n", imp.Name, imp.Path)
	}
	for _, d := range m.decls {
		fmt.Fprintf(&b, "\n%s%s%s\n", d.before, d.text, d.after)
	}
	return b.String() + values
}

// declares returns the declarations of each package-level name. A type's
// methods count as part of it.
func declares(decls []*decl) map[string][]*decl {
	index := map[string][]*decl{}
	for _, d := range decls {
		for _, name := range d.defines() {
			index[name] = append(index[name], d)
		}
	}
	return index
}

// defines returns the package-level names whose meaning d is part of.
func (d *decl) defines() []string {
	if d.receiver != "" {
		return []string{d.receiver}
	}
	if d.kind == token.FUNC && d.effects {
		return nil // nothing can refer to an init function
	}
	return d.keys()
}
