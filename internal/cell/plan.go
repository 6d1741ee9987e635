package cell

import (
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Plan is the programs for one cell.
//
// The cell behaves as if one program held all that is remembered. But linking
// is most of a cell's time, and is skipped for a program seen before, so Run
// leaves out what cannot change its behaviour. Check proves the rest sound.
type Plan struct {
	Check  *Program // to compile only; nil if Run holds all that the cell could break
	Run    *Program // nil if nothing would happen
	Memory Memory   // what is remembered once both compile

	Uses []*Value // the values that either program reaches, even if pending or lost

	IsCheck  bool       // the cell gives verdicts, as an exercise's check or a test does
	Outdated []Outdated // what the cell reaches, though a later version did not compile
	Refused  *Error     // what an answer that it checks may not do

	Submissions []Submission
	Tracing     Tracing // if the cell is traced
}

// Plan composes the programs for a cell.
func (m Memory) Plan(c *Cell, catalog Catalog) Plan {
	next := m.With(c)
	s := newScope(next, c, catalog)
	own := s.reach(s.ownRoots()...)
	checks := s.checks(own)
	plan := Plan{Memory: next, IsCheck: c.Test || checks != nil, Outdated: s.outdatedIn(own)}
	plan.Refused, plan.Submissions = s.refusedIn(checks), s.submissions(next, checks)
	if c.Trace {
		plan.Tracing = s.tracing(checks)
	}
	if c.Test || slices.ContainsFunc(next.imports, func(imp Import) bool { return imp.Path == "C" }) {
		plan.Run = s.whole()
		plan.Uses = plan.Run.Uses
		return plan
	}

	run, kept := s.running(), s.activeImports()
	if c.main != nil || len(kept) > 0 || slices.ContainsFunc(run, (*decl).isInitialiser) {
		plan.Run = s.compose(run, run, kept, true)
		plan.Memory.importable = map[string]bool{}
		maps.Copy(plan.Memory.importable, m.importable)
		for _, path := range plan.Run.Imports {
			plan.Memory.importable[path] = true
		}
	}

	acting := slices.DeleteFunc(s.sound(s.decls), func(d *decl) bool { return !d.effects && !s.extendsAlias(d) })
	check := s.reach(slices.Concat(s.sound(affected(s.decls, c)), acting)...)
	plan.Uses = s.valuesIn(append(slices.Clip(run), c.mainDecl())...)
	for _, v := range s.valuesIn(check...) {
		// To compile against a var, its declaration will do.
		if !v.ofVar && !slices.Contains(plan.Uses, v) {
			plan.Uses = append(plan.Uses, v)
		}
	}
	covered := plan.Run != nil &&
		!slices.ContainsFunc(check, func(d *decl) bool { return !slices.Contains(run, d) }) &&
		!slices.ContainsFunc(c.Imports, func(imp Import) bool { return !slices.Contains(plan.Run.Imports, imp.Path) })
	if !covered {
		plan.Check = s.compose(check, nil, c.Imports, false)
	}
	return plan
}

// Waits reports whether the programs cannot be compiled until some cell has run, and shown a value's type.
func (p Plan) Waits() bool {
	return slices.ContainsFunc(p.Uses, func(v *Value) bool { return v.Pending() && !v.ofVar })
}

// Whole returns one program with the cell and all that is remembered and sound.
func (m Memory) Whole(c *Cell, catalog Catalog) *Program {
	return newScope(m.With(c), c, catalog).whole()
}

func (s *scope) whole() *Program {
	// Values come only with the code that uses them, and so do initialisers that have had their turn.
	running := append(s.running(), s.cell.mainDecl())
	decls := s.reach(append(slices.DeleteFunc(s.sound(s.decls), func(d *decl) bool {
		return strings.HasPrefix(d.keys()[0], generated) || d.effects && !slices.Contains(running, d)
	}), running...)...)
	acting := slices.DeleteFunc(slices.Clone(decls), func(d *decl) bool { return !d.effects })
	return s.compose(decls, s.reach(append(acting, running...)...), append(s.activeImports(), s.cell.Imports...), true)
}

// ownRoots returns where the cell's program starts: in main, or in the tests that it may run.
func (s *scope) ownRoots() []*decl {
	roots := []*decl{s.cell.mainDecl()}
	if !s.cell.Test {
		return roots
	}
	candidates := s.sound(s.decls)
	if s.cell.ownTests {
		candidates = slices.Clone(s.cell.decls)
	}
	return append(roots, slices.DeleteFunc(candidates, func(d *decl) bool { return !d.isTest() })...)
}

// extendsAlias reports whether d is an alias through which methods are declared. They
// belong to a type that never names it, so it matters to a program even if nothing does.
func (s *scope) extendsAlias(d *decl) bool { return d.alias && len(s.declared[d.names[0].name]) > 1 }

// sound returns a copy of some declarations, without the unsound ones.
func (s *scope) sound(decls []*decl) []*decl {
	return slices.DeleteFunc(slices.Clone(decls), func(d *decl) bool { return s.unsound[d] })
}

var emptyMain = &decl{kind: token.FUNC, before: "func main() {", after: "}"}

func (c *Cell) mainDecl() *decl {
	if c.main == nil {
		return emptyMain
	}
	return c.main.decl
}

// affected returns the cell's declarations, and those of decls that depend on them or on its imports.
func affected(decls []*decl, c *Cell) []*decl {
	users := map[string][]*decl{}
	for _, d := range decls {
		// A value or a kept literal that no longer fits is dealt with when a cell uses it.
		if !strings.HasPrefix(d.keys()[0], generated) {
			for name := range d.refs {
				users[name] = append(users[name], d)
			}
		}
	}
	queue := slices.Clone(c.decls)
	for _, imp := range c.Imports {
		queue = append(queue, users[imp.Name]...)
	}
	return slices.Collect(maps.Keys(closure(queue, func(d *decl) (next []*decl) {
		for _, name := range d.defines() {
			next = append(next, users[name]...)
		}
		return next
	})))
}

// activeImports returns the imports that may act by being there.
func (s *scope) activeImports() []Import {
	var active []Import
	for _, imp := range s.imports {
		if imp.Name == "_" || imp.Path == "C" {
			active = append(active, imp)
		}
	}
	for _, d := range s.sound(s.decls) {
		for _, imp := range s.importsOf(d) {
			if d.value == nil && !s.catalog.Inert(imp.Path) {
				active = append(active, imp)
			}
		}
	}
	return active
}
