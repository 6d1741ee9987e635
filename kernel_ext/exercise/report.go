package exercise

import (
	"fmt"
	"html"
	"reflect"
	"strings"
	"unicode/utf8"

	"gridbook/internal/display/pipe"
	"gridbook/internal/problem/text"
	"gridbook/kernel_ext/display"
)

// A report is the verdict as the learner reads it.
type report struct {
	verdict verdict
	message string
	facts   []fact
}

// A verdict's colour shows on light and dark pages; its label says the same.
type verdict struct{ label, colour, class string }

var (
	verdictPassed = verdict{"✓ Passed.", "#1b9e77", ""}
	verdictToDo   = verdict{"○ To do.", "#8a8f98", " screen-only"} // not for a printed worksheet
	verdictNotYet = verdict{"✗ Not yet.", "#d95f02", ""}
)

type fact struct{ label, value string }

func passed(name string, examples, random int) report {
	var tried []string
	if examples > 0 {
		tried = append(tried, text.Count(examples, "example"))
	}
	if random > 0 {
		tried = append(tried, text.Count(random, "random board"))
	}
	return report{verdict: verdictPassed, message: name + " is right on " + strings.Join(tried, " and ") + "."}
}

func noBoards(name string) report {
	return report{verdict: verdictNotYet, message: "The check of " + name + " has no boards to try: give it Examples or Random."}
}

// explain shows a fault in words, and then in pictures.
func explain[B any](name string, boards Boards[B], board B, f *fault) {
	if f.kind == unwritten {
		if f.inCheck {
			name = "A function that the check of " + name + " needs"
		}
		report{verdict: verdictToDo, message: name + " is not written yet. Put your code in place of the panic, run that cell, then run this one again."}.show()
		return
	}
	text := fmt.Sprint(board)
	if boards.Text != nil {
		text = boards.Text(board)
	}
	report{verdictNotYet, f.message(name), append([]fact{{"board", clip(text)}}, f.facts()...)}.show()
	if boards.Draw != nil {
		for _, chart := range figures(boards, board, f) {
			display.Show(chart)
		}
	}
}

func (f *fault) message(name string) string {
	if f.inCheck {
		name = "The check of " + name
	}
	var s string
	switch f.kind {
	case panicked:
		s = name + " panics. This is the smallest board found on which it does."
	case tooSlow:
		s = name + " was still running after " + f.detail + " on this board. Look for a loop that never ends, or for work that is done again and again."
	case tooDeep:
		s = name + " calls itself without end on this board. Does every call come closer to a case that returns at once?"
	case tooBig:
		s = name + " takes more and more memory on this board. Look for a loop that appends and never ends."
	default:
		s = name + " gives a wrong answer. This is the smallest board found on which it does."
	}
	if f.unsteady {
		s += " A second call on the same board was right: does it keep something from one call to the next, or depend on the order of a map?"
	}
	return s
}

func (f *fault) facts() []fact {
	switch {
	case f.compared:
		return []fact{{"expected", format(f.expected)}, {"actual", format(f.actual)}}
	case f.kind == wrong:
		return []fact{{"actual", format(f.actual)}, {"problem", clip(f.detail)}}
	case f.kind == panicked && f.inCheck:
		return []fact{{"actual", format(f.actual)}, {"panic", clip(f.detail)}}
	case f.kind == panicked:
		return []fact{{"panic", clip(f.detail)}}
	}
	return nil
}

// figures draws the expected and the actual answer, or else the board alone.
func figures[B any](boards Boards[B], board B, f *fault) []any {
	var charts []any
	add := func(title string, answer any) {
		// A wrong answer may be too odd to draw; the words above still stand.
		defer func() { _ = recover() }()
		if chart := boards.Draw(title, board, answer); chart != nil {
			charts = append(charts, chart)
		}
	}
	if f.compared && f.expected != nil {
		add("Expected", f.expected)
	}
	if f.kind == wrong && f.actual != nil {
		add("Your answer", f.actual)
	}
	if len(charts) == 0 {
		add("The board that fails", nil)
	}
	return charts
}

// format writes an answer so that what differs can be seen: text is quoted, and
// a grid has one row on each line.
func format(answer any) string {
	switch answer.(type) {
	case string, []string:
		return clip(fmt.Sprintf("%q", answer))
	case fmt.Stringer:
		return clip(fmt.Sprint(answer))
	}
	v := reflect.ValueOf(answer)
	if v.Kind() != reflect.Slice || v.Type().Elem().Kind() != reflect.Slice || v.Len() == 0 {
		return clip(fmt.Sprint(answer))
	}
	rows := make([]string, v.Len())
	for i := range rows {
		rows[i] = format(v.Index(i).Interface())
	}
	return clip(strings.Join(rows, "\n"))
}

// clip keeps a huge value from flooding the notebook.
func clip(s string) string {
	s = strings.TrimRight(s, "\n")
	end := 2000
	if len(s) <= end {
		return s
	}
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "…"
}

func (r report) show() {
	if pipe.Available() && pipe.Send(map[string]any{"text/html": r.html(), "text/plain": r.text()}, "") == nil {
		return
	}
	fmt.Println(r.text())
}

func (r report) text() string {
	var b strings.Builder
	b.WriteString(r.verdict.label + " " + r.message)
	for _, f := range r.facts {
		fmt.Fprintf(&b, "\n  %-9s %s", f.label, strings.ReplaceAll(f.value, "\n", "\n"+strings.Repeat(" ", 12)))
	}
	return b.String()
}

// html uses inline styles only, as those survive in an untrusted notebook.
func (r report) html() string {
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="gridbook-check mathjax_ignore%s" style="border-left:4px solid %s;padding:.4em .8em;margin:.3em 0">`,
		r.verdict.class, r.verdict.colour)
	fmt.Fprintf(&b, "<strong>%s</strong> %s", r.verdict.label, html.EscapeString(r.message))
	for _, f := range r.facts {
		fmt.Fprintf(&b, `<div style="display:flex;margin-top:.4em"><span style="flex:none;width:5.5em">%s</span>`, f.label)
		fmt.Fprintf(&b, `<span style="font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere">%s</span></div>`, html.EscapeString(f.value))
	}
	b.WriteString("</div>")
	return b.String()
}
