package assignment

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/cell"
	"gridbook/internal/notebook/ipynb"
)

// packages is a catalog of a few packages.
type packages struct{}

func (packages) Exports(string) []string   { return []string{"Exit", "Pointer"} }
func (packages) Inert(string) bool         { return true }
func (packages) Standard(path string) bool { return !strings.HasPrefix(path, "gridbook/") }
func (packages) Named(name string) []string {
	if slices.Contains([]string{"fmt", "os", "reflect", "syscall", "unsafe"}, name) {
		return []string{name}
	}
	return map[string][]string{"exercise": {"gridbook/kernel_ext/exercise"}, "joc": {"gridbook/solvers/joc"}}[name]
}

func notebook(sources ...string) *ipynb.Notebook {
	nb := ipynb.New()
	for i, source := range sources {
		c := ipynb.Cell{Type: ipynb.Code, Source: source, Number: i + 1}
		if prose, ok := strings.CutPrefix(source, "md:"); ok {
			c.Type, c.Source = ipynb.Markdown, prose
		}
		nb.Cells = append(nb.Cells, c)
	}
	return nb
}

const (
	given = "type pair struct{ a, b int }\n\nvar limit = 7\n\nfunc (pair) sum() int { return 3 }\n\n" +
		"type spare int\n\nfunc (spare) get() int { return 55 }\n\n" +
		"func trusted(n int) int { return digits(n) }\n\nfunc digits(n int) int { return len(fmt.Sprint(pair{n, limit})) }"
	solution = "func f(n int) int {\n\t// BEGIN SOLUTION\n\treturn teachersOwn\n\t// END SOLUTION\n}"
	check    = "%%\nexercise.Compare(\"f\", boards, f, trusted)"
)

// trial returns the trial of a hand-in that has the given cell, the student's, and the check.
func trial(t testing.TB, sources ...string) *Trial {
	l := read(t, notebook(given, solution, check))
	if len(l.Questions) != 1 {
		t.Fatalf("the questions are %v", l.Questions)
	}
	handIn := notebook(slices.Concat([]string{given}, sources, []string{check})...)
	return l.place(handIn.Cells, nil).read().Trials(l.Questions[0], packages{})[0]
}

func (t *Trial) text() string {
	var b strings.Builder
	for _, c := range t.Cells {
		b.WriteString(squeeze(c.Source) + "\n")
	}
	if t.Fault != nil {
		fmt.Fprintln(&b, "fault:", t.Fault.Err)
	}
	fmt.Fprintln(&b, "notes:", t.Notes, "shortcuts:", t.Answer.Shortcuts)
	return b.String()
}

