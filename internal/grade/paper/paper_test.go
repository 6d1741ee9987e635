package paper

import (
	"fmt"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/notebook/ipynb"
)

// packages is a catalog of a few packages, which export anything.
type packages struct{}

func (packages) Exports(string) []string   { return []string{"Exit", "Pointer"} }
func (packages) Inert(string) bool         { return true }
func (packages) Standard(path string) bool { return !strings.HasPrefix(path, "gridbook/") }
func (packages) Named(name string) []string {
	if name == "exercise" {
		return []string{exercisePackage}
	}
	if name == "joc" {
		return []string{"gridbook/solvers/joc"}
	}
	if slices.Contains([]string{"fmt", "os", "reflect", "syscall", "unsafe"}, name) {
		return []string{name}
	}
	return nil
}

func notebook(sources ...string) *ipynb.Notebook {
	nb := ipynb.New()
	for i, source := range sources {
		nb.Cells = append(nb.Cells, ipynb.Cell{Type: ipynb.Code, Source: source, Number: i + 1})
	}
	return nb
}

const (
	given    = "type pair struct{ a, b int }\n\nfunc trusted(n int) int { return len(fmt.Sprint(pair{n, n})) }"
	solution = "func f(n int) int {\n\t// BEGIN SOLUTION\n\treturn teachersOwn\n\t// END SOLUTION\n}"
	check    = "%%\nexercise.Compare(\"f\", boards, f, trusted)"
)

// trial returns the trial of a hand-in that has the given cell, the student's, and the check.
func trial(t testing.TB, sources ...string) *Trial {
	l, err := Read(notebook(given, solution, check), packages{})
	if err != nil || len(l.Questions) != 1 {
		t.Fatalf("%v, with the questions %v", err, l.Questions)
	}
	handIn := notebook(slices.Concat([]string{given}, sources, []string{check})...)
	return l.place(handIn).read().Trials(l.Questions[0])[0]
}

func TestWhatIsTaken(t *testing.T) {
	const f = "func f(n int) int { return g(n) }\n"
	for name, tt := range map[string]struct {
		cells           []string
		has, lacks      string
		fault           string
		needsOwnProgram bool
	}{
		"a helper": {
			cells: []string{f, "func g(n int) int { return 41 }\nfunc h() { 42 }"},
			has:   "41", lacks: "42",
		},
		"the last version": {
			cells: []string{"func f(int) int { return 41 }", "func f(int) int { return 42 }"},
			has:   "42", lacks: "41",
		},
		"a builtin's name": {
			cells: []string{"func len(int) int { return 0 }\nfunc f(n int) int { return len(n) }"},
			lacks: "func len(",
		},
		"a given name": {
			cells: []string{"func trusted(int) int { return 0 }\nvar f = trusted"},
			has:   "f = trusted" + privateMark, needsOwnProgram: true,
		},
		"a String method": {
			cells: []string{f, "func (pair) String() string { return \"41\" }\nfunc (pair) own() { 42 }"},
			has:   "42", lacks: "41",
		},
		"through an alias": {
			cells: []string{"type p = pair\nfunc (p) String() string { return \"41\" }",
				"func f(int) int { return p{}.a }"},
			lacks: "41",
		},
		"a directive": {
			cells: []string{"//go:linkname g runtime.g\nfunc g(int) int\n" + f + "//line x.go:1"},
			lacks: "linkname",
		},
		"an init": {
			cells: []string{"var t int\nfunc init() { t = 41 }",
				"func init_b() { os.Exit(42) }\nfunc f(int) int { return t }"},
			has: "41", lacks: "42", needsOwnProgram: true,
		},
		"the harness": {
			cells: []string{"func f(int) int { milestoneˋ(2); return 0 }"},
			has:   "milestoneˋ" + unknownMark, needsOwnProgram: true,
		},
		"a renamed import": {
			cells: []string{"import fmt \"unsafe\"", "func f(int) int { return fmt.Sizeof(0) }"},
			fault: "package unsafe",
		},
		"a dot import": {
			cells: []string{"import . \"unsafe\"\nfunc f(int) int { return Pointer(nil) }"},
			lacks: "unsafe",
		},
		"reflection": {
			cells: []string{"func f(n int) int { return reflect.ValueOf(n).Len() }"},
			fault: "reflect.ValueOf",
		},
		"a pointer": {
			cells: []string{"func f(n int) int { return v.UnsafePointer() }"},
			fault: "UnsafePointer",
		},
		"a pointer's type, by inference": {
			cells: []string{"func f(n int) int { return argumentOf(v.SetPointer) }"},
			fault: "SetPointer",
		},
		"the names of the program's functions": {
			cells: []string{"import \"log/slog\"\nfunc f(int) int { return slog.Record{PC: 1}.Source().Line }"},
			has:   "log/slog", needsOwnProgram: true,
		},
		"a download": {
			cells: []string{"import \"example.com/x\"\nfunc f(int) int { return x.Y }"},
			fault: "package example.com/x",
		},
	} {
		t.Run(name, func(t *testing.T) {
			trial := trial(t, tt.cells...)
			if tt.fault != "" {
				if len(trial.Faults) == 0 || !strings.Contains(trial.Faults[0].Msg, tt.fault) {
					t.Errorf("the faults are %v", trial.Faults)
				}
				return
			}
			program := strings.Join(Program(trial).Files, "\n")
			hasUnwanted := tt.lacks != "" && strings.Contains(program, tt.lacks) ||
				strings.Contains(program, "teachersOwn")
			if len(trial.Faults) > 0 || !strings.Contains(program, tt.has) || hasUnwanted {
				t.Errorf("with the faults %v:\n%s", trial.Faults, program)
			}
			if _, shares := trial.Seated(1); shares == tt.needsOwnProgram {
				t.Errorf("sharing a program is %v", shares)
			}
		})
	}
}

