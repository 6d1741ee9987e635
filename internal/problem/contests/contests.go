// Package contests holds the tests of a whole program for each built-in problem, written
// as a teacher writes a problem in a lesson.
//
// A board here is the text of an input. The inputs are seeded, keep to the limits
// of the problem's statement, and have exactly one right answer.
package contests

import (
	"io"
	"iter"
	"slices"

	"gridbook/kernel_ext/exercise/contest"
)

type test = contest.Test[string]

func named(name string, input func() string) test { return test{Name: name, Board: input} }

func fixed(name, input string) test { return named(name, func() string { return input }) }

// program returns the program that writes an answer.
func program(answer func(input string) string) func(io.Reader, io.Writer) {
	return func(in io.Reader, out io.Writer) {
		input, _ := io.ReadAll(in) // both streams are in memory
		_, _ = io.WriteString(out, answer(string(input)))
	}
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
