package recorded

import (
	"errors"
	"io"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gridbook/internal/check"
	"gridbook/internal/check/calls"
)

type node struct {
	name     string
	weight   float64
	next     *node
	children map[[2]int8][]bool
}

func ring() *node {
	n := &node{name: "é", weight: -0.5, children: map[[2]int8][]bool{{1, -2}: {true, false}, {}: nil, {3, 3}: {}}}
	n.next = &node{next: n}
	return n
}

// call is a secret function with arguments and results of many kinds.
func call(in io.Reader, out io.Writer, n *node, extra any) (*node, *big.Int, error) {
	text, _ := io.ReadAll(in)
	_, _ = io.WriteString(out, strings.ToUpper(string(text)))
	return n.next, new(big.Int).Lsh(big.NewInt(-3), 100), errors.New(extra.(string))
}

// released is the table of that call, as students' notebooks have it.
const released = "1:luToXRJ8I7U1A0FCQwEAAAECw6mAgICAgICA8L8BAgQAAAACAwMBAAYGAQABAQMAgICAgIAGAQZubyB3YXk"

func TestAnswersAsTheFunctionDid(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(calls.Variable, dir)
	var (
		in     io.Reader
		out    io.Writer
		n, got *node
		extra  any = "no way"
		number *big.Int
		err    error
	)
	var written strings.Builder
	args := func(text string) []any {
		written.Reset()
		in, out, n = strings.NewReader(text), &written, ring()
		got, number, err = nil, nil, nil
		return []any{&in, &out, &n, &extra}
	}
	expect := func() {
		t.Helper()
		if written.String() != "ABC" || !reflect.DeepEqual(got, ring().next) || got.next.next != got ||
			number.String() != "-3802951800684688204490109616128" || err.Error() != "no way" {
			t.Errorf("it wrote %q, and returned %+v, %v and %v", &written, got, number, err)
		}
	}
	for range 2 {
		Record("f", args("abc"), func() { got, number, err = call(in, out, n, extra) }, &got, &number, &err)
		expect()
	}
	file, _ := os.ReadFile(filepath.Join(dir, "f"))
	if table := calls.Table(file); table != released {
		t.Errorf("the table is %q", table)
	}
	Answer(released, args("abc"), &got, &number, &err)
	expect()

	panicOf := func(table, text string) (v any) {
		defer func() { v = recover() }()
		Answer(table, args(text), &got, &number, &err)
		return nil
	}
	if v := panicOf(released, "abd"); v != check.UnknownPanic {
		t.Errorf("another input gives %v", v)
	}
	if v, _ := panicOf(released[:len(released)-4], "abc").(error); v == nil || !strings.Contains(v.Error(), "damaged") {
		t.Errorf("a table that is cut short gives %v", v)
	}
}
