package cell

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const keptName = generated + "kept"

var keptImport = Import{Path: "gridbook/kernel_ext/kept", Name: keptName}

// IsGenerated reports whether a package is only for the code that is written around a cell.
func IsGenerated(path string) bool {
	return strings.HasPrefix(path+"/", keptImport.Path+"/") || path == StandInImport.Path
}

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
	// Settings lists the settings of packages that it may change, such as "log.SetFlags".
	Settings []string
	// Late lists the names that its function literals use. They mean whatever has the name when one is called.
	Late    []string
	IsCheck bool // it checks an answer, and so leaves the values that it finds as they were

	optional []*Value         // remembered vars that are kept only if they come to share memory with a value
	rebound  []string         // locals that are stored in the earlier variable of that name
	watches  bool             // it reports what ends with its process
	wraps    map[*decl][]edit // that pass function literals and timers through package kept
}

// Any reports whether the program deals with package kept at all.
func (v Values) Any() bool { return v.saves() || v.watches }

func (v Values) saves() bool { return len(v.Loads)+len(v.Makes) > 0 }

// Rebinds reports whether the program compiles only if some variables keep their types.
func (v Values) Rebinds() bool { return len(v.rebound) > 0 }

// MayHaveValues is a quick test that is true of any cell that uses or makes a value.
func (m Memory) MayHaveValues(c *Cell) bool {
	for _, v := range m.values {
		if !v.unclaimed {
			return true
		}
	}
	return m.keep || c.hasStatements() || c.main == nil && slices.ContainsFunc(c.decls, (*decl).isInitialiser)
}

// ValuesOf returns the Values of a cell's program, without composing it.
func (m Memory) ValuesOf(c *Cell, catalog Catalog) Values {
	if !m.MayHaveValues(c) {
		return Values{}
	}
	s := newScope(m.With(c), c, catalog)
	return s.valuesOf(s.running())
}

// valuesOf works out the Values of the cell, given the declarations that its run reaches.
func (s *scope) valuesOf(run []*decl) Values {
	c, all := s.cell, append(slices.Clip(run), s.cell.mainDecl())
	own := append(s.reach(c.mainDecl()), c.mainDecl())
	judges := func(d *decl) bool { return len(s.checksIn(d)) > 0 }
	v := Values{Uses: s.valuesIn(all...), IsCheck: c.Test || slices.ContainsFunc(own, judges), wraps: map[*decl][]edit{}}
	for _, d := range run {
		if d.value != nil {
			v.Loads = append(v.Loads, d.value)
		}
	}
	if c.apart || c.Test {
		return v
	}
	if c.hasStatements() {
		s.addLocals(&v, run)
	}
	if !v.IsCheck {
		s.addVars(&v, run)
		s.addProcess(&v)
	}
	if v.saves() {
		for _, d := range all {
			for _, l := range d.literals {
				v.wrap(d, l.start, l.end, fmt.Sprintf("%s.Literal(%q, ", keptName, l.key))
				v.Late = slices.AppendSeq(v.Late, maps.Keys(l.decl.refs))
			}
		}
	}
	return v
}

// wrap makes some text of d the last argument of a call.
func (v *Values) wrap(d *decl, start, end int, call string) {
	v.wraps[d] = append(v.wraps[d], edit{start, 0, call}, edit{end, 0, ")"})
}

// prologue returns the statements with which main begins.
func (v Values) prologue() string {
	if !v.Any() || v.IsCheck && len(v.Makes) == 0 {
		return ""
	}
	var b strings.Builder
	fmt.Fprintf(&b, "defer %s.Save();", keptName)
	for _, made := range v.Makes {
		if made.ofVar && !made.action {
			fmt.Fprintf(&b, "%s.Var(%q, &%[2]s);", keptName, made.Name)
		}
	}
	for _, made := range v.optional {
		fmt.Fprintf(&b, "%s.Optional(%q, &%[2]s);", keptName, made.Name)
	}
	if v.watches {
		fmt.Fprintf(&b, "%s.Watch();", keptName)
	}
	return b.String()
}
