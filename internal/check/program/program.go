// Package program is the checked program's side of package check: it gets the
// plan, sends reports, and mutes output.
//
// A wasip1 program has a host that supervises it. A native program has none, so
// importing this package makes one: before main begins, the process starts its
// own binary again, supervises that, and exits as it did. Only the second
// process runs main, with the same arguments, files and standard streams. Never
// import this package into a program that is not a cell or a test.
package program

import (
	"encoding/json"
	"os"
	"runtime/debug"

	"gridbook/internal/check"
)

// plan is nil if no supervisor could be had. Checks then run unwatched.
var plan = connect()

// The standard streams, before the program can point the variables elsewhere.
var stdout, stderr = os.Stdout, os.Stderr

// Plan returns what the supervisor wants of this run.
func Plan() check.Plan {
	if plan == nil {
		return check.Plan{}
	}
	return *plan
}

// maxStack makes endless recursion fail in a moment, and not at a gigabyte.
const maxStack = 16 << 20

// shallowStack is room for some hundreds of calls.
const shallowStack = 64 << 10

// A Check is a check in progress. There is one at a time.
type Check struct {
	theirStdout *os.File
	theirStack  int
	muted       bool
	unwatch     func()
}

// Begin mutes the program and holds it to the limits of a check.
func Begin(report check.Report) *Check {
	c := &Check{}
	if plan != nil {
		c.theirStdout, os.Stdout = os.Stdout, stdout
		c.theirStack, c.muted, c.unwatch = debug.SetMaxStack(maxStack), true, watch()
		if plan.Task != nil && plan.Task.Shallow {
			debug.SetMaxStack(shallowStack)
		}
		mute()
		tell(report)
	}
	return c
}

// Try tells that the learner's function is about to run on a board.
func (c *Check) Try(path check.Path, board string) {
	allowHeap()
	// The path differs from the last one, or from the task's, only at its end.
	last := len(path) - 1
	tell(check.Report{Step: check.Try, Depth: last, Place: path[last], Board: board})
	if c.muted {
		_, _ = stderr.WriteString(check.NextBoard)
	}
}

// Judge tells that the learner's function has ended, and the check's own code runs.
func (c *Check) Judge() {
	if plan != nil {
		limitHeap() // the function may have been quicker than the watch
		tell(check.Report{Step: check.Judge})
	}
}

// Aloud lets the user see what the program prints again.
func (c *Check) Aloud() {
	if c.muted {
		c.muted, os.Stdout = false, c.theirStdout
		tell(check.Report{Step: check.Aloud})
		unmute()
	}
}

// End ends the check. The failure, if any, is tried again in a fresh process.
func (c *Check) End(verdict *check.Verdict, failure *check.Failure) {
	c.Aloud()
	if plan != nil {
		c.unwatch()
		debug.SetMaxStack(c.theirStack)
		tell(check.Report{Step: check.End, Verdict: verdict, Failure: failure})
	}
}

// Stop ends a replay whose task is done, or cannot be done.
func Stop(passed bool) {
	tell(check.Report{Step: check.Stop, Passed: passed})
	os.Exit(1) // not 0, on which a test panics
}

// tell sends a report to the supervisor.
func tell(report check.Report) {
	if plan != nil {
		encoded, _ := json.Marshal(report) // plain data cannot fail
		send(encoded)
	}
}

func decodePlan(encoded []byte) *check.Plan {
	var p check.Plan
	if json.Unmarshal(encoded, &p) != nil {
		return nil
	}
	return &p
}
