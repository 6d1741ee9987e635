package cell

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
)

// A remembered var leads two lives. Cells with no "%%" are one Go program, so for them it is a
// value: its initialiser runs once, and later programs load the result. Under "%%" it starts
// afresh, as on GoNB, until it is claimed. Statements with no "%%" claim the vars that they
// reach, and a claim spreads to all that an initialiser ties to them.
//
// An initialiser is the declaration of a var, or an init function.

// hasStatements reports whether the cell has statements with no "%%", which GoNB would refuse.
func (c *Cell) hasStatements() bool { return c.main != nil && c.main.bare }

// isInitialiser reports whether d runs before main, unless a value stands for it.
func (d *decl) isInitialiser() bool {
	return d.effects || d.kind == token.VAR && d.value == nil && !d.function
}

// isAction reports whether d is an initialiser that declares no name.
func (d *decl) isAction() bool {
	isNamed := func(n declared) bool { return n.name != "_" }
	return d.effects && (d.kind == token.FUNC || !slices.ContainsFunc(d.names, isNamed))
}

// claims returns the names of the values and of the claimed vars. The scope must
// have the declarations of all its vars.
func (s *scope) claims(values map[string]*Value) map[string]bool {
	var claimed []string
	for name, v := range values {
		if !v.unclaimed {
			claimed = append(claimed, name)
		}
	}
	if claimed == nil {
		return nil
	}
	ties := map[string][]string{}
	for _, d := range s.sound(s.decls) {
		if d.isInitialiser() {
			tied := append(s.touches(d), d.keys()...)
			for _, name := range tied {
				ties[name] = append(ties[name], tied...)
			}
		}
	}
	return closure(claimed, func(name string) []string { return ties[name] })
}

// claimsAll reports whether the cell claims every var that it reaches.
func (s *scope) claimsAll() bool { return s.keep || s.cell.hasStatements() }

// isKept reports whether a var, or an action, is initialised once as far as this cell goes.
func (s *scope) isKept(key string) bool {
	onlyDeclares := s.cell.main == nil && !s.cell.Test
	return !s.cell.apart && !s.flags[key] && (s.claimed[key] || s.claimsAll() || onlyDeclares)
}

// flagsToDefine returns the keys of the initialisers that define flags, if the cell has any use
// for those. No value can stand for them: a flag is known only to the process that defined it.
func (s *scope) flagsToDefine() map[string]bool {
	if len(s.cell.Args) == 0 && s.cell.mainDecl().selectors["flag"] == nil {
		return nil
	}
	keys := map[string]bool{}
	usesFlag := func(d *decl) bool { return d.selectors["flag"] != nil }
	for _, d := range s.decls {
		if d.effects && slices.ContainsFunc(s.reach(d), usesFlag) {
			for _, key := range d.keys() {
				keys[key] = true
			}
		}
	}
	return keys
}

// touches returns the names of the variables that an initialiser may read or change, other than its own.
func (s *scope) touches(d *decl) []string {
	return slices.DeleteFunc(s.variablesIn(s.reach(d)), func(name string) bool { return slices.Contains(d.keys(), name) })
}

// variablesIn returns the names of the values that some declarations use, and of the vars that they are.
func (s *scope) variablesIn(decls []*decl) (names []string) {
	for _, v := range s.valuesIn(decls...) {
		names = append(names, v.Name)
	}
	for _, d := range decls {
		if d.value != nil {
			names = append(names, d.value.Name)
		} else if d.kind == token.VAR && !d.function && !d.isAction() {
			names = append(names, d.keys()...)
		}
	}
	return names
}

// running returns the declarations that can change what the cell's program does.
func (s *scope) running() []*decl {
	roots := s.ownRoots()
	waiting := map[*decl][]string{} // the initialisers of earlier cells, with what they touch
	for _, d := range s.sound(s.decls) {
		switch {
		case s.extendsAlias(d):
			roots = append(roots, d)
		case !d.isInitialiser():
		case !s.isKept(d.keys()[0]):
			if d.effects {
				roots = append(roots, d)
			}
		default:
			// One that neither acts nor reads a variable gives the same result at its first use.
			touched := s.touches(d)
			if d.src == s.cell.Source && (d.effects || len(touched) > 0) || len(touched) == 0 && s.setsUpProcess(d) {
				roots = append(roots, d)
			} else if len(touched) > 0 {
				waiting[d] = touched
			}
		}
	}
	for {
		run := s.reach(roots...)
		if len(waiting) == 0 {
			return run
		}
		count, used := len(roots), s.variablesIn(append(slices.Clip(run), s.cell.mainDecl()))
		for d, touched := range maps.Clone(waiting) {
			if slices.ContainsFunc(touched, func(name string) bool { return slices.Contains(used, name) && s.isDue(d, name) }) {
				roots = append(roots, d)
				delete(waiting, d)
			}
		}
		if len(roots) == count {
			return run
		}
	}
}

// isDue reports whether an earlier cell's initialiser must run before a variable that it touches
// is used. It must if only "%%" cells have run it, or if it fills a var that could not be kept.
func (s *scope) isDue(d *decl, touched string) bool {
	v := s.values[touched]
	return s.values[d.keys()[0]] == nil || d.isAction() && v != nil && v.ofVar && s.unusable[touched]
}

// setsUpProcess reports whether an action that touches no variable calls on some package to do
// more than print. Whatever that is, it lasts for one process, so every program does it.
func (s *scope) setsUpProcess(d *decl) bool {
	return d.isAction() && slices.ContainsFunc(s.reach(d), func(d *decl) bool {
		return slices.ContainsFunc(s.importsOf(d), func(imp Import) bool { return imp.Path != "fmt" })
	})
}

// addVars adds the vars that a program initialises or loads, and the actions that it runs.
func (s *scope) addVars(v *Values, run []*decl) {
	isClaimed := func(name string) bool { return s.claimsAll() || s.claimed[name] }
	for _, d := range run {
		if old := d.value; old != nil && old.unclaimed && isClaimed(old.Name) {
			v.Makes = append(v.Makes, &Value{Name: old.Name, Cell: old.Cell, Line: old.Line, ofVar: true})
		}
		if d.value != nil || d.kind != token.VAR && !d.effects {
			continue
		}
		for _, key := range d.keys() {
			made := &Value{Name: key, Cell: d.src, Line: d.line, ofVar: true, action: d.isAction()}
			switch {
			case d.function && !s.isAssigned(key, run):
			case !s.isKept(key):
				if !d.function && !made.action && !s.flags[key] {
					v.optional = append(v.optional, made)
				}
			case !made.action || len(s.touches(d)) > 0:
				if made.unclaimed = !isClaimed(key); d.effects {
					made.with = fmt.Sprint(d.keys())
				}
				v.Makes = append(v.Makes, made)
			}
		}
	}
}

// isAssigned reports whether a program may assign to a var. Until one does, a var that is
// declared as a function literal is as good as a func, and is left for "%%" cells to assign.
func (s *scope) isAssigned(name string, run []*decl) bool {
	assigns := func(d *decl) bool { return d.assigns(name) }
	return slices.Contains(s.reused, name) || assigns(s.cell.mainDecl()) || slices.ContainsFunc(run, assigns)
}

// closure returns all that some roots are or lead to.
func closure[T comparable](roots []T, next func(T) []T) map[T]bool {
	seen := map[T]bool{}
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		if !seen[queue[0]] {
			seen[queue[0]] = true
			queue = append(queue, next(queue[0])...)
		}
	}
	return seen
}
