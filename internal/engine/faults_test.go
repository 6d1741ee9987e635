package engine_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/engine"
	"gridbook/internal/engine/native"
	"gridbook/internal/engine/output"
)

// withChild is a cell that ignores interrupts, starts a child that does too, and
// prints the child's number and its own.
const withChild = `%%
signal.Ignore(os.Interrupt)
child := exec.Command("sleep", "1000")
child.Stdout = os.Stdout
child.Start()
fmt.Println(child.Process.Pid, os.Getpid())
for {}`

func eventually(t *testing.T, what string, ok func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !ok(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// wantEnded waits for the end of the processes whose numbers are in text.
func wantEnded(t *testing.T, text string) {
	t.Helper()
	if text == "" {
		t.Fatal("no process was named")
	}
	for field := range strings.FieldsSeq(text) {
		pid, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		eventually(t, "the end of process "+field, func() bool {
			stat, _ := os.ReadFile("/proc/" + field + "/stat")
			p, err := os.FindProcess(pid)
			return err != nil || p.Signal(syscall.Signal(0)) != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

func TestInterrupt(t *testing.T) {
	needUnix(t)
	t.Parallel()
	n := open(t, native.Config{})
	n.want("func kept() int { return 7 }", "")
	for _, source := range []string{withChild, "!sleep 1000 & echo $!; wait",
		"%%\nfmt.Println(os.Getpid())\nfmt.Scanln()"} {
		ctx, cancel := context.WithCancel(t.Context())
		o := n.send(ctx, engine.Request{
			Source: source,
			Emit:   func(engine.Event) { time.AfterFunc(200*time.Millisecond, cancel) },
			Input:  func(ctx context.Context, _ string, _ bool) (string, error) { <-ctx.Done(); return "", ctx.Err() },
		})
		cancel()
		if o.err == nil || o.err.Name != engine.Interrupted || !errors.Is(o.err, context.Canceled) {
			t.Fatalf("%s\ngave\n%s", source, o)
		}
		wantEnded(t, o.stream("stdout"))
	}
	n.want("%%\nprintln(kept())", "stderr: 7\n")
}

func TestChildrenEndWithTheCell(t *testing.T) {
	needUnix(t)
	t.Parallel()
	wantEnded(t, open(t, native.Config{}).run("!sleep 1000 & echo $!").stream("stdout"))
}

func TestTimeout(t *testing.T) {
	t.Parallel()
	o := open(t, native.Config{}).send(t.Context(), engine.Request{Source: "for {}", Timeout: 50 * time.Millisecond})
	if o.err == nil || o.err.Error() != "cell 1: stopped after running for 50ms" ||
		!errors.Is(o.err, context.DeadlineExceeded) {
		t.Fatal(o)
	}
}

func TestCloseEndsARunningCell(t *testing.T) {
	needUnix(t)
	t.Parallel()
	n := open(t, native.Config{})
	scratch := strings.TrimSpace(n.run("!echo $GONB_TMP_DIR").stream("stdout"))
	var closing sync.WaitGroup
	o := n.send(t.Context(), engine.Request{Source: withChild, Emit: func(engine.Event) { closing.Go(func() { n.Close() }) }})
	closing.Wait()
	wantEnded(t, o.stream("stdout"))
	if _, err := os.Stat(filepath.Dir(scratch)); !os.IsNotExist(err) {
		t.Errorf("the temporary folder is still there: %v", err)
	}
	n.fail("1", engine.Interrupted, "interrupted")
}

// ownerVariable makes the test binary run the cell in its value, and nothing else.
const ownerVariable = "GRIDBOOK_TEST_CELL"

func runAsOwner() {
	s, err := native.New(native.Config{Library: testenv.Root()})
	if err == nil {
		err = s.Execute(context.Background(), engine.Request{Source: os.Getenv(ownerVariable),
			Emit: func(e engine.Event) { fmt.Print(e.(engine.Stream).Text) }})
		s.Close()
	}
	if err != nil {
		fmt.Println(err)
	}
}

func owner(source string, env ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(append(os.Environ(), ownerVariable+"="+source), env...)
	return cmd
}

func TestNothingOutlivesAKilledOwner(t *testing.T) {
	needUnix(t)
	t.Parallel()
	tmp := t.TempDir()
	cmd := owner(withChild, "TMPDIR="+tmp)
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	pids, _ := bufio.NewReader(stdout).ReadString('\n')
	during, _ := os.ReadDir(tmp)
	if err := cmd.Process.Kill(); err != nil || len(during) != 1 {
		t.Errorf("killing: %v; temporary files: %v", err, during)
	}
	_ = cmd.Wait()
	wantEnded(t, pids)
	eventually(t, "the temporary folder to go", func() bool {
		left, _ := os.ReadDir(tmp)
		return len(left) == 0
	})
}

func TestProcessesShareACache(t *testing.T) {
	t.Parallel()
	cache := "GRIDBOOK_CACHE=" + t.TempDir()
	var all sync.WaitGroup
	for i := range 4 {
		all.Go(func() {
			out, err := owner(fmt.Sprintf("println(%d)", i%2), cache).CombinedOutput()
			if err != nil || string(out) != fmt.Sprintln(i%2) {
				t.Errorf("process %d: %q, %v", i, out, err)
			}
		})
	}
	all.Wait()
}

func TestEndlessOutput(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	o := n.run(`for { fmt.Print(strings.Repeat("țara", 9999)); time.Sleep(5 * time.Millisecond) }`)
	if o.err == nil || o.err.Name != engine.OutputLimit || !strings.Contains(o.stream("stderr"), "Output cut off") {
		t.Errorf("error %v, stderr %q", o.err, o.stream("stderr"))
	}
	if size := len(o.stream("stdout")); size > output.MaxText || size < output.MaxText-4 {
		t.Errorf("got %d bytes", size)
	}
	// A program that writes a lot and then ends has not failed.
	if o := n.run(`os.Stdout.Write(make([]byte, 30<<20))`); o.err != nil ||
		!strings.Contains(o.stream("stderr"), "Output cut off") {
		t.Errorf("error %v, stderr %q", o.err, o.stream("stderr"))
	}
}

func TestGoMissingOldOrUpgraded(t *testing.T) {
	needUnix(t)
	t.Parallel()
	bin := t.TempDir()
	n := open(t, native.Config{Env: []string{"PATH=" + bin}})
	n.fail("println(1)", engine.SetupError, "the go command is not on PATH: install Go 1.")
	n.want("!echo shells still work", "shells still work\n")

	write(t, filepath.Join(bin, "go"), "#!/bin/sh\necho '{\"GOVERSION\": \"go1.19.2\"}'\n")
	n.fail("println(1)", engine.SetupError, "is go1.19.2, which is too old")

	if err := os.Remove(filepath.Join(bin, "go")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(testenv.Tool(t, "go"), filepath.Join(bin, "go")); err != nil {
		t.Fatal(err)
	}
	n.want("%env PATH "+strconv.Quote(bin+":"+os.Getenv("PATH"))+"\n%%", fmt.Sprintf("Set: PATH=%q\n",
		bin+":"+os.Getenv("PATH")))
	n.want("println(1)", "stderr: 1\n")
}

func TestPlainStdin(t *testing.T) {
	t.Parallel()
	n := open(t, native.Config{})
	const sum = "%%\nfmt.Print(\"numbers? \")\ntotal := 0\nfor {\nvar n int\n" +
		"if _, err := fmt.Scan(&n); err != nil { break }\ntotal += n\n}\nfmt.Println(total)"
	n.want(sum, "numbers? 0\n")

	var printed strings.Builder
	lines := []string{"1 2", "3", "^D"}
	req := engine.Request{Source: sum, Emit: func(e engine.Event) { printed.WriteString(e.(engine.Stream).Text) }}
	req.Input = func(context.Context, string, bool) (string, error) {
		if printed.String() != "numbers? " {
			t.Errorf("asked after printing %q", printed.String())
		}
		line := lines[0]
		lines = lines[1:]
		return line, nil
	}
	if o := n.send(t.Context(), req); o.String() != "numbers? 6\n" {
		t.Error(o)
	}

	if runtime.GOOS == "linux" {
		req = engine.Request{Source: "%with_password\n!sleep 0.3; read word; echo $word; sleep 0.3"}
		asked := 0
		req.Input = func(_ context.Context, _ string, password bool) (string, error) {
			asked++
			return fmt.Sprint(password), nil
		}
		if o := n.send(t.Context(), req); o.String() != "true\n" || asked != 1 {
			t.Errorf("asked %d times, and gave %s", asked, o)
		}
	}
}
