package cell

import (
	"cmp"
	"fmt"
	"go/format"
	"go/token"
	"slices"
	"strings"
)

// notStandard is the form of the message for a submitted program that needs another package.
const notStandard = "a judge has only Go's standard library, and this needs package %s"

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
			names, list = append(names, c.named), append(list, newScope(m, s.cell.Apart(), s.catalog).submission(c.named))
		}
	}
	return list
}

// A mention is a use in a declaration.
type mention struct {
	in *decl
	use
}

// A gatherer collects what a submitted function needs. Unlike [scope.reach] it must
// take nothing in vain, since a local variable may well have a name from the lesson.
type gatherer struct {
	*scope
	home  *Source           // the cell of the function
	taken map[*decl]mention // each with what first led to it
	file  file
}

func (s *scope) submission(name string) Submission {
	root := s.declared[name][0]
	g := &gatherer{s, root.src, map[*decl]mention{}, file{imports: map[string]Import{}}}
	g.file.imports["os"] = Import{Path: "os", Name: "os"}
	err := g.take(root, mention{})
	for count := 0; err == nil && count != len(g.taken); {
		count = len(g.taken)
		for _, d := range s.sound(s.decls) {
			if err == nil && d.kind == token.FUNC && d.effects && g.setsUp(d) {
				err = g.take(d, mention{})
			}
		}
	}
	if err != nil {
		return Submission{Err: err}
	}
	return Submission{File: g.write(name)}
}

// take adds a declaration, and all that it leads to.
func (g *gatherer) take(d *decl, by mention) *Error {
	if _, ok := g.taken[d]; ok {
		return nil
	}
	g.taken[d] = by
	for _, imp := range g.importsOf(d) {
		isUse := func(u use) bool { return u.name == imp.Name || slices.Contains(imp.Exports, u.name) }
		at := mention{d, d.uses[slices.IndexFunc(d.uses, isUse)]}
		if !g.catalog.Standard(imp.Path) {
			return g.blame(at, notStandard, imp.Path)
		}
		if !g.file.fits([]Import{imp}) {
			return g.blame(at, "a judge takes one file, in which %s cannot mean two packages", imp.Name)
		}
		g.file.imports[imp.key()] = imp
	}
	for _, u := range d.uses {
		if v := g.meant(d, u); v != nil && !v.ofVar {
			return g.blame(mention{d, u}, "a judge runs no other cell, and this needs the value %s from one", v.Name)
		}
		if u.key && g.fields[u.name] {
			continue
		}
		for _, next := range g.sound(g.declared[u.name]) {
			if err := g.take(next, mention{d, u}); err != nil {
				return err
			}
		}
	}
	return nil
}

// setsUp reports whether an init function uses a variable that has been taken.
func (g *gatherer) setsUp(init *decl) bool {
	for d := range g.taken {
		if d.kind == token.VAR && slices.ContainsFunc(d.keys(), init.mentions) {
			return true
		}
	}
	return false
}

// blame returns an error at the last step towards a mention that is in the function's own cell.
func (g *gatherer) blame(at mention, format string, args ...any) *Error {
	for at.in.src != g.home && g.taken[at.in].in != nil {
		at = g.taken[at.in]
	}
	line, col := at.in.position(at.offset)
	return &Error{at.in.src, line, col, fmt.Sprintf(format, args...)}
}

// write returns the file as a person would lay it out.
func (g *gatherer) write(name string) string {
	var imports, body string
	for _, imp := range g.file.imports {
		if imp.Name == GuessName(imp.Path) {
			imp.Name = ""
		}
		imports += fmt.Sprintf("%s %q\n", imp.Name, imp.Path) // gofmt sorts them
	}
	for _, d := range g.decls {
		if _, ok := g.taken[d]; ok {
			body += d.before + d.text + d.after + "\n\n"
		}
	}
	const form = "package main\n\nimport (\n%s)\n\n%sfunc main() { %s(os.Stdin, os.Stdout) }\n"
	text := strings.ReplaceAll(fmt.Sprintf(form, imports, body, name), OwnSuffix, "")
	formatted, _ := format.Source([]byte(text))
	return cmp.Or(string(formatted), text)
}
