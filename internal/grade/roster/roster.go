// Package roster reads the list of a class, matches hand-ins to it, and fills in a
// course site's file with marks.
//
// A list is names, one to a row (plain.go), Moodle's grading worksheet (moodle.go), or
// Canvas's export of its gradebook (canvas.go).
package roster

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"gridbook/internal/grade/handin"
	"gridbook/internal/grade/names"
	"gridbook/internal/grade/table"
	"gridbook/internal/text"
)

// A List is a class.
type List struct {
	Site     handin.Site // empty for a list of names
	Students []*Student
	Warnings []string

	table          *table.Table
	grade, comment int     // the columns to fill in, or -1
	scale          float64 // the site's full marks
	decimalComma   bool
	anonymous      names.Name // what Moodle calls a student whose name is hidden
}

// A Student is a row of the list.
type Student struct {
	Name string // no other student has it
	ID   string // the site's
	// Key tells the student from namesakes in every lesson. It may be empty.
	Key string

	spelled string // the name in the list
	name    names.Name
	aliases []names.Name // usernames and numbers
	groups  []names.Name
	group   string // the first, as it is spelled
	row     int    // in the table
}

// maxStudents bounds the work of matching, which compares each hand-in with each student.
const maxStudents = 10_000

// Read reads a list. If it is Canvas's, [List.Choose] must follow before it is filled in.
func Read(path string) (*List, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, table.MaxSize+1))
	if err != nil {
		return nil, err
	}
	l := &List{grade: -1, comment: -1}
	switch err := l.parse(path, data); {
	case err != nil:
		return nil, err
	case len(l.Students) == 0:
		return nil, &text.Error{File: path, Line: 1, Msg: "found no student, expected a name on each line, " +
			"Moodle's grading worksheet, or Canvas's gradebook export"}
	case len(l.Students) > maxStudents:
		return nil, l.table.Errorf(l.line(l.Students[maxStudents]),
			"found over %d students, expected fewer", maxStudents)
	}
	return l, l.tellApart()
}

func (l *List) parse(path string, data []byte) (err error) {
	for _, form := range []struct {
		begins func([]table.Row) bool
		read   func() error
	}{{isCanvas, l.readCanvas}, {isMoodle, l.readMoodle}, {hasNameColumn, l.readColumns}} {
		if l.table, err = table.Parse(path, data, form.begins); err != nil {
			return err
		} else if l.table != nil {
			return form.read()
		}
	}
	if l.table, err = table.ParseRows(path, data); err == nil {
		l.readNames()
	}
	return err
}

func (l *List) line(s *Student) int { return l.table.Rows[s.row].Line }

func (l *List) add(row int, name, id string) *Student {
	name = handin.Clean(name)
	s := &Student{Name: name, ID: id, spelled: name, name: names.Of(name), row: row}
	l.Students = append(l.Students, s)
	return s
}

// addAlias records a username, a number or an address, by which a hand-in may be named.
func (s *Student) addAlias(alias string) {
	if user, _, isAddress := strings.Cut(alias, "@"); isAddress {
		s.Key, s.aliases = cmp.Or(s.Key, strings.ToLower(alias)), append(s.aliases, names.Of(user))
	}
	s.aliases = append(s.aliases, names.Of(alias))
}

func (s *Student) addGroup(group string) {
	s.groups, s.group = append(s.groups, names.Of(group)), cmp.Or(s.group, group)
}

// tellApart adds to the names of namesakes, and refuses a site's id that is there twice.
func (l *List) tellApart() error {
	count, ids := map[string]int{}, map[string]*Student{}
	for _, s := range l.Students {
		if first := ids[s.ID]; first != nil && s.ID != "" {
			return l.table.Errorf(l.line(s), "found the student of line %d again, expected one row", l.line(first))
		}
		ids[s.ID] = s
		count[strings.ToLower(s.spelled)]++
	}
	taken := names.Set{}
	for _, s := range l.Students {
		if tag := cmp.Or(s.ID, s.Key, s.group); count[strings.ToLower(s.spelled)] > 1 && tag != "" {
			s.Name = fmt.Sprintf("%s (%s)", s.Name, handin.Clean(tag))
		}
		s.Name = taken.Claim(s.Name)
	}
	return nil
}

// Named returns the student that a teacher means by a name, or nil.
func (l *List) Named(name string) *Student {
	words := names.Of(name)
	for _, is := range []func(*Student) bool{
		func(s *Student) bool { return strings.EqualFold(s.Name, name) },
		func(s *Student) bool { return names.Of(s.Name).Same(words) },
	} {
		if found := l.where(is); len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

func (l *List) where(is func(*Student) bool) []*Student {
	return slices.DeleteFunc(slices.Clone(l.Students), func(s *Student) bool { return !is(s) })
}
