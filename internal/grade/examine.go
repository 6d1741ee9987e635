package grade

import (
	"context"
	"errors"
	"slices"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/grade/paper"
	"gridbook/internal/grade/sandbox"
)

// An examiner runs the trials of hand-ins. It is safe for concurrent use.
type examiner struct {
	box                    *sandbox.Box
	store                  store
	publicData, hiddenData sandbox.Data
	seed                   int
	limit                  time.Duration
}

// An entry is a trial on its way to an outcome.
type entry struct {
	trial   *paper.Trial // as the student's work gives it, and as the store knows it
	running *paper.Trial // as it goes in a program: seated, or mended
	work    int
	after   *entry // the public trial before a hidden one
	outcome outcome
	wasRun  bool
}

// isMoot reports whether the entry's question has failed already.
func (e *entry) isMoot() bool {
	return e.after != nil && e.after.outcome.State != "" && e.after.outcome.State != passed
}

func trialsOf(entries []*entry) (trials []*paper.Trial) {
	for _, e := range entries {
		trials = append(trials, e.running)
	}
	return trials
}

// groupsOf sorts entries into programs.
func groupsOf(entries []*entry) (groups [][]*entry) {
	byTrial := map[*paper.Trial]*entry{}
	for _, e := range entries {
		byTrial[e.running] = e
	}
	for _, trials := range paper.Group(trialsOf(entries)) {
		var group []*entry
		for _, t := range trials {
			group = append(group, byTrial[t])
		}
		groups = append(groups, group)
	}
	return groups
}

// A sitting is some hand-ins that are examined together, in as few programs as can be.
type sitting struct {
	*examiner
	begin func(work int) // is told whose trial is about to run
}

// examine returns, for each hand-in that is not nil, a result for each question.
func (s sitting) examine(ctx context.Context, works []*paper.Work, questions []*paper.Question) ([][]result, error) {
	entries := make([][][]*entry, len(works)) // by work and question
	var shared []*entry
	var groups [][]*entry
	for w, work := range works {
		entries[w] = make([][]*entry, len(questions))
		var seated, alone []*entry
		for i, q := range questions {
			if work == nil || q.Manual {
				continue
			}
			var last *entry
			for _, t := range work.Trials(q) {
				last = &entry{trial: t, running: t, work: w, after: last, outcome: s.recall(t)}
				entries[w][i] = append(entries[w][i], last)
				if last.outcome.State != "" || last.isMoot() {
					continue
				}
				if inSeat, ok := t.Seated(w + 1); ok && len(works) > 1 {
					last.running, seated = inSeat, append(seated, last)
				} else {
					alone = append(alone, last)
				}
			}
		}
		seated, err := s.sift(ctx, seated)
		if err != nil {
			return nil, err
		}
		if alone, err = s.sift(ctx, alone); err != nil {
			return nil, err
		}
		shared, groups = append(shared, seated...), append(groups, groupsOf(alone)...)
	}
	for _, group := range append(groupsOf(shared), groups...) {
		if err := s.run(ctx, group); err != nil {
			return nil, err
		}
	}

	results := make([][]result, len(works))
	for w := range works {
		for _, trials := range entries[w] {
			results[w] = append(results[w], resultOf(trials))
		}
	}
	return results, nil
}

func resultOf(trials []*entry) (r result) {
	for _, e := range trials {
		if r.failure() == nil {
			e.outcome.Hidden = e.trial.Hidden
			r.outcomes, r.wasRun = append(r.outcomes, e.outcome), r.wasRun || e.wasRun
			r.answer, r.notes = e.trial.Answer(), e.trial.Notes
		}
	}
	return r
}

// recall returns an outcome that needs no running, or one with no state.
func (x *examiner) recall(t *paper.Trial) outcome {
	switch {
	case t.Unwritten():
		return outcome{State: unwritten}
	case len(t.Faults) > 0:
		return faultsOutcome(t.Faults)
	}
	return x.store.get(t)
}

