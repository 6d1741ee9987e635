package grade

import (
	"slices"
	"strings"

	"gridbook/internal/grade/similar"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// An alike is the pairs of students whose code, or whose prose, is most similar.
type alike struct {
	What     string
	Class    string // in marks.css
	Pairs    []*similar.Pair
	Total    int
	Students []*student // to which the pairs refer
}

// mostPairs is how many pairs of each kind the index shows.
const mostPairs = 15

// findAlike compares the students' code, and then their prose.
func (m *marker) findAlike(students []*student) (found []alike, err error) {
	handedOut, err := edition.Apply(m.teacher, edition.Student)
	if err != nil {
		return nil, err
	}
	given := map[bool][]string{} // by whether it is code
	for _, c := range handedOut.Cells {
		given[c.Type == ipynb.Code] = append(given[c.Type == ipynb.Code], c.Source)
	}
	questions := map[bool][]similar.Question{}
	for i, q := range m.questions {
		question := similar.Question{Name: q.Name}
		for _, s := range students {
			question.Answers = append(question.Answers, s.Marks[i].code+s.Marks[i].Written)
		}
		questions[q.isCode()] = append(questions[q.isCode()], question)
	}
	isOneStudent := func(i, j int) bool {
		a, b := students[i], students[j]
		return a.Account != "" && a.Account == b.Account || a.listed != nil && slices.Equal(a.listed, b.listed)
	}
	compare := func(isCode bool, kind similar.Kind, what, class string) {
		if questions[isCode] != nil {
			pairs, total := kind.Pairs(strings.Join(given[isCode], "\n"), questions[isCode], mostPairs, isOneStudent)
			found = append(found, alike{what, class, pairs, total, students})
		}
	}
	compare(true, similar.Code, "code", "code")
	compare(false, similar.Prose, "written answers", "words")
	return found, nil
}
