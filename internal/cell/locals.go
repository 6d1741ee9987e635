package cell

import (
	"fmt"
	"go/token"
	"slices"
)

// findReused finds the variables of earlier cells that a := of this one only assigns to, as Go
// does if the statement also declares one. A statement that had the same names on its left is
// taken for an earlier version of this one, so its variables are declared anew.
func (s *scope) findReused() {
	if !s.cell.hasStatements() || s.cell.apart {
		return
	}
	// The statements that were hoisted count as assignments, so that they claim their vars.
	if s.reused = slices.Clone(s.cell.main.hoisted); s.cell.shadows {
		return
	}
	locals := s.cell.main.locals
	isSeen := func(l local) bool { return s.cell.main.firstLocal(l.name).offset < l.offset }
	isEarlier := func(l local) bool {
		if v := s.values[l.name]; v != nil {
			return v.with != l.with && !s.unusable[l.name]
		}
		return s.isVar(l.name)
	}
	for _, l := range locals {
		declares := func(other local) bool { return other.start == l.start && !isSeen(other) && !isEarlier(other) }
		if l.with != "" && !isSeen(l) && isEarlier(l) && slices.ContainsFunc(locals, declares) {
			s.reused = append(s.reused, l.name)
		}
	}
}

// isVar reports whether a name is that of a remembered var for which no value stands.
func (s *scope) isVar(name string) bool {
	return s.declared[name] != nil && s.declared[name][0].kind == token.VAR
}

func (m *mainFunc) firstLocal(name string) local {
	return m.locals[slices.IndexFunc(m.locals, func(l local) bool { return l.name == name })]
}

// addLocals adds the variables of the cell's statements.
func (s *scope) addLocals(v *Values, run []*decl) {
	main, used := s.cell.main, s.valuesIn(run...)
	for _, name := range main.localNames() {
		isVar, isLoaded := s.isVar(name), s.valueDecls[name] != nil
		if slices.Contains(s.reused, name) && (isVar || isLoaded) && !s.cell.shadows {
			v.rebound = append(v.rebound, name)
			continue
		}
		imported := slices.ContainsFunc(s.imports, func(imp Import) bool { return imp.Name == name })
		// A function literal is another version of the func of its name.
		replaces := isVar || main.firstLocal(name).function && s.declared[name] != nil && s.declared[name][0].kind == token.FUNC
		if taken := imported || s.declared[name] != nil && !replaces; taken && !s.keep {
			v.Hides = append(v.Hides, name)
			continue
		}
		first := main.firstLocal(name)
		line, _ := main.position(first.offset)
		v.Makes = append(v.Makes, &Value{Name: name, Cell: main.src, Line: line, with: first.with, overrides: s.keep})

		// After "n := 2", a function that uses the earlier n should see 2, as it will in the next cell.
		isUsed := isLoaded && slices.Contains(used, s.values[name]) || isVar && anyMentions(run, name)
		if isUsed && !s.cell.shadows {
			v.rebound = append(v.rebound, name)
		}
	}
}

// localEdits returns the edits to main that have its locals saved. A local counts from its
// declaration on, so an early return leaves out the later ones.
func (s *scope) localEdits(v Values) []edit {
	main := s.cell.main
	var before, edits []edit
	for _, l := range main.locals {
		isMade := func(made *Value) bool { return made.Name == l.name && !made.ofVar }
		switch {
		case slices.Contains(v.rebound, l.name):
			// The statement gives its result to a temporary, which has the earlier variable's type if it only assigns.
			earlier, temporary := l.name, fmt.Sprintf("%s%d_%s", newPrefix, l.offset, l.name)
			if old := s.values[l.name]; old != nil {
				earlier = s.nameOf(old)
			}
			if slices.Contains(s.reused, l.name) || main.firstLocal(l.name).offset < l.offset {
				before = append(before, edit{l.start, 0, fmt.Sprintf("%s := %s; ", temporary, earlier)})
			}
			edits = append(edits,
				edit{l.offset, len(l.name), temporary},
				edit{l.end, 0, fmt.Sprintf("; %s.Set(&%s, &%s)", keptName, earlier, temporary)})
			for _, offset := range l.mentions {
				edits = append(edits, edit{offset, len(l.name), earlier})
			}
			if slices.ContainsFunc(v.Makes, isMade) {
				edits = append(edits, edit{l.end, 0, fmt.Sprintf("; %s.Var(%q, &%s)", keptName, l.name, earlier)})
			}
		case slices.ContainsFunc(v.Makes, isMade):
			edits = append(edits, edit{l.end, 0, fmt.Sprintf("; %s.Var(%q, &%[2]s)", keptName, l.name)})
		case main.bare:
			// Trying out "x := 1" by itself is no mistake.
			edits = append(edits, edit{l.end, 0, "; _ = " + l.name})
		}
	}
	return append(before, edits...)
}
