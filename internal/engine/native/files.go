package native

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/engine"
	"gridbook/internal/host/safefile"
	"gridbook/internal/host/toolchain"
)

// writeToDisk writes the file of %%writefile.
func (t turn) writeToDisk(name string, data []byte, appending bool) error {
	path, err := t.path(name)
	if err != nil {
		return err
	}
	if !appending {
		return safefile.Write(path, data)
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// startCapture runs %capture. Its file is written in place, as the output comes.
func (t turn) startCapture(args []string) error {
	name, appending, err := engine.FileArgs(args)
	if err != nil {
		return err
	}
	path, err := t.path(name)
	if err != nil {
		return err
	}
	mode := os.O_TRUNC
	if appending {
		mode = os.O_APPEND
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return engine.CannotWrite(name, err)
	}
	t.Capture(f)
	return nil
}

// path returns the file that a command's argument names, after "~" and "$NAME" are replaced.
func (t turn) path(arg string) (string, error) {
	gonb, err := t.gonbEnv(t.Settings.Dir)
	if err != nil {
		return "", err
	}
	env := slices.Concat(t.Settings.Env, gonb)
	if rest, ok := strings.CutPrefix(arg, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		return filepath.Join(home, expand(rest, env)), nil
	}
	if arg = expand(arg, env); filepath.IsAbs(arg) {
		return filepath.Clean(arg), nil
	}
	return filepath.Join(t.Settings.Dir, arg), nil
}

func expand(text string, env []string) string {
	return os.Expand(text, func(name string) string { return toolchain.Getenv(env, name) })
}

// cd runs %cd.
func (t turn) cd(args []string) error {
	switch len(args) {
	case 0:
		t.Printf("Current directory: %q\n", t.Settings.Dir)
		return nil
	case 1:
	default:
		return engine.ErrUsage
	}
	dir, err := t.path(args[0])
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		if t.Request.CompileOnly {
			return nil // a command that was not run may make it
		}
		return fmt.Errorf("there is no folder %s", args[0])
	}
	t.Settings.Dir = dir
	t.Printf("Changed directory to %q\n", args[0])
	return nil
}
