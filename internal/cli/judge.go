package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gridbook/internal/host/safefile"
	"gridbook/internal/judge"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/problem"
	"gridbook/kernel_ext/exercise/contest"
)

// defaultTimeLimit leaves a right Python program room on a slow machine.
const defaultTimeLimit = 5 * time.Second

type judgeOptions struct {
	limit               seconds
	write, check, files string
}

func (a *app) judgeCommand() *cobra.Command {
	var options judgeOptions
	cmd := &cobra.Command{
		Use:   "judge " + strings.Join(problem.Names(), "|") + "|LESSON|DIR [FILE | -- COMMAND...]",
		Short: "Test a whole program, as an online judge would",
		Long: `Judge builds FILE, a program in Go, C, C++, Python or Java, and runs it on the tests
of a built-in problem, of the problem in a lesson, or in a folder. After "--" it runs
any command instead. The program reads standard input and writes standard output.
It runs with your rights, and so does a lesson: judge only what you trust.

The first failure is shrunk, shown, and saved as PROBLEM-failed.in. The exit status
is 0 only if every test is accepted.`,
		Example: `  gridbook judge joc main.go
  gridbook judge best-path.md ana.cpp
  gridbook judge tests cross.py --time-limit 10s
  gridbook judge tromino -- node tromino.js
  gridbook judge best-path.md --write bestpath`,
		Args:              func(cmd *cobra.Command, args []string) error { return judgeArgs(cmd, args, options.write != "") },
		ValidArgsFunction: completeProblemArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.judge(cmd.Context(), options, args[0], args[1:], cmd.ArgsLenAtDash() == 1)
		},
	}
	cmd.Flags().Var(&options.limit, "time-limit", "the time for each test, such as 2s or 0.5, if not the problem's own or else 5s")
	cmd.Flags().StringVar(&options.write, "write", "", "save the problem in `DIR`, as an ICPC problem package")
	cmd.Flags().StringVar(&options.check, "check", "", "of a lesson's problems, take the one that Submit is given with `NAME`")
	cmd.Flags().StringVar(&options.files, "files", "", "let the program use the files `NAME`.in and NAME.out")
	return cmd
}

// seconds is a flag for a time above 0. A bare number is seconds, as judges state their limits.
type seconds time.Duration

func (s *seconds) Type() string { return "time" }
func (s *seconds) String() string {
	if *s == 0 {
		return "" // so that help shows no default
	}
	return time.Duration(*s).String()
}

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
	return fmt.Errorf("expected a problem (%s, a lesson or a folder of tests), and then one file, or -- and a command",
		strings.Join(problem.Names(), ", "))
}

// A task is a problem to judge.
type task struct {
	contest.Suite
	name    string
	builtIn bool
	lesson  *judge.Lesson // nil unless it is a lesson's
}

// findTask returns the problem that an argument names. The caller closes its lesson.
func (a *app) findTask(ctx context.Context, arg, check string) (t task, err error) {
	p, unknown := problem.Find(arg)
	info, missing := os.Stat(arg)
	switch {
	case unknown == nil:
		t.name, t.builtIn = p.Name, true
		t.Suite, err = contest.SuiteOf(p.Tests, 0)
	case missing != nil || !info.IsDir() && !notebook.HasExtension(arg):
		return t, usagef("%w, a lesson, or a folder of tests", unknown)
	case info.IsDir():
		t.Suite, err = contest.SuiteOf(contest.In(arg), 0)
		t.name = t.Title
	default:
		t.name = filepath.Base(notebook.Stem(arg))
		if t.lesson, err = a.openLesson(ctx, arg, check); err != nil {
			return t, err
		}
		t.Suite = t.lesson.Suite
		t.Title = cmp.Or(t.Title, t.name)
	}
	if err != nil {
		return t, usageError{err}
	}
	return t, nil
}

func (a *app) openLesson(ctx context.Context, path, check string) (*judge.Lesson, error) {
	nb, err := notebook.ReadFile(path)
	if err != nil {
		return nil, usageError{err}
	}
	config, err := a.engineIn(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	config.Keep = runner.Keeps(nb)
	bar := startProgress("making the tests of "+path, 0)
	defer bar.stop()
	lesson, err := judge.OpenLesson(ctx, nb, config, check)
	if err != nil && ctx.Err() == nil {
		return nil, usageError{err}
	}
	return lesson, cmp.Or(ctx.Err(), err)
}

// judge judges a command, or else the source file args[0] if there is one, and then writes any package.
func (a *app) judge(ctx context.Context, o judgeOptions, name string, args []string, isCommand bool) error {
	if strings.ContainsAny(o.files, `/\`) {
		return usagef("found --files %s, expected a name such as \"sum\"", o.files)
	}
	t, err := a.findTask(ctx, name, o.check)
	if err != nil {
		return err
	}
	if t.lesson != nil {
		defer t.lesson.Close()
	}
	t.Files, t.TimeLimit = cmp.Or(o.files, t.Files), cmp.Or(time.Duration(o.limit), t.TimeLimit, defaultTimeLimit)
	if len(args) > 0 {
		if err := t.judgeProgram(ctx, args, isCommand); err != nil {
			return err
		}
	}
	if o.write == "" {
		return nil
	}
	if isCommand {
		args = nil
	}
	return t.writePackage(ctx, o.write, args)
}

// writePackage saves the problem. accepted is nothing, or the path of a program that has just been accepted.
func (t task) writePackage(ctx context.Context, dir string, accepted []string) (err error) {
	p := judge.Package{Suite: t.Suite}
	switch {
	case t.IsPackage:
		return usagef("the tests are in a problem package already")
	case t.builtIn:
		p.Accepted, p.Checker = judge.BuiltIn(t.name)
	case t.lesson != nil:
		if p.Checker, err = t.lesson.Checker(); err != nil {
			return usageError{err}
		}
	}
	switch {
	case len(accepted) > 0:
		p.Accepted.Name = "solution" + strings.ToLower(filepath.Ext(accepted[0]))
		if p.Accepted.Text, err = os.ReadFile(accepted[0]); err != nil {
			return err
		}
	case t.lesson != nil:
		file, err := t.lesson.SaveProgram()
		if err != nil {
			return usagef("%w: name a right program's file before --write", err)
		}
		if err := t.judgeProgram(ctx, []string{file}, false); err != nil {
			return err
		}
		return t.writePackage(ctx, dir, []string{file})
	case !t.builtIn:
		return usagef("a package needs an accepted submission: name a right program's file before --write")
	}
	tests, warnings, err := p.Write(dir)
	if err != nil {
		return usageError{err}
	}
	printWarnings(warnings)
	fmt.Printf("wrote %d tests to %s\n", tests, dir)
	return nil
}

// judgeProgram judges a command, or else the source file args[0].
func (t task) judgeProgram(ctx context.Context, args []string, isCommand bool) error {
	j, err := judge.New(t.Suite, t.TimeLimit)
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

	failure, err := j.RunAll(ctx, program, os.Stdout)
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

	saved := t.name + "-failed.in"
	if err := safefile.Write(saved, []byte(smallest.Input)); err != nil {
		return fmt.Errorf("the input could not be saved: %w", err)
	}
	fmt.Printf("\nThe input is in %s.", saved)
	if t.builtIn {
		fmt.Printf(" To look at it: gridbook explore %s %s", t.name, saved)
	}
	fmt.Println()
	return errReported
}
