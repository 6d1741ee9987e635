package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"gridbook/internal/grade"
	"gridbook/internal/grade/roster"
	"gridbook/internal/grade/sandbox"
	"gridbook/internal/host/toolchain"
	"gridbook/internal/notebook"
	"gridbook/internal/text"
)

type gradeOptions struct {
	grade.Options
	list, assignment string
}

func (a *app) gradeCommand() *cobra.Command {
	var options gradeOptions
	cmd := &cobra.Command{
		Use:   "grade TEACHER.ipynb SUBMISSION|DIR|ZIP...",
		Short: "Mark a class's notebooks, in a sandbox",
		Long: `Grade takes the students' answers from their notebooks, and runs the teacher's
checks on them in a sandbox. It writes marks.csv, a page of feedback for each
student, and index.html for the teacher. Points for written answers, and
corrections, go in points.csv. A second run marks only what has changed.
With a course site's list of the class, it also writes the marks for that site.`,
		Example: `  gridbook grade notebooks/01-joc.ipynb handins/       # to marks/
  gridbook grade lesson.md moodle.zip late/ana.ipynb -o marks/week1
  gridbook grade lesson.md moodle.zip --class Grades.csv -o marks/week1`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.grade(cmd.Context(), args[0], args[1:], options)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&options.Out, "output", "o", "marks", "write the marks to `DIR`")
	flags.StringVar(&options.list, "class", "",
		"the class as a `FILE`: a list of names, Moodle's grading worksheet or Canvas's gradebook export")
	flags.StringVar(&options.assignment, "assignment", "", "the `TITLE` of the column to fill in Canvas's export")
	flags.IntVarP(&options.Jobs, "jobs", "j", 0,
		"mark up to `N` hand-ins at once (default: one for each core, up to 8)")
	flags.DurationVar(&options.Limit, "time-limit", grade.DefaultLimit, "the CPU `TIME` for an answer on one board")
	return cmd
}

const sandboxName = "grade-sandbox"

// sandboxCommand is what grade starts its child processes with.
func sandboxCommand() *cobra.Command {
	return &cobra.Command{
		Use:    sandboxName,
		Hidden: true,
		RunE:   func(cmd *cobra.Command, _ []string) error { return sandbox.Serve(cmd.Context(), os.Stdin, os.Stdout) },
	}
}

// maxGradeJobs bounds the default, since each job may take a gigabyte.
const maxGradeJobs = 8

func (a *app) grade(ctx context.Context, lesson string, paths []string, options gradeOptions) error {
	switch {
	case options.Out == "":
		return usagef("found an empty -o, expected a folder for the marks")
	case options.assignment != "" && options.list == "":
		return usagef("found --assignment alone, expected --class with Canvas's gradebook export")
	case options.Jobs < 0:
		return usagef("found --jobs %d, expected 1 or more", options.Jobs)
	case options.Limit <= 0:
		return usagef("found --time-limit %v, expected a time such as 15s", options.Limit)
	}
	options.Jobs = cmp.Or(options.Jobs, min(runtime.GOMAXPROCS(0), maxGradeJobs))
	teacher, err := notebook.ReadFile(lesson)
	if err != nil {
		return usageError{err}
	}
	if options.list != "" {
		if options.Class, err = roster.Read(options.list); err == nil {
			err = options.Class.Choose(options.assignment, filepath.Base(notebook.Stem(lesson)))
		}
		if err != nil {
			return usageError{err}
		}
	}
	class, err := grade.Find(paths, lesson, options.Out, options.list)
	if err != nil {
		return err
	}
	defer class.Close()
	dir, err := filepath.Abs(filepath.Dir(lesson))
	if err != nil {
		return err
	}
	if options.Engine, err = a.engineIn(dir); err != nil {
		return err
	}
	// An answer in newer syntax would be marked as one that does not compile.
	if tools, err := toolchain.Find(ctx, options.Engine.Library, os.Environ()); err == nil && tools.Newer() != "" {
		printWarnings([]string{tools.Newer()})
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	options.Sandbox = []string{self, sandboxName}

	bar := startProgress("starting", len(class.Files))
	options.Progress = bar.set
	report, err := grade.Grade(ctx, teacher, class, options.Options)
	bar.stop()
	printWarnings(report.Warnings)
	if ctx.Err() != nil {
		return errors.New("interrupted: what is marked is kept, and the same command goes on from there")
	} else if err != nil {
		return err
	}
	printMarked(report, options.Out)
	return nil
}

func printMarked(r grade.Report, out string) {
	fmt.Printf("Marked %s on %s; %d had new code to run.\n",
		text.Count(r.Students, "hand-in"), text.Count(r.Questions, "question"), r.Run)
	if r.Absent > 0 {
		fmt.Printf("Found no hand-in for %s of the class.\n", text.Count(r.Absent, "student"))
	}
	if r.Noted > 0 {
		fmt.Printf("Read the note in %s of %s.\n", text.Count(r.Noted, "row"), grade.MarksName)
	}
	if r.ToMatch > 0 {
		fmt.Printf("Give the student for %s in %s, and run this again.\n",
			text.Count(r.ToMatch, "hand-in"), filepath.Join(out, grade.MatchesName))
	}
	if r.ToMark > 0 {
		fmt.Printf("Give points for %s in %s, and run this again.\n",
			text.Count(r.ToMark, "written answer"), filepath.Join(out, grade.PointsName))
	}
	for _, name := range []string{grade.MarksName, grade.IndexName, grade.FeedbackDir} {
		fmt.Println(filepath.Join(out, name))
	}
	for _, path := range r.Uploads {
		fmt.Println(path)
	}
}
