package exercise

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"gridbook/internal/check"
	"gridbook/internal/check/program"
	"gridbook/kernel_ext/exercise/contest"
	"gridbook/kernel_ext/kept/given"
)

// Submit checks a whole program, shows the verdict under the given name, and
// reports whether it passes. The program reads an input in the contest's format
// from in, and writes the answer to out. It is called once for each input, so it
// must keep nothing from one call to the next.
//
// If the contest has subtasks, each is tried whatever came of the others, and the verdict has
// the score. Submit panics if the contest itself is at fault, as when its folder is missing.
//
// If solve is the name of a declared function, gridbook's kernel holds it to the
// standard library, as a judge would, and offers it as a main.go to save.
func Submit(name string, tests Contest, solve func(in io.Reader, out io.Writer)) bool {
	if contest.Serving() {
		contest.Serve(name, tests, solve)
		return false
	}
	suite, err := contest.SuiteOf(tests, program.Plan().Seed)
	if err == nil && suite.Validator != "" {
		err = fmt.Errorf("%s is a program, which a check cannot run: give the tests a Rule", suite.Validator)
	}
	if err != nil {
		panic(fmt.Sprintf("exercise: the tests of %s: %v", name, err))
	}
	c := programChecker(name, suite, solve)
	c.boards = inputs(suite, suite.WarmUps, slices.Concat(suite.Samples, suite.Tests))
	if suite.Subtasks != nil {
		return c.score(suite).Status == check.Passed
	}
	return c.takeTurn((*trial).full).Status == check.Passed
}

// solutionTime is what a problem's own code gets to answer one input, and to make the next.
const solutionTime = 30 * time.Second

// programChecker returns a checker of a whole program, with no boards yet.
func programChecker(name string, suite contest.Suite, solve func(io.Reader, io.Writer)) checker {
	var advice string
	run := func(board any) any {
		text, out := strings.NewReader(board.(contest.Input).Text()), &strings.Builder{}
		defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
		returned := false
		defer func() { advice = adviceOn(text, returned && out.Len() == 0) }()
		os.Stdin = nil // so that reading it fails at once, and asks nobody for input
		solve(text, out)
		returned = true
		return output(out.String())
	}
	c := byRule(name, boxed{}, run, func(board, got any) error {
		in := board.(contest.Input)
		err := suite.Judge(in, string(got.(output)))
		switch {
		case err == nil:
			return nil
		case suite.Rule != nil:
			return fmt.Errorf("%w.\nA right output is:\n%s", err, in.Answer())
		}
		return fmt.Errorf("%w.\nThe right output is:\n%s", err, in.Answer())
	})
	c.advice, c.ownTime, c.shared = func() string { return advice }, solutionTime, given.Take()
	return c
}

// adviceOn returns the likely slip of a program that has failed, going by its use of its streams.
func adviceOn(in *strings.Reader, silent bool) string {
	switch {
	case int64(in.Len()) == in.Size():
		return "It has read nothing: read from in, as in fmt.Fscan(in, …), and not from os.Stdin."
	case silent:
		return "It has written nothing: write to out, as in fmt.Fprintln(out, …). " +
			"If that is through a bufio.Writer, call its Flush at the end."
	}
	return ""
}

// An output is shown as it was written, and not quoted as other text is.
type output string

func (o output) String() string { return string(o) }

// wasmSlowdown is about how much slower WebAssembly is than the machine for which a limit is stated.
const wasmSlowdown = 3

// inputs returns some of a suite's inputs as boards.
func inputs(suite contest.Suite, random, examples []contest.Input) boxed {
	boards := Boards[contest.Input]{
		Examples: examples,
		Timeout:  suite.TimeLimit,
		Text:     func(in contest.Input) string { return in.Text() },
		Copy:     func(in contest.Input) contest.Input { in.Text(); return in }, // made before the program's time starts
		Smaller:  contest.Input.Smaller,
		Draw: func(title string, in contest.Input, answer any) any {
			if answer != nil {
				return nil
			}
			return in.Draw(title)
		},
	}
	if len(random) > 0 {
		boards.Count, boards.Random = len(random), func(seed, _ int) contest.Input { return random[seed-1] }
	}
	if runtime.GOARCH == "wasm" {
		boards.Timeout *= wasmSlowdown
	}
	return box(boards)
}
