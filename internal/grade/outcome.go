package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/grade/paper"
	"gridbook/internal/grade/sandbox"
)

// A state is how a trial ended, in words for the teacher.
type state string

const (
	passed    state = "passed"
	unwritten state = "not written"
	broken    state = "does not compile"
	wrong     state = "wrong answer"
	crashed   state = "panics or crashes"
	exited    state = "ends the program"
	tooSlow   state = "out of time"
	tooBig    state = "out of memory or stack"
	testFails state = "fails a test"
	notMarked state = "could not be marked" // the machine's fault, so it is no zero
)

var stateOfKind = map[check.Kind]state{
	check.Unwritten: unwritten, check.Panicked: crashed, check.Crashed: crashed, check.Exited: exited,
	check.Stuck: tooSlow, check.TooSlow: tooSlow, check.TooDeep: tooBig, check.TooBig: tooBig,
}

// An outcome is what came of a trial.
type outcome struct {
	State    state           `json:"state"`
	Verdicts []check.Verdict `json:"verdicts,omitempty"`
	Detail   string          `json:"detail,omitempty"` // the compiler's messages, or what the program printed
	Hidden   bool            `json:"hidden,omitempty"`
}

func (o outcome) text() string {
	lines := []string{string(o.State)}
	for _, v := range o.Verdicts {
		if v.Status != check.Passed {
			lines = append(lines, v.Text())
		}
	}
	return strings.TrimSpace(strings.Join(append(lines, o.Detail), "\n"))
}

// Explained reports whether a verdict says what failed.
func (o outcome) Explained() bool {
	return slices.ContainsFunc(o.Verdicts, func(v check.Verdict) bool { return v.Status != check.Passed })
}

// board returns the board that fails, or "".
func (o outcome) board() string {
	for _, v := range o.Verdicts {
		if len(v.Facts) > 0 && v.Facts[0].Label == "board" {
			return v.Facts[0].Value
		}
	}
	return ""
}

func faultsOutcome(faults []paper.Fault) outcome {
	var lines []string
	for _, f := range faults {
		lines = append(lines, f.String())
	}
	return outcome{State: broken, Detail: check.Clip(strings.Join(lines, "\n"))}
}

// runOutcome judges a run. To pass, the teacher's code must have come to its
// end: no output and no exit status can stand in for that.
func runOutcome(r sandbox.Result) outcome {
	o := outcome{Verdicts: r.Verdicts, Detail: check.Clip(paper.Translate(withoutTraceback(r.Output)))}
	for i, v := range o.Verdicts {
		for j, fact := range v.Facts {
			o.Verdicts[i].Facts[j].Value = paper.Plain(fact.Value)
		}
	}
	failed := slices.IndexFunc(r.Verdicts, func(v check.Verdict) bool { return v.Status != check.Passed })
	switch {
	case failed >= 0:
		o.State = cmp.Or(stateOfKind[r.Verdicts[failed].Kind], wrong)
	case r.Overran:
		o.State = tooSlow
	case r.Finished && r.Exit.Code == 0:
		o.State, o.Detail = passed, ""
	case strings.Contains(r.Output, "panic: "+check.StubPanic):
		o.State, o.Detail = unwritten, ""
	case r.Exit.TooDeep || strings.Contains(r.Output, "fatal error: out of memory"):
		o.State = tooBig
	case r.Exit.Code == 0:
		o.State = exited
	default:
		o.State = testFails
		o.Detail = cmp.Or(o.Detail, fmt.Sprint("exit status ", r.Exit.Code))
	}
	return o
}

// withoutTraceback keeps, of a crash's report, the cause and the lines that name a cell.
func withoutTraceback(output string) string {
	cause, traceback, _ := strings.Cut(output, "\n\ngoroutine ")
	for line := range strings.Lines(traceback) {
		if place, _, _ := strings.Cut(line, " +0x"); paper.Translate(place) != paper.Plain(place) {
			cause += "\n  at " + strings.TrimSpace(place)
		}
	}
	return cause
}

// A result is all that is known of one answer.
type result struct {
	outcomes []outcome // those of its trials, as far as the first that fails
	answer   paper.Answer
	notes    []string
	wasRun   bool // and not remembered
}

func (r result) failure() *outcome {
	if i := slices.IndexFunc(r.outcomes, func(o outcome) bool { return o.State != passed }); i >= 0 {
		return &r.outcomes[i]
	}
	return nil
}

func (r result) firstCheck() (name string, ok bool) {
	for _, o := range r.outcomes {
		if len(o.Verdicts) > 0 {
			return o.Verdicts[0].Name, true
		}
	}
	return "", false
}
