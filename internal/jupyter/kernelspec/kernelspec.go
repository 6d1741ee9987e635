// Package kernelspec writes and finds the folder that tells Jupyter how to
// start gridbook's kernel.
package kernelspec

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gridbook/internal/host/safefile"
)

// Name is what notebooks call the kernel, whether gridbook or GoNB runs them.
const Name = "gridbook"

// A Spec is a kernel.json.
type Spec struct {
	Argv          []string          `json:"argv"`
	DisplayName   string            `json:"display_name"`
	Language      string            `json:"language"`
	InterruptMode string            `json:"interrupt_mode"`
	Env           map[string]string `json:"env,omitempty"`
}

// New returns the spec that starts a gridbook binary. If delegate is not empty,
// it is the command of another kernel, to which the binary hands over.
func New(binary string, delegate []string) Spec {
	s := Spec{
		Argv:          []string{binary, "kernel", "run", "{connection_file}"},
		DisplayName:   "Go (gridbook)",
		Language:      "go",
		InterruptMode: "message",
	}
	tools := []string{"go"}
	if len(delegate) > 0 {
		s.Argv = slices.Concat(s.Argv, []string{"--"}, delegate)
		s.DisplayName = "Go (gridbook on GoNB)"
		tools = append(tools, "goimports", "gopls")
	}
	// A Jupyter started from a desktop icon lacks the shell's PATH. Today's
	// folders go last, so that a newer Go on Jupyter's own PATH wins.
	path := []string{"${PATH}"}
	for _, tool := range tools {
		if found, err := exec.LookPath(tool); err == nil {
			if dir := strings.ReplaceAll(filepath.Dir(found), "$", "$$"); !slices.Contains(path, dir) {
				path = append(path, dir)
			}
		}
	}
	s.Env = map[string]string{"PATH": strings.Join(path, string(os.PathListSeparator))}
	return s
}

// Delegate returns the command that the spec hands over to, if any.
func (s Spec) Delegate() []string {
	if at := slices.Index(s.Argv, "--"); at >= 0 {
		return s.Argv[at+1:]
	}
	return nil
}

// Write puts the spec in dir, which it creates if need be.
func (s Spec) Write(dir string) error {
	data, err := json.MarshalIndent(s, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return safefile.Write(filepath.Join(dir, "kernel.json"), append(data, '\n'))
}

// Read returns the spec in dir.
func Read(dir string) (Spec, error) {
	path := filepath.Join(dir, "kernel.json")
	data, err := os.ReadFile(path)
	if err != nil {
		return Spec{}, err
	}
	var s Spec
	if err := json.Unmarshal(data, &s); err != nil {
		return Spec{}, fmt.Errorf("%s: %w", path, err)
	}
	if len(s.Argv) == 0 {
		return Spec{}, fmt.Errorf("%s names no command", path)
	}
	return s, nil
}

// CopyBinary copies the running program into dir and returns the copy's path.
// A spec that starts the copy goes on working when the original is moved, or
// was a temporary file of "go run".
func CopyBinary(dir string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	target := filepath.Join(dir, Name)
	if runtime.GOOS == "windows" {
		target += ".exe"
	}
	if safefile.Same(self, target) {
		return target, nil
	}
	from, err := os.Open(self)
	if err != nil {
		return "", err
	}
	defer from.Close()
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	to, err := safefile.Create(target)
	if err != nil {
		return "", err
	}
	defer to.Close()
	if _, err := io.Copy(to, from); err != nil {
		return "", err
	}
	if err := to.Chmod(0o755); err != nil {
		return "", err
	}
	return target, to.Commit()
}

// In returns the spec's folder within one of Jupyter's data folders.
func In(dataDir string) string { return filepath.Join(dataDir, "kernels", Name) }

// Dir returns the absolute path of the spec's folder under a prefix, or for the
// user if prefix is empty.
func Dir(prefix string) (string, error) {
	if prefix != "" {
		return filepath.Abs(In(filepath.Join(prefix, "share", "jupyter")))
	}
	home, _ := os.UserHomeDir()
	data := userDataDir(runtime.GOOS, home, os.Getenv)
	if data == "" {
		return "", errors.New("there is no home folder: set JUPYTER_DATA_DIR, or use --prefix")
	}
	return filepath.Abs(In(data))
}

// userDataDir returns Jupyter's data folder for the user, by Jupyter's rules,
// or "" if there is none.
func userDataDir(goos, home string, getenv func(string) string) string {
	switch {
	case getenv("JUPYTER_DATA_DIR") != "":
		return getenv("JUPYTER_DATA_DIR")
	case goos == "windows" && getenv("APPDATA") != "":
		return filepath.Join(getenv("APPDATA"), "jupyter")
	case goos != "windows" && goos != "darwin" && getenv("XDG_DATA_HOME") != "":
		return filepath.Join(getenv("XDG_DATA_HOME"), "jupyter")
	case home == "":
		return ""
	case goos == "windows":
		return filepath.Join(home, ".jupyter", "data")
	case goos == "darwin":
		return filepath.Join(home, "Library", "Jupyter")
	}
	return filepath.Join(home, ".local", "share", "jupyter")
}

// Find returns the folder of the spec that Jupyter would use, or an error that
// is [fs.ErrNotExist].
func Find() (string, error) {
	var dirs []string
	for _, data := range filepath.SplitList(os.Getenv("JUPYTER_PATH")) {
		dirs = append(dirs, In(data))
	}
	prefixes := []string{""}
	if jupyter, err := exec.LookPath("jupyter"); err == nil {
		prefixes = append(prefixes, filepath.Dir(filepath.Dir(jupyter)))
	}
	for _, prefix := range append(prefixes, "/usr/local", "/usr") {
		if dir, err := Dir(prefix); err == nil {
			dirs = append(dirs, dir)
		}
	}
	for _, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, "kernel.json")); err == nil {
			return dir, nil
		}
	}
	return "", fs.ErrNotExist
}
