//go:build !wasm

package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/host/safefile"
	"gridbook/internal/host/toolchain"
)

// writeToDisk writes the file of %%writefile.
func (x *execution) writeToDisk(name string, data []byte, appending bool) error {
	path, err := x.path(name)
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
func (x *execution) startCapture(args []string) error {
	name, appending, err := fileArgs(args)
	if err != nil {
		return err
	}
	path, err := x.path(name)
	if err != nil {
		return err
	}
	mode := os.O_TRUNC
	if appending {
		mode = os.O_APPEND
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return cannotWrite(name, err)
	}
	if x.out.CopyTo(f); x.capture != nil {
		x.capture.Close()
	}
	x.capture = f
	return nil
}

// path returns the file that a command's argument names, after "~" and "$NAME" are replaced.
func (x *execution) path(arg string) (string, error) {
	gonb, err := x.session.machine().gonbEnv(x.settings.dir)
	if err != nil {
		return "", err
	}
	env := slices.Concat(x.settings.env, gonb)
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
	return filepath.Join(x.settings.dir, arg), nil
}

func expand(text string, env []string) string {
	return os.Expand(text, func(name string) string { return toolchain.Getenv(env, name) })
}

// cd runs %cd.
func (x *execution) cd(args []string) error {
	switch len(args) {
	case 0:
		x.printf("Current directory: %q\n", x.settings.dir)
		return nil
	case 1:
	default:
		return errUsage
	}
	dir, err := x.path(args[0])
	if err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		if x.req.CompileOnly {
			return nil // a command that was not run may make it
		}
		return fmt.Errorf("there is no folder %s", args[0])
	}
	x.settings.dir = dir
	x.printf("Changed directory to %q\n", args[0])
	return nil
}
