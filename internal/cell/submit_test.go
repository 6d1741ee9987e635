package cell

import "testing"

const (
	lessonAbove = "func solve() { joc.Solve() }\nvar table = joc.Solve()\nvar side = 2"
	submitCheck = "%%\nexercise.Submit(\"program\", tests, program)"
)

func TestSubmittedFile(t *testing.T) {
	p := plan(t, lessonAbove,
		"var (\n\tsquares []int\n\tother = 1\n)\nfunc init() { squares = []int{side * side} }",
		"func init_b() { other = 2 }",
		"import random \"math/rand/v2\"\ntype pair struct{ solve int }\nfunc (pair) String() string { return \"\" }",
		"// program is mine.\nfunc program() {\ntable := pair{solve: squares[random.IntN(1)]}\nfmt.Println(table) }",
		submitCheck)
	const want = `package main

import (
	"fmt"
	random "math/rand/v2"
	"os"
)

var side = 2

var (
	squares []int
)

func init() { squares = []int{side * side} }

type pair struct{ solve int }

func (pair) String() string { return "" }

// program is mine.
func program() {
	table := pair{solve: squares[random.IntN(1)]}
	fmt.Println(table)
}

func main() { program(os.Stdin, os.Stdout) }
`
	if len(p.Submissions) != 1 || p.Submissions[0] != (Submission{File: want}) {
		t.Errorf("got %+v", p.Submissions)
	}
}

func TestWhatAJudgeLacks(t *testing.T) {
	const joc = "a judge has only Go's standard library, and this needs package gridbook/solvers/joc"
	for answer, want := range map[string]Error{
		"func program() {\n\tjoc.Solve()\n}":                                                     {Line: 2, Col: 2, Msg: joc},
		"func program() { helper() }\nfunc helper() { solve() }":                                 {Line: 2, Col: 17, Msg: joc},
		"var f func()\nfunc init() { f = solve }\nfunc program() { f() }":                        {Line: 2, Col: 19, Msg: joc},
		"var n int\nfunc init() { fill() }\nfunc fill() { n = table }\nfunc program() { _ = n }": {Line: 3, Col: 19, Msg: joc},
		"func program() { rand.Intn(1); helper() }\nfunc helper() { rand.IntN(1) }": {
			Line: 2, Col: 17, Msg: "a judge takes one file, in which rand cannot mean two packages",
		},
	} {
		got := plan(t, lessonAbove, answer, submitCheck).Submissions[0].Err
		if got == nil || got.Source.Text != answer || (Error{nil, got.Line, got.Col, got.Msg}) != want {
			t.Errorf("%s\ngot %#v, want %+v", answer, got, want)
		}
	}
}

func TestOnlyTheChecksSubmit(t *testing.T) {
	for _, check := range []string{
		"%%\npool.Submit(1, 2, solve)",
		"%%\nsolve := func() {}\nexercise.Submit(\"program\", tests, solve)",
	} {
		if got := plan(t, lessonAbove, check).Submissions; got != nil {
			t.Errorf("%s\nsubmits %+v", check, got)
		}
	}
}
