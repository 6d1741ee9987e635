package paper

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// The limits on a hand-in's code. It is read and composed outside the sandbox, in
// time that can grow with the square of its tokens.
const (
	maxCode   = 1 << 20 // bytes
	maxTokens = 50_000
)

// ErrOtherLesson is the error of a hand-in that is not made from the lesson.
var ErrOtherLesson = errors.New("it is not this lesson: it has hardly any of its cells or answers")

// A Work is a hand-in, read for marking.
type Work struct {
	lesson  *Lesson
	cells   []ipynb.Cell
	parts   []int       // for each cell, the index of the part that it was, or -1
	places  map[int]int // for each part that is there, the index of its cell
	code    []*code
	decls   map[string][]*decl // by name, in order
	methods map[string][]string
	shapes  map[string]bool
}

// Take reads a student's notebook.
func (l *Lesson) Take(nb *ipynb.Notebook) (*Work, error) {
	w := l.place(nb.WithoutOutputs())
	size, tokens := 0, 0
	for _, c := range w.codeCells() {
		if size += len(c.Source); size > maxCode {
			return nil, fmt.Errorf("it has more than %d MB of code", maxCode>>20)
		}
		if tokens += len(cell.Lex(c.Source)); tokens > maxTokens {
			return nil, fmt.Errorf("its code has more than %d words and signs", maxTokens)
		}
	}
	if !w.read().belongs() {
		return nil, ErrOtherLesson
	}
	return w, nil
}

// place returns a hand-in whose cells are matched to the lesson's, and not yet read.
func (l *Lesson) place(nb *ipynb.Notebook) *Work {
	w := &Work{
		lesson: l, cells: nb.Cells,
		decls: map[string][]*decl{}, methods: map[string][]string{}, shapes: map[string]bool{},
	}
	w.match()
	return w
}

func (w *Work) codeCells() (cells []ipynb.Cell) {
	for i, c := range w.cells {
		// One key turns a cell into Markdown, and a student may not see how to turn it back.
		if c.Type == ipynb.Code || w.parts[i] >= 0 && w.lesson.parts[w.parts[i]].Role == edition.CodeAnswer {
			cells = append(cells, c)
		}
	}
	return cells
}

