package judge_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/judge"
	"gridbook/internal/problem"
	"gridbook/kernel_ext/exercise/contest"
)

// ample is a limit that no program which is fast enough misses on a busy machine.
const ample = 2 * time.Minute

func newJudge(t *testing.T, suite contest.Suite, limit time.Duration) *judge.Judge {
	j := testenv.Value(judge.New(suite, limit))
	t.Cleanup(func() { j.Close() })
	return j
}

// TestRightProgramsAreAccepted judges each testdata/PROBLEM/right.*, and the program that goes into its package.
func TestRightProgramsAreAccepted(t *testing.T) {
	testenv.Slow(t)
	tools := map[string][]string{
		".go": {"go"}, ".c": {"gcc", "clang"}, ".cpp": {"g++", "clang++"}, ".py": {"python3"}, ".java": {"javac"},
	}
	for _, p := range problem.All {
		suite := testenv.Value(contest.SuiteOf(p.Tests, 0))
		files := testenv.Value(filepath.Glob(filepath.Join("testdata", p.Name, "right.*")))
		for _, file := range append(files, filepath.Join("sources", p.Name+".cpp")) {
			t.Run(filepath.ToSlash(file), func(t *testing.T) {
				t.Parallel()
				testenv.Tool(t, tools[filepath.Ext(file)]...)
				j := newJudge(t, suite, ample)
				program := testenv.Value(j.Build(t.Context(), file))
				for _, test := range slices.Concat(suite.Samples, suite.Tests) {
					if r := testenv.Value(j.Run(t.Context(), program, test)); r.Verdict != judge.Accepted {
						t.Fatalf("%s: %s", test.Name, r.Report())
					}
				}
			})
		}
	}
}

// TestWrongProgramsAreCaught makes each fault of testdata/PROBLEM/wrong.txt in the
// right Go program. A paragraph there is "fault | verdict | a test that gives it",
// and then pairs of lines: some source, and what replaces it, with ¶ for a new line.
func TestWrongProgramsAreCaught(t *testing.T) {
	testenv.Slow(t)
	for _, p := range problem.All {
		right := string(testenv.Value(os.ReadFile(filepath.Join("testdata", p.Name, "right.go"))))
		list := string(testenv.Value(os.ReadFile(filepath.Join("testdata", p.Name, "wrong.txt"))))
		faults := strings.Split(strings.TrimSpace(list), "\n\n")
		if len(faults) < 5 {
			t.Errorf("%s has %d wrong programs, want at least 5", p.Name, len(faults))
		}
		for _, fault := range faults {
			lines := strings.Split(fault, "\n")
			title := strings.Split(lines[0], " | ")
			t.Run(p.Name+" "+title[0], func(t *testing.T) {
				t.Parallel()
				catch(t, testenv.Value(contest.SuiteOf(p.Tests, 0)), edited(t, right, lines[1:]), judge.Verdict(title[1]), title[2])
			})
		}
	}
}

func edited(t *testing.T, source string, pairs []string) (file string) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		if n := strings.Count(source, pairs[0]); n != 1 {
			t.Fatalf("the right program has %q %d times", pairs[0], n)
		}
		source = strings.Replace(source, pairs[0], strings.ReplaceAll(pairs[1], "¶", "\n"), 1)
	}
	file = filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(file, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

// catch sees that a program gets a verdict on the named test, and that a wrong answer is cut down.
func catch(t *testing.T, suite contest.Suite, file string, want judge.Verdict, name string) {
	limit := ample
	if want == judge.TimeLimit {
		limit = 2 * time.Second // the right program takes milliseconds, and these would take years
	}
	j := newJudge(t, suite, limit)
	program := testenv.Value(j.Build(t.Context(), file))
	for _, test := range slices.Concat(suite.Samples, suite.Tests) {
		if test.Name != name {
			continue
		}
		first := testenv.Value(j.Run(t.Context(), program, test))
		if first.Verdict != want {
			t.Fatalf("%s gets %q, want %q", name, first.Verdict, want)
		}
		if want != judge.WrongAnswer || len(first.Input) > 3000 {
			return // these take hundreds of runs to cut down
		}
		smallest := testenv.Value(j.Shrink(t.Context(), program, first))
		if smallest.Verdict != want || len(smallest.Input) > min(len(first.Input), 100) {
			t.Errorf("%s was cut down to %s", name, smallest.Report())
		}
		return
	}
	t.Fatalf("no test is named %s", name)
}
