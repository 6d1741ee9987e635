// Package check supervises the checks of package exercise from outside the
// program that holds them, so that every check ends in a true verdict.
//
// Nothing inside a program survives os.Exit, a fatal error or a panic in another
// goroutine, and in WebAssembly nothing even sees a loop. So the program sends a
// [Report] at each step, and a [Supervisor] holds the time limit. A program
// whose checks all pass runs once. Otherwise it is replayed: run again, muted,
// as far as one check, where it does a [Task].
//
//   - After a wrong answer or a panic the program shrinks the board, shows the
//     verdict and carries on by itself. When it has ended, a replay tries that
//     board alone. If it passes there, the verdict is corrected to say that the
//     function keeps state.
//   - After a death, replays look for a smaller board to die on. A last one
//     describes that board without calling the function, and carries on with
//     the rest of the program.
//
// A page and the marker supervise wasip1 programs. A native program is
// supervised by a copy of itself: see package [gridbook/internal/check/program].
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"gridbook/internal/display/pipe"
)

// ErrOverran is the error of a program that passed [Supervisor.Limit].
var ErrOverran = errors.New("the program ran out of time outside its checks")

// A Supervisor runs a program as often as its checks need, and shows the user
// what looks like one run.
type Supervisor struct {
	// Launch runs the program afresh, and feeds the Run until the program ends.
	// When ctx is done, it ends the program at once, and returns no error.
	Launch func(ctx context.Context, run *Run) (Exit, error)
	// LaunchTraced, if not nil, does the same with a copy that can do the task [Watch].
	LaunchTraced func(ctx context.Context, run *Run) (Exit, error)

	// Stdout, Stderr and Display take what the user should see.
	Stdout, Stderr io.Writer
	Display        func(pipe.Display)

	Slowdown float64       // multiplies the checks' time limits; 0 is 1
	Limit    time.Duration // for each stretch outside the checks; 0 is none
	Seed     int           // for more random boards; see [Plan]
	Figures  bool          // puts the figures in the verdicts
	Brisk    bool          // does not shrink a board that takes too long, which costs the limit again
}

// A Result is the outcome of a program.
type Result struct {
	Exit     Exit      // a failed check does not fail its program
	Verdicts []Verdict // in the order of the checks
}

// Run runs the program. Its error is the cause of ctx, [ErrOverran], or that of
// Launch; the result then has the verdicts so far.
func (s Supervisor) Run(ctx context.Context) (Result, error) {
	sv := supervision{Supervisor: s}
	err := sv.complete(ctx)
	if err == nil {
		err = sv.watchAnswers(ctx)
	}
	return sv.Result, err
}

func (s *Supervisor) scale(d time.Duration) time.Duration {
	return time.Duration(float64(d) * cmp.Or(s.Slowdown, 1))
}

// A supervision is the state of one call of [Supervisor.Run].
type supervision struct {
	Supervisor
	Result
	longest time.Duration // of the runs that the user saw
	watches []watch
}

// complete runs the program to its end, carrying on after each death in a check.
func (s *supervision) complete(ctx context.Context) error {
	var task *Task
	for {
		run, err := s.launch(ctx, len(s.Verdicts), task, 0)
		s.longest = max(s.longest, run.took)
		if err == nil && task != nil && len(run.ended) == 0 {
			s.giveUp(*task)
			return nil
		}
		if err := cmp.Or(err, s.collect(ctx, run)); err != nil {
			return err
		}
		if !run.died() {
			if s.Exit = run.exit; run.overran {
				return ErrOverran
			}
			return nil
		}
		failure, err := s.investigate(ctx, run)
		if err == nil {
			failure.Fault.Kind, err = s.tellRecursion(ctx, run, failure)
		}
		if err != nil {
			return err
		}
		task = &Task{Mode: Describe, Name: run.begin.Name, Failure: failure, Subtask: run.begin.Subtask}
	}
}

// giveUp shows a verdict that the program could not be brought to show.
func (s *supervision) giveUp(task Task) {
	verdict := task.Fault.Verdict(task.Name)
	s.Verdicts = append(s.Verdicts, verdict)
	s.Display(verdict.Display())
	fmt.Fprintln(s.Stderr, "[The rest of the cell was not run: a second run did not get past this check.]")
}

// collect adds a run's verdicts, and confirms its counter-examples.
func (s *supervision) collect(ctx context.Context, run *Run) error {
	for _, end := range run.ended {
		if end.Verdict == nil {
			continue
		}
		index, name := len(s.Verdicts), end.Verdict.Name
		s.Verdicts = append(s.Verdicts, *end.Verdict)
		s.noteBoard(run, end)
		if end.Failure == nil || ctx.Err() != nil {
			continue
		}
		alone, err := s.launch(ctx, index, &Task{Mode: Alone, Name: name, Failure: *end.Failure}, 0)
		if err != nil {
			return err
		}
		if fault := end.Failure.Fault; alone.passed() && SameBoard(alone.board, fault.Board) {
			fault.Unsteady = true
			s.Verdicts[index].Message = fault.Verdict(name).Message
			s.Display(s.Verdicts[index].Display())
		}
	}
	return nil
}

