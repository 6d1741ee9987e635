package cell

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strings"
	"testing"
)

// compiles type-checks a program that imports nothing. A nil one is sound.
func compiles(t *testing.T, p *Program) bool {
	t.Helper()
	if p == nil {
		return true
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "main.go", p.Files[0], 0)
	if err != nil {
		t.Fatal(err)
	}
	_, err = new(types.Config).Check("main", files, []*ast.File{file}, nil)
	return err == nil
}

// randomCell returns declarations over so few names that they keep replacing,
// using and breaking each other.
func randomCell(r *rand.Rand) string {
	forms := []string{
		"var X = 1", "var X = ``", "var X = Y", "var X, Y = 1, ``", "var X Y", "var X = Y()", "var X = Y + 1",
		"var X = Y.M()",
		"const X = 1", "const ( X = iota; Y )", "type X int", "type X struct{ f Y }", "type X = Y",
		"type X interface{ M() int }",
		"func X() int { return 1 }", "func X() int { return Y }", "func X() Y { return 0 }",
		"func (X) M() int { return 1 }",
		"func (X) M() string { return `` }", "var _ X = Y(0)", "func init_X() { _ = Y }", "var X = len(``)",
	}
	names := []string{"a", "b", "c", "d", "len"}
	pick := func() *strings.Replacer {
		return strings.NewReplacer("X", names[r.IntN(len(names))], "Y", names[r.IntN(len(names))])
	}
	text := pick().Replace(forms[r.IntN(len(forms))])
	if r.IntN(4) == 0 {
		text += pick().Replace("\n%%\n_ = X")
	}
	return text
}

// TestPlanAgreesWithTheWholeProgram checks that leaving declarations out never
// changes whether a cell compiles.
func TestPlanAgreesWithTheWholeProgram(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	accepted, refused := 0, 0
	for range 100 {
		var memory Memory
		for range 40 {
			c, err := Parse("cell", randomCell(r))
			if err != nil {
				t.Fatal(err)
			}
			c = c.Apart() // or its program would import package kept
			p := memory.Plan(c, packages)
			want := compiles(t, memory.Whole(c, packages))
			if got := compiles(t, p.Check) && compiles(t, p.Run); got != want {
				t.Fatalf("compiles = %v, want %v, for\n%s\nafter\n%s", got, want, c.Source.Text, memory)
			}
			if want {
				memory = p.Memory
				accepted++
			} else {
				refused++
			}
		}
	}
	if min(accepted, refused) < 700 {
		t.Errorf("too one-sided: %d accepted, %d refused", accepted, refused)
	}
}

// Where a waiting program cannot be seen, a guessed input box must not come
// before one that the program asks for, which may be for a password.
func TestUsesStdin(t *testing.T) {
	const ask = "import \"example.com/gonbui\"\nfunc ask() { gonbui.RequestInput(`PIN`, true) }\n"
	for source, want := range map[string]bool{
		"%%\nfmt.Println()":           false,
		"%%\nfmt.Scanln()":            true,
		"%%\nos.Stdin.Read(nil)":      true,
		ask + "%%\nask(); fmt.Scan()": false,
		ask + "%%\nfmt.Scan()":        true,
	} {
		c, err := Parse("cell", source)
		if err != nil {
			t.Fatal(err)
		}
		if got := (Memory{}).Plan(c, packages).Run.UsesStdin; got != want {
			t.Errorf("UsesStdin = %v for\n%s", got, source)
		}
	}
}
