package cell

import (
	"cmp"
	"go/token"
	"maps"
	"slices"
)

// A Graph tells what the last of some cells needs of the others, had they run in order.
// It is how the packages that take lessons apart see the graph from which programs are made.
type Graph struct {
	cells    []*Cell
	memories []Memory // with each cell's declarations, and before its statements have run
	catalog  Catalog
	scopes   map[*Source]*scope
	checks   []check
}

// NewGraph returns the graph of some cells. With no catalog, it knows only package exercise by its name.
func NewGraph(cells []*Cell, catalog Catalog) *Graph {
	g := &Graph{cells: cells, catalog: cmp.Or[Catalog](catalog, checksOnly{}), scopes: map[*Source]*scope{}}
	var m Memory
	for _, c := range cells {
		var made []*Value
		if c.hasStatements() {
			made = slices.DeleteFunc(m.ValuesOf(c, g.catalog).Makes, func(v *Value) bool { return v.ofVar })
		}
		m = m.With(c)
		g.memories, m = append(g.memories, m), m.WithValues(made)
	}
	s := g.last()
	g.checks = s.checks(s.reach(s.ownRoots()...))
	return g
}

type checksOnly struct{}

func (checksOnly) Exports(string) []string { return nil }
func (checksOnly) Inert(string) bool       { return true }
func (checksOnly) Standard(string) bool    { return false }
func (checksOnly) Named(name string) []string {
	return map[string][]string{GuessName(checksPackage): {checksPackage}}[name]
}

// at returns the scope of one of the cells.
func (g *Graph) at(src *Source) *scope {
	if g.scopes[src] == nil {
		i := slices.IndexFunc(g.cells, func(c *Cell) bool { return c.Source == src })
		g.scopes[src] = scopeOf(g.memories[i], g.cells[i], g.catalog)
	}
	return g.scopes[src]
}

func (g *Graph) last() *scope { return g.at(g.cells[len(g.cells)-1].Source) }

// A Reach is some code, and all that it leads to.
type Reach struct {
	graph     *Graph
	decls     map[Place]*decl
	variables map[string]bool
	imports   map[Place]bool
	shallow   bool // it leaves out the statements that make its values
	// Selected holds each "path.Name" that it takes from a package.
	Selected map[string]bool
	// Packages holds the paths of those.
	Packages map[string]bool
}

// Has reports whether a declaration is among those reached.
func (r *Reach) Has(d Decl) bool { return r.decls[d.Place] != nil || r.imports[d.Place] }

// names reports whether it has what a name means to the last cell.
func (r *Reach) names(name string) bool {
	return slices.ContainsFunc(r.graph.last().declared[name], func(d *decl) bool { return r.decls[d.place()] != nil })
}

// ReadsTests reports whether it takes a contest from a folder.
func (r *Reach) ReadsTests() bool { return r.Selected[checksPackage+".Tests"] }

// Variables returns the names of the variables that are reached.
func (r *Reach) Variables() []string { return slices.Collect(maps.Keys(r.variables)) }

// Reach returns what some declarations lead to, with each name as the last cell finds it.
func (g *Graph) Reach(roots ...Decl) *Reach { return g.newReach().from(roots) }

// Calls is [Graph.Reach] without the making of values, and without what statements call only to see its result.
func (g *Graph) Calls(roots ...Decl) *Reach {
	r, roots := g.newReach(), slices.Clone(roots)
	for i, root := range roots {
		if root.Kind == Statements {
			roots[i].decl = root.decl.only(func(u use) bool { return !u.shown })
		}
	}
	r.shallow = true
	return r.from(roots)
}

func (g *Graph) newReach() *Reach {
	return &Reach{
		graph: g, decls: map[Place]*decl{}, variables: map[string]bool{}, imports: map[Place]bool{},
		Selected: map[string]bool{}, Packages: map[string]bool{},
	}
}

func (r *Reach) from(roots []Decl) *Reach {
	for _, root := range roots {
		if root.Kind == Statements {
			r.add(r.graph.at(root.Source), root.decl)
		} else if root.decl != nil {
			r.add(r.graph.last(), root.decl)
		}
	}
	return r
}

// add takes in what some declarations lead to in a scope. Statements and first values
// are worked out in their own cell, where a name may have an earlier meaning.
func (r *Reach) add(s *scope, roots ...*decl) {
	for _, d := range append(s.reach(roots...), roots...) {
		if d.src == nil {
			continue
		}
		isNew := r.decls[d.place()] == nil
		r.decls[d.place()] = d
		for _, name := range d.variables() {
			r.variables[name] = true
		}
		for _, imp := range s.importsOf(d) {
			r.imports[Place{imp.src, imp.start}], r.Packages[imp.Path] = true, true
			for _, u := range d.uses {
				if u.name == imp.Name && u.selector != "" {
					r.Selected[imp.Path+"."+u.selector] = true
				}
			}
		}
		for _, v := range s.valuesIn(d) {
			maker := r.graph.at(v.Cell)
			if r.variables[v.Name] = true; !r.shallow && r.decls[maker.cell.mainDecl().place()] == nil {
				r.decls[maker.cell.mainDecl().place()] = maker.cell.mainDecl()
				r.add(maker, maker.cell.mainDecl())
			}
		}
		if isNew && d.kind == token.VAR && !d.function && d.src != s.cell.Source {
			r.add(r.graph.at(d.src), d)
		}
	}
}

