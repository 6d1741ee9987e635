package exercise

import (
	"os"

	"gridbook/internal/check"
	"gridbook/internal/check/program"
	"gridbook/internal/trace/wire"
)

// watch records the steps of the answer on one board, and ends the program.
func (t *trial) watch(task check.Task) {
	defer program.Stop(false)
	path := task.Path
	if path == nil {
		path = check.Path{t.boards.count() / 3} // the very first is too small to show much
	}
	board, ok := t.boards.at(path)
	if !ok {
		return
	}
	var atLimit func()
	if kind := task.Fault.Kind; kind == check.TooSlow || kind == check.TooDeep || kind == check.TooBig {
		atLimit = func() { program.Stop(false) } // there is no end to wait for
	}
	actual, stdout := t.actual, os.Stdout
	var answer any
	t.actual = func(board any) any {
		wire.Record(func() { answer = actual(board) }, atLimit)
		return answer
	}
	// An answer that depends on chance, or on the order of a map, may now do something else.
	outcome := check.Verdict{Name: t.name, Status: check.Passed}
	if f := t.try(board, path, ""); f != nil {
		outcome = check.Fault{Kind: f.kind, InCheck: f.inCheck, Board: " ", Facts: f.facts()}.Verdict(t.name)
	} else {
		outcome.Facts = []check.Fact{{Label: "actual", Value: format(answer)}}
	}
	_, _ = stdout.Write(outcome.Record(wire.Outcome))
}
