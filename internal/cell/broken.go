package cell

import "slices"

// A Broken is a remembered declaration that has stopped compiling, because of a later cell.
// Programs leave it out unless they use it.
type Broken struct {
	Name  string // "Type.Method" for a method
	Fault *Error

	decl *decl
	by   *Source // the cell that found it so
}

// Break returns the memory with a note that the declarations at some faults do not compile
// along with a cell, and those of them that were not known to be broken.
func (m Memory) Break(c *Cell, faults []*Error) (Memory, []Broken) {
	next := m.With(c)
	var added []Broken
	for _, fault := range faults {
		d := next.declAt(fault.Source, fault.Line)
		isIt := func(b Broken) bool { return b.decl == d }
		known := slices.ContainsFunc(next.broken, isIt) || slices.ContainsFunc(added, isIt)
		if d != nil && d.src != c.Source && !known {
			added = append(added, Broken{d.name(), fault, d, c.Source})
		}
	}
	m.broken = slices.Concat(m.broken, added)
	return m, added
}

// SetAside returns the memory with a cell's initialisers counted as broken, for a reason.
func (m Memory) SetAside(c *Cell, why string) Memory {
	for _, d := range c.decls {
		if d.effects {
			fault := &Error{Source: d.src, Line: d.line, Msg: why}
			m.broken = append(slices.Clip(m.broken), Broken{d.name(), fault, d, nil})
		}
	}
	return m
}

// Broken returns the declarations that are known not to compile.
func (m Memory) Broken() []Broken { return m.broken }

// BrokenMethod returns a method of that name that programs leave out, with the fault that is the cause.
func (m Memory) BrokenMethod(name string, catalog Catalog) (Broken, bool) {
	s := newScope(m, &Cell{}, catalog)
	for _, d := range s.decls {
		if d.receiver == "" || d.names[0].name != name || !s.unsound[d] {
			continue
		}
		causes := []*decl{d}
		for _, needed := range s.needs(d) {
			causes = append(causes, s.reach(s.declared[needed]...)...)
		}
		for _, b := range m.broken {
			if slices.ContainsFunc(causes, b.decl.isSame) {
				return Broken{Name: d.keys()[0], Fault: b.Fault}, true
			}
		}
	}
	return Broken{}, false
}

// retried returns the broken declarations that a cell, which m holds, cannot have mended.
func (m Memory) retried(c *Cell) []Broken {
	if m.broken == nil {
		return nil
	}
	affected := affected(m.decls, c)
	return slices.DeleteFunc(slices.Clone(m.broken), func(b Broken) bool {
		gone := !slices.ContainsFunc(m.decls, b.decl.isSame)
		return gone || b.by != c.Source && slices.ContainsFunc(affected, b.decl.isSame)
	})
}

// isSame reports whether both are one declaration, even if one has lost some of its names.
func (d *decl) isSame(other *decl) bool {
	return d.src == other.src && d.line == other.line && d.col == other.col && other.value == nil
}

// findUnsound finds the broken declarations, and the earlier cells' that would bring one into a program.
func (s *scope) findUnsound() {
	s.unsound = map[*decl]bool{}
	spreads := func(d *decl) bool { return s.unsound[d] && d.receiver == "" } // a method can be left out
	for more := s.broken != nil; more; {
		more = false
		for _, d := range s.decls {
			isBroken := slices.ContainsFunc(s.broken, func(b Broken) bool { return b.decl.isSame(d) })
			bringsOne := slices.ContainsFunc(s.needs(d), func(name string) bool {
				return slices.ContainsFunc(s.declared[name], spreads)
			})
			if !s.unsound[d] && d.src != s.cell.Source && (isBroken || bringsOne) {
				s.unsound[d], more = true, true
			}
		}
	}
}
