package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"gridbook/internal/dev/testenv"
	"gridbook/solvers/tromino"
)

// A solveRun is "gridbook solve" in a folder of its own, on pipes that stay open.
type solveRun struct {
	*exec.Cmd
	in     io.Writer
	out    *bufio.Reader
	stderr bytes.Buffer
}

func newSolveRun(t *testing.T, args ...string) *solveRun {
	t.Helper()
	binary := testenv.Binary(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // so that a hang fails
	t.Cleanup(cancel)
	r := &solveRun{Cmd: exec.CommandContext(ctx, binary, append([]string{"solve"}, args...)...)}
	r.Dir, r.Stderr = t.TempDir(), &r.stderr
	in, err := r.StdinPipe()
	solveMust(t, err)
	out, err := r.StdoutPipe()
	solveMust(t, err)
	r.in, r.out = in, bufio.NewReader(out)
	return r
}

func solveMust(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// interrupt presses Ctrl-C, and expects the run to end with status 1.
func (r *solveRun) interrupt(t *testing.T) {
	t.Helper()
	solveMust(t, r.Process.Signal(os.Interrupt))
	if err := r.Wait(); r.ProcessState.ExitCode() != 1 {
		t.Fatalf("ended with %v, want exit status 1; it said %q", err, &r.stderr)
	}
}

// awaitOutput waits until the folder has a temporary file of at least size bytes.
func (r *solveRun) awaitOutput(t *testing.T, size int64) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		entries, _ := os.ReadDir(r.Dir)
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && entry.Name() != "out" && info.Size() >= size {
				return
			}
		}
	}
	t.Fatal("nothing was written")
}

// onlyFile returns the file "out", which must be all that the folder holds.
func (r *solveRun) onlyFile(t *testing.T) string {
	t.Helper()
	if entries, _ := os.ReadDir(r.Dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
	data, err := os.ReadFile(filepath.Join(r.Dir, "out"))
	solveMust(t, err)
	return string(data)
}

// awaitText reads until it has seen want, and returns all that it read.
func awaitText(t *testing.T, r *bufio.Reader, want string) string {
	t.Helper()
	var seen []byte
	for !bytes.HasSuffix(seen, []byte(want)) {
		c, err := r.ReadByte()
		if err != nil {
			t.Fatalf("read %q and then %v, want %q", seen, err, want)
		}
		seen = append(seen, c)
	}
	return string(seen)
}

var firstCases = map[string][2]string{
	"joc":       {"1 2\n.C\n1\n1 1\n", "ANA\n"},
	"tromino":   {"2\n2\n0 0\n", "CASE:1\n0\t1\n1\t1\n"},
	"crossword": {"1 2 1\n..\nhi\n", "hi\n\n"},
}

func TestSolveAnswersACaseBeforeTheNextIsTyped(t *testing.T) {
	for problem, c := range firstCases {
		r := newSolveRun(t, problem)
		solveMust(t, r.Start())
		fmt.Fprint(r.in, c[0])
		awaitText(t, r.out, c[1])
		if r.interrupt(t); r.stderr.String() != "gridbook: interrupted\n" {
			t.Errorf("%s: said %q", problem, &r.stderr)
		}
	}
}

func TestSolveInterruptedKeepsTheAnsweredCases(t *testing.T) {
	for problem, c := range firstCases {
		r := newSolveRun(t, problem, "-o", "out")
		solveMust(t, r.Start())
		fmt.Fprint(r.in, c[0]+"2")
		r.awaitOutput(t, 1)
		if r.interrupt(t); r.onlyFile(t) != c[1] {
			t.Errorf("%s: kept %q, want %q", problem, r.onlyFile(t), c[1])
		}
	}
}

func TestSolveInterruptedBeforeAnyAnswerKeepsTheEarlierFile(t *testing.T) {
	r := newSolveRun(t, "joc", "-o", "out")
	solveMust(t, os.WriteFile(filepath.Join(r.Dir, "out"), []byte("earlier"), 0o600))
	solveMust(t, r.Start())
	r.awaitOutput(t, 0)
	if r.interrupt(t); r.onlyFile(t) != "earlier" {
		t.Errorf("the file holds %q", r.onlyFile(t))
	}
}

func TestSolveInterruptedInACaseFinishesIt(t *testing.T) {
	const n = 1024
	r := newSolveRun(t, "tromino", "-o", "out")
	solveMust(t, r.Start())
	fmt.Fprint(r.in, "100\n"+strings.Repeat("1024 0 0\n", 99))
	r.awaitOutput(t, 1)
	r.interrupt(t)
	got := r.onlyFile(t)
	cases := strings.Count(got, "CASE:")
	whole := tromino.MustSolve(n, tromino.Cell{}).String()
	if strings.Count(got, "\n") != cases*(n+1) || !strings.HasSuffix(got, whole) {
		t.Errorf("the last of %d cases is not whole", cases)
	}
}

func TestSolveInterruptedWhileNoOneReads(t *testing.T) {
	r := newSolveRun(t, "tromino")
	solveMust(t, r.Start())
	fmt.Fprint(r.in, "1 4096 0 0\n")
	awaitText(t, r.out, "CASE:1\n")
	r.interrupt(t)
}

func TestSolveTimeoutEndsAWaitForInput(t *testing.T) {
	r := newSolveRun(t, "tromino", "--timeout", "2s", "-o", "out")
	fmt.Fprint(r.in, firstCases["tromino"][0])
	const want = "time ran out after 2s, before case 2"
	if err := r.Run(); r.ProcessState.ExitCode() != 1 || !strings.Contains(r.stderr.String(), want) {
		t.Errorf("ended with %v, and said %q", err, &r.stderr)
	}
	if got := r.onlyFile(t); got != firstCases["tromino"][1] {
		t.Errorf("kept %q", got)
	}
}

func TestSolveShowsProgressOnATerminal(t *testing.T) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("needs a pseudo-terminal: %v", err)
	}
	defer screen.Close()
	solveMust(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	solveMust(t, err)
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(number), os.O_RDWR|syscall.O_NOCTTY, 0)
	solveMust(t, err)

	r := newSolveRun(t, "tromino")
	r.Stderr, r.Env = terminal, append(os.Environ(), "TERM=xterm")
	solveMust(t, r.Start())
	terminal.Close()
	fmt.Fprint(r.in, firstCases["tromino"][0])
	shown := bufio.NewReader(screen)
	awaitText(t, shown, "case 2")
	r.interrupt(t)
	if rest := awaitText(t, shown, "gridbook: interrupted"); !strings.HasSuffix(rest, "\rgridbook: interrupted") {
		t.Errorf("the progress was not erased: %q", rest)
	}
}

