package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/host/cache"
)

// Check compiles a program without linking it.
func (c *Context) Check(ctx context.Context, p *cell.Program) error {
	_, err := c.direct(ctx, p, false)
	return err
}

// Link builds a program, and returns the path of its executable.
func (c *Context) Link(ctx context.Context, p *cell.Program) (string, error) {
	return c.direct(ctx, p, true)
}

func (c *Context) direct(ctx context.Context, p *cell.Program, link bool) (string, error) {
	packages, err := c.load(ctx, p.Imports)
	if err != nil {
		return "", err
	}
	// Only the go command knows which C or C++ compiler must link them, and how.
	if link && slices.ContainsFunc(slices.Collect(maps.Values(packages)), func(p *pkg) bool { return p.Cgo }) {
		return c.GoBuild(ctx, p)
	}
	// The name of an export file is a hash of its content.
	parts := append([]string{c.Go.ID, fmt.Sprint(c.compileFlags(), c.linkFlags())}, p.Files...)
	for _, path := range slices.Sorted(maps.Keys(packages)) {
		parts = append(parts, filepath.Base(packages[path].Export))
	}
	key := cache.Key(parts)
	release, err := claim(ctx, key)
	if err != nil {
		return "", err
	}
	defer release()

	if link && c.Ahead && cache.HasProgram(key) {
		return "", nil
	}
	if link {
		if path, ok := cache.Program(key); ok {
			return path, nil
		}
	}
	// A verdict is the compiler's messages, and is empty for a sound program.
	if verdict, ok := cache.Note(key); len(verdict) > 0 {
		return "", &cell.Failure{Output: string(verdict)}
	} else if ok && !link {
		return "", nil
	}

	dir, err := c.guard.TempDir()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	err = c.compile(ctx, dir, p, packages)
	var failure *cell.Failure
	switch {
	case errors.As(err, &failure) && isVerdict(p, failure.Output):
		_ = cache.PutNote(key, []byte(failure.Output)) // only time is lost without it
		return "", err
	case err != nil:
		return "", err
	case !link:
		_ = cache.PutNote(key, nil)
		return "", nil
	}
	args := append(c.linkFlags(), "-importcfg=importcfg", "-o=cell.exe", "main.a")
	if err := c.tool(ctx, dir, "link", args...); err != nil {
		return "", err
	}
	return cache.PutProgram(key, filepath.Join(dir, "cell.exe"))
}

// isVerdict reports whether the compiler found fault with the program alone, and
// not with the disk or its memory.
func isVerdict(p *cell.Program, output string) bool {
	return p.Locate(output) != nil && !strings.Contains(output, "could not import")
}

// writeImportConfig writes the file that tells the compiler and the linker where packages are.
func writeImportConfig(dir string, packages listing) error {
	var config bytes.Buffer
	for path, pkg := range packages {
		fmt.Fprintf(&config, "packagefile %s=%s\n", path, pkg.Export)
	}
	return os.WriteFile(filepath.Join(dir, "importcfg"), config.Bytes(), 0o600)
}

// compile makes main.a in dir, unless some flags say otherwise.
func (c *Context) compile(ctx context.Context, dir string, p *cell.Program, packages listing, flags ...string) error {
	if err := writeImportConfig(dir, packages); err != nil {
		return err
	}
	files, err := writeFiles(dir, p)
	if err != nil {
		return err
	}
	args := append(c.compileFlags(), "-importcfg=importcfg", "-trimpath="+dir, "-o=main.a")
	return c.tool(ctx, dir, "compile", slices.Concat(args, flags, files)...)
}

// compileFlags and linkFlags are those of "go build", less the debugging data.
func (c *Context) compileFlags() []string {
	lang := version.Lang(c.Go.Version)
	flags := []string{"-p=main", "-pack", "-complete", "-dwarf=false", "-nolocalimports", "-lang=" + lang}
	if c.Go.OS == "darwin" {
		flags = append(flags, "-shared")
	}
	return flags
}

func (c *Context) linkFlags() []string {
	if c.Go.OS == "linux" || c.settings.Wasm != "" {
		return []string{"-s", "-w", "-buildmode=exe"}
	}
	return []string{"-s", "-w", "-buildmode=pie"}
}

// tool runs the compiler or the linker in dir.
func (c *Context) tool(ctx context.Context, dir, name string, args ...string) error {
	cmd := c.Go.Tool(ctx, dir, name, args...)
	// A tool lives for a moment, so collecting its garbage is time wasted.
	cmd.Env = append(cmd.Env, "GOGC=off", "GOMEMLIMIT=1GiB")
	_, err := c.output(ctx, cmd)
	return err
}

// output runs a tool or the go command, and returns its stdout. If it fails, the
// error is a Failure with all that it printed.
func (c *Context) output(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	tmp, err := c.guard.Dir("tmp")
	if err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Env = append(cmd.Env, "GOTMPDIR="+tmp, "TMPDIR="+tmp) // for what an interrupt leaves behind
	run := c.guard.Run
	if c.LowPriority {
		run = c.guard.RunAtLowPriority
	}
	err = run(ctx, cmd)
	printed := stdout.String() + stderr.String()
	var exit *exec.ExitError
	switch {
	// A tool that could not write its file may have said nothing, and the next one then finds it garbled.
	case errors.As(err, &exit) && ctx.Err() == nil && !cell.IsAboutCell(printed) && cache.CheckRoom(tmp) != nil:
		return nil, cache.FullTempError()
	// A message about a cell may quote any words.
	case isDiskFull(printed) && !cell.IsAboutCell(printed):
		return nil, fmt.Errorf("the disk is full: make room in the temporary folder and in Go's build cache\n%s",
			strings.TrimSpace(printed))
	case errors.As(err, &exit) && exit.Exited():
		return nil, &cell.Failure{Output: strings.TrimSpace(printed)}
	case err != nil && ctx.Err() == nil:
		return nil, fmt.Errorf("running %s: %w", filepath.Base(cmd.Path), err)
	}
	return stdout.Bytes(), err
}

// isDiskFull reports whether a tool has printed the system's own words for a full disk.
// That is no fault of the cell's, so it must never become the cell's output.
func isDiskFull(printed string) bool {
	return slices.ContainsFunc(diskFull, func(words string) bool { return strings.Contains(printed, ": "+words) })
}

var diskFull = []string{"no space left on device", "disk quota exceeded", "There is not enough space on the disk"}

// writeFiles writes a program's files to dir, and returns their names, which sort in order.
func writeFiles(dir string, p *cell.Program) ([]string, error) {
	var names []string
	for i, source := range p.Files {
		name := "main"
		if i > 0 {
			name = fmt.Sprintf("main_z%03d", i)
		}
		if p.Test {
			name += "_test"
		}
		names = append(names, name+".go")
		if err := os.WriteFile(filepath.Join(dir, name+".go"), []byte(source), 0o644); err != nil {
			return nil, err
		}
	}
	return names, nil
}
