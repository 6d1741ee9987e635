package exercise

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"time"

	"gridbook/internal/check"
	"gridbook/internal/check/program"
	"gridbook/internal/check/snapshot"
	"gridbook/kernel_ext/exercise/contest"
	"gridbook/kernel_ext/kept/given"
)

// A checker is one call of Compare or Verify, or one group of the tests of a Submit.
type checker struct {
	name   string
	boards boxed
	actual func(board any) any
	judge  func(board, answer any) *fault
	advice func() string // on the latest fault; may be nil
	shared []any         // pointers to the variables that both the answer and the check use

	ownTime time.Duration // for making a board and judging its answer, if that is more than the answer gets
	part    *part         // nil unless the check has subtasks
}

// compare and verify are not inlined: see [boxed].
//
//go:noinline
func compare(name string, boards boxed, actual, expected func(any) any) bool {
	return checker{name: name, boards: boards, actual: actual, judge: func(board, answer any) *fault {
		want := undone(snapshot.Take(board), func() any { return expected(board) })
		if same(answer, want) {
			return nil
		}
		return &fault{kind: check.Wrong, actual: answer, expected: want, compared: true}
	}}.run()
}

//go:noinline
func verify(name string, boards boxed, actual func(any) any, rule func(board, answer any) error) bool {
	return byRule(name, boards, actual, rule).run()
}

// byRule returns a checker that holds answers to a rule.
func byRule(name string, boards boxed, actual func(any) any, rule func(board, answer any) error) checker {
	return checker{name: name, boards: boards, actual: actual, judge: func(board, answer any) *fault {
		defer snapshot.Take(board, answer).Restore()
		err := rule(board, answer)
		if err == nil {
			return nil
		}
		return &fault{kind: check.Wrong, actual: answer, detail: err.Error()}
	}}
}

// undone calls fn, takes back what it did to the memory of a snapshot, and returns its
// result as it was when fn ended, in slices and maps of its own.
func undone(s *snapshot.Snapshot, fn func() any) any {
	defer s.Restore()
	result := fn()
	return snapshot.Detach(result, s.Changed())
}

// checks counts the program's checks, which take turns.
var checks struct {
	sync.Mutex
	ended int
}

func (c checker) run() bool {
	if contest.Serving() {
		return false // the program runs only for what Submit has to tell a judge
	}
	c.boards, c.shared = c.boards.withSeeds(program.Plan().Seed), given.Take()
	return c.takeTurn((*trial).full).Status == check.Passed
}

// takeTurn does the check's work, or what a replay asks in its place, and shows the verdict.
func (c checker) takeTurn(work func(*trial) report) check.Verdict {
	if insideCheck() {
		// It is a step of the outer check, which has the supervisor's ear.
		if _, _, f := (&trial{checker: c}).smallestFailure(); f != nil || c.boards.count() == 0 {
			return check.Verdict{Status: check.Failed}
		}
		return check.Verdict{Status: check.Passed}
	}
	plan := program.Plan()
	checks.Lock()
	defer checks.Unlock()

	var r report
	switch done := len(plan.Done); {
	case plan.Task == nil || checks.ended > done:
		r = c.supervised(work)
	case checks.ended < done && c.name == plan.Done[checks.ended].Name:
		r.verdict = plan.Done[checks.ended]
	case checks.ended == done && c.name == plan.Task.Name:
		r = c.supervised(func(t *trial) report { return t.perform(*plan.Task) })
	default:
		program.Stop(false) // this replay is not the run that it should repeat
	}
	checks.ended++
	r.show()
	return r.verdict
}

// supervised does a check's work under the supervisor's limits.
func (c checker) supervised(work func(*trial) report) (r report) {
	timeout := cmp.Or(c.boards.Timeout, 5*time.Second)
	watched := program.Begin(check.Report{
		Step: check.Begin, Name: c.name, Timeout: timeout, OwnTime: c.ownTime, Subtask: c.part.isSubtask(),
	})
	var verdict *check.Verdict // stays nil if the boards panic
	defer func() { watched.End(verdict, r.failure) }()
	r = work(&trial{checker: c, watched: watched})
	if c.part != nil {
		r = c.part.edit(r)
	}
	if program.Plan().Figures {
		r.verdict.Figures, r.charts = r.markup(), nil
	}
	verdict = &r.verdict
	return r
}

// A trial is a check at work.
type trial struct {
	checker
	watched *program.Check // nil inside another check
	leaks   bool           // the answer leaves goroutines behind, so waiting for them is no use
	unknown bool           // a smaller board has been met for which a secret function's stand-in has no answer
}

