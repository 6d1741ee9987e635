// Package cli is gridbook's command line: flags in, exit status out. Each
// command has a file, and leaves its work to another package.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"gridbook/internal/grade"
	"gridbook/internal/host/safefile"
	"gridbook/internal/text"
)

// Exit statuses.
const (
	exitOK       = 0
	exitFailed   = 1 // a cell failed, time ran out, or a puzzle has no answer
	exitBadInput = 2 // a malformed file, or wrong usage
)

// errReported is returned by a command that has already said why it failed.
var errReported = errors.New("failed")

// A usageError is a mistake on the command line, such as a file that is not there.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

// An app holds what the commands share.
type app struct {
	source fs.FS // the module's embedded source, with the lessons in "notebooks"
}

// Main runs the command in os.Args and returns its exit status. source is the
// module's embedded source.
func Main(source fs.FS) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	// Cobra's own errors all come before a command starts, and are all about usage.
	started := false
	root := (&app{source: source}).rootCommand()
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	cmd, err := root.ExecuteContextC(ctx)

	var input *text.Error
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
		return exitFailed
	case !started:
		fmt.Fprintf(os.Stderr, "gridbook: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitBadInput
	case errors.As(err, &input):
		fmt.Fprintln(os.Stderr, err)
		return exitBadInput
	case errors.As(err, &usageError{}), errors.As(err, &grade.InputError{}):
		fmt.Fprintln(os.Stderr, "gridbook:", err)
		return exitBadInput
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "gridbook: interrupted")
		return exitFailed
	default:
		fmt.Fprintln(os.Stderr, "gridbook:", err)
		return exitFailed
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gridbook",
		Short: "Go notebooks that teach grid algorithms",
		Long: `Gridbook runs Go notebooks in JupyterLab, or turns them into HTML lessons that
work offline. Running a notebook runs its code: run only those you trust.`,
		Example: `  gridbook export    # write the course to site/
  gridbook lab       # open it in JupyterLab`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		a.exportCommand(),
		a.labCommand(),
		a.runCommand(),
		a.gradeCommand(),
		gradebookCommand(),
		sandboxCommand(),
		a.solveCommand(),
		a.judgeCommand(),
		a.exploreCommand(),
		a.newCommand(),
		convertCommand(),
		a.kernelCommand(),
		a.doctorCommand(),
	)
	return root
}

func printWarnings(warnings []string) {
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
}

// writeOutput replaces a file, or writes to standard output for "-".
func writeOutput(path string, data []byte) error {
	if path == "-" {
		_, err := os.Stdout.Write(data)
		return err
	}
	return safefile.Write(path, data)
}
