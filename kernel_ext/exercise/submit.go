package exercise

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"gridbook/charts"
	"gridbook/internal/problem/contest"
	"gridbook/solvers/crossword"
	"gridbook/solvers/joc"
	"gridbook/solvers/tromino"
)

// A Contest is the tests that a whole program for one problem must pass: those of
// the command "gridbook judge".
type Contest struct {
	suite   contest.Suite
	timeout time.Duration                 // for one input, if not the usual
	draw    func(title, input string) any // the input's first case
}

// JocContest returns the tests of a program for joc.
func JocContest() Contest {
	return Contest{suite: contest.Joc, draw: func(title, input string) any {
		return charts.JocBoard(joc.MustParse(input)).Titled(title, "")
	}}
}

// TrominoContest returns the tests of a program for tromino tiling.
func TrominoContest() Contest {
	return Contest{suite: contest.Tromino, draw: func(title, input string) any {
		return drawTromino(title, tromino.MustParse(input)[0], nil)
	}}
}

// CrosswordContest returns the tests of a program for fill-in crosswords.
func CrosswordContest() Contest {
	c := Contest{suite: contest.Crossword, draw: func(title, input string) any {
		first, _ := crossword.NewReader("", strings.NewReader(input)).Next() // the suite wrote it
		return drawCrossword(title, first, nil)
	}}
	// Only here does a right program need a good part of its time, and WebAssembly
	// is about three times slower than the machine on which the judge would accept it.
	if runtime.GOARCH == "wasm" {
		c.timeout = 15 * time.Second
	}
	return c
}

// warmUps is the number of small random inputs that come before a contest's tests.
const warmUps = 30

// Submit checks a whole program, shows the verdict under the given name, and
// reports whether it passes. The program reads an input in the contest's format
// from in, and writes the answer to out. It is called once for each input, so it
// must keep nothing from one call to the next.
//
// If program is the name of a declared function, gridbook's kernel holds it to the
// standard library, as a judge would, and offers it as a main.go to save.
func Submit(name string, tests Contest, program func(in io.Reader, out io.Writer)) bool {
	var advice string
	run := func(in input) output {
		text, out := strings.NewReader(in()), &strings.Builder{}
		defer func(stdin *os.File) { os.Stdin = stdin }(os.Stdin)
		returned := false
		defer func() { advice = adviceOn(text, returned && out.Len() == 0) }()
		os.Stdin = nil // so that reading it fails at once, and asks nobody for input
		program(text, out)
		returned = true
		return output(out.String())
	}
	c := verifier(name, tests.inputs(), run, func(in input, got output) error {
		want := tests.suite.Answer(in())
		if err := contest.Compare(want, string(got)); err != nil {
			return fmt.Errorf("%w.\nThe right output is:\n%s", err, want)
		}
		return nil
	})
	c.advice = func() string { return advice }
	return c.run()
}

// adviceOn returns the likely slip of a program that has failed, going by its use of its streams.
func adviceOn(in *strings.Reader, silent bool) string {
	switch {
	case int64(in.Len()) == in.Size():
		return "It has read nothing: read from in, as in fmt.Fscan(in, …), and not from os.Stdin."
	case silent:
		return "It has written nothing: write to out, as in fmt.Fprintln(out, …). " +
			"If that is through a bufio.Writer, call its Flush at the end."
	}
	return ""
}

// An input is made when it is first needed: a check that fails is run many times
// over, and should not make the largest tests each time.
type input func() string

// An output is shown as it was written, and not quoted as other text is.
type output string

func (o output) String() string { return string(o) }

func (c Contest) inputs() Boards[input] {
	ready := func(text string) input { return func() string { return text } }
	boards := Boards[input]{
		Count:   warmUps,
		Timeout: c.timeout,
		Random:  func(seed, size int) input { return ready(c.suite.Random(seed, size)) },
		Text:    func(in input) string { return in() },
		Copy:    func(in input) input { return ready(in()) }, // made before the program's time starts
		Smaller: func(in input) (smaller []input) {
			for _, text := range c.suite.Smaller(in()) {
				smaller = append(smaller, ready(text))
			}
			return smaller
		},
		Draw: func(title string, in input, answer any) any {
			if answer != nil {
				return nil
			}
			return c.draw(title, in())
		},
	}
	for _, test := range c.suite.Tests() {
		boards.Examples = append(boards.Examples, sync.OnceValue(test.Input))
	}
	return boards
}
