package paper

import (
	"fmt"
	"go/doc"
	"go/token"
	"maps"
	"slices"
	"strings"

	"gridbook/internal/cell"
)

// A meaning is what a package-level name stands for.
type meaning struct {
	decl    *decl // nil for an answer that has neither been written nor handed out
	student bool  // the student wrote it
	slot    *slot // nil unless it is an answer
	name    string
}

// resolve returns what a name means in the teacher's code, or in the student's.
// If it means nothing, the name of the meaning is "".
func (t *Trial) resolve(name string, student bool) meaning {
	// A name may be used thousands of times, and have as many versions to choose from.
	key := mention{name, student}
	if _, known := t.meanings[key]; !known {
		t.meanings[key] = t.lookUp(name, student)
	}
	return t.meanings[key]
}

type mention struct {
	name    string
	student bool
}

func (t *Trial) lookUp(name string, student bool) meaning {
	e, inLesson := t.view.entries[name]
	if e.slot != nil {
		if d := nearest(t.work.attempts(e.slot), t.position); d != nil && !t.without[d] {
			return meaning{d, true, e.slot, name}
		}
		return meaning{e.slot.stub, false, e.slot, name}
	}
	if student {
		if e.secret {
			e, inLesson = entry{}, false
		}
		given := e.given
		if seen := t.question.public.entries[name].given; given != nil && seen != nil {
			given = seen
		}
		if d := t.work.helper(name, given, t.position); d != nil {
			return meaning{decl: d, student: true, name: t.work.lesson.private(name)}
		}
	}
	if !inLesson {
		return meaning{}
	}
	if t.Hidden && slices.Contains(t.view.cell.tests(), name) {
		name += hiddenMark // so that both versions of a test fit in one program
	}
	return meaning{decl: e.given, name: name}
}

// private returns the name in a program of something that is the student's own.
func (l *Lesson) private(name string) string {
	if l.names[name] || doc.IsPredeclared(name) || name == "main" || strings.Contains(name, harnessMark) {
		return name + privateMark
	}
	return name
}

// reach adds what a use leads to. It returns the name to put in its place, or "" if it leads nowhere.
func (t *Trial) reach(u use, student bool) string {
	m := t.resolve(u.name, student)
	if u.mayBeKey {
		if m.decl == nil || m.decl.kind != token.CONST && (m.decl.kind != token.VAR || m.name != u.name) {
			return u.name // it is a field
		}
		t.keysInDoubt = true
	}
	if m.name == "" {
		return ""
	}
	t.follow(m)
	if m.decl != nil && m.decl.kind == token.TYPE {
		t.addMethods(u.name, m)
	}
	return m.name + t.seat
}

func (t *Trial) follow(m meaning) {
	if m.slot != nil && !slices.Contains(t.slots, m.slot) {
		t.slots = append(t.slots, m.slot)
		if n := len(slices.CompactFunc(t.work.attempts(m.slot), sameShape)); n > 1 && m.student {
			note := fmt.Sprintf("%s is written %d times: cell %d was marked", m.name, n, m.decl.cell.number)
			t.Notes = append(t.Notes, note)
		}
	}
	if m.decl != nil {
		t.add(m.decl, m.student)
	}
}

func sameShape(a, b *decl) bool { return a.shape == b.shape }

// calledUnseen lists the methods that fmt, errors and encoding/json call if a value has them.
var calledUnseen = []string{"As", "Error", "Format", "GoString", "Is", "MarshalJSON", "MarshalText", "String", "Unwrap"}

// addMethods adds the methods of a type. A student may give a teacher's type
// more of them, but none that would change what the teacher's code does.
func (t *Trial) addMethods(name string, typ meaning) {
	isHelper := typ.student && typ.slot == nil
	for _, key := range slices.Sorted(maps.Keys(t.view.entries)) {
		if !isHelper && strings.HasPrefix(key, name+".") {
			t.follow(t.resolve(key, false))
		}
	}
	if typ.student && typ.decl.alias {
		return // its methods would be another type's
	}
	for _, key := range t.work.methods[name] {
		d := nearest(t.work.decls[key], t.position)
		_, inLesson := t.view.entries[key]
		overrides := typ.decl.embeds && t.work.lesson.words[d.method()]
		intrudes := !typ.student && (slices.Contains(calledUnseen, d.method()) || overrides)
		isLaterAnswer := !typ.student && t.work.lesson.answers[key] != nil
		if (isHelper || !inLesson) && !intrudes && !isLaterAnswer && !t.without[d] {
			t.add(d, true)
		}
	}
}

