// Package lab opens notebooks in JupyterLab: it finds or installs Jupyter,
// chooses the folder, and runs the server with the kernel registered.
package lab

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"gridbook/internal/engine/proc"
	"gridbook/internal/jupyter/kernelspec"
)

// A Launch is one run of JupyterLab.
type Launch struct {
	Jupyter Jupyter
	Folder  Folder
	DataDir string   // a temporary folder, searched for kernelspecs before the user's own
	Args    []string // the user's, for Jupyter
	Output  io.Writer
}

// stopTime is how long Jupyter gets to stop its kernels and itself.
const stopTime = 15 * time.Second

// Run runs JupyterLab until it is shut down or ctx ends. Neither is an error.
func (l Launch) Run(ctx context.Context) error {
	cmd := exec.CommandContext(ctx, l.Jupyter[0], slices.Concat(l.Jupyter[1:], l.args(os.Geteuid() == 0))...)
	cmd.Dir = l.Folder.Dir
	cmd.Stdout, cmd.Stderr = l.Output, l.Output
	path := l.DataDir
	if others := os.Getenv("JUPYTER_PATH"); others != "" {
		path += string(os.PathListSeparator) + others
	}
	cmd.Env = append(os.Environ(), "JUPYTER_PATH="+path)
	cmd.WaitDelay = stopTime
	if err := proc.RunServer(cmd, l.DataDir); err != nil && ctx.Err() == nil {
		return fmt.Errorf("JupyterLab stopped: %w", err)
	}
	return nil
}

// args returns Jupyter's arguments. The address and the token are left to it.
func (l Launch) args(root bool) (args []string) {
	// Jupyter refuses a setting that is given twice, so the user's wins.
	add := func(arg string, spellings ...string) {
		given := slices.ContainsFunc(l.Args, func(theirs string) bool {
			name, _, _ := strings.Cut(theirs, "=")
			return slices.ContainsFunc(spellings, func(s string) bool { return strings.HasSuffix(name, s) })
		})
		if !given {
			args = append(args, arg)
		}
	}
	add("--ServerApp.root_dir="+l.Folder.Dir, ".root_dir", "--notebook-dir")
	add("--LabApp.default_url=/lab/tree/"+url.PathEscape(l.Folder.First), ".default_url")
	add("--MappingKernelManager.default_kernel_name="+kernelspec.Name, ".default_kernel_name")
	if root {
		add("--allow-root", "--allow-root", ".allow_root")
	}
	return append(args, l.Args...)
}