// settle records an outcome. A fault of the machine's is not remembered.
func (x *examiner) settle(ctx context.Context, e *entry, o outcome) error {
	if e.outcome, e.wasRun = o, true; ctx.Err() != nil || o.State == notMarked {
		return ctx.Err()
	}
	return x.store.put(e.trial, o)
}

// sift settles those of one student's entries that do not compile, and returns the rest.
func (x *examiner) sift(ctx context.Context, entries []*entry) (sound []*entry, err error) {
	for _, group := range groupsOf(entries) {
		if len(group) > 1 && x.box.Check(ctx, paper.Program(trialsOf(group)...)) == nil {
			sound = append(sound, group...)
			continue
		}
		for _, e := range group {
			if e.isMoot() {
				continue
			}
			if failure := x.compile(ctx, e); failure == nil {
				sound = append(sound, e)
			} else if err := x.settle(ctx, e, buildOutcome(failure)); err != nil {
				return nil, err
			}
		}
	}
	return sound, nil
}

// compile compiles an entry's trial, and mends it if the faults are in methods that it does not call.
func (x *examiner) compile(ctx context.Context, e *entry) error {
	for {
		err := x.box.Check(ctx, paper.Program(e.running))
		failure, ok := errors.AsType[*cell.Failure](err)
		if !ok {
			return err
		}
		mended, ok := e.running.Without(paper.ReadFaults(failure.Output))
		if !ok || len(mended.Faults) > 0 {
			return err
		}
		e.running = mended
	}
}

// run builds entries as one program, and runs each. What might be the fault of
// another entry in the program is tried again with fewer.
func (s sitting) run(ctx context.Context, group []*entry) error {
	if group = slices.DeleteFunc(slices.Clone(group), (*entry).isMoot); len(group) == 0 {
		return nil
	}
	module, err := s.box.Build(ctx, paper.Program(trialsOf(group)...))
	if err != nil {
		if len(group) > 1 && ctx.Err() == nil {
			return s.runHalves(ctx, group)
		}
		return s.settle(ctx, group[0], buildOutcome(err))
	}
	defer module.Close()

	isShared := slices.ContainsFunc(group, func(e *entry) bool { return e.work != group[0].work })
	for i, e := range group {
		if e.isMoot() {
			continue
		}
		s.begin(e.work)
		job := sandbox.Job{Arg: e.running.Arg(), Data: s.publicData, Seed: s.seed, Limit: s.limit}
		if e.trial.Hidden {
			job.Data = s.hiddenData
		}
		r, err := module.Run(ctx, job)
		switch o := runOutcome(r); {
		case isShared && err != nil:
			err = s.run(ctx, []*entry{e}) // another's code may be what the sandbox could not load
		case err != nil:
			err = s.settle(ctx, e, outcome{State: notMarked, Detail: err.Error()})
		case !r.Started && len(group) > 1: // an initialiser has failed
			module.Close()
			return s.runHalves(ctx, group[i:])
		case isShared && o.State == tooBig:
			err = s.run(ctx, []*entry{e}) // the others' constants take memory too
		default:
			err = s.settle(ctx, e, o)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s sitting) runHalves(ctx context.Context, group []*entry) error {
	if err := s.run(ctx, group[:len(group)/2]); err != nil {
		return err
	}
	return s.run(ctx, group[len(group)/2:])
}

func buildOutcome(err error) outcome {
	if failure, ok := errors.AsType[*cell.Failure](err); ok {
		if faults := paper.ReadFaults(failure.Output); len(faults) > 0 {
			return faultsOutcome(faults)
		}
	}
	if errors.Is(err, sandbox.ErrTooCostly) {
		return outcome{State: broken, Detail: err.Error()}
	}
	return outcome{State: notMarked, Detail: paper.Translate(err.Error())}
}
