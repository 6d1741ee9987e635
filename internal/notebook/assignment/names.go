package assignment

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"gridbook/internal/cell"
)

// This file decides what each name means in a trial, where the lesson and the student both declare it.

// isAbove reports whether Run All comes to a student's cell before the check has run.
func (c *composition) isAbove(own *workCell) bool {
	return own.after < c.question.part.index || own.part == c.question.part
}

// chooseVersions finds, for each name, the declaration that Run All would give the check, or
// else the first below it. What was handed out counts only as a stub, if there is no other.
func (c *composition) chooseVersions() {
	c.findOtherTypes()
	c.versions = map[string]version{}
	for _, own := range c.order {
		for _, d := range own.code.Decls() {
			for _, name := range d.Names() {
				v := version{d, own}
				old, found := c.versions[name]
				isStub := c.lesson.handed[d.Shape()]
				isBetter := !found || !isStub && (c.lesson.handed[old.Shape()] || c.isAbove(own))
				if isBetter && c.isVersion(name, v) {
					c.versions[name] = v
				}
			}
		}
	}
}

// isVersion reports whether a declaration is the student's own version of one of its names.
func (c *composition) isVersion(name string, v version) bool {
	owner, in := c.owners[name], v.in.part
	switch {
	case owner != nil && owner.answers[name]:
		// Another cell of the lesson may have that name, as another exercise or as an example.
		if in != nil && in != owner && (in.answers[name] || in.handed.Declares(name)) {
			return false
		}
		return in == owner || !c.lesson.handed[v.Shape()] || owner.handed.Has(v.Decl)
	case owner != nil && strings.Contains(name, ".") && v.Kind == token.FUNC:
		return !c.lesson.handed[v.Shape()] && !c.isOverruled(name)
	case c.lesson.handed[v.Shape()]:
		return owner == nil && v.Kind != cell.Statements && !c.isAbove(v.in) || in != nil && in.isAnswer(v.Decl)
	}
	return true
}

// isChecksOwn reports whether the check needs a given name whatever the answer is.
func (c *composition) isChecksOwn(name string) bool {
	if c.bare == nil {
		c.bare = (&Work{lesson: c.lesson}).compose(c.question, c.view, c.catalog)
	}
	return slices.ContainsFunc(c.bare.taken, func(v version) bool { return slices.Contains(v.Names(), name) })
}

// isOverruled reports whether a name is that of a given method which stays as it was given.
func (c *composition) isOverruled(name string) bool {
	receiver, _, isMethod := strings.Cut(name, ".")
	return isMethod && c.owners[name] != nil && !c.isAnswer(name) && !c.otherTypes[receiver] && c.isChecksOwn(name)
}

// findOtherTypes finds the student's types that have the name of a secret one, or of one of the check's own that
// they cannot stand for. A struct with more fields can, and so must a type whose methods are asked for.
func (c *composition) findOtherTypes() {
	c.otherTypes = map[string]bool{}
	for _, own := range c.order {
		for _, d := range own.code.Decls() {
			if d.Kind != token.TYPE || c.lesson.handed[d.Shape()] {
				continue
			}
			if name := d.Names()[0]; c.owners[name] != nil && !c.isAnswer(name) {
				c.otherTypes[name] = c.isSecret(name) || !d.Extends(*c.owners[name].gives(name, c.view)) && c.isChecksOwn(name)
			}
		}
	}
	for name := range c.owners {
		if receiver, _, isMethod := strings.Cut(name, "."); isMethod && c.isAnswer(name) {
			delete(c.otherTypes, receiver)
		}
	}
}

// isSecret reports whether students do not get a name that the lesson has.
func (c *composition) isSecret(name string) bool {
	return c.lesson.owner(name, c.question.part.index, public) == nil
}

// isTaken reports whether a name in a student's cell must be set apart from the lesson's.
func (c *composition) isTaken(name string, in *workCell) bool {
	owner := c.owners[name]
	v, isDeclared := c.versions[name]
	switch {
	case owner == nil:
		isPackage, isMentioned := c.mentions[name]
		if isDeclared && v.Kind == token.IMPORT && c.catalog != nil {
			return isPackage && !slices.Equal(c.catalog.Named(name), []string{v.Import().Path})
		}
		return isDeclared && isMentioned && (isPackage || types.Universe.Lookup(name) != nil)
	case owner.answers[name], strings.Contains(name, "."):
		return false
	case c.isSecret(name):
		return isDeclared || owner.gives(name, c.view).Kind != token.IMPORT
	case !isDeclared, v.Kind == token.TYPE && owner.gives(name, c.view).Kind == token.TYPE && !c.otherTypes[name]:
		return false
	}
	// Below the lesson's declaration, the name means that, until the student declares it again.
	return v.in.after >= owner.index || in.after < owner.index
}
