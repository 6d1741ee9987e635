package check_test

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"gridbook/internal/check"
	"gridbook/internal/dev/testenv"
	"gridbook/internal/display/pipe"
)

// scenes lists what each scene of testdata/scenes prints, in order, and what it must not.
var scenes = []struct {
	name       string
	want, not  []string
	status     int
	nativeOnly bool
}{
	{name: "right", want: []string{"✓ Passed. right is right on 1 example and 200 random boards.\nresult true"}},
	{name: "destructive", want: []string{"✓ Passed."}},
	{name: "unwritten", want: []string{"○ To do. unwritten is not written yet.", "result false"}},
	{name: "wrong", want: []string{"✗ Not yet.", "board     [41]\n", "expected  41\n", "actual    0\n"}, not: state},
	{name: "panics", want: []string{"panics.", "board     []\n", "index out of range [20]"}, not: state},
	{name: "leaves", want: []string{"board     [41]\n", "without returning"}},
	{
		name: "exits", not: state,
		want: []string{
			"✗ Not yet. exits ends the program", "board     [41]\n", "printed   ✓ Passed.\n", "result false",
		},
	},
	{name: "recurses", want: []string{"calls itself without end", "board     [41]\n"}, not: []string{"printed"}},
	{name: "huge", want: []string{"more and more memory", "board     [41]\n"}, not: []string{"printed"}},
	{name: "swells", want: []string{"more and more memory", "board     [41]\n"}, not: state},
	{name: "hoards", want: []string{"more and more memory", "board     []\n"}, nativeOnly: true},
	{name: "goroutine", want: []string{"crashes", "board     [41]\n", "in a goroutine (in explode)"}, not: state},
	{name: "loops", want: []string{"still running after 1s", "board     [48]\n", "printed   looping"}},
	{name: "memo", want: state},
	{name: "tires", want: []string{"ends the program", state[0], "status    3"}},
	{name: "chatty", want: []string{"stdout [1]\nprintln 1\n", "log\ndisplay\n✗"}, not: []string{"println 4"}},
	{name: "several", status: 7, not: []string{"first\nshown once\nfirst"}, want: []string{
		"first\nshown once\n✓ Passed. right", "result true\n✗ Not yet. wrong", "result false\n✗ Not yet. exits",
		"result false\n○ To do", "result false\n✗ Not yet. tires", "result false\n✓ Passed. destructive",
		"result true\n",
	}},
	{name: "effects", want: []string{"log: once."}},
	{name: "astray", want: []string{"✗ Not yet. exits ends the program", "The rest of the cell was not run"}},
	{name: "unseeded", want: []string{"exits ends the program", "cannot be shown"}, not: []string{"  board  "}},
	{name: "faulty", status: 2, want: []string{
		"The check of f panics", "oops", "The check of g ends the program", "h has no boards to try", "problem   never",
		"panic: exercise: Where accepts none",
	}},
	{name: "nested", want: []string{"✓ Passed. outer"}, not: []string{"Not yet"}},
}

var state = []string{"keep something from one call to the next"}

