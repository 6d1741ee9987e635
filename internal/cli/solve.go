package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"gridbook/internal/host/safefile"
	"gridbook/internal/problem"
	"gridbook/internal/problem/solve"
)

// stopGrace is how long an interrupted solve waits for a pipe or a terminal.
const stopGrace = 500 * time.Millisecond

func (a *app) solveCommand() *cobra.Command {
	var s solving
	var list strings.Builder
	for _, p := range problem.All {
		fmt.Fprintf(&list, "  %-10s %s\n", p.Name, p.Summary)
	}
	cmd := &cobra.Command{
		Use:   "solve " + strings.Join(problem.Names(), "|") + " [FILE]",
		Short: "Answer a puzzle in its judge's format",
		Long: `Solve reads a puzzle from FILE, or from standard input, and prints its answer.

` + list.String() + `
The exit status is 1 if a case has no answer or time runs out, and 2 for bad
input. After Ctrl-C or a timeout, the cases already answered are kept.`,
		Example: `  echo "1  4  0 3" | gridbook solve tromino
  gridbook solve joc joc.in -o joc.out
  gridbook solve crossword cross.in --check-unique --timeout 10s`,
		Args:              problemArgs,
		ValidArgsFunction: completeProblemArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := problem.Find(args[0])
			if err != nil {
				return usageError{err}
			}
			s.answer = p.Solve
			if len(args) == 2 && args[1] != "-" {
				s.input = args[1]
			}
			if s.output == "-" {
				s.output = ""
			}
			if s.options.Timeout < 0 {
				return usagef("--timeout is %v, expected a time such as 10s, or 0 for no limit", s.options.Timeout)
			}
			if cmd.Flags().Changed("timeout") {
				s.options.Deadline = s.options.Timeout
			}
			return s.run(cmd.Context())
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&s.output, "output", "o", "", "write the answer to `FILE`")
	flags.BoolVar(&s.options.Spaced, "spaced", false, "crossword: print a space between cells")
	flags.BoolVar(&s.options.FoldAccents, "fold-accents", false, "crossword: let é cross e")
	flags.BoolVar(&s.options.CheckUnique, "check-unique", false, "crossword: fail if a case has a second answer")
	flags.DurationVar(&s.options.Timeout, "timeout", time.Minute,
		"crossword: limit on each case, 0 for none; others: on the whole run, if given")
	return cmd
}

// problemArgs checks the arguments "PROBLEM [FILE]".
func problemArgs(_ *cobra.Command, args []string) error {
	if len(args) < 1 || len(args) > 2 {
		return fmt.Errorf("expected a problem (%s) and at most one file", strings.Join(problem.Names(), ", "))
	}
	return nil
}

func completeProblemArgs(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) == 0 {
		return problem.Names(), cobra.ShellCompDirectiveNoFileComp
	}
	return nil, cobra.ShellCompDirectiveDefault
}

// A solving is one run of the solve command.
type solving struct {
	answer        solve.Func
	options       solve.Options
	input, output string // "" for the standard streams

	toFile atomic.Bool // the answers are going to a regular file
}

// run solves, and stops when ctx ends. It lets a case that is being written to a
// file finish, but does not wait for a pipe that no one opens or reads.
func (s *solving) run(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { done <- s.solveFiles(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(stopGrace):
	}
	if s.toFile.Load() {
		return <-done
	}
	return ctx.Err()
}

// solveFiles opens the input and the output. An earlier output file is replaced
// by a whole answer or by the cases answered before a stop, and by nothing else.
func (s *solving) solveFiles(ctx context.Context) error {
	in := os.Stdin
	if s.input != "" {
		var err error
		if in, err = os.Open(s.input); err != nil {
			return usageError{err}
		}
		defer in.Close()
	}
	inInfo, err := in.Stat()
	if err == nil && inInfo.IsDir() {
		return usagef("%s is a folder, expected a puzzle's file", in.Name())
	}
	if s.output == "" {
		info, err := os.Stdout.Stat()
		s.toFile.Store(err == nil && info.Mode().IsRegular())
		_, err = s.solve(ctx, in, os.Stdout)
		return solveError(err)
	}

	outInfo, err := os.Stat(s.output)
	regular := err != nil || outInfo.Mode().IsRegular()
	if err == nil && regular && os.SameFile(inInfo, outInfo) {
		return usagef("%s is the puzzle itself; choose another file for the answer", s.output)
	}
	s.toFile.Store(regular)
	file, err := safefile.Create(s.output)
	if err != nil {
		return usageError{err}
	}
	defer file.Close()
	answered, err := s.solve(ctx, in, file)
	stopped := errors.Is(err, context.Canceled) || errors.Is(err, solve.ErrDeadline)
	if err == nil || errors.Is(err, solve.ErrUnanswered) || stopped && answered {
		if err := file.Commit(); err != nil {
			return err
		}
		if stopped {
			fmt.Fprintf(os.Stderr, "gridbook: %s holds the cases answered so far\n", s.output)
		}
	}
	return solveError(err)
}

// solve runs the judge, with its notes and progress on standard error.
func (s *solving) solve(ctx context.Context, in *os.File, out io.Writer) (answered bool, err error) {
	bar := startProgress("reading", 0)
	defer bar.stop()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // ends a read from the terminal, which holds the bar

	buffered := solve.NewOutput(out)
	job := solve.Job{Options: s.options, Name: s.input, In: solve.Interruptible(ctx, in), Out: buffered}
	if s.input == "" {
		job.Name = "<stdin>"
	}
	job.OnNote = func(line string) {
		_ = buffered.Flush() // a failure comes back from the last Flush
		bar.print(func() { fmt.Fprintln(os.Stderr, line) })
	}
	if isTerminal(os.Stderr) {
		job.OnProgress = func(status string) { bar.set(status, 0) }
		if isTerminal(in) {
			fmt.Fprintln(os.Stderr, "Type or paste the puzzle. To end it, press Ctrl-D (on Windows, Ctrl-Z and Enter).")
			job.In = besideBar{bar: bar, Reader: job.In}
		}
		if out == os.Stdout && isTerminal(os.Stdout) {
			job.Out = besideBar{bar: bar, Writer: out}
		}
	}
	err = s.answer(ctx, job)
	if flushErr := buffered.Flush(); flushErr != nil {
		return false, flushErr
	}
	return !buffered.Empty(), err
}

func solveError(err error) error {
	switch {
	case errors.Is(err, solve.ErrUnanswered):
		return errReported
	case errors.Is(err, solve.ErrOption):
		return usageError{err}
	}
	return err
}

// besideBar uses the terminal that a progress bar is on, and keeps the bar away meanwhile.
type besideBar struct {
	bar *progress
	io.Reader
	io.Writer
}

func (b besideBar) Read(p []byte) (n int, err error) {
	b.bar.print(func() { n, err = b.Reader.Read(p) })
	return n, err
}

func (b besideBar) Write(p []byte) (n int, err error) {
	b.bar.print(func() { n, err = b.Writer.Write(p) })
	return n, err
}
