//go:build !wasm

package engine

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
	"gridbook/internal/engine/run"
	"gridbook/internal/host/toolchain"
)

func (m *machine) command(ctx context.Context, x *execution, cmd cell.Command) error {
	switch cmd.Name {
	case "%cd":
		return x.cd(cmd.Args)
	case "%reset":
		m.builder.ResetModule(len(cmd.Args) > 0)
		return nil
	case "%version":
		b, err := m.context(ctx, x.settings)
		if err == nil {
			x.printf("%s, with %s\n", versionName(m.config.Version), b.Go.Version)
		}
		return err
	case "%wasm":
		return m.aimAtBrowser(x, cmd)
	case "%widgets", "%widgets_hb":
		return x.reachPage(ctx, cmd)
	case "%capture":
		return x.startCapture(cmd.Args)
	case "%%writefile":
		return x.writeFile(cmd, x.writeToDisk)
	case "%%bash", "%%sh":
		return x.script(ctx, append([]string{cmd.Name[2:]}, cmd.Args...), cmd.Text)
	case "%%script":
		return x.script(ctx, cmd.Args, cmd.Text)
	}
	shell, err := shellCommand(x.settings.env, cmd.Text)
	if err != nil {
		return err
	}
	return x.runShell(ctx, shell, cmd.Text, cmd.Name == "!*")
}

// script runs a program with text as its input.
func (x *execution) script(ctx context.Context, args []string, text string) error {
	if len(args) == 0 {
		return errUsage
	}
	path, err := toolchain.LookPath(x.settings.env, args[0])
	if filepath.Base(args[0]) != args[0] {
		path, err = x.path(args[0])
	}
	if err != nil {
		return err
	}
	cmd := exec.Command(path, args[1:]...)
	cmd.Args[0] = args[0]
	cmd.Stdin = strings.NewReader(text)
	cmd.WaitDelay = 1 // a child that it leaves running may hold its input open
	return x.runShell(ctx, cmd, text, false)
}

// runShell runs a command that interprets text, in the notebook's folder or in
// the scratch module. As in a terminal, its failure is noted and stops nothing.
func (x *execution) runShell(ctx context.Context, cmd *exec.Cmd, text string, inScratch bool) error {
	if inScratch || strings.Contains(text, "GONB_TMP_DIR") {
		scratch, err := x.publish(ctx)
		if err != nil {
			return err
		}
		if inScratch {
			cmd.Dir, cmd.Env = scratch, x.session.machine().builder.ScratchEnv(scratch, x.settings.env)
		}
	}
	process := run.Job{Cmd: cmd, UsesStdin: x.asks != "", Password: x.asks == "%with_password"}
	x.asks = ""
	ctx, stop := x.startClock(ctx)
	defer stop()
	job := x.job(nil)
	exit, err := x.session.machine().start(ctx, process, job)
	job.Console.Finish(exit.Code)
	if err == nil && exit.Code != 0 {
		x.out.Printf(output.Stderr, "%s\n", exit)
	}
	return err
}

// publish writes the scratch module, with the last program as its main.go.
func (x *execution) publish(ctx context.Context) (string, error) {
	b, err := x.session.machine().context(ctx, x.settings)
	if err != nil {
		return "", err
	}
	if x.last == nil {
		return b.Publish(nil)
	}
	return b.Publish(x.last())
}

// posixShell returns a command that runs text in bash, or else in sh.
func posixShell(env []string, text string) (*exec.Cmd, error) {
	for _, name := range []string{"bash", "sh"} {
		if path, err := toolchain.LookPath(env, name); err == nil {
			cmd := exec.Command(path, "-c", text)
			cmd.Args[0] = name // which its messages start with
			return cmd, nil
		}
	}
	return nil, errors.New("neither bash nor sh is on PATH")
}
