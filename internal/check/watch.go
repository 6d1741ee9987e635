package check

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	"gridbook/internal/display/pipe"
	"gridbook/internal/trace/wire"
)

// Watch is the task of a traced program: to record the answer's steps on the board, or on any
// small one if the task names none. Then the program ends.
const Watch Mode = "watch"

// TracedVariable holds the path of a program's traced copy, if its answers are to be watched.
const TracedVariable = "GRIDBOOK_TRACED"

// watchHint ends a verdict whose board can be watched. A live page puts a button in its place,
// and other pages hide it.
const watchHint = `<div class="gridbook-watch" style="margin-top:.5em">` +
	`To watch it fail step by step, put <code>%trace</code> on the first line of this cell, and run it again.</div>`

// offeringTrace returns the verdict's HTML, with the hint where there is something to it.
func (v Verdict) offeringTrace() string {
	if !v.Watchable || os.Getenv(TracedVariable) != "" || pipe.OnGoNB() {
		return v.HTML()
	}
	return strings.TrimSuffix(v.HTML(), "</div>") + watchHint + "</div>"
}

// A watch is a board on which to record the answer to one of a program's checks.
type watch struct {
	check int // its index
	Failure
}

// noteBoard remembers the board, if any, that the latest verdict is about.
func (s *supervision) noteBoard(run *Run, end Report) {
	index, failure := len(s.Verdicts)-1, end.Failure
	if task := run.Plan.Task; task != nil && index == len(run.Plan.Done) {
		failure = &task.Failure
	}
	if failure != nil && end.Verdict.Watchable && !end.Verdict.Unshown {
		s.watches = append(s.watches, watch{index, *failure})
	}
}

// watchAnswers has the traced copy record each answer on the board that it fails on, or the
// first answer if all have passed.
func (s *supervision) watchAnswers(ctx context.Context) error {
	if s.LaunchTraced == nil || len(s.Verdicts) == 0 {
		return nil
	}
	if !slices.ContainsFunc(s.Verdicts, func(v Verdict) bool { return v.Status != Passed }) {
		s.watches = []watch{{}}
	}
	// All that such a replay writes goes to the host, between two records that keep it from the user.
	replay := *s
	replay.Launch = func(ctx context.Context, run *Run) (Exit, error) {
		run.Stdout, run.Stderr, run.Muted = s.Stdout, s.Stdout, s.Stdout
		return s.LaunchTraced(ctx, run)
	}
	for _, w := range s.watches {
		verdict := s.Verdicts[w.check]
		_, _ = s.Stdout.Write(verdict.Record(wire.Open))
		_, err := replay.launch(ctx, w.check, &Task{Mode: Watch, Name: verdict.Name, Failure: w.Failure}, 0)
		_, _ = s.Stdout.Write(wire.Append([]byte("\n"), wire.Close, "")) // it may have been ended within a record
		if err != nil {
			return err
		}
	}
	return nil
}

// Record returns as much of the verdict as ends a trace.
func (v Verdict) Record(kind wire.Kind) []byte {
	facts := slices.DeleteFunc(slices.Clone(v.Facts), func(f Fact) bool {
		return f.Label == "board" || f.Label == printedLabel // the steps show both
	})
	ending := Verdict{Name: v.Name, Status: v.Status, Kind: v.Kind, Message: v.Message, Facts: facts}
	encoded, _ := json.Marshal(ending) // plain data cannot fail
	return wire.Append(nil, kind, string(encoded))
}
