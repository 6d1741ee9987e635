package exercise

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/display/markup"
	"gridbook/internal/display/pipe"
	"gridbook/internal/text"
	"gridbook/kernel_ext/display"
)

// A report is all that a check has to say.
type report struct {
	verdict check.Verdict
	charts  []any
	failure *check.Failure // to be confirmed in a fresh process
}

func (r report) show() {
	if r.verdict.Unshown {
		return
	}
	_ = pipe.ShowOrPrint(r.verdict.Display()) // either way, the learner reads it
	for _, chart := range r.charts {
		display.Show(chart)
	}
}

// markup returns the charts as HTML.
func (r report) markup() (figures []string) {
	for _, chart := range r.charts {
		if figure, ok := chart.(markup.Chart); ok {
			if html, _, err := markup.Figure(figure); err == nil {
				figures = append(figures, html)
			}
		}
	}
	return figures
}

func passed(name string, examples, random int) report {
	var tried []string
	if examples > 0 {
		tried = append(tried, text.Count(examples, "example"))
	}
	if random > 0 {
		tried = append(tried, text.Count(random, "random board"))
	}
	message := name + " is right on " + strings.Join(tried, " and ") + "."
	return report{verdict: check.Verdict{Name: name, Status: check.Passed, Message: message}}
}

func noBoards(name string) report {
	message := "The check of " + name + " has no boards to try: give it Examples or Random."
	return report{verdict: check.Verdict{Name: name, Status: check.Failed, Message: message}}
}

// words describes a board. It is never empty, which stands for an unknown board.
func (b boxed) words(board any) string {
	if b.Text == nil {
		return cmp.Or(check.Clip(fmt.Sprint(board)), " ")
	}
	return cmp.Or(check.Clip(b.Text(board)), " ")
}

func (f *fault) facts() []check.Fact {
	fact := func(label, value string) check.Fact { return check.Fact{Label: label, Value: check.Clip(value)} }
	switch {
	case f.compared:
		return []check.Fact{fact("expected", format(f.expected)), fact("actual", format(f.actual))}
	case f.kind == check.Wrong:
		return []check.Fact{fact("actual", format(f.actual)), fact("problem", f.detail)}
	case f.inCheck:
		return []check.Fact{fact("actual", format(f.actual)), fact("panic", f.detail)}
	}
	return []check.Fact{fact("panic", f.detail)}
}

// figures draws the expected and the actual answer, or else the board alone.
func figures(boards boxed, board any, f *fault) []any {
	if boards.Draw == nil {
		return nil
	}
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
	if f.kind == check.Wrong && f.actual != nil {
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
		return check.Clip(fmt.Sprintf("%q", answer))
	case fmt.Stringer:
		return check.Clip(fmt.Sprint(answer))
	}
	v := reflect.ValueOf(answer)
	if v.Kind() != reflect.Slice || v.Type().Elem().Kind() != reflect.Slice || v.Len() == 0 {
		return check.Clip(fmt.Sprint(answer))
	}
	rows := make([]string, v.Len())
	for i := range rows {
		rows[i] = format(v.Index(i).Interface())
	}
	return check.Clip(strings.Join(rows, "\n"))
}
