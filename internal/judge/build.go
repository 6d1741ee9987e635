package judge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A language says how a source file becomes a command. Its functions get the
// source's path, and an empty folder for what is built.
type language struct {
	name  string
	tools []string // the first that is on PATH is used
	// compile returns the tool's arguments. It is nil for a language that needs none.
	compile func(source, dir string) []string
	// fileName, if set, is what the source is called while it is compiled.
	fileName string
	command  func(tool, source, dir string) ([]string, error)
}

// program is what a compiler writes. Windows needs the extension, and no other system minds it.
func program(dir string) string { return filepath.Join(dir, "program.exe") }

func compiled(_, _, dir string) ([]string, error) { return []string{program(dir)}, nil }

func optimised(source, dir string) []string {
	return []string{"-O2", "-o", program(dir), source, "-lm"}
}

func goBuild(source, dir string) []string { return []string{"build", "-o", program(dir), source} }

func javac(source, dir string) []string { return []string{"-encoding", "UTF-8", "-d", dir, source} }

var (
	// The go command would take "joc_test.go" for a test, and pass over "_joc.go".
	golang = language{name: "Go", tools: []string{"go"}, compile: goBuild, fileName: "main.go", command: compiled}
	c      = language{name: "C", tools: []string{"gcc", "clang", "cc"}, compile: optimised, command: compiled}
	cpp    = language{name: "C++", tools: []string{"g++", "clang++", "c++"}, compile: optimised, command: compiled}
	python = language{name: "Python", tools: []string{"python3", "python", "py"}, command: pythonCommand}
	java   = language{name: "Java", tools: []string{"javac"}, compile: javac, command: javaCommand}

	languages = map[string]language{
		".go": golang, ".c": c, ".cc": cpp, ".cpp": cpp, ".cxx": cpp, ".py": python, ".java": java,
	}
)

func pythonCommand(python, source, _ string) ([]string, error) {
	return []string{python, "-B", source}, nil // -B leaves no __pycache__ beside the source
}

// javaCommand runs the class that has the file's name, or else the class Main.
func javaCommand(compiler, source, dir string) ([]string, error) {
	// The java beside the compiler can run what that wrote; another on PATH may be older.
	java, err := exec.LookPath(filepath.Join(filepath.Dir(compiler), "java"))
	if err != nil {
		if java, err = exec.LookPath("java"); err != nil {
			return nil, err
		}
	}
	classes := map[string]string{} // each one's full name, by its short one
	err = fs.WalkDir(os.DirFS(dir), ".", func(file string, _ fs.DirEntry, err error) error {
		if name, ok := strings.CutSuffix(file, ".class"); ok {
			classes[path.Base(name)] = strings.ReplaceAll(name, "/", ".")
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	own := strings.TrimSuffix(filepath.Base(source), filepath.Ext(source))
	for _, name := range []string{own, "Main"} {
		if class, ok := classes[name]; ok {
			return []string{java, "-Xss64m", "-cp", dir, class}, nil
		}
	}
	return nil, &CompileError{fmt.Sprintf("found no class %s or Main, expected one with the method main", own)}
}

// A CompileError holds what a compiler said of a source that it refused.
type CompileError struct{ Output string }

func (e *CompileError) Error() string { return "compile error:\n" + e.Output }

// Build makes a source file ready to run, with the tools on PATH. If the fault is
// the source's own, the error is a [*CompileError].
func (j *Judge) Build(ctx context.Context, file string) (*Program, error) {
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
	tool, err := lang.tool()
	if err != nil {
		return nil, err
	}
	dir, err := j.guard.TempDir()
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

func (l language) tool() (string, error) {
	for _, name := range l.tools {
		if tool, err := exec.LookPath(name); err == nil {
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
	copyName := cmp.Or(lang.fileName, name)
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
