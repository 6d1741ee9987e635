package steps

import (
	"encoding/json"
	"fmt"
	"strings"

	"gridbook/internal/display/markup"
	"gridbook/kernel_ext/display"
)

const (
	maxSteps   = 5000
	maxChanges = 4 << 20   // bytes of steps, before they are compressed
	maxWhole   = 200 << 20 // bytes of figures that a browser may have to rebuild
)

// A step as it is stored; internal/web/steps/types.d.ts describes the format.
type step struct {
	Say   string    `json:"say"`
	Ask   *question `json:"ask,omitempty"`
	Edits []any     `json:"edits,omitempty"`
}

type question struct {
	Prompt string   `json:"prompt"`
	Answer string   `json:"answer"`
	Wrong  []string `json:"wrong,omitempty"`
}

// A timeline holds steps as JSON, each figure as edits to the one before. Adding to
// a copy of a timeline leaves the original as it was.
type timeline struct {
	steps  int
	data   []byte // the items of an array
	pieces pieces // of the latest figure
	whole  int    // bytes of all the figures
	warned bool
}

// full names the limit that the timeline has reached, if any. It leaves room for one
// more step, which is to be the last.
func (t *timeline) full() string {
	switch {
	case t.steps >= maxSteps-1:
		return "5,000 steps"
	case len(t.data) >= maxChanges:
		return "4 MB of changes"
	case t.whole >= maxWhole:
		return "200 MB of figures"
	}
	return ""
}

// add appends the step of a number. A figure that is nil, or that cannot be
// drawn, leaves the one before in view.
func (t *timeline) add(number int, s step, figure display.Figure) {
	if figure != nil {
		spec, err := markup.LooseSpec(figure)
		if err == nil {
			next := cut(string(spec))
			s.Edits, t.pieces = edits(t.pieces, next), next
			t.whole += len(spec)
		} else if s.Say = strings.TrimSpace(s.Say + " (This step's figure cannot be drawn.)"); !t.warned {
			warn(fmt.Sprintf("step %d: %v", number, err))
			t.warned = true
		}
	}
	if t.steps > 0 {
		t.data = append(t.data, ',')
	}
	item, _ := json.Marshal(s) // It holds only strings and integers.
	t.data = append(t.data, item...)
	t.steps++
}
