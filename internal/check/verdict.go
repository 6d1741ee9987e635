package check

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"gridbook/internal/display/pipe"
)

// A Verdict is the outcome of a check, as the learner reads it.
type Verdict struct {
	Name    string `json:"name"`
	Status  Status `json:"status"`
	Kind    Kind   `json:"kind,omitempty"` // of the fault, if there is one
	Message string `json:"message"`
	Facts   []Fact `json:"facts,omitempty"`

	// Part says that the verdict is on one group of a check's tests. One with Subtasks sums those up.
	Part     bool      `json:"part,omitempty"`
	Unshown  bool      `json:"unshown,omitempty"` // that sum says enough of it
	Subtasks []Subtask `json:"subtasks,omitempty"`

	// Figures draw the board, as HTML, if the [Plan] asks for them.
	Figures []string `json:"figures,omitempty"`

	// DisplayID lets the supervisor correct a verdict that has been shown.
	DisplayID string `json:"displayID,omitempty"`

	// Watchable says that a trace can show the answer's run on the board.
	Watchable bool `json:"watchable,omitempty"`
}

// A Status is a verdict in one word.
type Status string

// The statuses.
const (
	Passed Status = "passed"
	ToDo   Status = "todo"
	Failed Status = "failed"
)

// A Fact is a line under a verdict, such as the board or the expected answer.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// A status's colour shows on light and dark pages; its label says the same.
var looks = map[Status]struct{ label, colour, class string }{
	Passed: {"✓ Passed.", "#1b9e77", ""},
	ToDo:   {"○ To do.", "#8a8f98", " screen-only"}, // not for a printed worksheet
	Failed: {"✗ Not yet.", "#d95f02", ""},
}

// Display returns the verdict as a cell's output.
func (v Verdict) Display() pipe.Display {
	// When a cell does not compile, GoNB keeps the earlier declarations, and no program can tell.
	if pipe.OnGoNB() {
		v.Message += " GoNB checked the last version of " + v.Name +
			" that compiled: if its cell shows an error, your latest edit was not checked."
	}
	return pipe.Display{Data: map[string]any{"text/html": v.offeringTrace(), "text/plain": v.Text()}, ID: v.DisplayID}
}

// Text returns the verdict as plain text.
func (v Verdict) Text() string {
	const indent = "\n            "
	var b strings.Builder
	b.WriteString(looks[v.Status].label + " " + v.Message)
	for _, f := range v.Facts {
		fmt.Fprintf(&b, "\n  %-9s %s", f.Label, strings.ReplaceAll(f.Value, "\n", indent))
	}
	return b.String()
}

// HTML uses inline styles only, as those survive in an untrusted notebook.
func (v Verdict) HTML() string {
	const (
		box = `<div class="gridbook-check mathjax_ignore%s" ` +
			`style="border-left:4px solid %s;padding:.4em .8em;margin:.3em 0"><strong>%s</strong> %s`
		fact = `<div style="display:flex;margin-top:.4em"><span style="flex:none;width:5.5em">%s</span>` +
			`<span style="font-family:monospace;white-space:pre-wrap;overflow-wrap:anywhere">%s</span></div>`
	)
	var b strings.Builder
	look := looks[v.Status]
	fmt.Fprintf(&b, box, look.class, look.colour, look.label, html.EscapeString(v.Message))
	for _, f := range v.Facts {
		fmt.Fprintf(&b, fact, html.EscapeString(f.Label), html.EscapeString(f.Value))
	}
	b.WriteString("</div>")
	return b.String()
}

// maxFact is the length, in bytes, to which [Clip] cuts.
const maxFact = 2000

// Clip keeps a huge value from flooding the notebook.
func Clip(s string) string {
	s = strings.TrimRight(s, "\n")
	if len(s) <= maxFact {
		return s
	}
	end := maxFact
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "…"
}