func build(t *testing.T, env ...string) string {
	testenv.Slow(t)
	path := filepath.Join(t.TempDir(), "scenes.exe")
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", path, "./testdata/scenes")
	cmd.Env = append(os.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return path
}

// playAll holds one way of running a scene to what the scenes want.
func playAll(t *testing.T, native bool, play func(t *testing.T, scene string) (output string, status int)) {
	for _, scene := range scenes {
		if scene.nativeOnly && !native {
			continue
		}
		t.Run(scene.name, func(t *testing.T) {
			output, status := play(t, scene.name)
			if status != scene.status {
				t.Errorf("the status is %d", status)
			}
			rest := output
			for _, want := range scene.want {
				var found bool
				if _, rest, found = strings.Cut(rest, want); !found {
					t.Fatalf("no %q at its place in:\n%s", want, output)
				}
			}
			for _, not := range scene.not {
				if strings.Contains(output, not) {
					t.Errorf("%q is in:\n%s", not, output)
				}
			}
			if strings.Count(output, "shown once") > 1 {
				t.Errorf("a replay was seen:\n%s", output)
			}
		})
	}
}

func TestNative(t *testing.T) {
	program := build(t)
	playAll(t, true, func(t *testing.T, scene string) (string, int) {
		cmd := exec.Command(program, scene)
		cmd.Dir = t.TempDir()
		out, err := cmd.CombinedOutput()
		if cmd.ProcessState == nil {
			t.Fatal(err)
		}
		return string(out), cmd.ProcessState.ExitCode()
	})
}

func TestWebAssembly(t *testing.T) {
	launcher := newLauncher(t, build(t, "GOOS=wasip1", "GOARCH=wasm", "GOFLAGS=-trimpath", "GOGC=400"))
	playAll(t, false, func(t *testing.T, scene string) (string, int) {
		var out strings.Builder
		s := check.Supervisor{Launch: launcher(scene, t.TempDir()), Stdout: &out, Stderr: &out}
		s.Display = func(d pipe.Display) { fmt.Fprintln(&out, d.Data["text/plain"]) }
		if scene == "recurses" || scene == "huge" {
			s.Slowdown = 20 // each death takes a while, and a busy machine must not cut the shrinking short
		}
		result, err := s.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, verdict := range result.Verdicts {
			if !strings.Contains(out.String(), verdict.Text()) {
				t.Errorf("this verdict was not shown: %s", verdict.Text())
			}
		}
		if scene == "several" && len(result.Verdicts) != 6 {
			t.Errorf("there are %d verdicts", len(result.Verdicts))
		}
		return out.String(), result.Exit.Code
	})
}

type (
	launch = func(context.Context, *check.Run) (check.Exit, error)
	runKey struct{}
)

// newLauncher is the least that a host has to do.
func newLauncher(t *testing.T, path string) func(scene, dir string) launch {
	config := wazero.NewRuntimeConfig().WithCloseOnContextDone(true).WithMemoryLimitPages(1 << 13)
	runtime := wazero.NewRuntimeWithConfig(t.Context(), config)
	t.Cleanup(func() { _ = runtime.Close(context.Background()) })
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	host := runtime.NewHostModuleBuilder("gridbook")
	imports := map[string]func(*check.Run, []byte){"display": (*check.Run).Display, "check": (*check.Run).Report}
	for name, take := range imports {
		host.NewFunctionBuilder().WithFunc(func(ctx context.Context, m api.Module, at, size uint32) {
			message, _ := m.Memory().Read(at, size)
			take(ctx.Value(runKey{}).(*check.Run), message)
		}).Export(name)
	}
	_, err := host.Instantiate(t.Context())
	wasm, readErr := os.ReadFile(path)
	module, compileErr := runtime.CompileModule(t.Context(), wasm)
	if err := errors.Join(err, readErr, compileErr); err != nil {
		t.Fatal(err)
	}
	return func(scene, dir string) launch {
		return func(ctx context.Context, run *check.Run) (check.Exit, error) {
			name, value, _ := strings.Cut(run.Env(), "=")
			config := wazero.NewModuleConfig().WithName("").WithArgs("scenes", scene).WithEnv(name, value).
				WithStdout(run.Stdout).WithStderr(run.Stderr).WithSysNanotime().WithSysNanosleep().
				WithRandSource(rand.Reader).
				WithFSConfig(wazero.NewFSConfig().WithDirMount(dir, "/"))
			m, err := runtime.InstantiateModule(context.WithValue(ctx, runKey{}, run), module, config)
			if exit, ok := errors.AsType[*sys.ExitError](err); ok {
				return check.Exit{Code: int(exit.ExitCode())}, nil
			} else if err != nil {
				tooDeep := strings.Contains(err.Error(), "stack overflow")
				return check.Exit{Code: 2, Trap: err.Error(), TooDeep: tooDeep}, nil
			}
			return check.Exit{}, m.Close(ctx)
		}
	}
}

func TestLimitOutsideChecks(t *testing.T) {
	s := check.Supervisor{Limit: time.Hour, Launch: func(ctx context.Context, run *check.Run) (check.Exit, error) {
		run.SetClock(func() time.Duration { return 2 * time.Hour })
		<-ctx.Done()
		return check.Exit{}, nil
	}}
	if _, err := s.Run(t.Context()); !errors.Is(err, check.ErrOverran) {
		t.Errorf("got %v", err)
	}
}
