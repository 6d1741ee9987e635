package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"gridbook/internal/assets"
	"gridbook/internal/cli/doctor"
	"gridbook/internal/engine/native"
)

func (a *app) doctorCommand() *cobra.Command {
	var prepare, yes bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check Go, Jupyter, GoNB, the kernel, the assets, the cache and the disk",
		Long: `Doctor checks what gridbook depends on, and names the fix for each thing that is
missing or broken. It exits with 1 if something is broken, and with 0 if all
that is missing is optional or will be fetched on first use.

With --prepare it first downloads and builds everything into the cache, so that
gridbook then works with no network. It offers to install JupyterLab too.`,
		Example: `  gridbook doctor
  gridbook doctor --prepare --yes`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var unprepared error
			if prepare {
				unprepared = a.prepare(cmd.Context(), yes)
			}
			findings := doctor.Examine(cmd.Context(), a.source)
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			fmt.Print(findings)
			switch {
			case unprepared != nil:
				return fmt.Errorf("not ready for use without a network: %w", unprepared)
			case findings.Broken():
				return errReported
			case prepare:
				fmt.Println("\nThe cache is ready for use without a network.")
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&prepare, "prepare", false, "get and build everything, for use without a network")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "with --prepare, install JupyterLab without asking")
	return cmd
}

// prepare fills the cache. JupyterLab is optional, since export does without it.
func (a *app) prepare(ctx context.Context, yes bool) error {
	config, err := a.engineIn(".")
	if err != nil {
		return err
	}
	_, noJupyter := needJupyter(ctx, yes)
	if noJupyter != nil && !yes {
		fmt.Fprintf(os.Stderr, "%v\n\nGoing on without it, since only lab needs it.\n", noJupyter)
		noJupyter = nil
	}
	p := startProgress("Building the library", 0)
	defer p.stop()
	if err := native.Prepare(ctx, config); err != nil {
		return err
	}
	p.set("Building the charts and explorers", 0)
	if err := assets.New(config.Library).Prepare(ctx); err != nil {
		return errors.Join(err, noJupyter)
	}
	p.stop()
	_, err = prepareLive(ctx, config)
	return errors.Join(err, noJupyter)
}