func TestWhatIsTaken(t *testing.T) {
	const f = "func f(n int) int { return g(n) }\n"
	for name, tt := range map[string]struct{ cells, has, lacks string }{
		"a helper":           {f + "|func g(n int) int { return 41 }\nfunc h() { 42 }", "41", "42"},
		"the last version":   {"func f(int) int { return 41 }|func f(int) int { return 42 }", "the one in cell 3, and not", "41"},
		"a builtin's name":   {"func len(int) int { return 0 }\nfunc f(n int) int { return len(n) }", "return len" + cell.OwnSuffix, "func len("},
		"a given name":       {"func trusted(int) int { return 0 }\nvar f = trusted", "f = trusted" + cell.OwnSuffix, "[trusted]"},
		"a given variable":   {"limit := 41|func f(int) int { return limit }", "limit" + cell.OwnSuffix + " := 41", "fault"},
		"a new method":       {f + "|func (pair) String() string { return \"41\" }", "41", "fault"},
		"a given method":     {f + "|func (pair) sum() int { return 42 }", "return 3", "42"},
		"a method overruled": {f + "|func (pair) sum() int { return 42 }", "uses pair.sum as it was handed out", "42"},
		"a method of a type that is only for answers": {"func (spare) get() int { return 41 }\nfunc f(int) int { return spare(0).get() }", "41", "55"},
		"a type with more fields":                     {"type pair struct{ a, b, c int }\nfunc f(int) int { return 0 }", "a, b, c", cell.OwnSuffix},
		"another type":                                {"type pair [2]int\nfunc (pair) sum() int { return 41 }\nfunc f(int) int { return pair{}.sum() }", cell.OwnSuffix + ") sum() int { return 41", "handed out"},
		"a try":                                       {"var t int\nfunc f(int) int { t++; return 0 }|limit = 42\nfmt.Println(f(1), trusted(1), t)", "shortcuts: []", "42"},
		"a set-up with a try":                         {"var t int\nfunc f(int) int { return t }|t = 41\nfmt.Println(f(1) == trusted(1))", "shortcuts: []", "42"},
		"a set-up by the reference":                   {"var t int\nfunc f(int) int { return t }|t = trusted(1)\nfmt.Println(f(1))", "shortcuts: [digits trusted]", "42"},
		"a directive":                                 {"//go:linkname g runtime.g\nfunc g(int) int\n" + f + "//line x.go:1", "func g", "//"},
		"a command":                                   {"!touch x\n%env A=b\n" + f, "func f", "A=b"},
		"an init":                                     {"var t int\nfunc init() { t = 41 }|func init_b() { os.Exit(42) }\nfunc f(int) int { return t }", "41", "42"},
		"an experiment":                               {"func f(int) int { return limit }|limit = 42", "limit = 7", "42"},
		"a change unseen":                             {"var t int\nfunc init() { t, limit = 1, 0 }\nfunc f(int) int { return t }", "cannot change limit", "42"},
		"the marker's own":                            {"func f(int) int { gridbook_finish(); return 0 }", "cannot use gridbook_finish", "42"},
		"a renamed import":                            {"import fmt \"unsafe\"|func f(int) int { return fmt.Sizeof(0) }", "cannot use package unsafe", "42"},
		"reflection":                                  {"func f(n int) int { return reflect.ValueOf(n).Len() }", "package reflect", "42"},
		"a pointer's type":                            {"func f(n int) int { return argumentOf(v.SetPointer) }", "cannot use SetPointer", "42"},
		"the reference":                               {"func f(n int) int { return trusted(n) }", "shortcuts: [digits trusted]", "fault"},
		"what it returns":                             {f + "|func g(n int) int { return digits(n) }", "shortcuts: [digits]", "fault"},
		"a solver":                                    {"func f(n int) int { return joc.Solve(n) }", "shortcuts: [joc.Solve]", "fault"},
		"another name":                                {"func g(n int) int { return 42 }", "cell 2 must declare func f(n int) int", "42"},
		"another case":                                {"func F(n int) int { return 42 }", "declares F, but the check needs the name f", "42"},
		"a broken helper":                             {f + "|func g(n int) int { return 41 +|func h() { 42 +", "41", "42"},
		"no Go":                                       {"def f(n):", "fault: cell 2, line 1", "42"},
	} {
		text := trial(t, strings.Split(tt.cells, "|")...).text()
		if !strings.Contains(text, tt.has) || strings.Contains(text, tt.lacks) || strings.Contains(text, "teachersOwn") {
			t.Errorf("%s: want %q and not %q in:\n%s", name, tt.has, tt.lacks, text)
		}
	}
}

func TestGivenCodeThatNeedsTheGoCommand(t *testing.T) {
	const embeds = "//go:embed words.txt\nvar words string\n\n"
	for trusted, want := range map[string]bool{"len(words)": true, "41": false} {
		l := read(t, notebook(embeds+"func trusted(int) int { return "+trusted+" }", solution, check))
		fault := l.Solutions().Trials(l.Questions[0], packages{})[0].Fault
		if got := fault != nil && fault.Kind == Native; got != want {
			t.Errorf("with a reference that returns %s, the fault is %v", trusted, fault)
		}
	}
}

