package paper

import (
	"fmt"
	"maps"
	"slices"
	"strings"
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
	seat     string         // ends its package-level names

	pieces        []*piece // the first is the entry
	reached       map[*decl]*piece
	meanings      map[mention]meaning
	slots         []*slot
	answersInMain bool
	keysInDoubt   bool // a literal's key may be a field, or a variable or constant of that name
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

func (t *Trial) begin() {
	t.view, t.position = t.question.public, t.work.position(t.question)
	t.reached, t.meanings = map[*decl]*piece{}, map[mention]meaning{}
	if t.Hidden {
		t.view = t.question.hidden
	}
}

func (t *Trial) compose() *Trial {
	t.begin()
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
	t.judgeSubmitted()
	if mended, ok := t.Without(t.Faults); ok {
		return mended
	}
	return t
}

func (t *Trial) isHiddenInit(d *decl) bool {
	isSame := func(public *decl) bool { return sameShape(public, d) }
	return d.names == nil && !slices.ContainsFunc(t.question.public.cell.decls, isSame)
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
	mended := t.blank()
	mended.without = without
	return mended.compose(), true
}

// names reports whether a declaration is called for by name. Only a method may not be.
func (t *Trial) names(d *decl) bool {
	return d.receiver == "" || slices.ContainsFunc(t.pieces, func(p *piece) bool {
		return p.decl != d && p.words[d.method()]
	})
}

func (t *Trial) uses(path string) bool {
	return slices.ContainsFunc(t.pieces, func(p *piece) bool { return p.imports[path] != "" && p.imports[path] != "_" })
}

// Unwritten reports whether the trial needs answers, and has none.
func (t *Trial) Unwritten() bool {
	return len(t.slots) > 0 && !slices.ContainsFunc(t.pieces, func(p *piece) bool { return p.student })
}
