package cell

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"gridbook/internal/values"
)

// A Value is a variable that a cell has left to later ones. It is never changed.
//
// Its type is learnt from the program that saved it. So a value is pending, with
// neither a file nor a reason for being lost, if its cell was read and not run.
type Value struct {
	Name string
	Cell *Source // which made it
	Line int
	Type string // as a [values.Group] spells it
	File *File
	Lost string // why it could not be kept

	with      string // all the names that its statement or its call made, as in [local]
	ofVar     bool   // it takes the place of a remembered var's initial value
	unclaimed bool   // that var still starts afresh under "%%"
	action    bool   // it holds nothing, and tells that an initialiser with no name has run
	overrides bool   // under %keep, it takes the place of a package or a built-in function
}

// Pending reports whether the value's cell has yet to run.
func (v *Value) Pending() bool { return v.File == nil && v.Lost == "" && !v.action }

// A File holds values that share memory. All are loaded, or none.
type File struct {
	Name string // in the session's store

	types, shared []string
	literals      map[string]*decl // those of shared that are function literals
	// The functions of other packages that its cells used. Only by linking those can a program
	// get a type that is private to its package.
	links []string
}

// Value returns the value of that name, or nil.
func (m Memory) Value(name string) *Value { return m.values[name] }

// Keeping returns the memory under %keep.
func (m Memory) Keeping() Memory {
	m.keep = true
	return m
}

// Reset returns an empty memory, which is under %keep if m is.
func (m Memory) Reset() Memory { return Memory{keep: m.keep} }

// WithValues returns the memory with values in place of any earlier ones of their names.
func (m Memory) WithValues(list []*Value) Memory {
	if len(list) == 0 {
		return m
	}
	replaced := map[string]bool{}
	for _, v := range list {
		old := m.values[v.Name]
		replaced[v.Name] = !v.ofVar && (old == nil || old.Cell != v.Cell)
		if !v.ofVar && (old == nil || old.Type != v.Type) {
			// The new type may mend them. If it does not, the next cell that could fail finds out.
			m.broken = slices.DeleteFunc(slices.Clone(m.broken), func(b Broken) bool { return b.decl.mentions(v.Name) })
		}
	}
	m, _ = m.without(replaced) // which makes its own copy of the values
	for _, v := range list {
		m.values[v.Name] = v
	}
	return m
}

// Saved returns the values that a program left, by its report. The names of its files
// begin with prefix.
func (p *Program) Saved(report *values.Report, prefix string) []*Value {
	list := slices.DeleteFunc(slices.Clone(p.Makes), func(v *Value) bool { return !v.action })
	all := p.Makes
	if !p.IsCheck {
		// What the cell has made takes the place of what it has loaded.
		all = slices.Concat(p.Makes, p.Loads, p.optional)
	}
	add := func(name string, change func(*Value)) {
		if i := slices.IndexFunc(all, func(v *Value) bool { return v.Name == name }); i >= 0 {
			v := *all[i]
			change(&v)
			list = append(list, &v)
		}
	}
	for _, group := range report.Groups {
		f := &File{Name: prefix + group.Suffix, types: group.Types, shared: group.Shared, links: p.links}
		f.literals = maps.Clone(p.literals)
		maps.DeleteFunc(f.literals, func(key string, _ *decl) bool { return !slices.Contains(f.shared, key) })
		for name, typ := range group.Vars {
			add(name, func(v *Value) { v.Type, v.File = typ, f })
		}
	}
	for name, why := range report.Lost {
		add(name, func(v *Value) { v.File, v.Lost = nil, why })
	}
	// The results of one call belong together, as a context and its cancel do. If one starts afresh, all must.
	for _, lost := range p.Makes {
		for _, v := range list {
			if why := report.Lost[lost.Name]; why != "" && lost.ofVar && lost.with != "" && v.with == lost.with && v.Lost == "" {
				v.File, v.Lost = nil, fmt.Sprintf("it was made along with %s, which could not be kept", lost.Name)
			}
		}
	}
	return list
}

// Unfinished returns what a cell leaves if its program does not end well: all that it
// declares, as lost for a reason.
func (v Values) Unfinished(c *Source, why string) (lost []*Value) {
	for _, made := range v.Makes {
		if made.Cell == c {
			changed := *made
			changed.Lost, changed.unclaimed = why, made.ofVar
			lost = append(lost, &changed)
		}
	}
	return lost
}

// Failed is [Values.Unfinished] for a cell that fails. It leaves the values as they were, but
// has the initialisers of its remembered vars run again only for a cell that uses them.
func (v Values) Failed(c *Source) []*Value {
	return slices.DeleteFunc(v.Unfinished(c, "that cell failed"), func(v *Value) bool { return !v.ofVar })
}

// Unusable returns why a program could not load a value, as far as can be told without
// running one, or "".
func (m Memory) Unusable(v *Value) string {
	if v.File == nil {
		return v.Lost
	}
	if _, ok := m.speller().spell(v.Type); !ok {
		return fmt.Sprintf("its type, %s, is private to a package", shortType(v.Type))
	}
	kinds := map[string]token.Token{}
	for _, d := range m.decls {
		for _, key := range d.keys() {
			kinds[key] = d.kind
		}
	}
	for _, name := range ownNames(v.File.types) {
		if kinds[name] != token.TYPE {
			return fmt.Sprintf("it needs the type %s, which is not remembered", name)
		}
	}
	for _, key := range v.File.shared {
		name, own := strings.CutPrefix(key, "main.")
		if method, ok := strings.CutPrefix(key, "(*main."); ok {
			name, own = strings.Replace(method, ")(nil)", "", 1), true
		}
		if own && kinds[name] != token.FUNC {
			return fmt.Sprintf("it holds %s, which is no longer remembered", name)
		}
	}
	return ""
}

// valueDeclarations returns, for an editor, the values as Go source, and the imports that it needs.
func (m Memory) valueDeclarations() (source string, imports []Import) {
	var b strings.Builder
	sp := m.speller()
	for _, name := range slices.Sorted(maps.Keys(m.values)) {
		if v := m.values[name]; v.File != nil && !v.ofVar && m.Unusable(v) == "" && !isPredeclared(name) {
			typ, _ := sp.spell(v.Type)
			fmt.Fprintf(&b, "\n// %s is kept from %s.\nvar %[1]s %[3]s\n", name, v.Cell.Name, typ)
		}
	}
	return b.String(), sp.imports
}