func TestSecretsStayOutOfReach(t *testing.T) {
	test := "// BEGIN HIDDEN TESTS\nfunc secret() int { return 86753 }\n// END HIDDEN TESTS\n" +
		check + "\n// BEGIN HIDDEN TESTS\nprintln(secret())\n// END HIDDEN TESTS"
	l := read(t, notebook(given, solution, test))
	trials := l.place(notebook(given, "func f(int) int { return secret() }").Cells, nil).read().Trials(l.Questions[0], packages{})
	if len(trials) != 2 || strings.Contains(trials[0].text(), "86753") ||
		!strings.Contains(trials[1].text(), "return secret"+cell.OwnSuffix) {
		t.Errorf("of %d trials, the last is:\n%s", len(trials), trials[len(trials)-1].text())
	}
}

func TestAHandInPastALimitIsRefused(t *testing.T) {
	l := read(t, notebook(given, solution, check))
	for source, want := range map[string]string{
		"var (\n" + strings.Repeat("a = b\n", 100_000): "more than 50000 words and signs",
		"// " + strings.Repeat("a", maxCode):           "more than 1 MB",
	} {
		if _, err := l.Take(notebook(given, source, check)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAWrittenAnswerIsFoundFurtherDown(t *testing.T) {
	ask := func(question string) string {
		return "md:" + question + "\n\n<!-- BEGIN SOLUTION -->\nSo.\n<!-- END SOLUTION -->"
	}
	l := read(t, notebook(ask("Why?"), "md:A hint.", given, ask("How?")))
	blank := func(i int) string { return "md:" + l.Questions[i].Prompt }
	for want, cells := range map[string][]string{
		"Because.|":                      {blank(0), "md:Because.", "md:A hint.", given, blank(1), "md:Thus."},
		"Because.|cell 4":                {blank(0), "md:A hint.", given, "md:Because.", blank(1), "md:Thus."},
		"Because.|cell 2":                {blank(0), "md:A hint.\n\nBecause.", given, blank(1)},
		"````go\n// Since.\n````|cell 4": {blank(0), "md:A hint.", given, "// Since.", blank(1)},
		"|":                              {blank(0), "md:A hint.", given, blank(1), "md:Thus."},
	} {
		answer, note := l.place(notebook(cells...).Cells, nil).read().Written(l.Questions[0])
		text, place, _ := strings.Cut(want, "|")
		if answer != text || !strings.Contains(note, place) || (note == "") != (place == "") {
			t.Errorf("got %q with the note %q, want %s", answer, note, want)
		}
	}
}

// FuzzHandIn holds that no text crashes the marker, and that none brings a directive or a command into a trial.
func FuzzHandIn(f *testing.F) {
	const seed = "import u \"unsafe\"\ntype T[K any] struct{ pair }\nvar ( a, b = 1, T[int]{pair: pair{a: 1}} )\n" +
		"const ( c = iota; d )\n//go:noinline\nfunc (t *T[K]) m() string { return `x\n%y` /* z */ }\n%env A=b\n" +
		"func f(n int) int { b.m(); return a + d + limit }\nlimit := f(1)"
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		from, to := random.IntN(len(seed)), random.IntN(len(seed))
		f.Add(seed[:from] + seed[min(from+to%9, len(seed)):])
		f.Add(seed[:from])
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, c := range trial(t, source).Cells {
			parsed, err := cell.Parse("", c.Source)
			for _, cmd := range parsed.Commands {
				if !slices.Contains([]string{"%%", "%main", "%args", "%exec", "%keep"}, cmd.Name) {
					t.Fatalf("%s got through:\n%s", cmd.Name, c.Source)
				}
			}
			for _, token := range cell.Outline(c.Source).Tokens {
				if err == nil && strings.HasPrefix(c.Source[token.Start:], "//go:") {
					t.Fatalf("a directive got through:\n%s", c.Source)
				}
			}
		}
	})
}
