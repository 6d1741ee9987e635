package roster

import (
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/names"
	"gridbook/internal/grade/table"
	"gridbook/internal/lazy"
)

// Canvas writes these headers in English in every language. Before the students comes
// a row of the points possible, and before that there may be one that says which marks are hidden.
const pointsPossible = "Points Possible"

// assignment matches the header of an assignment's column, as in "Lab 1 (1234)".
var assignment = lazy.Regexp(`(?s)^(.*) \((\d+)\)$`)

func isCanvas(rows []table.Row) bool {
	header := rows[0]
	return header.Column("student", "lastname") == 0 && header.Column("id") > 0 && header.Column("section") > 0
}

func (l *List) readCanvas() error {
	l.Site = handin.Canvas
	header := l.table.Rows[0]
	id := header.Column("id")
	for i, row := range l.table.Rows {
		name := row.Get(0)
		if id == 2 && row.Get(1) != "" {
			name += ", " + row.Get(1)
		}
		switch {
		case len(row.Fields) > len(header.Fields):
			return l.table.Errorf(row.Line, "found more fields than the header has, expected the file as exported")
		case i == 0, name == "", name == pointsPossible, name == "Student, Test":
			continue
		case row.Get(id) == "" || strings.Trim(row.Get(id), "0123456789") != "":
			return l.table.Errorf(row.Line, "found no number in the column ID, expected the file as exported")
		}
		s := l.add(i, name, row.Get(id))
		s.Key = "Canvas " + s.ID
		s.addGroup(row.Get(header.Column("section")))
		s.addAlias(row.Get(header.Column("sis user id")))
		s.addAlias(row.Get(header.Column("sis login id")))
	}
	return nil
}

// Choose picks the assignment that gets the marks, if the list is Canvas's: the one
// that the teacher asks for, by its title or its number, or else the only one or the one that has the lesson's name.
func (l *List) Choose(asked, lesson string) error {
	if l.Site != handin.Canvas {
		if asked != "" {
			return fmt.Errorf("found --assignment, but %s is not Canvas's gradebook export", l.table.Path)
		}
		return nil
	}
	header := l.table.Rows[0]
	var all, chosen []int
	var titles []string
	for column := range header.Fields {
		m := assignment().FindStringSubmatch(header.Get(column))
		if _, hasPoints := table.ParseNumber(l.possible(column)); m == nil || !hasPoints && l.possible(column) != "" {
			continue // the totals of a term are read only
		}
		all, titles = append(all, column), append(titles, fmt.Sprintf("%q", m[0]))
		isAsked := slices.ContainsFunc(m, func(s string) bool { return strings.EqualFold(s, asked) })
		if asked != "" && isAsked || asked == "" && names.Of(m[1]).Same(names.Of(lesson)) {
			chosen = append(chosen, column)
		}
	}
	if asked == "" && len(all) == 1 {
		chosen = all
	}
	switch {
	case len(all) == 0:
		return l.table.Errorf(header.Line, "found no assignment, expected one: publish it in Canvas, and export again")
	case len(chosen) != 1:
		return l.table.Errorf(header.Line,
			"cannot tell which assignment gets the marks: give --assignment with one of %s",
			strings.Join(titles, ", "))
	case !l.setScale(chosen[0], l.possible(chosen[0])):
		return l.table.Errorf(header.Line, "found no points possible for %s, expected some: set them in Canvas, "+
			"and export again", header.Get(chosen[0]))
	}
	return nil
}

func (l *List) possible(column int) string {
	for _, row := range l.table.Rows {
		if row.Get(0) == pointsPossible {
			return row.Get(column)
		}
	}
	return ""
}