func TestASubmittedProgramHasOnlyTheStandardLibrary(t *testing.T) {
	const (
		given = "func solve() int { return joc.Solve() }"
		check = "%%\nsolve()\nexercise.Submit(\"f\", joc.Tests, f)"
	)
	l, err := Read(notebook(given, solution, check), packages{})
	if err != nil {
		t.Fatal(err)
	}
	for answer, want := range map[string]string{
		"func f(int) int { solve := len(fmt.Sprint()); return solve }":             "",
		"func f(int) int { return g() }\nfunc g() int { return joc.Solve() }":      "cell 2, line 2",
		"func f(int) int { return solve() }":                                       "the lesson's cell 1, line 1",
		"var n int\nfunc init() { n = joc.Solve() }\nfunc f(int) int { return n }": "cell 2, line 2",
	} {
		if want != "" {
			want += ": a judge has only Go's standard library, and this needs package gridbook/solvers/joc"
		}
		faults := l.place(notebook(given, answer, check)).read().Trials(l.Questions[0])[0].Faults
		if got := fmt.Sprint(faults); got != "["+want+"]" {
			t.Errorf("%s\ngot %s, want [%s]", answer, got, want)
		}
	}
}

func TestHiddenValuesStayOutOfPublicRuns(t *testing.T) {
	for hidden, programs := range map[string]int{"var got = f(86753)": 2, "const got = 7": 2, "func got() {}": 1} {
		test := "// BEGIN HIDDEN TESTS\n" + hidden + "\n// END HIDDEN TESTS\n" +
			check + "\n// BEGIN HIDDEN TESTS\nprintln(got)\n// END HIDDEN TESTS"
		l, err := Read(notebook(given, solution, test), packages{})
		if err != nil {
			t.Fatal(err)
		}
		work := l.place(notebook(given, "func f(n int) int { println(n); return n }")).read()
		trials := work.Trials(l.Questions[0])
		if got := len(Group(trials)); len(trials) != 2 || got != programs {
			t.Errorf("with %s, %d trials are in %d programs, want %d", hidden, len(trials), got, programs)
		}
	}
}

func TestAHandInPastALimitIsRefused(t *testing.T) {
	l, _ := Read(notebook(given, solution, check), packages{})
	for source, want := range map[string]string{
		"var (\n" + strings.Repeat("a = b\n", 100_000): "more than 50000 words and signs",
		"// " + strings.Repeat("a", maxCode):           "more than 1 MB",
	} {
		if _, err := l.Take(notebook(given, source, check)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLikeness(t *testing.T) {
	const first = "func f(n int) int {\n\ttotal := 0\n\tfor i := range n {\n\t\ttotal += g(i) * 3\n\t}\n" +
		"\treturn total\n}\nfunc g(x int) int { return x*x + trusted(x) }"
	const renamed = "func sq(v int) int { return v * v + trusted(v) } // mine\n" +
		"func f(m int) int { s := 0; for k := range m { s += sq(k)*3 }; return s }"
	likeness := func(source string) string { return trial(t, source).Answer().Likeness }
	if a := likeness(first); a == "" || a != likeness(renamed) || a == likeness(strings.Replace(first, "3", "4", 1)) {
		t.Error("likeness depends on names and layout, or not on the code")
	}
	if likeness("func f(n int) int { return n }") != "" {
		t.Error("a very short answer can be flagged")
	}
}

// FuzzHandIn holds that no text crashes the marker, and that a sound trial has no
// comment of the student's, nor an import that is refused.
func FuzzHandIn(f *testing.F) {
	const seed = "import u \"unsafe\"\ntype T[K any] struct{ pair }\nvar ( a, b = 1, T[int]{pair: pair{a: 1}} )\n" +
		"const ( c = iota; d )\n//go:noinline\nfunc (t *T[K]) m() string { return `x\n%y` /* z */ }\n" +
		"func f(n int) int { b.m(); return a + d }\nfunc main() { f(1) }"
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		from, to := random.IntN(len(seed)), random.IntN(len(seed))
		f.Add(seed[:from] + seed[min(from+to%9, len(seed)):])
		f.Add(seed[:from])
	}
	f.Fuzz(func(t *testing.T, source string) {
		trial := trial(t, source)
		trial.Answer()
		if trial.Seated(2); len(trial.Faults) > 0 {
			return
		}
		for _, text := range Program(trial).Files[1:] {
			file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments)
			if err != nil {
				t.Fatalf("%v:\n%s", err, text)
			}
			isOneDecl := len(file.Decls) == len(file.Imports)+1
			if len(file.Comments) > 1 || !isOneDecl || strings.Contains(text, ` "unsafe"`+"\n") {
				t.Fatalf("this got through:\n%s", text)
			}
		}
	})
}
