package cell

import (
	"errors"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// catalog is a few packages, with the names that each exports.
type catalog map[string][]string

var packages = catalog{
	"fmt":          {"Println"},
	"flag":         {"Int"},
	"image/png":    {"Encode"},
	"math/rand":    {"Intn", "Rand"},
	"math/rand/v2": {"IntN", "Rand"},

	checksPackage:          {"Submit"},
	"gridbook/solvers/joc": {"Solve"},
}

func (c catalog) Exports(path string) []string { return c[path] }
func (c catalog) Inert(path string) bool       { return path != "image/png" }
func (c catalog) Standard(path string) bool    { return !strings.HasPrefix(path, "gridbook/") }
func (c catalog) Named(name string) (paths []string) {
	for path := range c {
		if GuessName(path) == name {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// plan returns the plan of the last of some cells.
func plan(t *testing.T, cells ...string) Plan {
	t.Helper()
	var p Plan
	for _, text := range cells {
		c, err := Parse("cell", text)
		if err != nil {
			t.Fatal(err)
		}
		p = p.Memory.Plan(c, packages)
	}
	return p
}

func TestCommands(t *testing.T) {
	for text, want := range map[string][]Command{
		`%env A "b c\"\n" "" d\e`: {{Name: "%env", Args: []string{"A", "b c\"\n", "", `d\e`}, Line: 1}},
		"!a \\\n//gonb:b\n!*c": {
			{Name: "!", Text: "a  b", Line: 1}, {Name: "!*", Text: "c", Line: 3},
		},
		"\ufeff\r\n%%sh\r\n%a\r\n!b":              {{Name: "%%sh", Text: "%a\n!b\n", Line: 2}},
		"x := '`'\n%ls\ny := \"\\\"`\"\n//`\n%ls": {{Name: "%ls", Line: 2}, {Name: "%ls", Line: 5}},
		"x := a &&\n\t!b":                         nil,
	} {
		c, _ := Parse("cell", text)
		if diff := cmp.Diff(want, c.Commands, cmpopts.IgnoreFields(Command{}, "Start", "End"),
			cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
	}
}

func TestIncomplete(t *testing.T) {
	for _, text := range []string{
		"func f() {", "x := 1 +", "s := `a", "/* a", "%%", "%%bash\necho", "!echo \\", "f(1,", "var",
	} {
		if !Incomplete(text) {
			t.Errorf("%q is incomplete", text)
		}
	}
	for _, text := range []string{"", "func f() {}", "x++ // {", "%%\nf()", "%ls", "%%bash\necho\n", "f())"} {
		if Incomplete(text) {
			t.Errorf("%q is complete", text)
		}
	}
}

func TestPastedSpaces(t *testing.T) {
	source := plan(t, "\u00a0%%\n\u00a0\u00a0x\u200b := \"a\u00a0b\"\nprintln(x)").Run.Files[0]
	if strings.Count(source, "\u00a0") != 1 || strings.Contains(source, "\u200b") {
		t.Errorf("only the string should keep its odd space:\n%q", source)
	}
}

func TestImports(t *testing.T) {
	for _, test := range []struct {
		cells []string
		want  []string
	}{
		{[]string{"%%\nfmt.Println(rand.Intn(1))"}, []string{"fmt", "math/rand"}},
		{[]string{"var r *rand.Rand", "%%\n_, _ = r, rand.IntN(1)"}, []string{"math/rand/v2"}},
		{[]string{`import rand "crypto/rand"`, "%%\nrand.Read(nil)"}, []string{"crypto/rand"}},
		{[]string{"%%\nfmt := T{}\nfmt.Println()"}, nil},
		{[]string{"func unused() { fmt.Println() }", "%%"}, nil},
		{[]string{"func unused() { png.Encode() }", "%%"}, []string{"flag", "image/png"}},
		{[]string{"var n = flag.Int()", "%%"}, []string{"flag"}},
	} {
		if got := plan(t, test.cells...).Run.Imports; !slices.Equal(got, test.want) {
			t.Errorf("%q imports %v, want %v", test.cells, got, test.want)
		}
	}
}

func TestOnlyWhatCanActIsRun(t *testing.T) {
	for text, runs := range map[string]bool{
		"func f() { g() }":                    false,
		"var a, b = []T{{1, &x}}, 4 / 2":      false,
		"var m = make(map[[2]int]int)":        false,
		"var f = func() int { return g() }":   false,
		"var s = map[string]*T{`a`: nil}":     false,
		"var a = g()":                         true,
		"var a = []int{1, g()}":               true,
		"var a = map[int]int{g(): 1}":         true,
		"var a = b[1]":                        true,
		"var a = 1 / b":                       true,
		"var a = <-c":                         true,
		"var a = func() int { return 1 }()":   true,
		"func init_x() {}":                    true,
		`import _ "example.com/side/effects"`: true,
	} {
		if got := plan(t, text).Run != nil; got != runs {
			t.Errorf("%s: runs = %v", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"package main\n\nimport (\n\t\"fmt\"\n\t. \"math\"\n)\n\n// Doc.\nfunc main() { fmt.Println(Pi) }",
		"const (\n\tA = iota\n\tB\n)\nvar (\n\t// Doc.\n\tx, y = f()\n)\ntype S[T any] []T\nfunc (s *S[T]) M() {}",
		"%env A \"b\\n\"\n!echo \\\n a\n//gonb:%% -n=1\nfor i := 0; i < 2; i++ {}\nvar z = `\n%%`\nz + `!`",
		"func init_a() {}\n%exec f 1", "%test\nfunc TestA(t *testing.T) {}", "%%writefile -a f\ntext",
		"// int n;\nimport \"C\"\nx := 1; func() {}(); rand.IntN(x)", "% \\\n", "}{", "/*line x:9*/ x :=",
	} {
		f.Add(seed, seed)
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		var memory Memory
		for _, text := range []string{first, second} {
			Incomplete(text)
			c, err := Parse("cell", text)
			if err != nil {
				var e *Error
				if !errors.As(err, &e) || e.Line < 1 || e.Line > 1+strings.Count(c.Source.Text, "\n") {
					t.Fatalf("an error outside the cell: %v", err)
				}
				continue
			}
			whole := memory.Whole(c, packages)
			for _, source := range whole.Files {
				if _, err := parser.ParseFile(token.NewFileSet(), "", source, 0); err != nil {
					t.Fatalf("%v in\n%s", err, source)
				}
			}
			memory = memory.Plan(c, packages).Memory
			if again := memory.Whole(c, packages); !slices.Equal(again.Files, whole.Files) {
				t.Fatalf("a second run changes the program:\n%s", cmp.Diff(whole.Files, again.Files))
			}
		}
	})
}

func TestFormat(t *testing.T) {
	for text, want := range map[string]string{
		"%env  A  b\n  func f( ){\nreturn}\n\n%%\n  x:=1 // one\nif x>0{\nf()}\n": "" +
			"%env  A  b\nfunc f() {\n\treturn\n}\n\n" +
			"%%\nx := 1 // one\nif x > 0 {\n\tf()\n}\n",
		"var a=1\na+1":      "var a = 1\na + 1",
		"%%bash\n  ls   -l": "%%bash\n  ls   -l",
	} {
		if got, err := Format(text); got != want || err != nil {
			t.Errorf("Format(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	if _, err := Format("func f() {"); err == nil {
		t.Error("an unclosed function was formatted")
	}
}
