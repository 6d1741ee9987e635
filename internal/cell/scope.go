package cell

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
)

// A scope is what one cell can use: it decides what each name means, and so what a
// program must hold and import.
type scope struct {
	Memory    // its decls have those of the values in place of the vars that they stand for
	cell      *Cell
	catalog   Catalog
	declared  map[string][]*decl
	selectors map[string][]string // of all declarations together
	fields    map[string]bool     // the names that some struct may have
	unsound   map[*decl]bool      // what is broken, or uses what is

	valueDecls map[string]*decl // of the values that can be loaded
	unusable   map[string]bool  // the values that have been lost, or cannot be loaded
	claimed    map[string]bool  // see [scope.claims]
	flags      map[string]bool  // see [scope.flagsToDefine]
	reused     []string         // see [scope.findReused]
}

func newScope(m Memory, c *Cell, catalog Catalog) *scope {
	all := m.values
	only := func(wanted func(*Value) bool) *scope {
		m.values = maps.Clone(all)
		maps.DeleteFunc(m.values, func(_ string, v *Value) bool { return !wanted(v) })
		return scopeOf(m, c, catalog)
	}
	// Which vars are values depends on what their declarations use.
	declared := only(func(v *Value) bool { return !v.ofVar })
	declared.claimed, declared.flags = declared.claims(all), declared.flagsToDefine()
	// A notebook that GoNB could run must not fail on what its earlier declarations gave.
	stale := m.redeclared && !m.statements && !m.keep
	counts := func(v *Value) bool { return !v.ofVar || declared.isKept(v.Name) && !stale }
	s := declared
	if slices.ContainsFunc(slices.Collect(maps.Values(all)), func(v *Value) bool { return v.ofVar && counts(v) }) {
		s = only(counts)
		s.claimed, s.flags = declared.claimed, declared.flags
	}
	s.findReused()
	return s
}

// scopeOf returns a scope in which all of m's values count.
func scopeOf(m Memory, c *Cell, catalog Catalog) *scope {
	s := &scope{Memory: m, cell: c, catalog: catalog, selectors: map[string][]string{}, fields: map[string]bool{}}
	if s.decls = slices.Clip(s.decls); c.callsMain() && m.main != nil {
		s.decls = append(s.decls, m.main)
	}
	s.addValues()
	s.declared = declares(s.decls)
	for _, d := range append(slices.Clip(s.decls), c.mainDecl()) {
		for name, selected := range d.selectors {
			s.selectors[name] = append(s.selectors[name], selected...)
		}
		for _, name := range d.fields {
			s.fields[name] = s.fields[name] || d.kind != token.FUNC || d == c.mainDecl()
		}
	}
	s.findUnsound()
	return s
}

// addValues gives each value that can be loaded a declaration, and takes away the initial
// value of each var that one stands for.
func (s *scope) addValues() {
	s.valueDecls, s.unusable = map[string]*decl{}, map[string]bool{}
	standIns := map[string]bool{}
	var added []*decl
	for _, name := range slices.Sorted(maps.Keys(s.values)) {
		v := s.values[name]
		if s.unusable[name] = s.Unusable(v) != ""; v.File != nil && !s.cell.apart && !s.unusable[name] {
			d := s.valueDecl(v)
			s.valueDecls[name], standIns[name] = d, v.ofVar
			added = append(added, d)
			for _, key := range slices.Sorted(maps.Keys(v.File.literals)) {
				if !slices.ContainsFunc(added, func(d *decl) bool { return d.keys()[0] == key }) {
					added = append(added, v.File.literals[key])
				}
			}
		}
	}
	if added == nil {
		return
	}
	for _, d := range slices.Backward(s.decls) {
		if rest := d.without(standIns); rest != nil {
			added = slices.Insert(added, 0, rest)
		}
	}
	s.decls = added
}

// valueDecl returns the declaration of a value's variable. It refers to all that loading it takes.
func (s *scope) valueDecl(v *Value) *decl {
	sp := s.speller()
	typ, _ := sp.spell(v.Type)
	d := &decl{kind: token.VAR, value: v, text: "var " + s.nameOf(v) + " " + typ, imports: sp.imports}
	d.src, d.line, d.col = v.Cell, v.Line, 1
	// Under this key it is reached only by what means it, and not by any that has its name.
	d.names, d.refs = []declared{{name: valuePrefix + v.Name}}, map[string]bool{}
	for _, name := range slices.Concat(ownNames(v.File.types), ownNames(v.File.shared), v.File.shared) {
		d.refs[name] = true
	}
	for _, other := range s.values {
		if other.File == v.File {
			d.refs[valuePrefix+other.Name] = true
		}
	}
	return d
}

