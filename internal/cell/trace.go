package cell

import (
	"go/token"
	"slices"
	"strings"
)

// A Span is some of a cell's text.
type Span struct {
	Source     *Source
	Start, End int
}

func (d *decl) span(s span) Span { return Span{d.src, d.offset + s.start, d.offset + s.end} }

func (d *decl) whole() Span { return d.span(span{0, len(d.text)}) }

// A Tracing says which code of a program is to be stepped through.
type Tracing struct {
	Cell *Source
	Main Span // the cell's statements; zero if it has none, or is a check

	// In a check, only the functions within Answers are. In any other cell, all the notebook's are.
	IsCheck bool
	Answers []Span
}

func (s *scope) tracing(checks []check) Tracing {
	t := Tracing{Cell: s.cell.Source, IsCheck: checks != nil}
	if s.cell.main != nil && !t.IsCheck {
		t.Main = s.cell.main.decl.whole()
	}
	for _, c := range checks {
		t.Answers = append(t.Answers, s.answerAlone(c)...)
	}
	return t
}

// answerAlone returns the code of a check's answer, less all that its boards, its reference or its rule may run.
func (s *scope) answerAlone(c check) (spans []Span) {
	isFunction := func(d *decl) bool { return d.kind == token.FUNC || d.function }
	// A rule may call the answer too, as one that asks for symmetry does.
	isAnswer := func(d *decl) bool { return slices.Contains(d.keys(), c.named) }
	own := s.judging(c, isAnswer)
	if !slices.ContainsFunc(c.answer, func(d *decl) bool { return isFunction(d) && !own[d] }) {
		isAnswer = func(d *decl) bool { return isFunction(d) && slices.ContainsFunc(d.keys(), c.argument.mentions) }
		own = s.judging(c, isAnswer)
	}
	written := false
	for _, d := range c.answer {
		if !own[d] && d.value == nil && d != c.in {
			spans, written = append(spans, d.whole()), written || isFunction(d)
		}
	}
	// The argument itself only passes the board on, unless there is nothing else.
	argument := span{len(c.in.text), 0}
	for _, part := range c.checkCall.answer {
		switch {
		case part.start > c.name.end && part.start < argument.start:
			argument = part
		case part.start < c.name.start && !slices.Contains(slices.Concat(c.boards, c.judge), part):
			spans = append(spans, c.in.span(part))
			written = written || strings.Contains(c.in.text[part.start:part.end], "func(")
		}
	}
	if !written {
		spans = append(spans, c.in.span(argument))
	}
	return spans
}

// judging returns what the check's own side reaches without going through its answer. Of a
// type's methods, it has only those whose names are selected: a student may have written others.
func (s *scope) judging(c check, isAnswer func(*decl) bool) map[*decl]bool {
	parts := slices.Concat(c.boards, c.judge)
	root := c.in.within(parts...)
	root.text = ""
	for _, part := range parts {
		root.text += c.in.text[part.start:part.end] + "\n"
	}
	return closure([]*decl{root}, func(d *decl) (next []*decl) {
		needs, tokens := s.needs(d), Lex(d.text)
		selected := map[string]bool{}
		for i, t := range tokens {
			if i > 0 && tokens[i-1].Kind == token.PERIOD {
				selected[d.text[t.Start:t.End]] = true
			}
		}
		for _, name := range needs {
			next = append(next,
				slices.DeleteFunc(slices.Clone(s.declared[name]), func(e *decl) bool { return e.receiver != "" })...)
		}
		for _, e := range s.decls {
			if e.receiver != "" && selected[e.names[0].name] {
				next = append(next, e)
			}
		}
		return slices.DeleteFunc(next, isAnswer)
	})
}

// ShowName is what a program calls the package that shows a cell's final expression.
const ShowName = showName

// IsGeneratedName reports whether a name is from the code that is written around a cell, and stands
// for none of the cell's.
func IsGeneratedName(name string) bool {
	return strings.HasPrefix(name, generated) && !strings.HasPrefix(name, valuePrefix) && name != calledMain
}
