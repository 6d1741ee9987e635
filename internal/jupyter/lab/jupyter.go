package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gridbook/internal/host/cache"
)

// A Jupyter is the command that starts JupyterLab.
type Jupyter []string

// FindJupyter returns the user's JupyterLab, or else the one in the cache, or nil.
func FindJupyter(ctx context.Context) Jupyter {
	if jupyter, err := exec.LookPath("jupyter"); err == nil {
		// Jupyter can be installed without its Lab. Asking it takes a second.
		j := Jupyter{jupyter, "lab"}
		if _, err := exec.LookPath(filepath.Join(filepath.Dir(jupyter), "jupyter-lab")); err == nil {
			return j
		}
		if _, err := j.Version(ctx); err == nil {
			return j
		}
	}
	if lab, err := exec.LookPath("jupyter-lab"); err == nil {
		return Jupyter{lab}
	}
	for _, installer := range installers {
		if j := installer.installed(); j != nil {
			return j
		}
	}
	return nil
}

// Version starts JupyterLab to ask for its version.
func (j Jupyter) Version(ctx context.Context) (string, error) {
	out, err := exec.CommandContext(ctx, j[0], slices.Concat(j[1:], []string{"--version"})...).Output()
	return strings.TrimSpace(string(out)), err
}

// An Installer is a package manager that can put JupyterLab in a folder.
type Installer struct {
	Name   string // of its program
	Source string // where it downloads from

	steps         func(dir string) [][]string // the arguments of each run
	prefix        string                      // the Python environment, within dir
	windowsPython string                      // within the environment
}

const requirement = "jupyterlab>=4"

var installers = []Installer{
	{Name: "micromamba", Source: "conda-forge", prefix: "env", windowsPython: "python.exe",
		steps: func(dir string) [][]string {
			return [][]string{{
				"create", "--yes", "--prefix", filepath.Join(dir, "env"),
				"--override-channels", "--channel", "conda-forge", requirement,
			}}
		}},
	{Name: "pixi", Source: "conda-forge", prefix: ".pixi/envs/default", windowsPython: "python.exe",
		steps: func(dir string) [][]string {
			return [][]string{
				{"init", "--channel", "conda-forge", dir},
				{"add", "--manifest-path", filepath.Join(dir, "pixi.toml"), requirement},
			}
		}},
	{Name: "uv", Source: "PyPI", prefix: "env", windowsPython: "Scripts/python.exe",
		steps: func(dir string) [][]string {
			env := filepath.Join(dir, "env")
			return [][]string{{"venv", "--no-project", env}, {"pip", "install", "--python", env, requirement}}
		}},
}

// FindInstaller returns the first of micromamba, pixi and uv that is on PATH.
// With none, its error gives the command that installs JupyterLab.
func FindInstaller() (Installer, error) {
	for _, installer := range installers {
		if _, err := exec.LookPath(installer.Name); err == nil {
			return installer, nil
		}
	}
	const none = "JupyterLab is not installed, and neither is micromamba, pixi or uv. Install it with:\n\n    %s"
	return Installer{}, fmt.Errorf(none, InstallCommand())
}

// InstallCommand returns the command with which the user can install JupyterLab
// on this machine.
func InstallCommand() string {
	for _, command := range []string{
		"conda install --override-channels --channel conda-forge jupyterlab",
		"brew install jupyterlab",
		"pipx install jupyterlab",
		"py -m pip install jupyterlab",
	} {
		if _, err := exec.LookPath(strings.Fields(command)[0]); err == nil {
			return command
		}
	}
	return "python3 -m pip install jupyterlab"
}

// doneFile marks an installation that ran to its end.
const doneFile = "installed"

// Dir returns the folder of the cache that the installer fills.
func (i Installer) Dir() (string, error) {
	root, err := cache.Root()
	return filepath.Join(root, "jupyter", i.Name), err
}

// installed returns the JupyterLab that the installer has put in the cache, or nil.
func (i Installer) installed() Jupyter {
	dir, err := i.Dir()
	if err != nil {
		return nil
	}
	j := i.command(dir)
	_, noMark := os.Stat(filepath.Join(dir, doneFile))
	_, noPython := os.Stat(j[0])
	if noMark != nil || noPython != nil {
		return nil
	}
	return j
}

// command goes through Python, because the first line of the jupyter-lab script
// holds a path, which breaks if it has a space or the cache is moved. The flags
// keep out the user's own Python packages, and files beside the notebooks.
func (i Installer) command(dir string) Jupyter {
	python := "bin/python"
	if runtime.GOOS == "windows" {
		python = i.windowsPython
	}
	return Jupyter{filepath.Join(dir, i.prefix, python), "-I", "-m", "jupyterlab"}
}

// Install puts JupyterLab in the cache. The installer reports to output.
func (i Installer) Install(ctx context.Context, output io.Writer) (Jupyter, error) {
	unlock, err := cache.Lock(ctx, "jupyter")
	if err != nil {
		return nil, err
	}
	defer unlock()
	if j := i.installed(); j != nil { // by whoever held the lock
		return j, nil
	}
	dir, err := i.Dir()
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return nil, err
	}
	if err := i.run(ctx, dir, output); err != nil {
		_ = os.RemoveAll(dir)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s could not install JupyterLab from %s: %w\n"+
			"Check the network, or install it yourself with:\n\n    %s", i.Name, i.Source, err, InstallCommand())
	}
	return i.command(dir), os.WriteFile(filepath.Join(dir, doneFile), nil, 0o644)
}

func (i Installer) run(ctx context.Context, dir string, output io.Writer) error {
	for _, args := range i.steps(dir) {
		cmd := exec.CommandContext(ctx, i.Name, args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, output, output
		if err := cmd.Run(); err != nil {
			return err
		}
	}
	_, err := i.command(dir).Version(ctx)
	return err
}
