package build

import (
	"go/ast"
	gobuild "go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNamesAreReadFromSyntaxThatTheParserRefuses(t *testing.T) {
	const source = `package newer

import (
	"errors"
	Renamed "fmt"
)

func (r *Rand) N[Int any](n Int) Int { return n } // as of Go 1.27

func Before() { a ?? b; match x { _ => "}" } }

func IntN(n int) int
func Generic[T any](T) {}

type (
	Rand struct{ Field int }
	private int
)

const (A, B = iota, 1; C, d)

var ErrNew error = errors.New("(")
var Derived, Literal = errors.New("").Error(), func() { var Local int }
`
	dir := t.TempDir()
	for name, text := range map[string]string{"newer.go": source, "generate.go": "package main\n\nfunc Tool() {}\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want := api{
		names:  []string{"Before", "IntN", "Generic", "Rand", "A", "B", "C", "ErrNew", "Derived", "Literal"},
		funcs:  []string{"Before", "IntN"},
		errors: []string{"ErrNew"},
	}
	if diff := cmp.Diff(want, apiIn(dir), cmp.AllowUnexported(api{})); diff != "" {
		t.Error(diff)
	}
}

func TestNamesAreThoseThatTheParserFinds(t *testing.T) {
	for _, path := range []string{"go/ast", "io", "math/rand/v2", "net/http", "reflect", "slices", "time", "unicode"} {
		dir := filepath.Join(gobuild.Default.GOROOT, "src", path)
		entries, err := os.ReadDir(dir)
		if err != nil {
			t.Fatal(err)
		}
		want := map[string]bool{}
		for _, entry := range slices.DeleteFunc(entries, func(e os.DirEntry) bool { return !isSource(e) }) {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for name := range file.Scope.Objects {
				if ast.IsExported(name) && file.Name.Name != "main" {
					want[name] = true
				}
			}
		}
		got := slices.Compact(slices.Sorted(slices.Values(apiIn(dir).names)))
		if diff := cmp.Diff(slices.Sorted(maps.Keys(want)), got); diff != "" {
			t.Errorf("%s (-parser +tokens):\n%s", path, diff)
		}
	}
}
