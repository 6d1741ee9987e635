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

// A Fault is a reason why a trial cannot be built.
type Fault struct {
	Cell, Line int
	InLesson   bool // the cell is the teacher's, and not the hand-in's
	Msg        string
}

func (f Fault) String() string {
	if f.InLesson {
		return fmt.Sprintf("the lesson's cell %d, line %d: %s", f.Cell, f.Line, f.Msg)
	}
	return fmt.Sprintf("cell %d, line %d: %s", f.Cell, f.Line, f.Msg)
}

// A Trial is a question's check, with all the code that it needs.
type Trial struct {
	Hidden bool    // it has hidden tests, so a student may know only whether it passed
	Faults []Fault // if there are any, it cannot be built
	Notes  []string

	work     *Work
	question *Question
	view     *view
	position int
	without  map[*decl]bool // the student's methods that are left out

	pieces        []*piece // the first is the entry
	reached       map[*decl]*piece
	slots         []*slot
	answersInMain bool
}

// A piece is a declaration as it goes into a program.
type piece struct {
	*decl
	student bool
	code    string
	keys    []string          // what code declares
	imports map[string]string // the names that it gives to packages, by path
}

// Trials returns the trials of a question. It earns its points if all pass.
func (w *Work) Trials(q *Question) []*Trial {
	public, hidden := w.compose(q, false), w.compose(q, true)
	if public.fingerprint() == hidden.fingerprint() {
		return []*Trial{public}
	}
	if c := public.view.cell; c.main == nil && len(c.tests()) == 0 {
		return []*Trial{hidden}
	}
	return []*Trial{public, hidden}
}

// fingerprint tells trials apart by the teacher's code in them.
func (t *Trial) fingerprint() string {
	var shapes []string
	for _, p := range t.pieces {
		shapes = append(shapes, p.shape)
	}
	slices.Sort(shapes)
	return strings.Join(shapes, "\n")
}

func (w *Work) compose(q *Question, hidden bool) *Trial {
	return (&Trial{work: w, question: q, Hidden: hidden}).compose()
}

func (t *Trial) compose() *Trial {
	t.view, t.position, t.reached = t.question.public, t.work.position(t.question), map[*decl]*piece{}
	if t.Hidden {
		t.view = t.question.hidden
	}
	t.addEntry()
	for _, d := range t.view.cell.decls {
		if d.names == nil && t.work.lesson.handedOut[d.shape] || t.Hidden && t.isHiddenInit(d) {
			t.add(d, false) // such as an assertion that a type has some methods
		}
	}
	for count := 0; count != len(t.pieces); {
		count = len(t.pieces)
		t.addInits()
	}
	if mended, ok := t.Without(t.Faults); ok {
		return mended
	}
	return t
}

func (t *Trial) isHiddenInit(d *decl) bool {
	return d.names == nil && !slices.ContainsFunc(t.question.public.cell.decls, func(p *decl) bool { return p.shape == d.shape })
}

// Without returns the trial less the student's methods that have faults and that
// nothing in it names. A type brings all its methods, for the sake of interfaces,
// but a question must not fail for another's.
func (t *Trial) Without(faults []Fault) (*Trial, bool) {
	without := map[*decl]bool{}
	for _, p := range t.pieces {
		hasFault := slices.ContainsFunc(faults, func(f Fault) bool {
			return !f.InLesson && f.Cell == p.cell.number && p.line <= f.Line && f.Line <= p.lastLine()
		})
		if p.student && hasFault && !t.names(p.decl) {
			without[p.decl] = true
		}
	}
	if len(without) == 0 {
		return nil, false
	}
	maps.Copy(without, t.without)
	return (&Trial{work: t.work, question: t.question, Hidden: t.Hidden, without: without}).compose(), true
}

// names reports whether a declaration is called for by name. Only a method may not be.
func (t *Trial) names(d *decl) bool {
	return d.receiver == "" || slices.ContainsFunc(t.pieces, func(p *piece) bool {
		return p.decl != d && p.words[d.method()]
	})
}

// addEntry adds the function that runs the question's statements or tests. The
// statements of the cells whose variables it needs come first, each around the next.
func (t *Trial) addEntry() {
	c := t.view.cell
	entry := &piece{decl: &decl{cell: c, words: map[string]bool{}}, imports: map[string]string{}}
	t.pieces, t.answersInMain = append(t.pieces, entry), t.view.answersInMain && c.main != nil

	var body, end strings.Builder
	variables := map[string]bool{}
	for _, d := range t.statements() {
		if d.fault != nil {
			t.Faults = append(t.Faults, Fault{d.fault.Cell, d.fault.Line, true, d.fault.Msg})
		}
		entry.shape += d.shape
		maps.Copy(entry.words, d.words)
		text := t.rewrite(d, func(u use) string {
			if variables[u.name] {
				return u.name
			}
			return t.teacherName(entry, d, u)
		})
		fmt.Fprintf(&body, "{\n%s%s\n", directive(d, false), text)
		for _, name := range d.names {
			variables[name] = true
			body.WriteString("_ = " + name + "\n")
		}
		end.WriteString("}\n")
	}
	for _, name := range c.tests() {
		entry.imports[testingPackage] = "_"
		fmt.Fprintf(&body, "%s(%q, %s)\n", addTestFunc, name, t.teacherName(entry, entry.decl, use{name: name}))
	}
	for _, imp := range t.view.imports {
		if imp.Name == "_" && entry.imports[imp.Path] == "" {
			entry.imports[imp.Path] = "_"
		}
	}
	entry.code = fmt.Sprintf("func %s() {\n%s%s}", t.entryName(), &body, &end)
	entry.keys = []string{t.entryName()}
}

