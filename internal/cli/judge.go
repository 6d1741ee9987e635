package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gridbook/internal/host/safefile"
	"gridbook/internal/judge"
	"gridbook/internal/problem"
)

// defaultTimeLimit leaves a right Python program room on a slow machine.
const defaultTimeLimit = 5 * time.Second

func (a *app) judgeCommand() *cobra.Command {
	limit, folder := seconds(defaultTimeLimit), ""
	cmd := &cobra.Command{
		Use:   "judge " + strings.Join(problem.Names(), "|") + " [FILE | -- COMMAND...]",
		Short: "Test a whole program, as an online judge would",
		Long: `Judge builds FILE, a program in Go, C, C++, Python or Java, and runs it on the
problem's tests. After "--" it runs any command instead. The program reads standard
input and writes standard output. It runs with your rights: judge only what you trust.

The first failure is shrunk, shown, and saved as PROBLEM-failed.in. The exit status
is 0 only if every test is accepted.`,
		Example: `  gridbook judge joc main.go
  gridbook judge crossword cross.py --time-limit 10s
  gridbook judge tromino -- node tromino.js
  gridbook judge joc --write joc-tests`,
		Args:              func(cmd *cobra.Command, args []string) error { return judgeArgs(cmd, args, folder != "") },
		ValidArgsFunction: completeProblemArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := problem.Find(args[0])
			if err != nil {
				return usageError{err}
			}
			if folder != "" {
				tests, err := judge.WritePackage(folder, p.Tests)
				if err != nil {
					return usageError{err}
				}
				fmt.Printf("wrote %d tests to %s\n", tests, folder)
			}
			if len(args) == 1 {
				return nil
			}
			return judgeProgram(cmd.Context(), p, time.Duration(limit), args[1:], cmd.ArgsLenAtDash() == 1)
		},
	}
	cmd.Flags().Var(&limit, "time-limit", "the time allowed for each test, such as 2s or 0.5")
	cmd.Flags().StringVar(&folder, "write", "", "save the tests in `DIR`, as an ICPC problem package")
	return cmd
}

// seconds is a flag for a time above 0. A bare number is seconds, as judges state their limits.
type seconds time.Duration

func (s *seconds) Type() string   { return "time" }
func (s *seconds) String() string { return time.Duration(*s).String() }

func (s *seconds) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return errors.New("expected a time above 0, such as 2s")
	}
	*s = seconds(d)
	return nil
}

func judgeArgs(cmd *cobra.Command, args []string, writing bool) error {
	dash := cmd.ArgsLenAtDash()
	file, command, neither := dash < 0 && len(args) == 2, dash == 1 && len(args) > 1, dash < 0 && len(args) == 1
	if file || command || neither && writing {
		return nil
	}
	return fmt.Errorf("expected a problem (%s), and then one file, or -- and a command",
		strings.Join(problem.Names(), ", "))
}

// judgeProgram judges a command, or else the source file args[0].
func judgeProgram(ctx context.Context, p problem.Problem, limit time.Duration, args []string, isCommand bool) error {
	j, err := judge.New(p.Tests, limit)
	if err != nil {
		return err
	}
	defer j.Close()

	var program *judge.Program
	if isCommand {
		program, err = judge.Command(args...)
	} else {
		bar := startProgress("building "+args[0], 0)
		program, err = j.Build(ctx, args[0])
		bar.stop()
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, new(*judge.CompileError)):
		fmt.Println(strings.TrimSpace(err.Error()))
		return errReported
	case err != nil:
		return usageError{err}
	}

	failure, err := runTests(ctx, p, j, program)
	if failure == nil || err != nil {
		return err
	}
	bar := startProgress("looking for a smaller input that fails", 0)
	smallest, err := j.Shrink(ctx, program, *failure)
	bar.stop()
	if err != nil {
		return err
	}
	heading := "The first test that fails:"
	if smallest.Input != failure.Input {
		heading = "The first test that fails, cut down to a smaller one:"
	}
	fmt.Printf("\n%s\n%s", heading, smallest.Report())

	saved := p.Name + "-failed.in"
	if err := safefile.Write(saved, []byte(smallest.Input)); err != nil {
		return fmt.Errorf("the input could not be saved: %w", err)
	}
	fmt.Printf("\nThe input is in %s. To look at it: gridbook explore %s %[1]s\n", saved, p.Name)
	return errReported
}

// runTests prints a verdict for each test as it comes, and returns the first failure.
func runTests(
	ctx context.Context, p problem.Problem, j *judge.Judge, program *judge.Program,
) (failure *judge.Result, err error) {
	tests, accepted, left := p.Tests.Tests(), 0, ""
	for i, test := range tests {
		r, err := j.Run(ctx, program, test.Input())
		if err != nil {
			return nil, err
		}
		fmt.Printf("%2d  %-24s %-13s %5.2f s\n", i+1, test.Name, r.Verdict, r.Time.Seconds())
		if r.Verdict == judge.Accepted {
			accepted++
		} else if failure == nil {
			failure = &r
		}
		// The later tests are larger, and each would take the whole limit too.
		if r.Verdict == judge.TimeLimit && i+1 < len(tests) {
			left = fmt.Sprintf("; %d not run, since the program is too slow", len(tests)-i-1)
			break
		}
	}
	fmt.Printf("%d of %d tests accepted%s\n", accepted, len(tests), left)
	return failure, nil
}
