package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"gridbook/internal/export"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/runner"
	"gridbook/internal/problem/text"
)

func (a *app) newCommand() *cobra.Command {
	var from string
	e := edition.Teacher
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Copy the lessons into a folder of your own",
		Long: `New copies the built-in lessons, or your own, into a folder. It never overwrites:
a file that is already there is kept.`,
		Example: `  gridbook new course                                    # to edit and teach from
  gridbook new handout --edition student --from course   # to hand out`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.copyLessons(cmd.Context(), from, args[0], e)
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "copy the lessons in `DIR`, not the built-in ones")
	addEditionFlag(cmd, &e)
	return cmd
}

func (a *app) copyLessons(ctx context.Context, from, dir string, e edition.Edition) error {
	if info, err := os.Stat(dir); dir == "" || err == nil && !info.IsDir() {
		return usagef("found %q, expected a folder for the lessons", dir)
	}
	lessons := a.builtInLessons()
	if from != "" {
		if err := a.checkLessons(ctx, from, dir, e); err != nil {
			return err
		}
		lessons = os.DirFS(from)
	}
	written, kept, err := edition.Copy(lessons, dir, e)
	if fault, ok := errors.AsType[*text.Error](err); ok {
		fault.File = filepath.Join(from, fault.File)
	}
	for _, path := range written {
		fmt.Println(path)
	}
	for _, path := range kept {
		fmt.Fprintf(os.Stderr, "kept %s, which was already there\n", path)
	}
	if len(kept) > 0 && e == edition.Student {
		fmt.Fprintln(os.Stderr, "warning: a file that was kept may hold solutions: hand out a new folder")
	}
	return err
}

// checkLessons finds what would spoil an edition of a user's own lessons.
func (a *app) checkLessons(ctx context.Context, from, dir string, e edition.Edition) error {
	if info, err := os.Stat(from); err != nil || !info.IsDir() {
		return usagef("found --from %s, expected a folder of lessons", from)
	}
	sources, err := export.Load([]string{from}, dir)
	if err != nil {
		return usageError{err}
	}
	if e != edition.Student {
		return nil
	}
	config, err := a.engineIn(from)
	if err != nil {
		return err
	}
	for _, s := range sources {
		student, err := edition.Apply(s.Notebook, e)
		if err != nil {
			return err
		}
		if err := runner.CheckStubs(ctx, student, config); err != nil {
			return err
		}
	}
	return nil
}
