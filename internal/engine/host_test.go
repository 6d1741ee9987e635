package engine_test

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/engine/output"
)

func TestBuildsAsWebAssembly(t *testing.T) {
	t.Parallel()
	list := exec.Command("go", "list", "-trimpath", "-export", "-deps", ".")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.CombinedOutput()
	packages := strings.Fields(string(out))
	if err != nil || !slices.Contains(packages, "gridbook/internal/cell") {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, unwanted := range []string{"os/exec", "net", "gridbook/internal/host/cache"} {
		if slices.Contains(packages, unwanted) {
			t.Errorf("a page would hold %s", unwanted)
		}
	}
}

// An interpreter is an Executor of wasip1 programs, and their Store.
type interpreter struct{ dir string }

func (interpreter) Dir() string                            { return "/values" }
func (i interpreter) ReadFile(name string) ([]byte, error) { return os.ReadFile(i.dir + "/" + name) }
func (i interpreter) Remove(name string)                   { _ = os.Remove(i.dir + "/" + name) }

type consoleWriter struct {
	console *output.Console
	stream  string
}

func (w consoleWriter) Write(data []byte) (int, error) {
	w.console.Write(w.stream, string(data))
	return len(data), nil
}

func (i interpreter) Run(ctx context.Context, job engine.Job) (engine.Exit, error) {
	module, err := os.ReadFile(job.Path)
	if err != nil {
		return engine.Exit{}, err
	}
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigInterpreter())
	defer runtime.Close(ctx)
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	config := wazero.NewModuleConfig().WithArgs(append([]string{job.Path}, job.Args...)...).
		WithStdout(consoleWriter{job.Console, output.Stdout}).WithStderr(consoleWriter{job.Console, output.Stderr}).
		WithFSConfig(wazero.NewFSConfig().WithDirMount(i.dir, i.Dir())).WithRandSource(rand.Reader)
	for _, entry := range job.Env {
		name, value, _ := strings.Cut(entry, "=")
		config = config.WithEnv(name, value)
	}
	_, err = runtime.InstantiateWithConfig(ctx, module, config)
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return engine.Exit{Code: int(exit.ExitCode())}, nil
	}
	return engine.Exit{}, err
}

// openHosted starts a session whose programs are WebAssembly, as a page's are.
func openHosted(t *testing.T) *notebook {
	compiler, err := native.NewWasiCompiler(native.Config{Library: testenv.Library(t), Dir: t.TempDir(), Env: []string{"GOPROXY=off"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { compiler.Close() })
	in := interpreter{t.TempDir()}
	host := engine.Host{Compiler: compiler, Executor: in, Store: in, Place: "a page", Batch: true}
	return &notebook{Session: &native.Session{Session: engine.NewSession(host)}, t: t}
}

// below runs the last of some cells, below the others.
func (n *notebook) below(sources ...string) outcome {
	n.t.Helper()
	above := []engine.Request{}
	for i, source := range sources[:len(sources)-1] {
		above = append(above, engine.Request{Name: "cell " + string(rune('A'+i)), Source: source})
	}
	return n.send(n.t.Context(), engine.Request{Source: sources[len(sources)-1], Above: above})
}

func TestHostedSession(t *testing.T) {
	t.Parallel()
	n := openHosted(t)
	n.fail("func f() {}\n!echo", engine.Unsupported, "cell 1, line 2: a shell command cannot run in a page")
	n.fail(`import "C"`, engine.Unsupported, "cgo cannot run in a page")

	got := n.below("func f() int { return 1 }\nfunc gone() {}", "%rm gone\n!exit\nfunc f() int { panic(`second`) }",
		"func (", "%%\nprint(`before`)\nf()")
	if got.err == nil || got.err.Error() != "cell B, line 3: panic: second" || got.stream("stderr") != "before" {
		t.Error(got)
	}
	got = n.below("%%\n_, _ = f, gone")
	if got.err == nil || len(got.err.Faults) != 2 || got.err.Faults[1] != (engine.Fault{"cell 4", 2, 11, "undefined: gone"}) {
		t.Error(got)
	}
}

func TestRerun(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	var built *engine.Built
	n.want("func unit() string { return `cm` }", "")
	n.send(t.Context(), engine.Request{Source: "print(os.Getenv(`SIDE`), unit())", Built: func(b *engine.Built) { built = b }})
	n.want("func unit() string { return `mm` }", "")
	var got string
	emit := func(e engine.Event) { got += e.(engine.Stream).Text }
	if err := n.Rerun(t.Context(), built, engine.Request{Env: []string{"SIDE=8"}, Emit: emit}); err != nil || got != "8cm" {
		t.Errorf("got %q, %v", got, err)
	}
	n.want("print(os.Getenv(`SIDE`), unit())", "stderr: mm\n")

	// The cache drops a program that has not been used for a while.
	if err := os.Remove(built.Path); err != nil {
		t.Fatal(err)
	}
	got = ""
	if err := n.Rerun(t.Context(), built, engine.Request{Env: []string{"SIDE=9"}, Emit: emit}); err != nil || got != "9cm" {
		t.Errorf("with its program gone: got %q, %v", got, err)
	}
}

func TestValuesOfCellsAbove(t *testing.T) {
	t.Parallel()
	n := openHosted(t)
	sources := []string{
		"var broken = len(missing)",
		"list := []int{1}\ndouble := func() { list = append(list, list...) }\nerr := fmt.Errorf(`no`)",
		"unrelated := 1",
		"double()",
		"double()\npanic(`a cell that fails changes nothing`)",
	}
	var ran string
	check := func(source, want, wantRan string) {
		t.Helper()
		ran = ""
		above := []engine.Request{}
		for i, source := range sources {
			name := string(rune('A' + i))
			above = append(above, engine.Request{Name: name, Source: source, Built: func(*engine.Built) { ran += name }})
		}
		if got := n.send(t.Context(), engine.Request{Source: source, Above: above}).String(); !strings.HasPrefix(got, want) {
			t.Errorf("%s\ngave\n%s\nwant\n%s", source, got, want)
		}
		if ran != wantRan {
			t.Errorf("%s\nfirst ran %q, want %q", source, ran, wantRan)
		}
	}
	check("fmt.Println(list, err)", "[1 1] no\n", "BDE")
	check("fmt.Println(list, err)", "[1 1] no\n", "")
	sources = []string{"%%\n", "list := []int{1 / len(os.Args[1:])}"}
	check("fmt.Println(list)", "CompileError (cell 3, line 1: list was not kept from B: that cell failed: panic: ", "B")
}
