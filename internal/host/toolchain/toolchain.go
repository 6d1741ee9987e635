// Package toolchain finds the user's Go, and runs its commands the same way
// whatever the folder and the environment say.
package toolchain

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"gridbook/internal/stamp"
)

// A Toolchain is an installation of Go with its settings.
type Toolchain struct {
	Go       string   // the go command
	Root     string   // GOROOT
	Version  string   // "go1.26.0"
	ModCache string   // GOMODCACHE
	Flags    []string // GOFLAGS, without those that choose how modules are found
	OS, Arch string
	// ID changes whenever the same source could compile to something else.
	ID string

	settings map[string]string // from "go env"
	stamp    string            // of the files that an upgrade or "go env -w" changes
	env      []string
}

// The variables that decide what code is made. Asking the go command for one of cSettings
// has it start the C compiler, so those are taken from the environment.
var (
	goSettings = []string{"GO386", "GOAMD64", "GOARM", "GOARM64", "GOEXPERIMENT", "GOFIPS140", "CGO_ENABLED", "CC"}
	cSettings  = []string{"CXX", "CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_CXXFLAGS", "CGO_LDFLAGS"}

	compilerSettings = slices.Concat(goSettings, cSettings)
)

// found holds each *Toolchain that was inspected, by all that could make it another.
var found sync.Map

// Find returns the Go on the PATH of env, if it can build the module in the
// folder library; if not, the error names the fix. Find is cheap to call again,
// and then notices an upgrade.
func Find(ctx context.Context, library string, env []string) (*Toolchain, error) {
	path, err := LookPath(env, "go")
	if err != nil {
		return nil, fmt.Errorf("the go command is not on PATH: install Go %s or later from https://go.dev/dl, "+
			"then start gridbook again", required(library))
	}
	key := library + stamp.File(path)
	for _, v := range env {
		begins := func(prefix string) bool { return strings.HasPrefix(v, prefix) }
		if slices.ContainsFunc([]string{"GO", "CGO_", "CC=", "CXX=", "HOME=", "XDG_"}, begins) && !begins("GONB_") {
			key += "\x00" + v
		}
	}
	stored, _ := found.Load(key)
	known, _ := stored.(*Toolchain)
	if known == nil || known.stamp != known.currentStamp() {
		if known, err = inspect(ctx, path, library, env); err != nil {
			return nil, err
		}
		found.Store(key, known)
	}
	t := *known
	t.env = env
	return &t, nil
}

func inspect(ctx context.Context, path, library string, env []string) (*Toolchain, error) {
	// In the library's folder, the go command switches to a newer toolchain if it must and may.
	settings, err := goEnv(ctx, path, library, env)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		settings, _ = goEnv(ctx, path, os.TempDir(), append(slices.Clip(env), "GOTOOLCHAIN=local"))
	}
	have, need := release(settings["GOVERSION"]), required(library)
	if have != "" && version.Compare(have, "go"+need) < 0 {
		return nil, fmt.Errorf("%s is %s, which is too old: install Go %s or later from https://go.dev/dl",
			path, have, need)
	}
	if err != nil {
		return nil, fmt.Errorf("%s does not work: %w", path, err)
	}

	t := &Toolchain{
		Go: path, Root: settings["GOROOT"], Version: have, ModCache: settings["GOMODCACHE"],
		OS: settings["GOHOSTOS"], Arch: settings["GOHOSTARCH"], settings: settings,
	}
	if own, err := exec.LookPath(filepath.Join(t.Root, "bin", "go")); err == nil {
		t.Go = own
	}
	t.Flags = slices.DeleteFunc(strings.Fields(settings["GOFLAGS"]), func(flag string) bool {
		return slices.Contains([]string{"mod", "modfile", "buildvcs"}, FlagName(flag))
	})
	t.stamp = t.currentStamp()
	h := sha256.New()
	fmt.Fprintln(h, settings["GOVERSION"], t.OS, t.Arch, t.Flags)
	fmt.Fprintln(h, stamp.File(t.toolPath("compile")), stamp.File(t.toolPath("link")))
	for _, name := range compilerSettings {
		fmt.Fprintln(h, settings[name])
	}
	t.ID = fmt.Sprintf("%.16x", h.Sum(nil))
	return t, nil
}

// FlagName returns the x of "-x=y", which GOFLAGS may have in quotes.
func FlagName(flag string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(flag, `-"'`), "=")
	return name
}