// statements returns the question's statements, after those above that make or
// change the variables that they use.
func (t *Trial) statements() []*decl {
	main := t.view.cell.main
	if main == nil {
		return nil
	}
	wanted := map[string]bool{}
	want := func(d *decl) {
		for _, u := range d.uses {
			_, declared := t.view.entries[u.name]
			makes := func(s statements) bool { return slices.Contains(s.names, u.name) }
			wanted[u.name] = wanted[u.name] || !declared && !u.mayBeKey && slices.ContainsFunc(t.view.kept, makes)
		}
	}
	want(main)
	list := []*decl{main}
	for _, s := range slices.Backward(t.view.kept) {
		makes := slices.ContainsFunc(s.names, func(name string) bool { return wanted[name] })
		changes := slices.ContainsFunc(s.uses, func(u use) bool { return wanted[u.name] }) && !s.words["exercise"]
		if makes || changes {
			for _, name := range s.names {
				delete(wanted, name)
			}
			want(s.decl)
			list, t.answersInMain = append(list, s.decl), t.answersInMain || s.isAnswer
		}
	}
	slices.Reverse(list)
	return list
}

// addInits adds the init functions that set up a variable of the trial, and the
// teacher's that use no variable at all.
func (t *Trial) addInits() {
	setsUp := func(d *decl, student bool) (reached, any bool) {
		for _, u := range d.uses {
			if target := t.resolve(u.name, student).decl; target != nil && target.kind == token.VAR {
				reached, any = reached || t.reached[target] != nil, true
			}
		}
		return reached, any
	}
	for _, d := range t.view.inits {
		if reached, any := setsUp(d, false); reached || !any && d.kind == token.FUNC {
			t.add(d, false)
		}
	}
	for _, c := range t.work.code {
		for _, d := range c.decls {
			if d.names != nil || d.kind != token.FUNC || t.work.lesson.handedOut[d.shape] {
				continue
			}
			if reached, _ := setsUp(d, true); reached {
				t.add(d, true)
			}
		}
	}
}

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
	if u.mayBeKey && (m.decl == nil || m.decl.kind != token.CONST && (m.decl.kind != token.VAR || m.name != u.name)) {
		return u.name // it is a field
	}
	t.follow(m)
	if m.decl != nil && m.decl.kind == token.TYPE {
		t.addMethods(u.name, m)
	}
	return m.name
}

func (t *Trial) follow(m meaning) {
	if m.slot != nil && !slices.Contains(t.slots, m.slot) {
		t.slots = append(t.slots, m.slot)
		if n := len(slices.CompactFunc(t.work.attempts(m.slot), sameShape)); n > 1 && m.student {
			t.Notes = append(t.Notes, fmt.Sprintf("%s is written %d times: cell %d was marked", m.name, n, m.decl.cell.number))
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
	for _, key := range t.work.methods[name] {
		d := nearest(t.work.decls[key], t.position)
		_, inLesson := t.view.entries[key]
		overrides := typ.decl.embeds && t.work.lesson.words[d.method()]
		intrudes := (!typ.student || typ.decl.alias) && (slices.Contains(calledUnseen, d.method()) || overrides)
		isGivenLater := !typ.student && t.work.lesson.answers[key] != nil
		if (isHelper || !inLesson) && !intrudes && !isGivenLater && !t.without[d] && !(typ.student && typ.decl.alias) {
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
			p.keys = append(p.keys, m.name)
			return m.name
		case student:
			return t.studentName(p, u)
		}
		return t.teacherName(p, d, u)
	})
	p.code = d.before + "\n" + directive(d, student) + text
	switch {
	case d.receiver != "":
		p.keys = []string{t.resolve(d.receiver, student).name + "." + d.method()}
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

func (t *Trial) uses(path string) bool {
	return slices.ContainsFunc(t.pieces, func(p *piece) bool { return p.imports[path] != "" && p.imports[path] != "_" })
}

// Unwritten reports whether the trial needs answers, and has none.
func (t *Trial) Unwritten() bool {
	return len(t.slots) > 0 && !slices.ContainsFunc(t.pieces, func(p *piece) bool { return p.student })
}
