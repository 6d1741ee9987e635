// Package gonb starts real GoNB as the kernel, set up so that its cells can import the library.
//
// GoNB needs goimports. Each of the two is the one on PATH, if there is one, and else the
// version that the library's go.mod pins as a tool, built into the cache.
package gonb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"gridbook/internal/host/cache"
	"gridbook/internal/host/library"
	"gridbook/internal/host/toolchain"
)

// Name is that of GoNB's program.
const Name = "gonb"

// InstallGopls is the command that gives GoNB completion.
const InstallGopls = "go install golang.org/x/tools/gopls@latest"

// Completes reports whether GoNB would find gopls, without which it completes nothing.
func Completes() bool { return onPath("gopls") }

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// Supported returns an error if GoNB does not run on this system.
func Supported() error {
	if runtime.GOOS == "windows" {
		return errors.New("GoNB does not run on Windows: leave out --gonb, or run gridbook in WSL")
	}
	return nil
}

// Command returns the command that runs GoNB on the library in the folder lib. If it must
// first build the pinned tools, it calls building.
func Command(ctx context.Context, lib string, building func()) ([]string, error) {
	if err := Supported(); err != nil {
		return nil, err
	}
	if strings.Contains(lib, ",") {
		return nil, fmt.Errorf("GoNB cannot use a folder with a comma in its path: %s", lib)
	}
	goTool, err := toolchain.Find(ctx, lib, os.Environ())
	if err != nil {
		return nil, err
	}
	path, err := exec.LookPath(Name)
	if err != nil {
		path = Name // which Exec finds in the cache, or builds again
	}
	if err != nil || !onPath("goimports") {
		if _, err := pinnedTools(ctx, goTool, lib, building); err != nil {
			return nil, err
		}
	}
	return []string{path, "-go_work", lib}, nil
}

// Exec replaces this process with a [Command], serving a connection file. What has gone since
// the command was registered is looked for again: the library with findLibrary, and GoNB as
// at first. It returns only if it fails.
func Exec(ctx context.Context, command []string, connectionFile string, findLibrary func() (string, error)) error {
	if err := Supported(); err != nil {
		return err
	}
	argv := append(slices.Clone(command), "-kernel", connectionFile)
	lib, err := renewLibrary(argv, findLibrary)
	if err != nil {
		return err
	}
	goTool, err := toolchain.Find(ctx, lib, os.Environ())
	if err != nil {
		return err
	}
	if !onPath(argv[0]) {
		argv[0] = Name
	}
	if !onPath(argv[0]) || !onPath("goimports") {
		dir, err := pinnedTools(ctx, goTool, lib, func() {})
		if err != nil {
			return fmt.Errorf("%w\nTo change to gridbook's own kernel, run: gridbook kernel install", err)
		}
		if err := os.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+dir); err != nil {
			return err
		}
	}
	// GoNB runs "go get" before each cell, which ignores the workspace and asks for the latest gonbui.
	proxy, err := goTool.ProxyWithLatest(library.Requirement(lib, library.GoNB))
	if err == nil {
		err = os.Setenv("GOPROXY", proxy)
	}
	if err != nil {
		return err
	}
	if argv[0], err = exec.LookPath(argv[0]); err != nil {
		return err
	}
	return fmt.Errorf("cannot start %s: %w", argv[0], syscall.Exec(argv[0], argv, os.Environ()))
}

// renewLibrary returns the library that a command names. If that is gone, it puts another in its place.
func renewLibrary(argv []string, findLibrary func() (string, error)) (lib string, err error) {
	at := slices.Index(argv, "-go_work") + 1
	if at == 0 {
		return findLibrary()
	}
	if _, err := os.Stat(filepath.Join(argv[at], "go.mod")); err == nil {
		return argv[at], nil
	}
	argv[at], err = findLibrary()
	return argv[at], err
}

// pinnedTools returns the folder of the cache that holds the library's tools.
func pinnedTools(ctx context.Context, goTool *toolchain.Toolchain, lib string, building func()) (string, error) {
	goMod, err := os.ReadFile(filepath.Join(lib, "go.mod"))
	if err != nil {
		return "", err
	}
	key := cache.Key(goTool.Version, goTool.OS, goTool.Arch, goMod)
	return cache.BuiltFolder(ctx, Name, key, func(dir string) error {
		building()
		build := goTool.Command(ctx, lib, "build", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), "tool")
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building GoNB and goimports: %w\n%s", err, strings.TrimSpace(string(out)))
		}
		return nil
	})
}