// Bounds on the search for a smaller board to die on.
const (
	maxShrinkRuns = 60
	maxShrinkTime = 5 * time.Second
	// While it searches, a board gets this share of its time. Only the last is given all.
	quickShare   = 25
	minQuickTime = 50 * time.Millisecond
	shallowShare = 2
)

// investigate returns the smallest board found on which a fresh process dies.
func (s *supervision) investigate(ctx context.Context, dead *Run) (Failure, error) {
	first := dead.failure()
	if !dead.tried || first.Fault.Kind == Unwritten {
		return first, nil
	}
	replay := func(mode Mode, path Path, limit time.Duration) (*Run, error) {
		task := &Task{Mode: mode, Name: dead.begin.Name, Failure: Failure{Path: path}}
		return s.launch(ctx, len(s.Verdicts), task, limit)
	}
	var quick time.Duration
	if first.Fault.Kind == TooSlow {
		quick = max(dead.begin.Timeout/quickShare, minQuickTime)
	}

	alone, err := replay(Alone, first.Path, quick)
	first.Fault.Board, first.Fault.Unsteady = alone.board, alone.passed()
	if err != nil || !alone.diedOnBoard() || (s.Brisk || dead.begin.Subtask) && first.Fault.Kind == TooSlow {
		return first, err
	}

	smallest, timeLeft := first.Path, s.scale(maxShrinkTime)
	for runs := 0; runs < maxShrinkRuns && timeLeft > 0; runs++ {
		run, err := replay(Shrink, smallest, quick)
		if err != nil {
			return first, err
		}
		if !run.diedOnBoard() || run.judging != dead.judging {
			break
		}
		smallest, timeLeft = run.path, timeLeft-run.took
	}
	// A board that missed its share of the time may pass when given all, if only because
	// the machine was busy. The board that it was made from is then the next best.
	for ; len(smallest) > len(first.Path); smallest = smallest[:len(smallest)-1] {
		alone, err := replay(Alone, smallest, 0)
		if err == nil && alone.diedOnBoard() {
			return alone.failure(), nil
		}
		if timeLeft -= alone.took; err != nil || timeLeft <= 0 {
			return first, err
		}
	}
	return first, nil
}

// tellRecursion returns the kind of a failure. Printing can slow endless recursion so much
// that its time runs out before its stack does, so that case is tried with a small stack.
func (s *supervision) tellRecursion(ctx context.Context, dead *Run, f Failure) (Kind, error) {
	printed := slices.ContainsFunc(f.Fault.Facts, func(fact Fact) bool { return fact.Label == printedLabel })
	if f.Fault.Kind != TooSlow || !printed || !dead.tried {
		return f.Fault.Kind, nil
	}
	task := &Task{Mode: Alone, Name: dead.begin.Name, Failure: Failure{Path: f.Path}, Shallow: true}
	run, err := s.launch(ctx, len(s.Verdicts), task, dead.begin.Timeout/shallowShare)
	if run.diedOnBoard() && run.failure().Fault.Kind == TooDeep {
		return TooDeep, err
	}
	return TooSlow, err
}

// launch runs the program once. With a task, it is a replay as far as the check
// that has the given index. A limit replaces that check's time for a board.
func (s *supervision) launch(ctx context.Context, index int, task *Task, limit time.Duration) (*Run, error) {
	start := time.Now()
	run := &Run{
		Plan:     Plan{Seed: s.Seed, Figures: s.Figures, Task: task, Done: s.Verdicts[:index]},
		Replay:   task != nil,
		host:     &s.Supervisor,
		limit:    limit,
		clock:    func() time.Duration { return time.Since(start) },
		deadline: s.Limit,
		live:     task == nil,
	}
	run.Stdout, run.Stderr, run.Muted = gate{run, s.Stdout}, gate{run, s.Stderr}, gate{run, nil}
	if run.Replay {
		run.path = slices.Clone(task.Path)
	}
	if run.Replay && s.Limit == 0 {
		// Nobody sees a replay, so one that has gone astray must not run for ever.
		run.deadline = 3*s.longest + s.scale(10*time.Second)
	}

	running, end := context.WithCancel(ctx)
	defer end()
	go run.watch(running, end)
	exit, err := s.Launch(running, run)

	run.mu.Lock()
	defer run.mu.Unlock()
	run.over, run.exit, run.took = true, exit, run.clock()
	if run.overran {
		err = nil // whatever the host says of being stopped
	}
	return run, cmp.Or(context.Cause(ctx), err)
}
