package edition

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/ipynb"
)

// A question is the settings in the cell that opens one of Otter's questions.
type question struct {
	Name         string
	Points       any // a number, or a list with one for each test
	Manual       bool
	AllOrNothing bool `yaml:"all_or_nothing"`
}

var (
	questionPattern   = lazy.Regexp(`(?is)^(?:#|//)\s*(BEGIN|END) QUESTION(.*)`)
	testPointsPattern = lazy.Regexp(`(?s)BEGIN TEST CONFIG.*\n\s*points: *([\d.]+).*END TEST CONFIG`)
)

// gradeQuestions gives the parts of Otter's questions their names and points.
func gradeQuestions(nb *ipynb.Notebook, parts []Part) error {
	for i, p := range parts {
		m := questionPattern().FindStringSubmatch(delimiterText(p.Teacher))
		if m == nil || letters(m[1]) != "begin" {
			continue
		}
		inside := parts[i+1:]
		isEdge := func(p Part) bool { return questionPattern().MatchString(delimiterText(p.Teacher)) }
		if end := slices.IndexFunc(inside, isEdge); end >= 0 {
			inside = inside[:end]
		}
		var q question
		err := yaml.Unmarshal([]byte(m[2]), &q)
		if err == nil {
			err = q.grade(inside)
		}
		if err != nil {
			return nb.Errorf(p.Teacher, 1, "in the settings of Otter's question: %v", err)
		}
	}
	return nil
}

// grade shares out the points as Otter does: among the tests that have none of their
// own. If the teacher marks the question, they go to its last answer.
func (q question) grade(parts []Part) error {
	var tests, answers []*Part
	for i, p := range parts {
		if p.HiddenTests {
			tests = append(tests, &parts[i])
		} else if p.Role == CodeAnswer || p.Role == WrittenAnswer {
			answers = append(answers, &parts[i])
		}
	}
	graded := tests
	if q.Manual || tests == nil {
		graded = answers[max(len(answers)-1, 0):]
	}
	each, isList := q.Points.([]any)
	switch {
	case q.AllOrNothing && len(graded) > 1:
		return errors.New("all_or_nothing is not supported: put the tests in one cell")
	case q.Manual && tests != nil:
		return errors.New("a manual question with tests is not supported: make it two questions")
	case isList && len(each) != len(graded):
		return fmt.Errorf("found %d points, expected one for each of its %d tests", len(each), len(graded))
	}

	var sharers []*Part
	stated := 0.0
	for i, p := range graded {
		p.GradeID, p.Graded = cmp.Or(p.GradeID, q.Name), p.Graded || q.Manual
		var own any
		if m := testPointsPattern().FindStringSubmatch(p.Teacher.Source); m != nil {
			own = m[1]
		}
		if isList {
			own = each[i]
		}
		if own != nil {
			if p.Points, p.HasPoints = parsePoints(fmt.Sprint(own)); !p.HasPoints {
				return fmt.Errorf("found %v, expected a number of points", own)
			}
		}
		if p.HasPoints {
			stated += p.Points
		} else {
			sharers = append(sharers, p)
		}
	}
	total := cmp.Or(stated, 1)
	if q.Points != nil && !isList {
		var valid bool
		if total, valid = parsePoints(fmt.Sprint(q.Points)); !valid || total < stated {
			return fmt.Errorf("found points: %v, expected a number, and no less than its tests have", q.Points)
		}
	}
	for _, p := range sharers {
		p.Points, p.HasPoints = (total-stated)/float64(len(sharers)), true
	}
	return nil
}
