package assignment

import (
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// An Exercise is a cell that students answer, with the cells that belong to it. Each is given by its id.
type Exercise struct {
	Answer    string
	Statement string // the prose that asks it: Answer itself, a cell above, or ""
	Checks    []string
	Points    float64 // of all its questions, with those that have hidden tests
	Lines     int     // about how many the teacher's solution takes
}

// Exercises returns the lesson's exercises in order.
func (l *Lesson) Exercises() (exercises []Exercise) {
	worth := l.Worth()
	for _, p := range l.parts {
		e := Exercise{Answer: p.ID, Points: worth[p.ID], Lines: max(0, lineCount(p.Public)-lineCount(p.Student.Source))}
		isAsked := p.Role == edition.CodeAnswer || p.Role == edition.WrittenAnswer
		for _, q := range l.Questions {
			isAsked = isAsked || q.Manual && q.part == p
			if q.part != p && slices.Contains(q.Answers, p.ID) {
				e.Checks = append(e.Checks, q.part.ID)
			}
		}
		if !isAsked {
			continue
		}
		if statement := l.statementOf(p); statement != nil {
			e.Statement = statement.ID
		}
		exercises = append(exercises, e)
	}
	return exercises
}

// lineCount returns the lines that some text fills, where a long one wraps.
func lineCount(text string) (count int) {
	const width = 80
	for line := range strings.Lines(text) {
		count += (len([]rune(strings.TrimSpace(line))) + width - 1) / width
	}
	return count
}

// statementOf returns an answer's own part if that has prose, or else the nearest prose above that is no other answer's.
func (l *Lesson) statementOf(answer *part) *part {
	for _, p := range slices.Backward(l.parts[:answer.index+1]) {
		if p != answer && (p.Role == edition.CodeAnswer || p.Role == edition.WrittenAnswer) {
			break
		}
		prose := p.Student.Source
		for _, blank := range slices.Backward(edition.Blanks(prose)) {
			prose = prose[:blank[0]] + prose[blank[1]:]
		}
		if p.Student.Type == ipynb.Markdown && strings.TrimSpace(prose) != "" {
			return p
		}
	}
	return nil
}

var identifier = lazy.Regexp(`[\pL_][\pL\pN_]*`)

// Declaring returns the ids of the cells, above an exercise, that give the variables which some code names.
func (l *Lesson) Declaring(code string, e Exercise) (ids []string) {
	index := slices.IndexFunc(l.parts, func(p *part) bool { return p.ID == e.Answer })
	for _, name := range identifier().FindAllString(code, -1) {
		if p := l.owner(name, index, public); p != nil && !p.answers[name] && p.gives(name, public).Kind == token.VAR {
			ids = append(ids, p.ID)
		}
	}
	return ids
}
