package tromino

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"gridbook/internal/text"
)

var parsed = map[string]string{
	Sample:                       Sample,
	"My boards\n2 2 0 0 8 (2,2)": Sample,
	"0":                          "0\n",
	"1\n6\n5 0":                  "1\n6\n5 0\n",
	"7 1 2":                      "1\n7\n1 2\n",
	"// one\n8\n2 3\n":           "1\n8\n2 3\n",
	"\n\t. #\n\t. .\n":           "1\n2\n0 1\n",
}

func TestParse(t *testing.T) {
	for in, want := range parsed {
		if boards, err := Parse(in); err != nil || Input(boards...) != want {
			t.Errorf("%q: got %v, %v; want %q", in, boards, err, want)
		}
	}
	for in, want := range map[string]string{
		"":         "line 1: found no board",
		"4 4 4":    "line 1: found the hole (4, 4)",
		"9999 0 0": "line 1: found a side of 9999",
		"#.\n.#":   "line 2: found 2×2 cells with 2 holes",
		"#.\n.":    `line 2: found 1 cell (".")`,
		"hello":    `line 1: found "hello"`,
	} {
		if _, err := Parse(in); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", in, err, want)
		}
	}
}

var refused = map[string]string{
	"":                     "f:1: found no header",
	"-1":                   "f:1: found -1 cases",
	"2000000000\n2\n0 0\n": "f:3: found the end of the file after 1 case, expected 2000000000 as line 1 says",
	"1\n7\n0 0\n":          "f:2: found a side of 7, expected a power of two",
	"1\n16384\n0 0\n":      "f:2: found a side of 16384, expected from 1 to the limit of 8192",
	"4\n0 3\n": "f:2: found a side of 0, expected from 1 to the limit of 8192; " +
		"does the file start with the number of cases?",
	"8\n2 1\n": "f:2: found the end of the file, expected the hole's column; " +
		"does the file start with the number of cases?",
	"1\n4\n-1 0\n":        "f:3: found the hole (-1, 0) outside",
	"1\n4\n1 a\n":         `f:3: found "a", expected the hole's column`,
	"1\n2\n0 0\n2\n1 1\n": `f:4: found "2" after 1 case`,
}

func TestRefusals(t *testing.T) {
	for in, want := range refused {
		_, err := Read("f", strings.NewReader(in))
		if _, ok := errors.AsType[*text.Error](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", in, err, want)
		}
	}
}

func TestCasesAreStreamed(t *testing.T) {
	later := errors.New("read on")
	var errs []error
	for _, err := range Cases("", io.MultiReader(strings.NewReader("9\n2\n0 0\n"), iotest.ErrReader(later))) {
		errs = append(errs, err)
	}
	if !slices.Equal(errs, []error{nil, later}) {
		t.Errorf("got %v, want a case before the next read", errs)
	}
}

// FuzzRead checks that any text is refused with a line, or is boards that
// survive being written out and that can be tiled as Check says.
func FuzzRead(f *testing.F) {
	for _, inputs := range []map[string]string{parsed, refused} {
		for in := range inputs {
			f.Add(in)
		}
	}
	f.Fuzz(func(t *testing.T, in string) {
		boards, err := Parse(in)
		strict, strictErr := Read("", strings.NewReader(in))
		for _, err := range []error{err, strictErr} {
			if fault, ok := errors.AsType[*text.Error](err); err != nil && (!ok || fault.Line < 1) {
				t.Fatalf("got the error %#v", err)
			}
		}
		if strictErr == nil && !slices.Equal(strict, boards) {
			t.Fatalf("Read gave %v, but Parse %v, %v", strict, boards, err)
		}
		if again, err := Parse(Input(boards...)); err != nil || !slices.Equal(again, boards) {
			t.Fatalf("%v was read back as %v, %v", boards, again, err)
		}
		for _, b := range boards {
			if b.N <= 64 && Check(b.N, b.Hole) == nil && !isTiling(b, MustSolve(b.N, b.Hole).Grid) {
				t.Fatalf("%+v was not tiled", b)
			}
		}
	})
}
