package cli_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gridbook/internal/dev/testenv"
)

// TestSolveFiles runs "gridbook solve PROBLEM" on each testdata/solve/PROBLEM/NAME.in.
// It must print NAME.out or, if NAME starts with "refuse-", exit 2. Its
// messages must be NAME.err, if there is one, and otherwise none.
func TestSolveFiles(t *testing.T) {
	for _, in := range solveInputs(t, filepath.Join("testdata", "solve", "*")) {
		problem := filepath.Base(filepath.Dir(in))
		t.Run(problem+"/"+filepath.Base(in), func(t *testing.T) { checkSolve(t, problem, in) })
	}
}

func TestSolvePublishedTilings(t *testing.T) {
	for _, in := range solveInputs(t, testenv.Shared(t, "tromino")) {
		t.Run(filepath.Base(in), func(t *testing.T) { checkSolve(t, "tromino", in) })
	}
}

func solveInputs(t *testing.T, dirs string) []string {
	t.Helper()
	inputs, err := filepath.Glob(filepath.Join(dirs, "*.in"))
	if err != nil || len(inputs) == 0 {
		t.Fatalf("no inputs in %s: %v", dirs, err)
	}
	return inputs
}

func checkSolve(t *testing.T, problem, in string) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(testenv.Binary(t), "solve", problem, filepath.Base(in))
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Dir(in), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	stem, status := strings.TrimSuffix(in, ".in"), 0
	if strings.HasPrefix(filepath.Base(in), "refuse-") {
		status = 2
	} else if want, err := os.ReadFile(stem + ".out"); err != nil || !bytes.Equal(stdout.Bytes(), want) {
		t.Errorf("printed:\n%s\nwant (%v):\n%s", &stdout, err, want)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		t.Errorf("exit status %d, want %d", got, status)
	}
	if want, _ := os.ReadFile(stem + ".err"); !bytes.Equal(stderr.Bytes(), want) {
		t.Errorf("said %q, want %q", &stderr, want)
	}
}
