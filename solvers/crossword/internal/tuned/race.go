package tuned

import (
	"sync"
	"sync/atomic"
)

// A task looks for an answer, and says if it has settled the matter.
type task func(*meter) (answer []int32, settled bool)

// A runner is a task in a race, and how it fared.
type runner struct {
	task    task
	meter   meter // its own, so that its work does not depend on the others'
	answer  []int32
	settled bool
}

// race gives the answer of the first task in the list that settles the matter,
// just as if they ran in turn, but it runs two at a time.
func race(tasks []task, m *meter) []int32 {
	runners := make([]runner, len(tasks))
	for i, t := range tasks {
		runners[i].task = t
		runners[i].meter.ctx, runners[i].meter.limit = m.ctx, m.limit-m.work
	}
	var started atomic.Int32
	takeTurns := func() {
		for i := int(started.Add(1)) - 1; i < len(runners); i = int(started.Add(1)) - 1 {
			runners[i].run(runners[i+1:])
		}
	}
	var second sync.WaitGroup
	second.Go(takeTurns)
	takeTurns()
	second.Wait()

	// Only the work up to the winner's counts: how far later ones got is a matter of timing.
	for i := range runners {
		r := &runners[i]
		m.work += r.meter.work
		if m.check(); m.err != nil || r.settled {
			return r.answer
		}
	}
	return nil
}

// run does the task, unless it was overtaken. If it settles the matter, it stops
// the later runners. Earlier ones go on, since they would still win.
func (r *runner) run(later []runner) {
	if r.meter.stopped() {
		return
	}
	if r.answer, r.settled = r.task(&r.meter); r.settled {
		for i := range later {
			later[i].meter.overtaken.Store(true)
		}
	}
}
