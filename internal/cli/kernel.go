package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"gridbook/internal/assets"
	"gridbook/internal/engine/native"
	"gridbook/internal/host/library"
	"gridbook/internal/jupyter"
	"gridbook/internal/jupyter/gonb"
	"gridbook/internal/jupyter/kernelspec"
	"gridbook/internal/jupyter/wire"
	"gridbook/internal/notebook"
	"gridbook/internal/notebook/runner"
)

func (a *app) kernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "kernel",
		Short:   "Register the Jupyter kernel, or run it",
		Example: "  gridbook kernel install",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.kernelInstallCommand(), a.kernelRunCommand())
	return cmd
}

func (a *app) kernelInstallCommand() *cobra.Command {
	var prefix string
	var onGoNB bool
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register the kernel with Jupyter for good",
		Long: `Install registers the kernel "gridbook" for every Jupyter client of this user.
The kernel's folder gets its own copy of this program and of the scripts that
draw charts, so run it again after you upgrade gridbook.`,
		Example: `  gridbook kernel install
  gridbook kernel install --prefix "$CONDA_PREFIX"
  gridbook kernel install --gonb`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := kernelspec.Dir(prefix)
			if err != nil {
				return err
			}
			lib, err := library.Find(a.source, ".")
			if err != nil {
				return err
			}
			delegate, err := delegateFor(cmd.Context(), lib, onGoNB)
			if err != nil {
				return err
			}
			copyBinary := func() (string, error) { return kernelspec.CopyBinary(dir) }
			if err := register(cmd.Context(), dir, lib, delegate, copyBinary); err != nil {
				return err
			}
			fmt.Printf("Registered the kernel %q in %s\n", kernelspec.Name, dir)
			return nil
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "register under `DIR`/share/jupyter/kernels, not for this user")
	cmd.Flags().BoolVar(&onGoNB, "gonb", false, "run cells on real GoNB: the one on PATH, or else one built for you")
	_ = cmd.MarkFlagDirname("prefix")
	return cmd
}

// delegateFor returns the command that the kernel hands over to: GoNB's if that is wanted, and else none.
func delegateFor(ctx context.Context, lib string, onGoNB bool) ([]string, error) {
	if !onGoNB {
		return nil, nil
	}
	p := startProgress("Building GoNB", 0)
	defer p.stop()
	command, err := gonb.Command(ctx, lib, func() {
		p.print(func() { fmt.Fprintln(os.Stderr, "Building GoNB and goimports into the cache. This is done once.") })
	})
	if p.stop(); err == nil && !gonb.Completes() {
		fmt.Fprintln(os.Stderr, "For completion on GoNB, put gopls on PATH:", gonb.InstallGopls)
	}
	return command, err
}

// register writes a kernelspec and the browser runtime to dir. binary gives the
// program that it starts.
func register(ctx context.Context, dir, lib string, delegate []string, binary func() (string, error)) error {
	path, err := binary()
	if err == nil {
		err = kernelspec.New(path, delegate).Write(dir)
	}
	if err != nil {
		return fmt.Errorf("cannot register the kernel: %w", err)
	}
	p := startProgress("Building the charts and explorers", 0)
	err = assets.New(lib).Install(ctx, dir)
	p.stop()
	if err != nil && ctx.Err() == nil { // cells still run, and figures show as tables
		fmt.Fprintf(os.Stderr, "gridbook: warning: charts or explorers will not be drawn: %v\n", err)
	}
	return ctx.Err()
}

func (a *app) kernelRunCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "run FILE [-- GONB [ARGS]]",
		Short: "Serve a Jupyter connection file",
		Long: `Run is the command with which Jupyter starts the kernel. Cells run in the
current folder. SIGINT interrupts a cell, and SIGTERM ends the kernel.

After --, the command of a GoNB takes over. If that cannot be started, the
kernel says why under each cell.`,
		Example: "  gridbook kernel run kernel-1234.json",
		Args:    argsBeforeDash(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			connection, err := wire.ReadConnection(args[0])
			if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
				return usageError{err}
			} else if err != nil {
				return err
			}
			server := jupyter.FindServer(args[0])
			open := func() (*native.Session, error) { return a.openKernelSession(server) }
			if len(args) > 1 {
				findLibrary := func() (string, error) { return library.Find(a.source, ".") }
				err := gonb.Exec(cmd.Context(), args[1:], args[0], findLibrary)
				open = func() (*native.Session, error) { return nil, err }
			}
			return serveKernel(cmd.Context(), jupyter.New(jupyter.Config{
				Connection: connection, Version: version(), Server: server, Open: open,
				Notebook: os.Getenv(notebookVariable), Log: log.New(os.Stderr, "gridbook: ", 0),
			}))
		},
	}
}

// notebookVariable is where Jupyter names the file of the kernel's notebook.
const notebookVariable = "JPY_SESSION_NAME"

func (a *app) openKernelSession(server jupyter.Server) (*native.Session, error) {
	config, err := a.engineIn(".")
	if err != nil {
		return nil, err
	}
	config.Env, config.Served, config.ServedURL = server.Env(), server.Root, server.BaseURL+"files"
	// The notebook's file still has the kernelspec that it was written for.
	if nb, err := notebook.ReadFile(os.Getenv(notebookVariable)); err == nil && runner.Keeps(nb) {
		config.Keep = true
		config.Notice = "%keep is on, because this notebook was written for gophernotes. " +
			"Once saved it no longer says so: put %keep in its first cell.\n"
	}
	return native.New(config)
}

// engineIn returns how to run cells in a folder.
func (a *app) engineIn(dir string) (native.Config, error) {
	lib, err := library.Find(a.source, dir)
	return native.Config{Library: lib, Dir: dir, Source: a.source, Version: version()}, err
}

// serveKernel takes SIGINT to mean an interrupt, as all kernels do: some
// clients send it whatever the kernelspec says.
func serveKernel(ctx context.Context, kernel *jupyter.Kernel) error {
	ctx, stop := signal.NotifyContext(context.WithoutCancel(ctx), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	go func() {
		for range interrupts {
			kernel.Interrupt()
		}
	}()
	return kernel.Serve(ctx)
}

// argsBeforeDash applies a check to the arguments that come before "--".
func argsBeforeDash(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		own, _ := splitAtDash(cmd, args)
		return check(cmd, own)
	}
}

func splitAtDash(cmd *cobra.Command, args []string) (before, after []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}
