package native

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/engine"
	"gridbook/internal/engine/run"
	"gridbook/internal/host/toolchain"
)

// A turn is a cell whose commands run on this machine.
type turn struct {
	engine.Turn
	*machine
}

func (m *machine) Command(ctx context.Context, running engine.Turn, cmd cell.Command) error {
	t := turn{running, m}
	switch cmd.Name {
	case "%cd":
		return t.cd(cmd.Args)
	case "%reset":
		m.builder.ResetModule(len(cmd.Args) > 0)
		return nil
	case "%version":
		b, err := m.context(ctx, *t.Settings)
		if err == nil {
			t.Printf("%s, with %s\n", engine.VersionName(m.config.Version), b.Go.Version)
		}
		return err
	case "%wasm":
		return t.aimAtBrowser(cmd)
	case "%widgets", "%widgets_hb":
		return t.reachPage(ctx, cmd)
	case "%capture":
		return t.startCapture(cmd.Args)
	case "%%writefile":
		return t.WriteFile(cmd, t.writeToDisk)
	case "%%bash", "%%sh":
		return t.script(ctx, append([]string{cmd.Name[2:]}, cmd.Args...), cmd.Text)
	case "%%script":
		return t.script(ctx, cmd.Args, cmd.Text)
	}
	shell, err := shellCommand(t.Settings.Env, cmd.Text)
	if err != nil {
		return err
	}
	return t.runShell(ctx, shell, cmd.Text, cmd.Name == "!*")
}

// script runs a program with text as its input.
func (t turn) script(ctx context.Context, args []string, text string) error {
	if len(args) == 0 {
		return engine.ErrUsage
	}
	path, err := toolchain.LookPath(t.Settings.Env, args[0])
	if filepath.Base(args[0]) != args[0] {
		path, err = t.path(args[0])
	}
	if err != nil {
		return err
	}
	cmd := exec.Command(path, args[1:]...)
	cmd.Args[0] = args[0]
	cmd.Stdin = strings.NewReader(text)
	cmd.WaitDelay = 1 // a child that it leaves running may hold its input open
	return t.runShell(ctx, cmd, text, false)
}

// runShell runs a command that interprets text, in the notebook's folder or in
// the scratch module.
func (t turn) runShell(ctx context.Context, cmd *exec.Cmd, text string, inScratch bool) error {
	if inScratch || strings.Contains(text, "GONB_TMP_DIR") {
		scratch, err := t.publish(ctx)
		if err != nil {
			return err
		}
		if inScratch {
			cmd.Dir, cmd.Env = scratch, t.builder.ScratchEnv(scratch, t.Settings.Env)
		}
	}
	return t.Shell(ctx, func(ctx context.Context, job engine.Job, asks string) (engine.Exit, error) {
		return t.start(ctx, run.Job{Cmd: cmd, UsesStdin: asks != "", Password: asks == "%with_password"}, job)
	})
}

// publish writes the scratch module, with the last program as its main.go.
func (t turn) publish(ctx context.Context) (string, error) {
	b, err := t.context(ctx, *t.Settings)
	if err != nil {
		return "", err
	}
	return b.Publish(t.LastProgram())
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
