package assignment

import (
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// Written returns the student's answer to a question that the teacher marks: what its cell has
// that was not handed out, and the cells added just below. If that is nothing, it is the prose
// that they added further down, as far as the next such question. The note says what the
// teacher should know of where it was found.
func (w *Work) Written(q *Question) (answer, note string) {
	i, ok := w.places[q.part]
	if !ok {
		return "", fmt.Sprintf("the cell for %s is gone: look for the answer in the notebook", q.Name)
	}
	var texts []string
	if c := w.cells[i]; q.Cell.Type != ipynb.Code {
		texts = append(texts, newLines(c.Source, q.Prompt))
	} else if squeeze(c.Source) != squeeze(q.Prompt) {
		texts = append(texts, c.Source)
	}
	for i++; i < len(w.cells) && w.cells[i].part == nil; i++ {
		texts = append(texts, w.cells[i].in(q, w.cells[i].Source))
	}
	if answer = strings.TrimSpace(strings.Join(texts, "\n\n")); answer != "" {
		return answer, ""
	}

	var places []string
	for _, c := range w.cells[i:] {
		if slices.ContainsFunc(w.lesson.Questions, func(next *Question) bool { return next.Manual && next.part == c.part }) {
			break
		}
		text := strings.TrimSpace(c.Source)
		if c.part != nil && c.part.Role == edition.Given {
			text = addedTo(c.Source, c.part.Student.Source)
		}
		if text != "" && (!c.isCode() || c.part == nil && c.isOnlyWords()) {
			answer, places = strings.TrimSpace(answer+"\n\n"+c.in(q, text)), append(places, c.name)
		}
	}
	if places != nil {
		note = fmt.Sprintf("the answer for %s is taken from %s, further down", q.Name, strings.Join(places, " and "))
	}
	return answer, note
}

// in returns some of a cell's text as part of an answer, which is Markdown unless its question is code.
func (c *workCell) in(q *Question, text string) string {
	if c.Type != ipynb.Code || q.Cell.Type == ipynb.Code || strings.TrimSpace(text) == "" {
		return text
	}
	return "````go\n" + text + "\n````"
}

// isOnlyWords reports whether a code cell holds comments alone, or what is not Go.
func (c *workCell) isOnlyWords() bool { return !c.code.HasCode() && c.code.Commands == nil }

// addedTo returns what has been typed into prose that is otherwise as it was handed out.
func addedTo(source, handed string) string {
	if newLines(handed, source) != "" {
		return "" // it is an earlier or a later wording
	}
	return newLines(source, handed)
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
