package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/host/safefile"
	"gridbook/internal/host/toolchain"
)

// writeFile runs %%writefile.
func (x *execution) writeFile(cmd cell.Command) error {
	to, err := x.target(cmd.Args)
	if err != nil {
		return err
	}
	write, verb := safefile.Write, "Wrote"
	if to.appending {
		write, verb = appendFile, "Appended to"
	}
	if err := write(to.path, []byte(cmd.Text)); err != nil {
		return to.failed(err)
	}
	x.printf("%s %s.\n", verb, to.name)
	return nil
}

func appendFile(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// startCapture runs %capture. Its file is written in place, as the output comes.
func (x *execution) startCapture(args []string) error {
	to, err := x.target(args)
	if err != nil {
		return err
	}
	mode := os.O_TRUNC
	if to.appending {
		mode = os.O_APPEND
	}
	f, err := os.OpenFile(to.path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return to.failed(err)
	}
	if x.out.CopyTo(f); x.capture != nil {
		x.capture.Close()
	}
	x.capture = f
	return nil
}

// A target is the file of a command whose arguments are "[-a] FILE".
type target struct {
	name      string // as typed
	path      string
	appending bool
}

func (x *execution) target(args []string) (target, error) {
	appending := len(args) > 0 && args[0] == "-a"
	if appending {
		args = args[1:]
	}
	if len(args) != 1 {
		return target{}, errUsage
	}
	path, err := x.path(args[0])
	return target{args[0], path, appending}, err
}

// failed words an error with the name that the user typed.
func (t target) failed(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", t.name, err)
}

// path returns the file that a command's argument names, after "~" and "$NAME" are replaced.
func (x *execution) path(arg string) (string, error) {
	env, err := x.environ()
	if err != nil {
		return "", err
	}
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
	return filepath.Join(x.settings.Dir, arg), nil
}

func expand(text string, env []string) string {
	return os.Expand(text, func(name string) string { return toolchain.Getenv(env, name) })
}
