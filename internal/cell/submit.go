package cell

import (
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"slices"
	"strings"
)

// A Submission is a function that a check gives to exercise.Submit, as a judge would get it.
type Submission struct {
	File string // a main.go with the function and all that it needs
	Err  *Error // why there can be no such file
}

// submissions returns those of the declared functions that some checks submit.
func (s *scope) submissions(m Memory, checks []check) (list []Submission) {
	var names []string
	for _, c := range checks {
		isDeclared := c.in.mentions(c.named) && s.declared[c.named] != nil
		if c.function == "Submit" && isDeclared && !slices.Contains(names, c.named) {
			// In a file of its own, a var starts at its first value whatever the session has kept.
			names, list = append(names, c.named), append(list, newScope(m, s.cell.Apart(), s.catalog).submission(c.named, OnStreams))
		}
	}
	return list
}

// A Main is the end of a file that runs one of a notebook's functions.
type Main struct {
	Text    string // with a %s for the function's name
	Imports []string
}

// OnStreams runs a program on the standard streams.
var OnStreams = Main{"func main() { %s(os.Stdin, os.Stdout) }", []string{"os"}}

// Standalone returns a file that runs a function as the last cell finds it, and needs only the standard library.
func (g *Graph) Standalone(name string, main Main) (string, error) {
	s := newScope(g.memories[len(g.cells)-1], g.cells[len(g.cells)-1].Apart(), g.catalog)
	if s.declared[name] == nil {
		return "", errors.New("it is not a function that the lesson declares")
	}
	made := s.submission(name, main)
	if made.Err != nil {
		return "", made.Err
	}
	return made.File, nil
}

// Submits reports whether the last cell calls exercise.Submit.
func (g *Graph) Submits() bool {
	return slices.ContainsFunc(g.checks, func(c check) bool { return c.function == "Submit" })
}

func (s *scope) submission(name string, main Main) Submission {
	root := s.declared[name][0]
	// A judge would refuse what is taken in vain, so a key that may be a field's name is one.
	plain := func(d *decl) *decl { return d.only(func(u use) bool { return !u.key || !s.fields[u.name] }) }
	reach := func(roots ...*decl) []*decl {
		seen := closure(roots, func(d *decl) (next []*decl) {
			for _, needed := range s.needs(plain(d)) {
				next = append(next, s.sound(s.declared[needed])...)
			}
			return next
		})
		return slices.DeleteFunc(slices.Clone(s.decls), func(d *decl) bool { return !seen[d] })
	}
	taken := reach(root)
	for count := 0; count != len(taken); {
		count = len(taken)
		variables := s.variablesIn(taken)
		isTaken := func(name string) bool { return slices.Contains(variables, name) }
		for _, d := range s.sound(s.decls) {
			if (d.isAction() || d.effects && d.src == root.src) && slices.ContainsFunc(s.variablesIn(reach(d)), isTaken) {
				taken = reach(append(taken, d)...)
			}
		}
	}

	f := file{imports: map[string]Import{}}
	for _, path := range main.Imports {
		f.imports[path] = Import{Path: path, Name: path}
	}
	for _, d := range taken {
		at, msg := s.unfit(plain(d), &f)
		if msg == "" {
			continue
		}
		// The fault is shown where the function's own cell leads to it.
		for _, own := range taken {
			leads := func(u use) bool { return slices.Contains(reach(s.declared[u.name]...), d) }
			if i := slices.IndexFunc(own.uses, func(u use) bool {
				return leads(u) && s.declared[u.name][0].src != root.src
			}); d.src != root.src && own.src == root.src && i >= 0 {
				d, at = own, own.uses[i]
			}
		}
		return Submission{Err: d.errorAt(at.offset, "%s", msg)}
	}
	return Submission{File: f.submit(taken, fmt.Sprintf(main.Text, name))}
}

// unfit adds the imports of d to a judge's file. It returns a use in d that a judge could not take, and why.
func (s *scope) unfit(d *decl, f *file) (use, string) {
	for _, imp := range s.importsOf(d) {
		i := slices.IndexFunc(d.uses, func(u use) bool { return u.name == imp.Name || slices.Contains(imp.Exports, u.name) })
		if !s.catalog.Standard(imp.Path) {
			return d.uses[i], "a judge has only Go's standard library, and this needs package " + imp.Path
		}
		if !f.fits([]Import{imp}) {
			return d.uses[i], fmt.Sprintf("a judge takes one file, in which %s cannot mean two packages", imp.Name)
		}
		f.imports[imp.key()] = imp
	}
	for _, u := range d.uses {
		if v := s.meant(d, u); v != nil && !v.ofVar {
			return u, fmt.Sprintf("a judge runs no other cell, and this needs the value %s from one", v.Name)
		}
	}
	return use{}, ""
}

// submit returns the file of a program, as a person would lay it out.
func (f *file) submit(decls []*decl, main string) string {
	var imports, body string
	for _, imp := range f.imports {
		if imp.Name == GuessName(imp.Path) {
			imp.Name = ""
		}
		imports += fmt.Sprintf("%s %q\n", imp.Name, imp.Path) // gofmt sorts them
	}
	for _, d := range decls {
		body += d.before + d.text + d.after + "\n\n"
	}
	const form = "package main\n\nimport (\n%s)\n\n%s%s\n"
	text := strings.ReplaceAll(fmt.Sprintf(form, imports, body, main), OwnSuffix, "")
	formatted, _ := format.Source([]byte(text))
	return cmp.Or(string(formatted), text)
}
