package judge

import (
	"context"
	"fmt"
	"io"
	"slices"

	"gridbook/internal/check"
	"gridbook/kernel_ext/exercise/contest"
)

// A tally counts the tests of a whole run, and prints a line for each.
type tally struct {
	out                    io.Writer
	all, accepted, tooSlow int
	failure                *Result // the first
}

// RunAll prints a verdict for each test as it comes, and then the score. It returns the first failure.
func (j *Judge) RunAll(ctx context.Context, p *Program, out io.Writer) (*Result, error) {
	t := &tally{out: out}
	if _, err := j.runGroup(ctx, p, slices.Concat(j.suite.Samples, j.suite.Others()), t); err != nil {
		return nil, err
	}
	var scores string
	var earned, total float64
	for _, group := range j.suite.Subtasks {
		if len(group.Tests) > 0 {
			fmt.Fprintf(out, "%s:\n", printable(group.Name))
		}
		verdict, err := j.runGroup(ctx, p, group.Tests, t)
		if err != nil {
			return nil, err
		}
		points := 0.0
		if len(group.Tests) == 0 {
			verdict = "secret"
		} else if verdict == Accepted {
			points = group.Points
		}
		earned, total = earned+points, total+group.Points
		scores += fmt.Sprintf("%5s of %-5s %-13s %s\n",
			check.Number(points), check.Number(group.Points), verdict, printable(group.Name))
	}
	fmt.Fprintf(out, "%d of %d tests accepted", t.accepted, t.all)
	if t.tooSlow > 0 {
		fmt.Fprintf(out, "; %d not run, since the program is too slow", t.tooSlow)
	}
	if fmt.Fprintln(out); scores != "" {
		fmt.Fprintf(out, "\n%sscore: %s of %s\n", scores, check.Number(earned), check.Number(total))
	}
	return t.failure, nil
}

// runGroup runs some tests, and returns the verdict of the first that fails.
func (j *Judge) runGroup(ctx context.Context, p *Program, tests []contest.Input, t *tally) (Verdict, error) {
	verdict, before := Accepted, t.all
	t.all += len(tests)
	for i, test := range tests {
		r, err := j.Run(ctx, p, test)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(t.out, "%2d  %-24s %-13s %5.2f s\n", before+i+1, printable(test.Name), r.Verdict, r.Time.Seconds())
		if verdict == Accepted {
			verdict = r.Verdict
		}
		if r.Verdict == Accepted {
			t.accepted++
		} else if t.failure == nil {
			t.failure = &r
		}
		// The later tests are larger, and each would take the whole limit too.
		if r.Verdict == TimeLimit {
			t.tooSlow += len(tests) - i - 1
			break
		}
	}
	return verdict, nil
}
