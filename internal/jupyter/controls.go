package jupyter

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"gridbook/internal/display/panel"
	"gridbook/internal/engine"
)

const (
	// maxPanels is how many runs of cells keep their controls alive.
	maxPanels = 64
	// maxValues keeps the controls' values within what an environment variable holds.
	maxValues = 100 << 10
	// briefRun is the time within which a run is shown in one go, and is let finish
	// though a newer move waits: a drag then shows the frames that are quick to make.
	briefRun = 300 * time.Millisecond
)

// panels holds the cells whose controls move, the latest last.
type panels struct {
	mu   sync.Mutex
	list []*driven
}

func (p *panels) add(d *driven) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.list = append(slices.Delete(p.list, 0, max(0, len(p.list)+1-maxPanels)), d)
}

func (p *panels) find(token string) *driven {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.list, func(d *driven) bool { return d.cell.token == token }); i >= 0 {
		return p.list[i]
	}
	return nil
}

func (p *panels) interrupt() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, d := range p.list {
		d.stopAfter(0)
	}
}

// A move asks for a cell to be run with other values.
type move struct {
	Token  string `json:"token"`
	Values string `json:"values"`
	Reply  string `json:"reply"` // the address for the outcome

	request request
	done    func(outcome object)
}

// A driven is a cell that its controls drive.
type driven struct {
	cell  *cellOutput
	first *draft        // what the cell's own run shows
	ready chan struct{} // closed once that run has ended
	slots slots         // belongs to that run, and then to drive

	mu      sync.Mutex
	next    *move              // the latest move that has not been started
	stop    context.CancelFunc // of the run in progress; nil if drive is not running
	started time.Time
}

func newDriven(cell *cellOutput) *driven {
	d := &driven{cell: cell, first: newDraft(), ready: make(chan struct{})}
	d.slots = slots{prefix: cell.token, publish: cell.publish}
	d.slots.show(d.first)
	return d
}

// asState returns an event that is the panel's state.
func (d *driven) asState(event engine.Event) (state engine.Display, ok bool) {
	state, _ = event.(engine.Display)
	return state, state.ID == panel.StateID(d.cell.token)
}

func (d *driven) addFirst(event engine.Event) {
	if state, ok := d.asState(event); ok {
		d.first.slots[0] = state
	} else {
		d.first.add(event)
	}
	if _, clears := event.(engine.Clear); !clears {
		d.slots.show(d.first)
	}
}

func (d *driven) finishFirst(err error) {
	d.first.addError(err)
	d.slots.show(d.first)
	d.saveValues()
	close(d.ready)
}

func (d *driven) saveValues() {
	if err := d.cell.kernel.kept.save(); err != nil {
		d.cell.kernel.config.Log.Print("the controls' values will end with this kernel: ", err)
	}
}

// move queues a move in place of any that waits.
func (k *Kernel) move(ctx context.Context, m move) {
	d := k.panels.find(m.Token)
	// Only the client that ran a cell takes its output, and a page that is reloaded is another.
	// That may show an earlier board, so its move must not replace what is kept.
	if d == nil || !k.shell.HasPeer(d.cell.request.Route[0]) {
		m.done(object{"gone": true})
		return
	}
	d.cell.keep(m.Values)
	d.mu.Lock()
	skipped, driving := d.next, d.stop != nil
	if d.next = &m; !driving {
		d.stop = func() {}
	}
	d.mu.Unlock()
	if skipped != nil {
		skipped.done(object{})
	}
	if driving {
		d.stopAfter(briefRun)
	} else {
		k.background.Go(func() { d.drive(ctx) })
	}
}

// stopAfter stops the run in progress, once it has had some time in all.
func (d *driven) stopAfter(grace time.Duration) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.stop != nil {
		time.AfterFunc(grace-time.Since(d.started), d.stop)
	}
}

// drive runs the cell until no move waits.
func (d *driven) drive(ctx context.Context) {
	<-d.ready
	for m, run := d.take(ctx); m != nil; m, run = d.take(ctx) {
		m.done(object{"answered": d.rerun(run, m)})
	}
	d.saveValues()
}

// take returns the move that waits, if any, and the context for its run.
func (d *driven) take(ctx context.Context) (m *move, run context.Context) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stop()
	if m, d.next, d.stop = d.next, nil, nil; m != nil {
		run, d.stop = context.WithCancel(ctx)
		d.started = time.Now()
	}
	return m, run
}

// rerun runs the cell's program and shows the result. It reports whether the
// program came as far as its controls.
func (d *driven) rerun(ctx context.Context, m *move) (answered bool) {
	k, values, out := d.cell.kernel, m.Values, newDraft()
	var mu sync.Mutex // guards out and the slots
	var slow, ended bool
	// The output for other values does not stay beside the controls, even if this run is silent.
	timer := time.AfterFunc(briefRun, func() {
		mu.Lock()
		defer mu.Unlock()
		if slow = true; answered && !ended {
			d.slots.show(out)
		}
	})
	defer timer.Stop()
	emit := func(event engine.Event) {
		mu.Lock()
		defer mu.Unlock()
		if state, ok := d.asState(event); !ok {
			out.add(event)
		} else if answered {
			out.slots[0] = state
		} else { // what came before the panel is still there
			out, answered = &draft{slots: []engine.Display{state}}, true
		}
		if _, clears := event.(engine.Clear); answered && !clears && slow {
			d.slots.show(out)
			k.pace(ctx)
		}
	}
	env := []string{panel.TokenVar + "=" + d.cell.token, panel.ValuesVar + "=" + values}
	session, err := k.session(ctx)
	if err == nil && len(values) > maxValues {
		err = fmt.Errorf("the controls hold %d KB, and the most is %d KB", len(values)>>10, maxValues>>10)
	} else if err == nil {
		err = k.asMove(ctx, m.request, func(ctx context.Context) error {
			return session.Rerun(ctx, d.cell.built, engine.Request{Name: d.cell.name, Emit: emit, Env: env})
		})
	}
	mu.Lock()
	defer mu.Unlock()
	ended = true
	d.mu.Lock()
	overtaken := ctx.Err() != nil && d.next != nil
	d.mu.Unlock()
	if overtaken {
		return false
	}
	out.addError(err)
	d.slots.show(out)
	return answered
}
