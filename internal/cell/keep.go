package cell

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
)

const keptName = generated + "kept"

var keptImport = Import{Path: "gridbook/kernel_ext/kept", Name: keptName}

// IsGenerated reports whether a package is only for the code that is written around a cell.
func IsGenerated(path string) bool { return strings.HasPrefix(path+"/", keptImport.Path+"/") }

// A Members is a [Catalog] that knows more of what packages export. Without it, values that
// hold a package's functions, errors or private types may not be kept.
type Members interface {
	// Funcs returns the exported functions that have no type parameters.
	Funcs(path string) []string
	// Errors returns exported variables of type error, which the package has on every system.
	Errors(path string) []string
}

// Values tells what a cell has to do with values.
type Values struct {
	Uses  []*Value // what its code reaches, even if pending or lost
	Loads []*Value // those that can be loaded, and all that share their files
	Makes []*Value // pending until it has run
	// Hides lists the cell's variables that are not kept, because their names are taken.
	Hides []string
	// Late lists the names that its function literals use. They mean whatever has the name when one is called.
	Late    []string
	IsCheck bool // as in [Plan]

	watched []string // remembered vars that are not kept, though the cell may change them
	rebound []string // locals that are assigned to the value of that name, which a function uses
}

// Any reports whether the program deals with package kept at all.
func (v Values) Any() bool { return v.saves() || len(v.watched) > 0 }

func (v Values) saves() bool { return len(v.Loads)+len(v.Makes) > 0 }

// Rebinds reports whether the program compiles only if some variables keep their types.
func (v Values) Rebinds() bool { return len(v.rebound) > 0 }

// MayHaveValues is a quick test that is true of any cell that uses or makes a value.
func (m Memory) MayHaveValues(c *Cell) bool {
	return m.keep || len(m.values) > 0 || c.main != nil && c.main.bare && len(c.main.locals) > 0
}

// ValuesOf returns the Values of a cell's program, without composing it.
func (m Memory) ValuesOf(c *Cell, catalog Catalog) Values {
	if !m.MayHaveValues(c) {
		return Values{}
	}
	s := newScope(m.With(c), c, catalog)
	v := s.valuesOf(s.running())
	if v.IsCheck = s.isCheck(s.reach(s.ownRoots()...)); c.main != nil {
		for _, l := range c.main.literals {
			for _, u := range l.decl.uses {
				v.Late = append(v.Late, u.name)
			}
		}
	}
	return v
}

// valuesOf works out the Values of the cell, given the declarations that its run reaches.
func (s *scope) valuesOf(run []*decl) Values {
	c := s.cell
	v := Values{Uses: s.valuesIn(append(slices.Clip(run), c.mainDecl())...)}
	for _, d := range run {
		if d.value != nil {
			v.Loads = append(v.Loads, d.value)
		}
	}
	if c.apart || c.Test {
		return v
	}
	if c.main != nil && c.main.bare {
		s.addLocals(&v, run)
	}
	if s.keep {
		for _, made := range s.varsIn(run) {
			// The loader needs what files share to be initialised before it.
			if !s.isShared(made.Name) {
				v.Makes = append(v.Makes, made)
			}
		}
	} else if c.main != nil && c.main.bare {
		reached := append(s.reach(c.main.decl), c.main.decl)
		for _, remembered := range s.varsIn(reached) {
			usesIt := func(d *decl) bool { return d.mentions(remembered.Name) }
			if !slices.Contains(s.said, remembered.Name) && slices.ContainsFunc(reached, usesIt) {
				v.watched = append(v.watched, remembered.Name)
			}
		}
	}
	return v
}

// isShared reports whether a file of values refers to a remembered var.
func (s *scope) isShared(name string) bool {
	for _, v := range s.values {
		if v.File != nil && slices.Contains(v.File.shared, "main."+name) {
			return true
		}
	}
	return false
}

// addLocals adds the variables of the cell's statements.
func (s *scope) addLocals(v *Values, run []*decl) {
	main := s.cell.main
	for _, name := range main.localNames() {
		imported := slices.ContainsFunc(s.imports, func(imp Import) bool { return imp.Name == name })
		if taken := imported || s.declared[name] != nil; taken && !s.keep {
			if !slices.Contains(s.said, name) {
				v.Hides = append(v.Hides, name)
			}
			continue
		}
		first := slices.IndexFunc(main.locals, func(l local) bool { return l.name == name })
		line, _ := main.position(main.locals[first].offset)
		v.Makes = append(v.Makes, &Value{Name: name, Cell: main.src, Line: line, overrides: s.keep})

		// After "n := 2", a function that uses the kept n should see 2, as it will in the next cell.
		old := s.values[name]
		assignable := s.valueDecls[name] != nil && s.nameOf(old) == name && !s.cell.shadows
		if assignable && slices.Contains(s.valuesIn(run...), old) {
			v.rebound = append(v.rebound, name)
		}
	}
}

// varsIn returns the remembered vars among some declarations, as values that are pending.
func (s *scope) varsIn(decls []*decl) (vars []*Value) {
	for _, d := range decls {
		for _, n := range d.names {
			if d.kind == token.VAR && d.value == nil && n.name != "_" {
				line, _ := d.position(n.offset)
				vars = append(vars, &Value{Name: n.name, Cell: d.src, Line: line, ofVar: true})
			}
		}
	}
	return vars
}

// prologue returns the statements with which main begins.
func (v Values) prologue() string {
	if !v.Any() {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "defer %s.Save();", keptName)
	for _, made := range v.Makes {
		if made.ofVar {
			fmt.Fprintf(&b, "%s.Var(%q, &%[2]s);", keptName, made.Name)
		}
	}
	for _, name := range v.watched {
		fmt.Fprintf(&b, "%s.Watch(%q, &%[2]s);", keptName, name)
	}
	return b.String()
}

// edits returns the edits to main that name its literals, and have its locals saved.
// A local counts from its declaration on, so an early return leaves out the later ones.
func (v Values) edits(main *mainFunc) (edits []edit) {
	if !v.saves() {
		return nil
	}
	for _, l := range main.literals {
		edits = append(edits, edit{l.start, 0, fmt.Sprintf("%s.Literal(%q, ", keptName, l.key)}, edit{l.end, 0, ")"})
	}
	for _, l := range main.locals {
		isMade := func(made *Value) bool { return made.Name == l.name && !made.ofVar }
		if slices.Contains(v.rebound, l.name) {
			temporary := fmt.Sprintf("%s%d_%s", newPrefix, l.offset, l.name)
			edits = append(edits,
				edit{l.offset, len(l.name), temporary},
				edit{l.end, 0, fmt.Sprintf("; %s.Set(&%s, &%s)", keptName, l.name, temporary)})
		} else if slices.ContainsFunc(v.Makes, isMade) {
			edits = append(edits, edit{l.end, 0, fmt.Sprintf("; %s.Var(%q, &%[2]s)", keptName, l.name)})
		}
	}
	return edits
}
