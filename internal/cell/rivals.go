package cell

import (
	"go/token"
	"slices"
	"strings"
)

// A Rival is a name that a check's own code uses, and that two cells declare in different ways.
//
// A kernel gives a name one meaning, so the reference may now run on a student's helper. Only the
// lesson could tell that from a teacher's second version, and a kernel does not have the lesson.
type Rival struct {
	Name         string
	Earlier, Now *Source
}

// withVersion returns the latest version of each cell that has an id, in the order in which they first ran.
func withVersion(cells []*Cell, c *Cell) []*Cell {
	if c.Source.ID == "" {
		return cells
	}
	i := slices.IndexFunc(cells, func(old *Cell) bool { return old.Source.ID == c.Source.ID })
	if i < 0 {
		return append(slices.Clip(cells), c)
	}
	return slices.Replace(slices.Clone(cells), i, i+1, c)
}

// rivals returns those that a cell of the answer has declared again, and those that any cell
// has taken from beside the check's reference.
func (s *scope) rivals(checks []check) (list []Rival) {
	for _, c := range checks {
		answers := slices.DeleteFunc(namesOf(c.answer), func(name string) bool { return !c.argument.mentions(name) })
		for _, name := range namesOf(c.own) {
			declaring := slices.DeleteFunc(slices.Clone(s.versions), func(v *Cell) bool { return v.declaration(name) == nil })
			if len(declaring) < 2 {
				continue
			}
			earlier, now := declaring[len(declaring)-2], declaring[len(declaring)-1]
			inAnswer := slices.ContainsFunc(answers, func(answer string) bool { return now.declaration(answer) != nil })
			wasBeside := slices.ContainsFunc(c.own, func(d *decl) bool { return d.src == earlier.Source && d.mentions(name) })
			isAnswer := slices.Contains(answers, name) && now.declaration(name).Kind == token.FUNC
			differ := earlier.declaration(name).Shape() != now.declaration(name).Shape()
			rival := Rival{name, earlier.Source, now.Source}
			if (inAnswer || wasBeside) && !isAnswer && differ && now.Source != s.cell.Source && !slices.Contains(list, rival) {
				list = append(list, rival)
			}
		}
	}
	return list
}

// namesOf returns the names of the functions, variables, values and constants among some declarations.
func namesOf(decls []*decl) (names []string) {
	for _, d := range decls {
		for _, key := range d.keys() {
			if d.kind != token.TYPE && d.receiver == "" {
				names = append(names, strings.TrimPrefix(key, valuePrefix))
			}
		}
	}
	return names
}

// declaration returns the cell's declaration of a name, or nil.
func (c *Cell) declaration(name string) *Decl {
	for _, d := range c.Decls() {
		if slices.Contains(d.Names(), name) {
			return &d
		}
	}
	return nil
}
