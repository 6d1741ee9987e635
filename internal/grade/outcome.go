package grade

import (
	"cmp"
	"slices"
	"strings"

	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/grade/sandbox"
	"gridbook/internal/notebook/assignment"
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
	Partial  float64         `json:"partial,omitempty"` // the part of the points that its subtasks earn, if it has not passed

	Opened  map[string]map[string]int `json:"opened,omitempty"`  // see [sandbox.Result]; only for a solution
	Refused string                    `json:"refused,omitempty"` // a secret file that it was not let open
}

// share returns the part of its question's points that the trial allows, from 0 to 1.
func (o outcome) share() float64 {
	if o.State == passed {
		return 1
	}
	return o.Partial
}

// scores returns the verdicts on subtasks, made again from no more than their names, points and statuses.
func (o outcome) scores() (verdicts []check.Verdict) {
	for _, v := range o.Verdicts {
		if v.Subtasks != nil {
			verdicts = append(verdicts, check.Scored(v.Name, v.Subtasks))
		}
	}
	return verdicts
}

func (o outcome) text() string {
	lines := []string{string(o.State)}
	for _, v := range o.Verdicts {
		if v.Status != check.Passed && !v.Unshown {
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

// runOutcome judges a run. To pass, the teacher's code must have come to its
// end: no output and no exit status can stand in for that.
func runOutcome(r sandbox.Result) outcome {
	failure := cmp.Or(r.Err, &engine.Error{})
	report := strings.Join(failure.Traceback, "\n")
	o := outcome{Verdicts: r.Verdicts, Detail: check.Clip(r.Output + report)}
	failed := slices.IndexFunc(r.Verdicts, func(v check.Verdict) bool { return v.Status != check.Passed })
	switch {
	case failure.Name == engine.CompileError || failure.Name == engine.Unsupported:
		o.State, o.Detail = broken, check.Clip(report)
	case failed >= 0:
		o.State = cmp.Or(stateOfKind[r.Verdicts[failed].Kind], wrong)
		if r.Finished && r.Err == nil {
			o.Partial = check.Share(r.Verdicts)
		}
	case failure.Name == engine.Timeout:
		o.State = tooSlow
	case r.Finished && r.Err == nil:
		o.State, o.Detail = passed, ""
	case strings.Contains(report, "panic: "+check.StubPanic):
		o.State, o.Detail = unwritten, ""
	case r.Exit.TooDeep || strings.Contains(report, "fatal error: out of memory"):
		o.State = tooBig
	case r.Err == nil:
		o.State = exited
	default:
		o.State = testFails
	}
	return o
}

// A result is all that is known of one answer.
type result struct {
	outcomes []outcome // those of its trials, as far as the first that earns nothing
	answer   assignment.Answer
	notes    []string
	doubt    string // why the teacher must look at it
	wasRun   bool   // and not remembered
}

// share returns the part of its points that the answer earns, from 0 to 1.
func (r result) share() float64 {
	least := 1.0
	for _, o := range r.outcomes {
		least = min(least, o.share())
	}
	return least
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
