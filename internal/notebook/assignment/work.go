package assignment

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// The limits on a hand-in's code. It is read and composed outside the sandbox, in
// time that can grow with the square of its tokens and of its cells.
const (
	maxCode   = 1 << 20 // bytes
	maxTokens = 50_000
	maxCells  = 1000
)

// ErrOtherLesson is the error of a hand-in that is not made from the lesson.
var ErrOtherLesson = errors.New("it is not this lesson: it has hardly any of its cells or answers")

// A Work is a student's notebook, with its cells matched to the lesson's.
type Work struct {
	lesson *Lesson
	cells  []*workCell
	places map[*part]int // the index of the cell that each part has become
}

type workCell struct {
	ipynb.Cell
	name  string     // what messages call it
	part  *part      // nil for a cell that the student added
	after int        // the index of its part, or else of the nearest part above it, or -1
	code  *cell.Cell // declares nothing if it is prose, or does not parse
	err   error      // why it does not parse
}

// Take reads a hand-in.
func (l *Lesson) Take(nb *ipynb.Notebook) (*Work, error) {
	size, tokens, count := 0, 0, 0
	w := l.place(nb.WithoutOutputs().Cells, nil)
	for _, c := range w.cells {
		if !c.isCode() {
			continue
		}
		if size += len(c.Source); size > maxCode {
			return nil, fmt.Errorf("it has more than %d MB of code", maxCode>>20)
		}
		if tokens += len(cell.Lex(c.Source)); tokens > maxTokens {
			return nil, fmt.Errorf("its code has more than %d words and signs", maxTokens)
		}
		if count++; count > maxCells {
			return nil, fmt.Errorf("it has more than %d cells of code", maxCells)
		}
	}
	if !w.read().belongs() {
		return nil, ErrOtherLesson
	}
	return w, nil
}

// Check returns the trial that marking would run for one of the cells that a notebook now has,
// given their names and its id. It returns nil if that cell is not a check.
func (l *Lesson) Check(cells []ipynb.Cell, names []string, id string, catalog cell.Catalog) *Trial {
	w := l.place(cells, names)
	own := w.cells[slices.IndexFunc(cells, func(c ipynb.Cell) bool { return c.ID == id })]
	i := slices.IndexFunc(l.Questions, func(q *Question) bool { return !q.Manual && (q.part == own.part || q.part.ID == id) })
	if i < 0 {
		return nil
	}
	trials := w.read().Trials(l.Questions[i], catalog)
	t := trials[len(trials)-1] // only a teacher's page has hidden tests
	t.Edited = slices.ContainsFunc(l.Questions[i].cells[public].Decls(), func(given cell.Decl) bool {
		return given.Kind != token.IMPORT && !own.code.Has(given)
	})
	return t
}

// Solutions returns the teacher's own answers, as a hand-in.
func (l *Lesson) Solutions() *Work { return l.handIn(func(p *part) string { return p.Public }) }

// Untouched returns the student's edition, as a hand-in.
func (l *Lesson) Untouched() *Work { return l.handIn(func(p *part) string { return p.Student.Source }) }

func (l *Lesson) handIn(source func(*part) string) *Work {
	var cells []ipynb.Cell
	for _, p := range l.parts {
		if c := p.Teacher; p.Role != edition.Hidden {
			c.Source = source(p)
			cells = append(cells, c)
		}
	}
	return l.place(cells, nil).read()
}

// Seed returns the number to add to the seeds of random boards. It comes from
// the solutions, so students cannot know it and every run has the same.
func (l *Lesson) Seed() int {
	h := sha256.New()
	for _, p := range l.parts {
		for _, d := range p.solved.Decls() {
			if p.isAnswer(d) {
				fmt.Fprintln(h, d.Shape())
			}
		}
	}
	const least = 1 << 20 // above any seed that students saw
	return least + int(binary.BigEndian.Uint32(h.Sum(nil))%(1<<30))
}

// isCode is true of an answer that has become Markdown, which takes one key that a student may not see how to undo.
func (c *workCell) isCode() bool {
	return c.Type == ipynb.Code || c.part != nil && c.part.Role == edition.CodeAnswer
}

func (w *Work) read() *Work {
	for _, c := range w.cells {
		if c.code = parse(c.name, ""); c.isCode() {
			c.code, c.err = cell.Parse(c.name, c.Source)
		}
	}
	return w
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// place finds the lesson's cells among some others: by id, then by text, and then by how they begin.
func (l *Lesson) place(cells []ipynb.Cell, names []string) *Work {
	w := &Work{lesson: l, places: map[*part]int{}}
	for i, c := range cells {
		if w.cells = append(w.cells, &workCell{Cell: c, name: fmt.Sprint("cell ", c.Number)}); names != nil {
			w.cells[i].name = names[i]
		}
	}
	w.matchBy(func(c ipynb.Cell) string { return c.ID })
	w.matchBy(func(c ipynb.Cell) string { return edition.Describe(ipynb.Cell{Metadata: c.Metadata}).GradeID })
	w.matchBy(func(c ipynb.Cell) string { return squeeze(c.Source) })
	w.matchBy(func(c ipynb.Cell) string {
		first, _, _ := strings.Cut(strings.TrimSpace(c.Source), "\n")
		return squeeze(first)
	})
	// An answer that was all of its cell has only its place: after the cell that asks for it.
	var above *part
	for _, p := range l.parts {
		_, found := w.places[p]
		at, ok := w.places[above]
		isAnswer := p.Role == edition.CodeAnswer || p.Role == edition.WrittenAnswer
		if next := at + 1; isAnswer && !found && ok && next < len(w.cells) && w.cells[next].part == nil {
			w.cells[next].part, w.places[p] = p, next
		}
		if p.Role != edition.Hidden {
			above = p
		}
	}
	after := -1
	for _, c := range w.cells {
		if c.part != nil {
			after = c.part.index
		}
		c.after = after
	}
	return w
}

// matchBy pairs the parts and the cells that are left, in order, where they have the same key.
func (w *Work) matchBy(key func(ipynb.Cell) string) {
	waiting := map[string][]*part{}
	for _, p := range w.lesson.parts {
		if _, found := w.places[p]; !found && p.Role != edition.Hidden && key(p.Student) != "" {
			waiting[key(p.Student)] = append(waiting[key(p.Student)], p)
		}
	}
	for i, c := range w.cells {
		if c.part != nil {
			continue
		}
		if k := key(c.Cell); len(waiting[k]) > 0 {
			c.part, w.places[waiting[k][0]], waiting[k] = waiting[k][0], i, waiting[k][1:]
		}
	}
}

// IDs returns, for each cell, the id of the lesson's cell that it is, or "" if the student added it.
func (w *Work) IDs() []string {
	ids := make([]string, len(w.cells))
	for p, i := range w.places {
		ids[i] = p.ID
	}
	return ids
}

// belongs reports whether the hand-in is of this lesson. Ids prove nothing, as lessons share them.
func (w *Work) belongs() bool {
	answers, found, same := 0, 0, 0
	for _, p := range w.lesson.parts {
		for name := range p.answers {
			if answers++; slices.ContainsFunc(w.cells, func(c *workCell) bool { return c.code.Declares(name) }) {
				found++
			}
		}
		if i, ok := w.places[p]; ok && squeeze(w.cells[i].Source) == squeeze(p.Student.Source) {
			same++
		}
	}
	return 2*found > answers || 3*(same+found) > len(w.cells)
}