// Needs returns what the last cell reaches, with the initialisers and statements above it that
// set up its variables. sets is asked whether one that touches some variables of that does so.
// To print a variable is not to touch it, and nor is to try out a function that does.
func (g *Graph) Needs(sets func(d Decl, variables []string) bool, tries func(d Decl, function string) bool) *Reach {
	r := g.Reach()
	last := g.last()
	r.add(last, append(last.ownRoots(), last.cell.decls...)...)
	others := map[Decl]*Reach{}
	for _, c := range g.cells {
		for _, d := range c.Decls() {
			if d.Kind == Statements && len(g.at(c.Source).checksIn(d.decl)) == 0 || d.decl != nil && d.decl.effects {
				isTried := func(u use) bool {
					return u.called && u.selector == "" && r.names(u.name) && tries(d, u.name) || u.shown && !u.called
				}
				rest := d
				if slices.ContainsFunc(d.decl.uses, isTried) {
					rest.decl = d.decl.only(func(u use) bool { return !isTried(u) })
				}
				others[d] = g.Reach(rest)
			}
		}
	}
	for count := 0; count != len(r.decls); {
		count = len(r.decls)
		hasValues := slices.ContainsFunc(g.cells, func(c *Cell) bool {
			return c != last.cell && c.hasStatements() && r.decls[c.main.place()] != nil
		})
		for d, touched := range others {
			shared := slices.DeleteFunc(touched.Variables(), func(name string) bool { return !r.variables[name] })
			// Under "%%", statements can change only what other statements have made a value.
			lasts := d.Kind != Statements || g.at(d.Source).cell.hasStatements() || hasValues
			isAction := d.Kind != Statements && d.decl.isAction() && len(touched.variables) == 0
			if !r.Has(d) && lasts && (len(shared) > 0 || isAction) && sets(d, shared) {
				if r.add(g.at(d.Source), d.decl); d.Kind != Statements {
					r.add(last, d.decl)
				}
			}
		}
	}
	return r
}

// IsCheck reports whether the last cell calls a check of package exercise.
func (g *Graph) IsCheck() bool { return len(g.checks) > 0 }

// Judging returns what the boards, the references and the rules of the last cell's checks reach.
func (g *Graph) Judging() *Reach {
	r := g.Reach()
	for _, c := range g.checks {
		part := c.in.within(slices.Concat(c.boards, c.judge)...)
		r.add(g.last(), part)
		delete(r.decls, part.place())
	}
	return r
}

// References returns the functions that the last cell's checks name in a reference, a rule or
// a Solution, and those whose results these return as their own.
func (g *Graph) References() (list []Decl) {
	s := g.last()
	functions := func(d *decl, keep func(use) bool) (found []*decl) {
		for _, u := range d.uses {
			if named := s.declared[u.name]; keep(u) && named != nil && (named[0].kind == token.FUNC || named[0].function) {
				found = append(found, named[0])
			}
		}
		return found
	}
	var named []*decl
	for _, c := range g.checks {
		named = append(named, functions(c.in.within(c.judge...), func(use) bool { return true })...)
	}
	for _, c := range g.checks {
		for _, d := range append(slices.Clip(c.own), c.in.within(c.boards...)) {
			named = append(named, functions(d, func(u use) bool { return u.solution })...)
		}
	}
	for d := range closure(named, func(d *decl) []*decl { return functions(d, func(u use) bool { return u.returned }) }) {
		list = append(list, d.exported())
	}
	return list
}

// Refusal returns an error if a student's declaration has what an answer may not, or nil.
func (g *Graph) Refusal(d Decl) *Error {
	if d.decl == nil {
		return nil
	}
	err := g.last().refusal(d.decl)
	if d.Kind == Statements {
		err = g.at(d.Source).refusal(d.decl)
	}
	for _, c := range g.checks {
		if err == nil && (d.Kind == Statements || d.decl.effects) {
			c.own = append(slices.Clip(c.own), g.valuesOf(c)...)
			err = g.last().tampering(d.decl, c)
		}
	}
	return err
}

// valuesOf returns stand-ins for the declarations of the values that a check uses, which no cell has made yet.
func (g *Graph) valuesOf(c check) (decls []*decl) {
	for _, v := range g.last().valuesIn(append(slices.Clip(c.own), c.in.within(slices.Concat(c.boards, c.judge)...))...) {
		decls = append(decls, &decl{kind: token.VAR, value: v, src: v.Cell})
	}
	return decls
}
