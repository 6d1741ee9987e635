package cell

import (
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// Statements is the Kind of a cell's statements, which count as one declaration.
const Statements = token.ILLEGAL

// A Decl is an import, a function, a type, a line of variables, a block of constants, or the
// statements of a cell.
type Decl struct {
	Place
	End  int
	Kind token.Token

	decl *decl // nil for an import
	cell *Cell
}

// A Place is an offset in a cell. It tells one declaration from all others.
type Place struct {
	Source *Source
	Start  int
}

func (d *decl) place() Place { return Place{d.src, d.offset} }

func (d *decl) exported() Decl {
	return Decl{Place: d.place(), End: d.offset + len(d.text), Kind: d.kind, decl: d}
}

// Decls returns the parts of the cell's code, with its statements last.
func (c *Cell) Decls() (list []Decl) {
	for _, imp := range c.Imports {
		list = append(list, Decl{Place{c.Source, imp.start}, imp.end, token.IMPORT, nil, c})
	}
	for _, d := range c.decls {
		list = append(list, d.exported())
	}
	if c.main != nil {
		main := c.main.exported()
		main.Kind, main.cell = Statements, c
		list = append(list, main)
	}
	return list
}

// Declaration returns the cell's declaration of a name, or nil.
func (c *Cell) Declaration(name string) *Decl {
	for _, d := range c.Decls() {
		if slices.Contains(d.Names(), name) {
			return &d
		}
	}
	return nil
}

// Declares reports whether the cell declares a name for later cells.
func (c *Cell) Declares(name string) bool { return c.Declaration(name) != nil }

// Has reports whether the cell has a declaration of the same [Decl.Shape] as d.
func (c *Cell) Has(d Decl) bool {
	shape := d.Shape()
	return slices.ContainsFunc(c.Decls(), func(own Decl) bool { return own.Shape() == shape })
}

// Import returns the import that d is.
func (d Decl) Import() Import {
	return d.cell.Imports[slices.IndexFunc(d.cell.Imports, func(imp Import) bool { return imp.start == d.Start })]
}

// Names returns what d declares for later cells. A method is named "Type.Method".
func (d Decl) Names() []string {
	switch {
	case d.Kind == token.IMPORT:
		return []string{d.Import().key()}
	case d.Kind != Statements:
		return d.decl.keys()
	case d.cell.hasStatements():
		return d.cell.main.localNames()
	}
	return nil
}

// Text returns d as it is written, with its comments.
func (d Decl) Text() string {
	if d.Kind == Statements && !d.cell.main.whole {
		return strings.TrimSpace(d.decl.text)
	}
	return d.Source.Text[d.Start:d.End]
}

// Shape returns the tokens of d, which are the same however it is laid out and commented.
func (d Decl) Shape() string {
	if d.Kind == token.IMPORT {
		return "import " + d.Import().Name + " " + d.Import().Path
	}
	var b strings.Builder
	text := d.Text()
	for _, t := range Lex(text) {
		if t.Kind != token.COMMENT && t.Kind != token.SEMICOLON && t.Kind != token.COMMA {
			b.WriteString(text[t.Start:t.End] + " ")
		}
	}
	return b.String()
}

// Encloses reports whether an offset of the cell is within the code of d, and not just in its doc comment.
func (d Decl) Encloses(offset int) bool {
	tokens := withoutComments(Lex(d.Source.Text[d.Start:d.End]))
	return len(tokens) > 0 && d.Start+tokens[0].Start < offset && offset < d.End
}

// Uses returns the names that d takes from outside itself, each with whether it may be a package there.
func (d Decl) Uses() map[string]bool {
	names := map[string]bool{}
	if d.decl != nil {
		for _, u := range d.decl.uses {
			if !u.key {
				names[u.name] = names[u.name] || token.IsExported(u.selector)
			}
		}
	}
	return names
}

// Changes reports whether d plainly writes to a variable from outside itself, or takes its address.
func (d Decl) Changes(name string) bool { return d.decl != nil && d.decl.changes(name) != nil }

// Extends reports whether d and another declare struct types, and d has the names of all the other's fields.
func (d Decl) Extends(other Decl) bool {
	isStruct := func(d Decl) bool { return d.Kind == token.TYPE && strings.Contains(d.Shape(), " struct ") }
	lacks := func(field string) bool { return !slices.Contains(d.decl.fields, field) }
	return isStruct(d) && isStruct(other) && !slices.ContainsFunc(other.decl.fields, lacks)
}

// Checks returns a name for each call in d that has the form of a check: that of its
// answer, or "" if the answer is not just a name. Only a [Graph] can tell that it is one.
func (d Decl) Checks() (answers []string) {
	if d.decl != nil {
		for _, c := range d.decl.checks {
			answers = append(answers, c.named)
		}
	}
	return answers
}

// Tests returns the functions that the cell's %test runs as tests.
func (c *Cell) Tests() (names []string) {
	for _, d := range c.decls {
		if name := d.names[0].name; c.Test && d.isTest() && strings.HasPrefix(name, "Test") && name != "TestMain" {
			names = append(names, name)
		}
	}
	return names
}

// OwnSuffix ends a name that [Cell.Edit] has set apart. Messages are without it.
const OwnSuffix = "_" + generated + "own"

// An Edit says what is to be left of a cell.
type Edit struct {
	Keep     func(Decl) bool
	Rename   func(name string) bool // those to set apart from all that other cells have; may be nil
	Commands []string               // those to keep, besides the ones that shape its statements
}

// Edit returns the text of a cell with only some of its code, each piece on the line where
// it was, and with no directive to the compiler.
func (c *Cell) Edit(e Edit) string {
	layout := Outline(c.Source.Text)
	text := []byte(layout.Code)
	var edits []edit
	all := c.Decls()
	kept := slices.DeleteFunc(slices.Clone(all), func(d Decl) bool { return !e.Keep(d) })
	hasMain := slices.ContainsFunc(kept, func(d Decl) bool { return d.Kind == Statements })
	for _, chunk := range layout.Chunks {
		isIn := func(d Decl) bool { return d.Kind != Statements && chunk.Start <= d.Start && d.Start < chunk.End }
		// The first statements may have become declarations, and a func main is statements.
		isMain := chunk.Kind != token.PACKAGE && !slices.ContainsFunc(all, isIn)
		if isMain && !hasMain || !isMain && !slices.ContainsFunc(kept, isIn) {
			blank(text[chunk.Start:chunk.End])
		}
	}
	for _, d := range all {
		if slices.Contains(kept, d) {
			edits = append(edits, d.renames(e.Rename)...)
		} else if d.Kind != Statements { // it may be one of a group
			blank(text[d.Start:d.End])
		}
	}
	for _, t := range layout.Tokens {
		if t.Kind == token.COMMENT && isDirective(layout.Code[t.Start:t.End]) {
			blank(text[t.Start:t.End])
		}
	}
	for _, cmd := range c.Commands {
		shapes := slices.Contains([]string{"%%", "%main", "%args", "%exec"}, cmd.Name)
		if shapes && hasMain || slices.Contains(e.Commands, cmd.Name) {
			copy(text[cmd.Start:], c.Source.Text[cmd.Start:cmd.End])
		}
	}
	slices.SortFunc(edits, func(a, b edit) int { return b.offset - a.offset })
	for _, e := range slices.Compact(edits) {
		text = slices.Replace(text, e.offset, e.offset+e.length, []byte(e.text)...)
	}
	return string(text)
}

func isDirective(comment string) bool {
	starts := func(prefix string) bool { return strings.HasPrefix(comment[2:], prefix) }
	return slices.ContainsFunc([]string{"go:", "line ", "export "}, starts)
}

// renames returns the edits, at offsets in the cell, that set some names apart in d.
func (d Decl) renames(rename func(string) bool) (edits []edit) {
	at := func(name string, offset int) {
		if rename != nil && name != "_" && rename(name) {
			edits = append(edits, edit{d.Start + offset + len(name), 0, OwnSuffix})
		}
	}
	switch {
	case d.Kind == token.IMPORT:
		if imp := d.Import(); rename != nil && imp.key() == imp.Name && rename(imp.Name) {
			return []edit{{d.Start, d.End - d.Start, imp.Name + OwnSuffix + " " + strconv.Quote(imp.Path)}}
		}
		return nil
	case d.Kind == Statements && d.cell.hasStatements():
		for _, l := range d.cell.main.locals {
			for _, offset := range append([]int{l.offset}, l.mentions...) {
				at(l.name, offset)
			}
		}
	case d.Kind != Statements && d.decl.receiver == "":
		for _, n := range d.decl.names {
			at(n.name, n.offset)
		}
	}
	for _, u := range d.decl.uses {
		if !u.key {
			at(u.name, u.offset)
		}
	}
	return edits
}