func isPredeclared(name string) bool { return types.Universe.Lookup(name) != nil }

// nameOf returns what a program calls a value. One whose name is also Go's or a
// package's gets another, so that each use of that name can mean either.
func (s *scope) nameOf(v *Value) string {
	reserved := isPredeclared(v.Name) || v.Name == "init" || v.Name == "main"
	if !v.ofVar && (reserved || s.isDotted(v.Name) || len(s.named(v.Name)) > 0) {
		return valuePrefix + v.Name
	}
	return v.Name
}

// named returns the packages of a name that need no import line.
func (s *scope) named(name string) []string {
	return slices.DeleteFunc(slices.Clone(s.catalog.Named(name)), IsGenerated)
}

func (s *scope) isDotted(name string) bool {
	return slices.ContainsFunc(s.imports, func(imp Import) bool { return slices.Contains(imp.Exports, name) })
}

// meant returns the value that a use in d means, or nil. Where the name would have a
// meaning without the value, it keeps that.
func (s *scope) meant(d *decl, u use) *Value {
	v := s.values[u.name]
	if v == nil || u.key && s.fields[u.name] && !v.ofVar {
		return nil
	}
	predeclared := types.Universe.Lookup(u.name)
	_, isFunc := predeclared.(*types.Builtin)
	switch {
	case v.ofVar:
		return v
	case predeclared != nil && !isFunc:
		return nil
	case v.overrides && d == s.cell.mainDecl():
		return v
	case (isFunc || u.name == "main") && u.called, s.isDotted(u.name):
		return nil
	}
	exportsIt := func(path string) bool { return slices.Contains(s.catalog.Exports(path), u.selector) }
	if token.IsExported(u.selector) && slices.ContainsFunc(s.named(u.name), exportsIt) {
		return nil
	}
	return v
}

// valuesIn returns the values that some declarations use, each once.
func (s *scope) valuesIn(decls ...*decl) (list []*Value) {
	add := func(v *Value) {
		if v != nil && !slices.Contains(list, v) {
			list = append(list, v)
		}
	}
	for _, d := range decls {
		for _, u := range d.uses {
			add(s.meant(d, u))
		}
		if d == s.cell.mainDecl() {
			for _, name := range s.reused {
				add(s.values[name])
			}
		}
	}
	return list
}

// renames returns the edits that have d call values what the program does.
func (s *scope) renames(d *decl) (edits []edit) {
	for _, u := range d.uses {
		if v := s.meant(d, u); v != nil && s.valueDecls[v.Name] != nil && s.nameOf(v) != u.name {
			edits = append(edits, edit{u.offset, len(u.name), s.nameOf(v)})
		}
	}
	return edits
}

// needs returns the package-level names that d may refer to.
func (s *scope) needs(d *decl) []string {
	names := slices.Collect(maps.Keys(d.refs))
	if d.kind == token.TYPE {
		names = append(names, d.keys()...) // for its methods
	}
	for _, v := range s.valuesIn(d) {
		names = append(names, valuePrefix+v.Name)
	}
	if d == s.cell.mainDecl() {
		if names = append(names, s.reused...); s.cell.callsMain() {
			names = append(names, calledMain)
		}
	}
	return names
}

// reach returns the declarations that roots are or lead to, in order. A type comes
// without its unsound methods, so that only a cell that calls one fails.
func (s *scope) reach(roots ...*decl) []*decl {
	isAbsent := func(d *decl) bool { return d.receiver != "" && s.unsound[d] }
	seen := closure(roots, func(d *decl) (next []*decl) {
		if !isAbsent(d) {
			for _, name := range s.needs(d) {
				next = append(next, s.declared[name]...)
			}
		}
		return next
	})
	return slices.DeleteFunc(slices.Clone(s.decls), func(d *decl) bool { return !seen[d] || isAbsent(d) })
}
