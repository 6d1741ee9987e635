package paper

import (
	"go/token"
	"slices"
	"strings"
)

// Making a program ready to run takes seconds, nearly all of them for Go's runtime
// and the library. So the trials of several students share one. Each student has
// a seat, whose mark ends every package-level name in their trials, and a run
// calls only one trial.

// Seated returns the trial for a seat, from 1, in a shared program. It refuses a
// trial that could change another's outcome, or whose own could change.
func (t *Trial) Seated(seat int) (*Trial, bool) {
	if t.keysInDoubt || slices.ContainsFunc(t.pieces, t.needsOwnProgram) {
		return nil, false
	}
	seated := t.blank()
	seated.seat = strings.Repeat(seatMark, seat)
	return seated.compose(), true
}

// blank returns the same trial before anything is added to it.
func (t *Trial) blank() *Trial {
	return &Trial{work: t.work, question: t.question, Hidden: t.Hidden, without: t.without, seat: t.seat}
}

func (t *Trial) needsOwnProgram(p *piece) bool {
	seesNames := p.embeds || strings.Contains(p.text, "%T") || strings.Contains(p.text, "%#v") || p.words["TypeOf"]
	for path := range p.imports {
		if p.student && under(path, unshared...) {
			return true
		}
	}
	// Every run starts every seat's variables, so no student's code may be among them.
	return seesNames || Plain(p.text) != p.text || t.startsStudentCode(p)
}

// startsStudentCode reports whether a piece can run the student's code before main,
// and so in the runs of all the trials in its program.
func (t *Trial) startsStudentCode(p *piece) bool {
	runsAtStart := p.kind == token.VAR || p.kind == token.FUNC && p.names == nil
	if !runsAtStart {
		return false
	}
	start := t.blank()
	start.begin()
	start.add(p.decl, p.student)
	return slices.ContainsFunc(start.pieces, func(p *piece) bool { return p.student })
}

// tellsSecretsAtStart reports whether hidden code can call an answer before main.
// The answer could then print the hidden tests' boards in a public trial's run.
func (t *Trial) tellsSecretsAtStart() bool {
	tells := func(p *piece) bool { return !p.student && t.startsStudentCode(p) }
	return t.Hidden && slices.ContainsFunc(t.pieces, tells)
}
