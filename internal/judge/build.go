package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A language says how a source file becomes a command. Its functions get the
// source's path, and a folder for what is built.
type language struct {
	name  string
	tools []string // the first that is on PATH is used
	// probe, if set, is arguments with which a tool must succeed, or else it is passed over.
	probe []string
	// compile returns the tool's arguments. It is nil for a language that needs none.
	compile func(source, dir string) []string
	// prepare, if set, returns the name and the text with which a source is compiled.
	prepare func(name string, text []byte) (string, []byte)
	command func(tool, source, dir string) ([]string, error)
}

// program is what a compiler writes. Windows needs the extension, and no other system minds it.
func program(dir string) string { return filepath.Join(dir, "program.exe") }

func compiled(_, _, dir string) ([]string, error) { return []string{program(dir)}, nil }

func optimised(source, dir string) []string {
	return []string{"-O2", "-DONLINE_JUDGE", "-o", program(dir), source, "-lm"}
}

func goBuild(source, dir string) []string { return []string{"build", "-o", program(dir), source} }

// asMain keeps the go command from taking "joc_test.go" for a test, and from passing over "_joc.go".
func asMain(_ string, text []byte) (string, []byte) { return "main.go", text }

var (
	golang = language{name: "Go", tools: []string{"go"}, compile: goBuild, prepare: asMain, command: compiled}
	c      = language{name: "C", tools: []string{"gcc", "clang", "cc"}, compile: optimised, command: compiled}
	cpp    = language{name: "C++", tools: []string{"g++", "clang++", "c++"}, compile: optimised, command: compiled}
	java   = language{name: "Java", tools: []string{"javac"}, compile: javac, prepare: forJavac, command: javaCommand}
	// Windows has a python3 that is none. Given no arguments, it would open a shop.
	python = language{
		name: "Python", tools: []string{"python3", "python", "py"}, command: pythonCommand,
		probe: []string{"-c", "import sys; sys.exit(sys.version_info[0] < 3)"},
	}

	languages = map[string]language{
		".go": golang, ".c": c, ".cc": cpp, ".cpp": cpp, ".cxx": cpp, ".py": python, ".java": java,
	}
)

func pythonCommand(python, source, _ string) ([]string, error) {
	return []string{python, "-B", source}, nil // -B leaves no __pycache__ beside the source
}

// A CompileError holds what a compiler said of a source that it refused.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return "compile error:\n" + e.Output }

// Build makes a source file ready to run, with the tools on PATH. If the fault is
// the source's own, the error is a [*CompileError].
func (j *Judge) Build(ctx context.Context, file string) (*Program, error) {
	dir, err := j.guard.TempDir()
	if err != nil {
		return nil, err
	}
	return j.buildIn(ctx, file, dir)
}

func (j *Judge) buildIn(ctx context.Context, file, dir string) (*Program, error) {
	source, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(file); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file, expected a program's source", file)
	}
	lang, ok := languages[strings.ToLower(filepath.Ext(file))]
	if !ok {
		return nil, fmt.Errorf("%s is in no language that can be built, expected a name that ends in %s; "+
			"to judge any other program, give its command after --",
			file, strings.Join(slices.Sorted(maps.Keys(languages)), ", "))
	}
	tool, err := j.tool(ctx, lang)
	if err != nil {
		return nil, err
	}
	if lang.compile != nil {
		if err := j.compile(ctx, tool, lang, source, dir); err != nil {
			return nil, err
		}
	}
	command, err := lang.command(tool, source, dir)
	return &Program{command: command, apart: true}, err
}

func (j *Judge) tool(ctx context.Context, l language) (string, error) {
	for _, name := range l.tools {
		tool, err := exec.LookPath(name)
		if err == nil && l.probe != nil {
			err = j.guard.Run(ctx, exec.Command(tool, l.probe...))
		}
		if err == nil {
			return tool, nil
		}
	}
	return "", fmt.Errorf("a %s program needs %s on PATH", l.name, strings.Join(l.tools, " or "))
}

// compile builds a copy of the source in dir. There, as at a judge, it has only
// the standard library, whatever module or headers lie beside the original.
func (j *Judge) compile(ctx context.Context, tool string, lang language, source, dir string) error {
	text, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	name := filepath.Base(source)
	copyName := name
	if lang.prepare != nil {
		copyName, text = lang.prepare(name, text)
	}
	copied := "." + string(filepath.Separator) + copyName
	if err := os.WriteFile(filepath.Join(dir, copied), text, 0o600); err != nil {
		return err
	}
	var output bytes.Buffer
	cmd := exec.Command(tool, lang.compile(copied, dir)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &output, &output
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=", "GOOS=", "GOARCH=")
	err = j.guard.Run(ctx, cmd)
	if errors.As(err, new(*exec.ExitError)) {
		return &CompileError{strings.ReplaceAll(output.String(), copyName, name)}
	}
	return err
}

// Command returns a program that is ready as it is. It runs in the current
// folder, so that the paths in its arguments hold.
func Command(args ...string) (*Program, error) {
	if _, err := exec.LookPath(args[0]); err != nil {
		return nil, err
	}
	return &Program{command: args}, nil
}