// full tries every board.
func (t *trial) full() report {
	if t.boards.count() == 0 {
		return noBoards(t.name)
	}
	board, path, f := t.smallestFailure()
	if f == nil {
		return passed(t.name, len(t.boards.Examples), t.boards.randomCount())
	}
	described := check.Fault{Kind: f.kind, InCheck: f.inCheck}
	if f.kind == check.Unwritten || t.part != nil && t.part.afterFailure {
		return report{verdict: described.Verdict(t.name)}
	}
	described.Board, described.Facts = t.boards.words(board), f.facts()
	charts := figures(t.boards, board, f)

	t.watched.Aloud() // this time the learner sees what the function prints
	described.Unsteady = t.try(board, path, "") == nil
	if t.advice != nil {
		described.Advice = t.advice()
	}
	r := report{verdict: described.Verdict(t.name), charts: charts}
	if !described.Unsteady {
		r.failure = &check.Failure{Path: path, Fault: described}
		r.verdict.DisplayID = fmt.Sprintf("gridbook-check-%x", rand.Uint64())
	}
	return r
}

// perform does the task of a replay.
func (t *trial) perform(task check.Task) report {
	if task.Mode == check.Describe {
		return t.describe(task.Failure)
	}
	if task.Mode == check.Watch {
		t.watch(task)
	}
	board, ok := t.boards.at(task.Path)
	switch {
	case ok && task.Mode == check.Alone:
		ok = t.try(board, task.Path, t.boards.words(board)) == nil
	case ok && task.Mode == check.Shrink:
		for i, smaller := range t.boards.smaller(board) {
			t.try(smaller, below(task.Path, i), "")
		}
	}
	program.Stop(ok)
	return report{}
}

// describe reports a board on which another run died.
func (t *trial) describe(failure check.Failure) report {
	f := failure.Fault
	var charts []any
	if f.Board != "" { // else making the board may be what killed that run
		if board, ok := t.boards.at(failure.Path); ok && check.SameBoard(f.Board, t.boards.words(board)) {
			charts = figures(t.boards, board, &fault{kind: f.Kind})
		} else {
			f.Board, f.Unsteady = "", false
		}
	}
	return report{verdict: f.Verdict(t.name), charts: charts}
}

// smallestFailure returns a nil fault if every board passes.
func (t *trial) smallestFailure() (board any, path check.Path, f *fault) {
	for i := range t.boards.count() {
		path = check.Path{i}
		board, _ = t.boards.at(path)
		if f = t.try(board, path, ""); f != nil {
			if board, path, f = t.shrink(board, path, f); t.unknown {
				return t.shortest(board, path, f)
			}
			return board, path, f
		}
	}
	return board, nil, nil
}

// shortest looks among the later boards for one that fails too, and takes fewer words.
// It is for a check whose reference knows only the boards themselves, and none that is made from them.
func (t *trial) shortest(board any, path check.Path, f *fault) (any, check.Path, *fault) {
	for i := path[0] + 1; i < t.boards.count(); i++ {
		other, _ := t.boards.at(check.Path{i})
		if len(t.boards.words(other)) >= len(t.boards.words(board)) {
			continue
		}
		if g := t.try(other, check.Path{i}, ""); g != nil {
			board, path, f = other, check.Path{i}, g
		}
	}
	return board, path, f
}

// maxShrinkTries ends the shrinking even if Smaller leads round in a circle.
const maxShrinkTries = 5000

// shrink moves to the first smaller board that fails too, until there is none.
func (t *trial) shrink(board any, path check.Path, f *fault) (any, check.Path, *fault) {
	smaller, next := t.boards.smaller(board), 0
	for tries := 0; next < len(smaller) && f.kind != check.Unwritten && tries < maxShrinkTries; tries++ {
		if g := t.try(smaller[next], below(path, next), ""); g != nil {
			board, path, f = smaller[next], below(path, next), g
			smaller, next = t.boards.smaller(board), 0
		} else {
			next++
		}
	}
	return board, path, f
}

// below returns the path of the i-th board that is one step smaller.
func below(path check.Path, i int) check.Path { return append(slices.Clip(path), i) }

// try returns what is wrong with the answer on one board, or nil. The supervisor
// is told the board's path, and its words if they are given.
func (t *trial) try(board any, path check.Path, words string) *fault {
	theirs := board
	if t.boards.Copy != nil {
		theirs = t.boards.Copy(board)
	}
	var answer any
	memory := snapshot.Take(theirs, t.shared)
	if t.watched != nil {
		t.watched.Try(path, words)
	}
	f := guard(func() {
		answer = undone(memory, func() any {
			before := runtime.NumGoroutine()
			result := t.actual(theirs)
			t.leaks = t.leaks || !awaitGoroutines(before)
			return result
		})
	})
	if t.watched != nil {
		t.watched.Judge()
	}
	if f != nil {
		return f
	}
	var verdict *fault
	if f := guard(func() { verdict = t.judge(board, answer) }); f != nil {
		if f.unknown && len(path) > 1 {
			t.unknown = true
			return nil
		}
		f.inCheck, f.actual = true, answer
		return f
	}
	return verdict
}