func (w *Work) read() *Work {
	for _, c := range w.codeCells() {
		read := readCode(c, c.Source)
		w.code = append(w.code, read)
		for _, d := range read.decls {
			w.shapes[d.shape] = true
			for _, name := range d.names {
				if w.decls[name] == nil && d.receiver != "" {
					w.methods[d.receiver] = append(w.methods[d.receiver], name)
				}
				w.decls[name] = append(w.decls[name], d)
			}
		}
	}
	return w
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// match finds the lesson's cells in the hand-in: by id, then by text, and for
// an answer to be marked by the teacher, by how its prompt begins.
func (w *Work) match() {
	w.parts, w.places = slices.Repeat([]int{-1}, len(w.cells)), map[int]int{}
	by := func(ofPart func(edition.Part) string, ofCell func(ipynb.Cell) string) {
		waiting := map[string][]int{}
		for p, part := range w.lesson.parts {
			if _, found := w.places[p]; !found && part.Role != edition.Hidden && ofPart(part) != "" {
				waiting[ofPart(part)] = append(waiting[ofPart(part)], p)
			}
		}
		for i, c := range w.cells {
			if key := ofCell(c); w.parts[i] < 0 && len(waiting[key]) > 0 {
				w.parts[i], w.places[waiting[key][0]], waiting[key] = waiting[key][0], i, waiting[key][1:]
			}
		}
	}
	byCell := func(key func(ipynb.Cell) string) { by(func(p edition.Part) string { return key(p.Student) }, key) }
	byCell(func(c ipynb.Cell) string { return c.ID })
	byCell(func(c ipynb.Cell) string { return edition.Describe(ipynb.Cell{Metadata: c.Metadata}).GradeID })
	byCell(func(c ipynb.Cell) string { return squeeze(c.Source) })
	byCell(func(c ipynb.Cell) string {
		first, _, _ := strings.Cut(strings.TrimSpace(c.Source), "\n")
		return squeeze(first)
	})

	// An answer that was all of its cell has only its place: after the cell that asks for it.
	for _, q := range w.lesson.Questions {
		_, found := w.places[q.index]
		above, ok := w.places[q.index-1]
		if next := above + 1; q.Manual && !found && ok && next < len(w.cells) && w.parts[next] < 0 {
			w.parts[next], w.places[q.index] = q.index, next
		}
	}
}

// belongs reports whether the hand-in is of this lesson. Ids prove nothing, as lessons share them.
func (w *Work) belongs() bool {
	answers, found := 0, 0
	for name, slots := range w.lesson.answers {
		if slots[0].stub != nil {
			answers++
			found += min(len(w.decls[name]), 1)
		}
	}
	same := 0
	for p, i := range w.places {
		if squeeze(w.cells[i].Source) == squeeze(w.lesson.parts[p].Student.Source) {
			same++
		}
	}
	return 2*found > answers || 3*(same+found) > len(w.cells)
}

// position returns the number of the hand-in's cell at which a question is asked.
func (w *Work) position(q *Question) int {
	if i, ok := w.places[q.index]; ok {
		return w.cells[i].Number
	}
	return 1 << 30
}

// nearest returns the declaration that Run All would give a cell: the last down
// to there. If there is none, it returns the first below.
func nearest(decls []*decl, position int) *decl {
	var best *decl
	for _, d := range decls {
		if best == nil || d.cell.number <= position {
			best = d
		}
	}
	return best
}

// attempts returns what the student has written for a slot.
func (w *Work) attempts(s *slot) []*decl {
	return slices.DeleteFunc(slices.Clone(w.decls[s.name]), func(d *decl) bool {
		forOtherSlot := slices.ContainsFunc(w.lesson.answers[s.name], func(other *slot) bool {
			i, found := w.places[other.index]
			return other.index != s.index && found && w.cells[i].Number == d.cell.number
		})
		return w.lesson.handedOut[d.shape] || forOtherSlot
	})
}

// helper returns the student's own declaration of a name, or nil. Where the name
// is given, a changed copy is no helper: the given one must still be there too.
func (w *Work) helper(name string, given *decl, position int) *decl {
	if given == nil {
		return nearest(w.decls[name], position)
	}
	if !w.shapes[given.shape] {
		return nil
	}
	return nearest(slices.DeleteFunc(slices.Clone(w.decls[name]), func(d *decl) bool {
		return w.lesson.handedOut[d.shape] || d.cell.number > position
	}), position)
}

// importsAt returns the student's imports, with those that count most for a cell last.
func (w *Work) importsAt(c *code) []cell.Import {
	var below, above []cell.Import
	for _, other := range w.code {
		if other.number <= c.number {
			above = append(above, other.imports...)
		} else {
			below = append(below, other.imports...)
		}
	}
	return append(below, above...)
}

// Written returns the student's answer to a question that the teacher marks:
// what its cell has that was not handed out, and the cells added just below. It
// reports whether the hand-in has that cell.
func (w *Work) Written(q *Question) (string, bool) {
	i, ok := w.places[q.index]
	if !ok {
		return "", false
	}
	var texts []string
	if c := w.cells[i]; w.lesson.parts[q.index].Teacher.Type != ipynb.Code {
		texts = append(texts, newLines(c.Source, q.Prompt))
	} else if squeeze(c.Source) != squeeze(q.Prompt) {
		texts = append(texts, c.Source)
	}
	for i++; i < len(w.cells) && w.parts[i] < 0; i++ {
		texts = append(texts, w.cells[i].Source)
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n")), true
}

// newLines returns the lines of Markdown that were not handed out, without the
// tags of a blank that the student has typed in.
func newLines(source, prompt string) string {
	old := map[string]bool{}
	for line := range strings.Lines(prompt) {
		old[squeeze(line)] = true
	}
	var b strings.Builder
	for line := range strings.Lines(source) {
		if key := squeeze(line); key == "" || !old[key] {
			b.WriteString(line)
		}
	}
	text := b.String()
	for _, tag := range []string{"p", "span"} {
		if open := "<" + tag + ` class="answer">`; strings.Contains(text, open) {
			text = strings.NewReplacer(open, "", "</"+tag+">", "").Replace(text)
		}
	}
	return strings.TrimSpace(text)
}
