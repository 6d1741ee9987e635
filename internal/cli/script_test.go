package cli_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gridbook/internal/dev/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// TestScripts runs each file of testdata/script against the built binary. Beside
// testscript's own commands, a script can use:
//
//	status N COMMAND...   run COMMAND, and require exit status N
//	[assets]              true if the third-party browser files are at hand
//	$ROOT                 the checkout
func TestScripts(t *testing.T) {
	vars := append(testenv.GoEnv(t),
		"PATH="+filepath.Dir(testenv.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GRIDBOOK_CACHE="+os.Getenv("GRIDBOOK_CACHE"),
		"GRIDBOOK_CACHE_MB="+os.Getenv("GRIDBOOK_CACHE_MB"),
		"GRIDBOOK_ASSETS="+os.Getenv("GRIDBOOK_ASSETS"),
		"ROOT="+testenv.Root(),
	)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			return nil
		},
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"status": status},
		Condition: condition,
	})
}

func condition(name string) (bool, error) {
	if name != "assets" {
		return false, fmt.Errorf("unknown condition %q", name)
	}
	have := os.Getenv("GRIDBOOK_ASSETS") != ""
	if !have && os.Getenv("CI") != "" {
		return false, errors.New("GRIDBOOK_ASSETS is not set")
	}
	return have, nil
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