func goEnv(ctx context.Context, path, dir string, env []string) (map[string]string, error) {
	names := append([]string{
		"GOROOT", "GOVERSION", "GOTOOLDIR", "GOMODCACHE", "GOHOSTOS", "GOHOSTARCH", "GOFLAGS", "GOENV", "GOPROXY",
	}, goSettings...)
	cmd := exec.CommandContext(ctx, path, append([]string{"env", "-json"}, names...)...)
	cmd.Dir = dir
	cmd.Env = append(slices.Clip(env), "GOWORK=off", "GO111MODULE=on", "GOOS="+runtime.GOOS, "GOARCH=")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, errors.New(strings.TrimSpace(err.Error() + "\n" + stderr.String()))
	}
	settings := map[string]string{}
	if err := json.Unmarshal(out, &settings); err != nil {
		return nil, fmt.Errorf("reading its settings: %w", err)
	}
	for _, name := range cSettings {
		settings[name] = Getenv(env, name)
	}
	return settings, nil
}

// release returns "go1.26.0" from such forms as "go1.26.0 X:jsonv2" and "devel go1.27-abc".
func release(goVersion string) string {
	for word := range strings.FieldsSeq(goVersion) {
		if word, _, _ = strings.Cut(word, "-"); version.IsValid(word) {
			return word
		}
	}
	return ""
}

// required returns the oldest version of Go that builds the library.
func required(library string) string {
	data, _ := os.ReadFile(filepath.Join(library, "go.mod"))
	if mod, err := modfile.ParseLax("go.mod", data, nil); err == nil && mod.Go != nil {
		return mod.Go.Version
	}
	return strings.TrimPrefix(version.Lang(release(runtime.Version())), "go")
}

func (t *Toolchain) currentStamp() string {
	return stamp.File(t.toolPath("compile")) + stamp.File(t.toolPath("link")) + stamp.File(t.settings["GOENV"])
}

func (t *Toolchain) toolPath(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(t.settings["GOTOOLDIR"], name)
}

// For returns the same toolchain, building for another system.
func (t *Toolchain) For(goos, goarch string) *Toolchain {
	cross := *t
	cross.OS, cross.Arch, cross.ID = goos, goarch, t.ID+"-"+goos+"-"+goarch
	cross.env = append(slices.Clip(t.env), "CGO_ENABLED=0")
	return &cross
}

// Newer returns what to tell the user if the toolchain has a later version of the language than
// built this program, which reads cells with that Go's parser. Otherwise it returns "".
func (t *Toolchain) Newer() string {
	theirs, ours := version.Lang(t.Version), version.Lang(release(runtime.Version()))
	if ours == "" || version.Compare(theirs, ours) <= 0 {
		return ""
	}
	return fmt.Sprintf("This gridbook was built with %s, and cannot read syntax that is new in %s. "+
		`To use that, rebuild it: run "go install ." in its source, and "gridbook kernel install" if you did before.`,
		ours, theirs)
}

// HasTools reports whether the compiler and the linker can be run directly.
func (t *Toolchain) HasTools() bool {
	return stamp.File(t.toolPath("compile")) != "" && stamp.File(t.toolPath("link")) != ""
}

// fewCollections saves the compiler a seventh of its time. The user's own settings come after it, and win.
var fewCollections = []string{"GOGC=400", "GOMEMLIMIT=2GiB"}

// Command returns a go command that works on the module in dir, for the toolchain's
// system. It takes the modules that [Toolchain.SaveModules] has saved before it
// asks the network. The caller may append to its Env.
func (t *Toolchain) Command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, t.Go, args...)
	cmd.Dir = dir
	cmd.Env = append(slices.Concat(fewCollections, t.env),
		"PWD="+dir, "GOWORK=off", "GO111MODULE=on", "GOOS="+t.OS, "GOARCH="+t.Arch,
		"GOFLAGS="+strings.Join(append([]string{"-buildvcs=false"}, t.Flags...), " "),
		"GOPROXY="+t.proxy())
	return cmd
}

// Tool returns a command that runs "compile" or "link" in dir, without the go command.
func (t *Toolchain) Tool(ctx context.Context, dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, t.toolPath(name), args...)
	cmd.Dir = dir
	cmd.Env = append(slices.Clip(t.env), "PWD="+dir, "GOROOT="+t.Root, "GOOS="+t.OS, "GOARCH="+t.Arch)
	for _, name := range compilerSettings {
		if value := t.settings[name]; value != "" {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}
