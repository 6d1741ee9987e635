package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"gridbook/internal/engine/native"
	"gridbook/internal/host/toolchain"
	"gridbook/internal/jupyter/gonb"
	"gridbook/internal/jupyter/kernelspec"
	"gridbook/internal/jupyter/lab"
)

func (a *app) labCommand() *cobra.Command {
	var onGoNB, yes bool
	cmd := &cobra.Command{
		Use:   "lab [DIR|NOTEBOOK] [-- JUPYTER ARGS]",
		Short: "Open the lessons in JupyterLab",
		Long: `Lab opens JupyterLab on the first notebook of DIR, with the kernel registered for
this launch only. Ctrl-C ends it.

DIR is ./notebooks by default, or the current folder if only that has notebooks.
If DIR is new or has no notebooks, the lessons are copied there first. Your
edits are saved in DIR.

Without a JupyterLab on PATH, lab offers to install one into gridbook's cache
with micromamba, pixi or uv.`,
		Example: `  gridbook lab
  gridbook lab my-course --gonb
  gridbook lab -- --no-browser --port 8899`,
		Args: argsBeforeDash(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP) // the terminal was closed
			defer stop()
			own, theirs := splitAtDash(cmd, args)
			if err := gonb.Supported(); onGoNB && err != nil { // before anything is installed or copied
				return err
			}
			jupyter, err := needJupyter(ctx, yes)
			if err != nil {
				return err
			}
			folder, err := a.openFolder(strings.Join(own, ""))
			if err != nil {
				return err
			}
			launch := lab.Launch{Jupyter: jupyter, Folder: folder, Args: theirs, Output: os.Stderr}
			return a.launch(ctx, launch, onGoNB)
		},
	}
	cmd.Flags().BoolVar(&onGoNB, "gonb", false, "run cells on real GoNB: the one on PATH, or else one built for you")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "install JupyterLab without asking, if it is missing")
	return cmd
}

func (a *app) openFolder(path string) (lab.Folder, error) {
	folder, err := lab.OpenFolder(path, a.builtInLessons())
	if err != nil {
		return lab.Folder{}, usageError{err}
	}
	if folder.Copied {
		fmt.Fprintln(os.Stderr, "Copied the lessons to", folder.Dir)
	}
	for _, note := range folder.Notes {
		fmt.Fprintln(os.Stderr, note)
	}
	return folder, nil
}

// launch runs JupyterLab with a kernelspec that lasts as long as it does.
func (a *app) launch(ctx context.Context, launch lab.Launch, onGoNB bool) error {
	config, err := a.engineIn(launch.Folder.Dir)
	if err != nil {
		return err
	}
	if _, err := toolchain.Find(ctx, config.Library, os.Environ()); err != nil {
		return err
	}
	delegate, err := delegateFor(ctx, config.Library, onGoNB)
	if err != nil {
		return err
	}
	var warming sync.WaitGroup
	defer warming.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	warming.Go(func() {
		if err := warm(ctx, config); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "gridbook: warning: cells may not build:", err)
		}
	})

	if launch.DataDir, err = os.MkdirTemp("", "gridbook-lab-"); err != nil {
		return err
	}
	defer os.RemoveAll(launch.DataDir)
	if err := register(ctx, kernelspec.In(launch.DataDir), config.Library, delegate, os.Executable); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Starting JupyterLab. Edits are saved in %s. Ctrl-C ends it.\n", launch.Folder.Dir)
	return launch.Run(ctx)
}

// warm builds what the first cell would otherwise wait for.
func warm(ctx context.Context, config native.Config) error {
	session, err := native.New(config)
	if err != nil {
		return err
	}
	return errors.Join(session.Warm(ctx), session.Close())
}

// needJupyter finds JupyterLab, or installs it if the user agrees.
func needJupyter(ctx context.Context, yes bool) (lab.Jupyter, error) {
	if jupyter := lab.FindJupyter(ctx); jupyter != nil {
		return jupyter, nil
	}
	installer, err := lab.FindInstaller()
	if err != nil {
		return nil, err
	}
	dir, err := installer.Dir()
	if err != nil {
		return nil, err
	}
	plan := fmt.Sprintf("from %s with %s, into %s", installer.Source, installer.Name, dir)
	if !yes && !confirm(ctx, "JupyterLab is not installed. Install it "+plan+"?") {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("JupyterLab is not installed. Add --yes to let gridbook install it, or run:\n\n    %s",
			lab.InstallCommand())
	}
	fmt.Fprintf(os.Stderr, "Installing JupyterLab %s\n", plan)
	return installer.Install(ctx, os.Stderr)
}

// confirm asks a question. Enter means yes; the end of input or of ctx means no.
func confirm(ctx context.Context, question string) bool {
	fmt.Fprint(os.Stderr, question, " [Y/n] ")
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- line
	}()
	var answer string
	select {
	case answer = <-answers:
	case <-ctx.Done():
	}
	if answer == "" {
		fmt.Fprintln(os.Stderr)
		return false
	}
	return slices.Contains([]string{"", "y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}
