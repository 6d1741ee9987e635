// Package contest is the tests of a whole program, wherever they come from: a [Problem] that a
// lesson or gridbook itself defines, or a [Folder] of files. Either gives a [Suite].
//
// It runs no program. Package exercise, which gives these types their public names, puts a
// cell's function to a suite, and package judge a process. Every check links this package.
package contest

import (
	"time"
)

// A Contest is a [Problem] or a [Folder].
type Contest interface {
	suite(seed int) (Suite, error)
}

// SuiteOf returns a contest's tests. A seed other than 0 doubles the random ones: see [RandomBoards].
func SuiteOf(c Contest, seed int) (Suite, error) { return c.suite(seed) }

// A Rule says what is wrong with an output, given one that is right.
type Rule = func(input, expected, output string) error

// A RuleError is the error of a rule that could not judge. It is no fault of the program's.
type RuleError struct{ Err error }

func (e RuleError) Error() string { return "the output could not be judged: " + e.Err.Error() }
func (e RuleError) Unwrap() error { return e.Err }

// A Suite is one problem's tests.
type Suite struct {
	Title, Statement string
	// Files is the name, less ".in" and ".out", of the files that the problem's
	// own judge has a program use, if it does not use the standard streams.
	Files     string
	TimeLimit time.Duration // 0 if the problem states none

	Samples  []Input
	WarmUps  []Input // small and random
	Tests    []Input // the others that are in no subtask
	Subtasks []Group

	Rule Rule // nil for [Compare]
	// Validator is the folder of a package's own program for judging outputs, in place of a rule.
	Validator      string
	ValidatorFlags []string
	IsPackage      bool
}

// A Group is the tests of a subtask. It has none if they are all kept secret.
type Group struct {
	Name   string
	Points float64
	Tests  []Input
}

// Judge returns what is wrong with an output, or nil.
func (s Suite) Judge(in Input, output string) error {
	if s.Rule == nil {
		return Compare(in.Answer(), output)
	}
	return s.Rule(in.Text(), in.Answer(), output)
}

// Others returns what a judge runs besides the samples and the subtasks. The warm-ups
// are among that only if there is nothing else.
func (s Suite) Others() []Input {
	if s.Tests == nil && s.Subtasks == nil {
		return s.WarmUps
	}
	return s.Tests
}

// An Input is a test. It is made when it is first needed: a check that fails is run
// many times over, and should not make the largest tests each time.
type Input struct {
	Name         string
	Text, Answer func() string

	smaller func() []Input
	draw    func(title string) any
}

func ready(name, text, answer string) Input {
	return Input{Name: name, Text: func() string { return text }, Answer: func() string { return answer }}
}

// Smaller lists simpler inputs, the boldest cuts first.
func (in Input) Smaller() []Input {
	if in.smaller == nil {
		return nil
	}
	return in.smaller()
}

// Draw returns a chart of the input, or nil.
func (in Input) Draw(title string) any {
	if in.draw == nil {
		return nil
	}
	return in.draw(title)
}

// Shrink returns an input that fails, and that is smaller than the given one if it
// can find such. It ends when fails is false of all that is one step smaller.
func Shrink(in Input, fails func(Input) bool) Input {
	tried := map[string]bool{in.Text(): true}
	for todo := in.Smaller(); len(todo) > 0; {
		next := todo[0]
		todo = todo[1:]
		if !tried[next.Text()] && fails(next) {
			in, todo = next, next.Smaller()
		}
		tried[next.Text()] = true
	}
	return in
}
