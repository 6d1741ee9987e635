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
	if seesNames || Plain(p.text) != p.text {
		return true
	}
	if !p.runsAtStart() {
		return false
	}
	// Every run starts every seat's variables, so no student's code may be among them.
	start := t.blank()
	start.begin()
	start.add(p.decl, p.student)
	return slices.ContainsFunc(start.pieces, func(p *piece) bool { return p.student })
}

func (d *decl) runsAtStart() bool {
	return d.kind == token.VAR || d.kind == token.FUNC && d.names == nil
}

// exposesSecrets reports whether a public trial in the same program could print
// something hidden. An initialiser may call the answer in every run, and the key of a
// literal, which is not renamed, may name any variable or constant. A seat rules out both.
func (t *Trial) exposesSecrets() bool {
	return t.Hidden && t.seat == "" && slices.ContainsFunc(t.pieces, func(p *piece) bool {
		return !p.student && !t.work.lesson.handedOut[p.shape] && (p.runsAtStart() || p.kind == token.CONST)
	})
}
