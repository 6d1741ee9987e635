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

// A sitting is the trials of one hand-in.
//
// Making a program ready takes seconds, and running a check a fraction of one. So
// all the trials go in one program, and are parted only if it fails as a whole.
type sitting struct {
	*examiner
	outcomes map[*paper.Trial]outcome
	original map[*paper.Trial]*paper.Trial // of a trial that was mended
	after    map[*paper.Trial]*paper.Trial // the public trial before a hidden one
}

// examine returns a result for each question, and whether anything had to be run.
func (x *examiner) examine(ctx context.Context, work *paper.Work, questions []*paper.Question) ([]result, bool, error) {
	s := &sitting{x, map[*paper.Trial]outcome{}, map[*paper.Trial]*paper.Trial{}, map[*paper.Trial]*paper.Trial{}}
	trials := make([][]*paper.Trial, len(questions))
	var pending []*paper.Trial
	for i, q := range questions {
		if !q.Manual {
			trials[i] = work.Trials(q)
		}
		for j, t := range trials[i] {
			if j > 0 {
				s.after[t] = trials[i][j-1]
			}
			if o, known := s.recall(t); known {
				s.outcomes[t] = o
			} else if !s.isMoot(t) {
				pending = append(pending, t)
			}
		}
	}
	for _, group := range paper.Group(pending) {
		if err := s.runGroup(ctx, group, true); err != nil {
			return nil, false, err
		}
	}

	results := make([]result, len(questions))
	for i, r := range results {
		for _, t := range trials[i] {
			if r.failure() == nil {
				o := s.outcomes[t]
				o.Hidden = t.Hidden
				r.outcomes, r.answer, r.notes = append(r.outcomes, o), t.Answer(), t.Notes
			}
		}
		results[i] = r
	}
	return results, len(pending) > 0, nil
}

// recall returns an outcome that needs no running.
func (s *sitting) recall(t *paper.Trial) (outcome, bool) {
	switch {
	case t.Unwritten():
		return outcome{State: unwritten}, true
	case len(t.Faults) > 0:
		return faultsOutcome(t.Faults), true
	}
	return s.store.get(t)
}

// isMoot reports whether a trial's question has failed already.
func (s *sitting) isMoot(t *paper.Trial) bool {
	before, known := s.outcomes[s.after[s.root(t)]]
	return known && before.State != passed
}

func (s *sitting) root(t *paper.Trial) *paper.Trial {
	for s.original[t] != nil {
		t = s.original[t]
	}
	return t
}

// settle records an outcome. A fault of the machine's is not remembered.
func (s *sitting) settle(t *paper.Trial, o outcome) error {
	if s.outcomes[s.root(t)] = o; o.State == notMarked {
		return nil
	}
	return s.store.put(s.root(t), o)
}

// runGroup builds trials as one program, and runs each. If they may be sifted,
// a program that does not compile is tried again without the trials at fault.
func (s *sitting) runGroup(ctx context.Context, group []*paper.Trial, maySift bool) error {
	if group = slices.DeleteFunc(slices.Clone(group), s.isMoot); len(group) == 0 {
		return nil
	}
	module, err := s.box.Build(ctx, paper.Program(group...))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && maySift:
		return s.sift(ctx, group)
	case err != nil && len(group) > 1:
		return s.runApart(ctx, group)
	case err != nil:
		return s.settle(group[0], buildOutcome(err))
	}
	defer module.Close()

	for i, t := range group {
		if s.isMoot(t) {
			continue
		}
		job := sandbox.Job{Arg: t.Arg(), Data: s.publicData, Seed: s.seed, Limit: s.limit}
		if t.Hidden {
			job.Data = s.hiddenData
		}
		r, err := module.Run(ctx, job)
		o := runOutcome(r)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			o = outcome{State: notMarked, Detail: err.Error()}
		case !r.Started && len(group) > 1:
			return s.runApart(ctx, group[i:]) // the initialiser that failed may be another question's
		}
		if err := s.settle(t, o); err != nil {
			return err
		}
	}
	return nil
}

func (s *sitting) runApart(ctx context.Context, group []*paper.Trial) error {
	for _, t := range group {
		if err := s.runGroup(ctx, []*paper.Trial{t}, false); err != nil {
			return err
		}
	}
	return nil
}

// sift compiles each trial alone, which is quick, and runs those that are sound.
func (s *sitting) sift(ctx context.Context, group []*paper.Trial) error {
	var sound []*paper.Trial
	for _, t := range group {
		if s.isMoot(t) {
			continue
		}
		t, err := s.compile(ctx, t)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil {
			sound = append(sound, t)
		} else if err := s.settle(t, buildOutcome(err)); err != nil {
			return err
		}
	}
	for _, group := range paper.Group(sound) {
		if err := s.runGroup(ctx, group, false); err != nil {
			return err
		}
	}
	return nil
}

// compile compiles a trial, or one that is mended by leaving out methods that it does not call.
func (s *sitting) compile(ctx context.Context, t *paper.Trial) (*paper.Trial, error) {
	for {
		err := s.box.Check(ctx, paper.Program(t))
		failure, ok := errors.AsType[*cell.Failure](err)
		if !ok {
			return t, err
		}
		mended, ok := t.Without(paper.ReadFaults(failure.Output))
		if !ok || len(mended.Faults) > 0 {
			return t, err
		}
		s.original[mended], t = t, mended
	}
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
