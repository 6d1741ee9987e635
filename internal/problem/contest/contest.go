// Package contest holds the tests that a whole program must pass to be accepted,
// and says what is wrong with an output. It runs nothing and opens no files:
// package judge puts a process to the tests, and package exercise a cell's
// function.
//
// Each problem has a file with its [Suite]. Its inputs are seeded, keep to the
// limits of the problem's statement, and have exactly one right output.
package contest

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// A Suite is one problem's tests. Its functions take only inputs that it has made.
type Suite struct {
	Title string
	// Files is the name, less ".in" and ".out", of the files that the problem's
	// own judge has a program use, if it does not use the standard streams.
	Files string

	// Tests lists the statement's sample, and then the others, the smallest first.
	Tests func() []Test
	// Random makes a small input of one case. size is from 1 to 10.
	Random func(seed, size int) string
	// Answer returns the right output.
	Answer func(input string) string
	// Smaller lists simpler inputs that the statement allows, the boldest cuts first.
	Smaller func(input string) []string
}

// A Test is an input, which is made only when it is needed.
type Test struct {
	Name  string // fit for a file's name
	Input func() string
}

func fixed(name, input string) Test { return Test{name, func() string { return input }} }

// Compare returns nil if got is the output want, and else says where they first
// differ. Like most judges, it overlooks spaces and carriage returns at the end of
// a line, and empty lines at the end of the output.
func Compare(want, got string) error {
	wanted, found := lines(want), lines(got)
	i := FirstDifference(want, got)
	var fault string
	switch {
	case i < 0:
		return nil
	case len(found) == 0:
		return fmt.Errorf("there is no output, expected %.60q first", wanted[0])
	case i == len(found):
		fault = fmt.Sprintf("the output ends after line %d, expected %.60q next", i, wanted[i])
	case i == len(wanted):
		fault = fmt.Sprintf("line %d is %.60q, expected the output to end before it", i+1, found[i])
	default:
		expected, actual := fromDifference(wanted[i], found[i])
		fault = fmt.Sprintf("line %d is %s, expected %s", i+1, actual, expected)
	}
	if withoutSpace(want) == withoutSpace(got) {
		fault += "; only the white space is wrong"
	}
	return errors.New(fault)
}

// FirstDifference returns the first line, counted from 0, that [Compare] would
// not accept, or -1.
func FirstDifference(want, got string) int {
	wanted, found := lines(want), lines(got)
	for i := range max(len(wanted), len(found)) {
		if i >= len(wanted) || i >= len(found) || wanted[i] != found[i] {
			return i
		}
	}
	return -1
}

func lines(output string) []string {
	var all []string
	for line := range strings.Lines(strings.TrimRight(output, " \r\n")) {
		all = append(all, strings.TrimRight(line, " \r\n"))
	}
	return all
}

func withoutSpace(s string) string { return strings.Join(strings.Fields(s), "") }

// fromDifference quotes two lines. Long ones are cut to the part where they first differ.
func fromDifference(a, b string) (string, string) {
	const before, shown = 20, 60
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	skip := 0
	if same > shown-before {
		skip = same - before
	}
	quote := func(line string) string {
		quoted := fmt.Sprintf("%.*q", shown, line[skip:])
		if skip > 0 {
			quoted = "…" + quoted
		}
		if len(line) > skip+shown {
			quoted += "…"
		}
		return quoted
	}
	return quote(a), quote(b)
}

// Shrink returns an input that fails, and that is smaller than the given one if it
// can find such. It ends when fails is false of all that is one step smaller.
func (s Suite) Shrink(input string, fails func(input string) bool) string {
	tried := map[string]bool{input: true}
	for todo := s.Smaller(input); len(todo) > 0; {
		next := todo[0]
		todo = todo[1:]
		if !tried[next] && fails(next) {
			input, todo = next, s.Smaller(next)
		}
		tried[next] = true
	}
	return input
}

// fewer yields shorter lists of a list's items: each half, and then the list
// without each eighth. The second kind keeps a fault that needs two items, such as
// state left over from one case to the next.
func fewer[T any](items []T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		n := len(items)
		if n < 2 || !yield(items[:n/2]) || !yield(items[n/2:]) || n == 2 {
			return
		}
		run := (n + 7) / 8
		for i := 0; i < n; i += run {
			if !yield(append(items[:i:i], items[min(i+run, n):]...)) {
				return
			}
		}
	}
}

// smallerCases lists inputs with fewer cases and, when at most two are left, with one case simpler.
func smallerCases[Case any](cases []Case, input func(...Case) string, simpler func(Case) []Case) (smaller []string) {
	for some := range fewer(cases) {
		smaller = append(smaller, input(some...))
	}
	if len(cases) > 2 {
		return smaller
	}
	for i, c := range cases {
		for _, s := range simpler(c) {
			changed := slices.Clone(cases)
			changed[i] = s
			smaller = append(smaller, input(changed...))
		}
	}
	return smaller
}
