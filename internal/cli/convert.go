package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"gridbook/internal/host/safefile"
	"gridbook/internal/jupyter/lab"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/ipynb"
)

func convertCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "convert LESSON",
		Short: "Turn a notebook into Markdown, or Markdown into a notebook",
		Long: `Convert writes a lesson in the other format: .ipynb or Jupytext's Markdown. It
keeps every cell, tag and id, and runs no code. Markdown holds no outputs.`,
		Example: `  gridbook convert 01-joc.ipynb              # write 01-joc.md
  gridbook convert search.md -o search.ipynb`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeNotebooks,
		RunE:              func(_ *cobra.Command, args []string) error { return convert(args[0], out) },
	}
	cmd.Flags().StringVarP(&out, "output", "o", "",
		"write to `FILE`, in the format of its name, or - for standard output (default: beside the lesson)")
	return cmd
}

func convert(path, out string) error {
	nb, err := notebook.ReadFile(path)
	if err != nil {
		return usageError{err}
	}
	target := notebook.Stem(path) + ".md"
	if notebook.IsMarkdown(path) {
		target = notebook.Stem(path) + ".ipynb"
	}
	switch _, err := os.Lstat(target); {
	case out == "-":
	case out == "" && !errors.Is(err, fs.ErrNotExist):
		return usagef("%s is already there: to replace it, add -o %[1]s", target)
	case out == "":
	case !notebook.HasExtension(out):
		return usagef("found -o %s, expected a name that ends in .md or .ipynb", out)
	case safefile.Same(path, out):
		return usagef("%s is the lesson itself: choose another file with -o", out)
	default:
		target = out
	}

	lab.ForgetCopy(nb)
	data, err := notebook.Marshal(target, nb)
	if err != nil {
		return err
	}
	hasOutputs := func(c ipynb.Cell) bool { return len(c.Outputs) > 0 }
	if notebook.IsMarkdown(target) && slices.ContainsFunc(nb.Cells, hasOutputs) {
		fmt.Fprintf(os.Stderr, "warning: the outputs stored in %s are left out, as Markdown holds none\n", path)
	}
	if out == "-" {
		_, err = os.Stdout.Write(data)
		return err
	}
	if err := safefile.Write(target, data); err != nil {
		return err
	}
	fmt.Println(target)
	return nil
}
