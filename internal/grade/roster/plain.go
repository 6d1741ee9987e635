package roster

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"gridbook/internal/grade/table"
	"gridbook/internal/lazy"
)

// The headers that a list of names may have.
var (
	fullName  = []string{"full name", "student name", "name", "names", "student", "students"}
	firstName = []string{"first name", "firstname", "given name", "forename"}
	lastName  = []string{"last name", "lastname", "family name", "surname"}
	userName  = []string{"username", "user name", "login", "id", "student id", "id number", "number"}
)

func hasNameColumn(rows []table.Row) bool {
	return rows[0].Column(slices.Concat(fullName, firstName, lastName)...) >= 0
}

// readColumns reads a list that has a header.
func (l *List) readColumns() error {
	header := l.table.Rows[0]
	if header.Column("maximum grade", "sis login id") >= 0 {
		return l.table.Errorf(header.Line, "found a course site's file with no students or with its columns moved, "+
			"expected it as downloaded")
	}
	columns := []int{header.Column(firstName...), header.Column(lastName...)}
	if i := slices.Index(columns, -1); i >= 0 { // "name" is then all of it, or the part that is missing
		columns[i] = header.Column(fullName...)
	}
	user := header.Column(userName...)
	for i, row := range l.table.Rows[1:] {
		name := strings.TrimSpace(row.Get(columns[0]) + " " + row.Get(columns[1]))
		if len(header.Fields) == 1 {
			name = strings.Join(row.Fields, ", ") // as in "Pop, Ana"
		}
		if name == "" {
			return l.table.Errorf(row.Line, "found no name, expected one in each row")
		}
		s := l.add(i+1, name, "")
		for column := range header.Fields {
			if !slices.Contains(columns, column) {
				s.addDetail(row.Get(column), column == user)
			}
		}
	}
	return nil
}

// readNames reads a list that has no header. A row's name is its fields that have no digit and are no address.
func (l *List) readNames() {
	for i, row := range l.table.Rows {
		var name, details []string
		for column := range row.Fields {
			if field := row.Get(column); strings.ContainsFunc(field, unicode.IsDigit) || strings.Contains(field, "@") {
				details = append(details, field)
			} else if field != "" {
				name = append(name, field)
			}
		}
		if name == nil {
			name = details[:1]
		}
		s := l.add(i, strings.Join(name, ", "), "")
		for _, detail := range details {
			s.addDetail(detail, false)
		}
	}
}

// identifier matches an address or a student's number, and not a group such as "10A".
var identifier = lazy.Regexp(`@|\d{3}`)

func (s *Student) addDetail(field string, isUserName bool) {
	switch {
	case field == "":
	case isUserName || identifier().MatchString(field):
		s.addAlias(field)
		s.Key = cmp.Or(s.Key, field)
	default:
		s.addGroup(field)
	}
}