// add adds a declaration, and all that it leads to.
func (t *Trial) add(d *decl, student bool) {
	if t.reached[d] != nil {
		return
	}
	p := &piece{decl: d, student: student, imports: map[string]string{}}
	t.reached[d], t.pieces = p, append(t.pieces, p)
	if d.fault != nil {
		t.Faults = append(t.Faults, Fault{d.fault.Cell, d.fault.Line, !student, d.fault.Msg})
		return
	}
	for _, word := range unsafeWords {
		if student && d.words[word] {
			t.refuse(d, word)
		}
	}
	text := t.rewrite(d, func(u use) string {
		switch m := t.resolve(u.name, student); {
		case u.declares && m.decl != d:
			return "_" // a later declaration has taken this one of its names
		case u.declares:
			p.keys = append(p.keys, m.name+t.seat)
			return m.name + t.seat
		case student:
			return t.studentName(p, u)
		}
		return t.teacherName(p, d, u)
	})
	p.code = d.before + "\n" + directive(d, student) + text
	switch {
	case d.receiver != "":
		p.keys = []string{t.resolve(d.receiver, student).name + t.seat + "." + d.method()}
	case p.keys == nil:
		p.keys = []string{p.code}
	}
}

func (t *Trial) rewrite(d *decl, rename func(use) string) string {
	var b strings.Builder
	done := 0
	for _, u := range d.uses {
		b.WriteString(d.text[done:u.offset] + rename(u))
		done = u.offset + len(u.name)
	}
	return b.String() + d.text[done:]
}

// teacherName returns what stands for a use in the teacher's code.
func (t *Trial) teacherName(p *piece, d *decl, u use) string {
	if name := t.reach(u, false); name != "" {
		return name
	}
	imp, ok := t.work.lesson.catalog.importFor(u.name, d, t.view.imports, func(string) bool { return true })
	if !ok {
		return u.name
	}
	return p.qualify(imp, u.name)
}

// studentName returns what stands for a use in the student's code. A name that
// the student has no right to becomes one that nothing declares.
func (t *Trial) studentName(p *piece, u use) string {
	l := t.work.lesson
	if name := t.reach(u, true); name != "" {
		return name
	}
	if doc.IsPredeclared(u.name) {
		return u.name
	}
	spelt := slices.Concat(t.question.public.imports, t.work.importsAt(p.cell))
	usable := func(path string) bool { return l.refusal(path, []string{u.name}) == "" }
	imp, ok := l.catalog.importFor(u.name, p.decl, spelt, usable)
	if !ok {
		return u.name + unknownMark
	}
	if what := l.refusal(imp.Path, p.selected[u.name]); what != "" && imp.Name != "." {
		t.refuse(p.decl, what)
	}
	return p.qualify(imp, u.name)
}

// qualify imports a package into the piece under a name that nothing else has,
// and returns what stands for the name that led to it.
func (p *piece) qualify(imp cell.Import, name string) string {
	if p.imports[imp.Path] == "" || p.imports[imp.Path] == "_" {
		p.imports[imp.Path] = cell.GuessName(imp.Path) + strings.Repeat(importMark, 1+len(p.imports))
	}
	if imp.Name == "." {
		return p.imports[imp.Path] + "." + name
	}
	return p.imports[imp.Path]
}

func (t *Trial) refuse(d *decl, what string) {
	fault := Fault{Cell: d.cell.number, Line: d.line, Msg: "an answer that is marked cannot use " + what}
	if !slices.Contains(t.Faults, fault) {
		t.Faults = append(t.Faults, fault)
	}
}