// The memory is read while the process waits for another case: what the system
// reports after its end would include this test's own. The pages of the binary
// are left out, since the system maps as many as it likes and can drop them at will.
func TestSolveMemory(t *testing.T) {
	rows := strings.Repeat(strings.Repeat(".C#.B", 20)+"\n", 100)
	board := "100 100\n" + rows + "100\n" + strings.Repeat("1 1\n", 100)
	for _, c := range []struct {
		problem, in string
		lines       int
	}{
		{"joc", strings.Repeat(board, 4000), 4000 * 100},
		{"tromino", "9999\n" + strings.Repeat("64 3 4\n", 2000) + "4096 1 2\n", 2000*65 + 4097},
	} {
		r := newSolveRun(t, c.problem)
		solveMust(t, r.Start())
		go fmt.Fprint(r.in, c.in)
		lines := bufio.NewScanner(r.out)
		for range c.lines {
			if !lines.Scan() {
				t.Fatalf("%s: the output ended early: %v", c.problem, lines.Err())
			}
		}
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", r.Process.Pid))
		solveMust(t, err)
		r.interrupt(t)
		sizes := regexp.MustCompile(`(?s)VmHWM:\s*(\d+) kB.*RssFile:\s*(\d+) kB`).FindStringSubmatch(string(status))
		if sizes == nil {
			t.Skip("this system does not report peak memory")
		}
		peak, _ := strconv.Atoi(sizes[1])
		binary, _ := strconv.Atoi(sizes[2])
		if kB := peak - binary; kB > 16_000 {
			t.Errorf("%s: peak memory was %d kB, over half the judge's 32 MB", c.problem, kB)
		}
	}
}
