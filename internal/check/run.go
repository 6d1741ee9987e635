package check

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"time"

	"gridbook/internal/display/pipe"
)

// An Exit tells how one run of a program ended.
type Exit struct {
	Code    int
	Trap    string // the signal or the WebAssembly error that ended it, if any
	TooDeep bool   // the trap is that the host's call stack is full
}

// A Run is one run of a program, as the supervisor follows it. The host feeds
// it with what the program says. Its methods may be called from any goroutine.
type Run struct {
	Plan   Plan
	Replay bool // it is not the first run

	// Stdout and Stderr take the program's output, in order with its reports.
	Stdout, Stderr io.Writer
	// Muted takes output that the program itself has turned away from the user.
	Muted io.Writer

	host  *Supervisor
	limit time.Duration // on each board, in place of the check's own

	mu       sync.Mutex
	clock    func() time.Duration
	deadline time.Duration // by the clock; 0 for none
	live     bool          // output is shown
	over     bool          // the host has returned, so what comes now is late
	captured capture
	progress
}

// progress is what a run has reported, and how it ended.
type progress struct {
	ended   []Report // the End of each check
	inCheck bool     // the rest is about this check, or else the last
	begin   Report   // its name and timeout
	path    Path     // of its latest board, or of its task's before that
	tried   bool     // it has come to a board
	board   string   // that board in words, in the task Alone
	judging bool
	stop    *Report

	overran bool
	exit    Exit
	took    time.Duration
}

// Env returns the entry to add to a wasip1 program's environment.
func (r *Run) Env() string {
	plan, _ := json.Marshal(r.Plan) // plain data cannot fail
	return PlanVariable + "=" + string(plan)
}

// SetClock replaces the wall clock with the time that this run has used, such
// as its CPU time, which starts at 0.
func (r *Run) SetClock(used func() time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.clock = used
}

// Live reports whether the user should see what the program shows now.
func (r *Run) Live() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.live && !r.over
}

// Display takes what the program passed to gridbook.display.
func (r *Run) Display(encoded []byte) {
	if !r.Live() {
		return
	}
	if d, err := pipe.Decode(encoded); err != nil {
		fmt.Fprintf(r.Stderr, "[%v]\n", err)
	} else {
		r.host.Display(d)
	}
}

// Report takes what the program passed to gridbook.check.
func (r *Run) Report(encoded []byte) {
	var report Report
	if json.Unmarshal(encoded, &report) != nil {
		return // a check that cannot report runs out of time
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.over || r.overran {
		return
	}
	switch report.Step {
	case Begin:
		r.inCheck, r.judging, r.live = true, true, false
		r.begin, r.tried = report, false
	case Try:
		kept := min(max(report.Depth, 0), len(r.path))
		r.path = append(r.path[:kept], report.Place)
		r.tried, r.board, r.judging = true, report.Board, false
	case Judge:
		r.judging = true
	case Aloud:
		r.live = true
	case End:
		r.inCheck, r.live, r.limit = false, true, 0
		r.ended = append(r.ended, report)
	case Stop:
		r.stop = &report
	}
	r.deadline = 0
	if allowed := r.allowed(); allowed > 0 {
		r.deadline = r.clock() + allowed
	}
}

// allowed returns the time for the step that the run is at, or 0 for no limit.
func (r *Run) allowed() time.Duration {
	switch {
	case !r.inCheck:
		return r.host.Limit
	case r.limit > 0 && !r.judging:
		return r.host.scale(r.limit)
	}
	return r.fullTime()
}

// fullTime returns the time that the check allows for the step that it is at.
func (r *Run) fullTime() time.Duration {
	if r.judging {
		return r.host.scale(max(r.begin.Timeout, r.begin.OwnTime))
	}
	return r.host.scale(r.begin.Timeout)
}

// pollInterval is how often the clock is read. It is read, not waited for,
// because it need not be the wall clock.
const pollInterval = 10 * time.Millisecond

// watch ends the run when a step takes too long.
func (r *Run) watch(ctx context.Context, end context.CancelFunc) {
	tick := time.NewTicker(pollInterval)
	defer tick.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		if r.Late() {
			end()
			return
		}
	}
}

// Late reports whether the run has passed a time limit, and so must end. A host
// whose clock jumps asks at every jump, so that no verdict depends on when it is polled.
func (r *Run) Late() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.over && r.deadline > 0 && r.clock() > r.deadline {
		r.overran = true
	}
	return r.overran
}

// died reports whether the run ended in a check, and not by choice.
func (r *Run) died() bool { return r.inCheck && r.stop == nil }

func (r *Run) diedOnBoard() bool { return r.died() && r.tried }

// passed reports whether the board of the task Alone passed.
func (r *Run) passed() bool { return r.stop != nil && r.stop.Passed }

// failure returns the board on which the run died, and why.
func (r *Run) failure() Failure {
	f := r.captured.fault(r.exit, r.overran)
	f.InCheck, f.Board = r.judging, r.board
	if f.Kind == TooSlow {
		f.Limit = r.fullTime().String()
	}
	return Failure{Path: r.path, Fault: f}
}

// A gate passes a run's output on while it is live, and captures the rest.
type gate struct {
	run  *Run
	user io.Writer // nil to capture everything
}

func (g gate) Write(p []byte) (int, error) {
	if g.user != nil && g.run.Live() {
		return g.user.Write(p)
	}
	g.run.mu.Lock()
	defer g.run.mu.Unlock()
	if !g.run.over {
		g.run.captured.write(p)
	}
	return len(p), nil
}
