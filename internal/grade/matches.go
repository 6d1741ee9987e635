package grade

import (
	"slices"
	"strings"

	"gridbook/internal/grade/record"
	"gridbook/internal/grade/roster"
	"gridbook/internal/grade/table"
	"gridbook/internal/text"
)

// A matchesFile is where the teacher says whose a hand-in is. A hand-in may have several rows, if it is a group's.
type matchesFile struct{ *form }

// nobody is the student of a hand-in that is not to count.
const nobody = "-"

func readMatches(path string) (*matchesFile, error) {
	f, err := readForm(path, []string{"hand-in", "student", "perhaps", "file"}, 2, nil)
	return &matchesFile{f}, err
}

// decided returns the hand-ins whose student the teacher has given.
func (f *matchesFile) decided() (handIns []string) {
	for _, row := range f.body() {
		if f.get(row, "student") != "" {
			handIns = append(handIns, f.get(row, "hand-in"))
		}
	}
	return handIns
}

// A doubt is a hand-in that the teacher is asked about.
type doubt struct {
	*student
	perhaps []*roster.Student
	rivals  []*student // the other hand-ins of its student
	absent  []*student // the rows of those whose it may be
}

// matchClass finds each hand-in's student in the class list, and adds rows for those who have none.
func (m *marker) matchClass(students []*student) (all []*student, doubts []doubt, err error) {
	if err := m.applyMatches(students); err != nil {
		return nil, nil, err
	}
	handIns := map[*roster.Student][]*student{}
	for _, s := range students {
		if s.listed == nil && !s.LeftOut {
			match := m.Class.Match(s.Label, s.HandIn.Account, s.typed)
			if s.listed = match.Sure; s.listed == nil {
				doubts = append(doubts, doubt{student: s, perhaps: match.Perhaps})
			}
		}
		for _, listed := range s.listed {
			handIns[listed] = append(handIns[listed], s)
			s.Students = append(s.Students, record.Student{Name: listed.Name, Key: listed.Key})
		}
	}
	for _, s := range students {
		if s.listed == nil {
			continue
		}
		rivals := slices.DeleteFunc(slices.Clone(handIns[s.listed[0]]), func(other *student) bool { return other == s })
		if len(rivals) > 0 {
			doubts = append(doubts, doubt{student: s, perhaps: s.listed, rivals: rivals})
		} else if len(s.listed) == 1 {
			s.Name = s.listed[0].Name
		}
	}
	for _, listed := range m.Class.Students {
		if handIns[listed] != nil {
			continue
		}
		absent := &student{listed: []*roster.Student{listed}, Notes: []string{"handed in nothing"}, Row: &record.Row{
			Name: listed.Name, Students: []record.Student{{Name: listed.Name, Key: listed.Key}},
		}}
		students = append(students, absent)
		for i, d := range doubts {
			if slices.Contains(d.perhaps, listed) {
				doubts[i].absent = append(doubts[i].absent, absent)
			}
		}
	}
	return students, doubts, nil
}

// applyMatches gives hand-ins the students that the teacher has named for them.
func (m *marker) applyMatches(students []*student) error {
	f, earlier := m.matches, newDirectory(m.earlier, m.earlier)
	was := m.earlier.Follow(rowsOf(students))
	for _, row := range f.body() {
		handIn, name := f.get(row, "hand-in"), f.get(row, "student")
		old := earlier.find(handIn)
		i := slices.IndexFunc(students, func(s *student) bool { return old != nil && was[s.Row] == old })
		switch listed := m.Class.Named(name); {
		case name == "":
		case i < 0:
			m.warnf("%s:%d: no hand-in of this run is called %s", f.Path, f.Rows[row].Line, text.Quote(handIn))
		case strings.TrimPrefix(name, "'") == nobody:
			students[i].LeftOut, students[i].listed = true, nil
			students[i].notef("counts for nobody, as %s says", MatchesName)
		case listed == nil:
			return f.errorf(row, "found %s, expected one student's name as the class list has it, or %s",
				text.Quote(name), nobody)
		case !students[i].LeftOut && !slices.Contains(students[i].listed, listed):
			students[i].listed = append(students[i].listed, listed)
		}
	}
	return nil
}

// askAbout notes each doubt, and gives it a row for the teacher's answer.
func (m *marker) askAbout(doubts []doubt) {
	f, rows := m.matches, newDirectory(m.earlier, m.record)
	asked := map[*record.Row]bool{}
	for _, row := range f.body() {
		asked[rows.find(f.get(row, "hand-in"))] = true
	}
	for _, d := range doubts {
		var perhaps, rivals []string
		for _, listed := range d.perhaps {
			perhaps = append(perhaps, listed.Name)
		}
		for _, rival := range d.rivals {
			rivals = append(rivals, rival.Name)
		}
		either := strings.Join(text.FirstFew(perhaps, 5), " or ")
		switch {
		case rivals != nil:
			d.notef("the same student as %s: which counts? In %s, give the other the student %s",
				listSome(rivals), MatchesName, nobody)
		case perhaps != nil:
			d.notef("is this %s? Say so in %s", either, MatchesName)
		default:
			d.notef("is not in the class list: whose is it? Say so in %s", MatchesName)
		}
		for _, absent := range d.absent {
			absent.notef("%s may be theirs", d.Name)
		}
		if !asked[d.Row] {
			row := f.add()
			f.set(row, "hand-in", rows.spell(d.Row))
			f.set(row, "perhaps", table.AsText(either))
			f.set(row, "file", table.AsText(d.Path()))
		}
	}
	m.report.ToMatch = len(doubts)
}
