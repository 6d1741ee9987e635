package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/runner"
)

func (a *app) runCommand() *cobra.Command {
	var out string
	var options runner.Options
	cmd := &cobra.Command{
		Use:   "run NOTEBOOK",
		Short: "Run a notebook, and save a copy with its outputs",
		Long: `Run runs the cells of a Go notebook in order, in the notebook's folder, and
writes a copy with their outputs. It never changes the notebook itself, and
writes nothing if a cell fails.`,
		Example: `  gridbook run 01-joc.ipynb                  # write 01-joc.out.ipynb
  gridbook run draft.ipynb --allow-errors -o checked.ipynb`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebooks,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.run(cmd.Context(), args[0], out, options)
		},
	}
	cmd.Flags().StringVarP(&out, "output", "o", "",
		"write to `FILE`, or - for standard output (default NAME.out.ipynb)")
	addRunFlags(cmd, &options)
	return cmd
}

func addRunFlags(cmd *cobra.Command, options *runner.Options) {
	cmd.Flags().BoolVar(&options.AllowErrors, "allow-errors", false, "record a cell's error as its output, and go on")
	cmd.Flags().DurationVar(&options.Timeout, "timeout", 10*time.Minute,
		"stop if a cell runs for longer than this; 0 for no limit")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if options.Timeout < 0 {
			return usagef("found --timeout %v, expected a time such as 30s, or 0 for no limit", options.Timeout)
		}
		return nil
	}
}

func completeNotebooks(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return []string{"ipynb", "md"}, cobra.ShellCompDirectiveFilterFileExt
}

func (a *app) run(ctx context.Context, path, out string, options runner.Options) error {
	nb, err := notebook.ReadFile(path)
	if err != nil {
		return usageError{err}
	}
	target, err := runTarget(path, out)
	if err != nil {
		return usageError{err}
	}
	if out != "-" {
		if err := safefile.Check(target); err != nil {
			return err
		}
	}
	if options.Engine, err = a.engineIn(filepath.Dir(path)); err != nil {
		return err
	}

	bar, done := startProgress(filepath.Base(path), runner.Count(nb)), 0
	options.Starting = func(c ipynb.Cell) {
		bar.set(fmt.Sprintf("%s, cell %d", filepath.Base(path), c.Number), done)
		done++
	}
	nb, err = runner.Run(ctx, nb, options)
	bar.stop()
	if err != nil {
		return err
	}
	if notebook.IsMarkdown(path) {
		nb = edition.AssignIDs(nb)
	}
	data, err := nb.Marshal()
	if err != nil {
		return err
	}
	if err := writeOutput(target, data); err != nil {
		return err
	}
	if target != out {
		fmt.Println(target)
	}
	return nil
}

// runTarget returns where the copy of a notebook goes, given the -o flag. It finds
// what is wrong with that before any cell has run.
func runTarget(lesson, out string) (string, error) {
	name := strings.TrimSuffix(filepath.Base(lesson), filepath.Ext(lesson)) + ".out.ipynb"
	if out == "" {
		out = filepath.Join(filepath.Dir(lesson), name)
	} else if info, err := os.Stat(out); err == nil && info.IsDir() {
		out = filepath.Join(out, name)
	}
	if safefile.Same(lesson, out) {
		return "", fmt.Errorf("%s is the notebook itself, which run never changes: choose another file with -o", out)
	}
	if notebook.IsMarkdown(out) {
		return "", fmt.Errorf("found -o %s, expected an .ipynb file: Markdown holds no outputs", out)
	}
	if info, err := os.Stat(filepath.Dir(out)); errors.Is(err, os.ErrNotExist) || err == nil && !info.IsDir() {
		return "", fmt.Errorf("cannot write %s: there is no folder %s", out, filepath.Dir(out))
	}
	return out, nil
}
