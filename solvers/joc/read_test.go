package joc

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"gridbook/internal/text"
)

var parsed = map[string]string{
	Sample:                               Sample,
	"\n\t.h\n\t#I\n":                     "2 2\n.C\n#B\n0\n",
	"C S\nB #":                           "2 2\nCS\nB#\n0\n",
	"// mine\n….\n# . . f":               "2 4\n....\n#..S\n0\n",
	"123\n.4#":                           "2 3\n123\n.4#\n0\n",
	"5 . 3\n1 1 2":                       "2 3\n5.3\n112\n0\n",
	"1,1,9\n.,c,7":                       "2 3\n119\n.C7\n0\n",
	"2 2\n12\n.9":                        "2 2\n12\n.9\n0\n",
	"2 2 12 .9 1 2 1":                    "2 2\n12\n.9\n1\n2 1\n",
	"1 2\n.c":                            "1 2\n.C\n0\n",
	"Game 1\n1 2\n..\n2\n(1, 1) (1,2)\n": "1 2\n..\n2\n1 1\n1 2\n",
}

func TestParse(t *testing.T) {
	for in, want := range parsed {
		if b, err := Parse(in); err != nil || b.String() != want {
			t.Errorf("%q: got %q, %v; want %q", in, b, err, want)
		}
	}
	for in, want := range map[string]string{
		"":               "line 1: found no board",
		"..\n.\n":        "line 2: found 1 cell in row 2",
		"..\n.é\n":       `line 2: found "é" in row 2, column 2`,
		Sample + Sample:  "line 12: found \"5\" after the last start",
		"..\n..\n1\n1 1": "line 3: found 1 cell in row 3",
		"3 2\n..\n..":    "line 3: found the end of the file after 2 rows",
		".0":             `line 1: found "0" in row 1, column 2`,
	} {
		if _, err := Parse(in); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", in, err, want)
		}
	}
}

var refused = map[string]string{
	"0 3\n":               "f:1: found a board of 0×3 cells, expected at least",
	"-1 3\n":              "f:1: found a board of -1×3",
	"10001 10000\n":       "f:1: found a board of 10001×10000 cells, expected at most the limit",
	"1 2\n..\n":           "f:2: found the end of the file, expected the number of starts",
	"1 2\n..\n#.\n1\n1 1": `f:3: found "#." after 1 row, expected the number of starts`,
	"1 2\n..\n10000001\n": "f:3: found 10000001 starts",
	"1 2\n..\n-1\n":       "f:3: found -1 starts",
	"1 2\n..\n2\n1 1\n":   "f:4: found the end of the file after 1 start, expected 2 as line 3 says",
	"1 2\n..\n1\n1":       "f:4: found the end of the file, expected a start's column",
	"1 2\n..\n1\n1 b":     `f:4: found "b", expected a start's column`,
	"1 2\n..\n1\n2 1": "f:4: found the start (2, 1) outside the board, " +
		"expected a row from 1 to 1 and a column from 1 to 2; the row comes first",
	"1 2\n.C\n1\n1 2":                  "f:4: found the start (1, 2) on a sweet",
	"1 2\n..\n1\n1 1\n1 2\n":           "is the number of starts too low",
	"1 2\n..\n0\n1 1\n1 2\n":           "is the number of starts too low",
	"1 2\n..\n0\n1 2\n1 1\n1 2\n1 1\n": "is the number of starts too low",
	"1 2\n..\n7.\n1\n1 1":              `f:3: found "7." after 1 row`,
	"1 2\n..\n1\n1 1\nthanks\n":        `f:5: found "thanks"`,
}

// lastError returns how Answers ends on a text.
func lastError(in io.Reader) (err error) {
	for _, err = range Answers("f", in) {
		if err != nil {
			break
		}
	}
	return err
}

func TestRefusals(t *testing.T) {
	for in, want := range refused {
		_, readErr := Read("f", strings.NewReader(in))
		for _, err := range []error{readErr, lastError(strings.NewReader(in))} {
			if _, ok := errors.AsType[*text.Error](err); !ok || !strings.Contains(err.Error(), want) {
				t.Errorf("%q: got %v, want %q", in, err, want)
			}
		}
	}
}

func TestAFalseHeaderReservesNoMemory(t *testing.T) {
	for _, in := range []string{"10000 10000\n" + strings.Repeat(".", 10000), "1 100000000\n...", "100000000 1\n.\n.",
		"1 1\n.\n10000000\n1 1"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err := lastError(strings.NewReader(in))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 1<<20 {
			t.Errorf("%.20q: allocated %d bytes, and ended with %v", in, used, err)
		}
	}
}

func TestAnswersAreStreamed(t *testing.T) {
	later := errors.New("read on")
	var errs []error
	for _, err := range Answers("", io.MultiReader(strings.NewReader(Sample), iotest.ErrReader(later))) {
		errs = append(errs, err)
	}
	if !slices.Equal(errs, []error{nil, later}) {
		t.Errorf("got %v, want an answer before the next read", errs)
	}
}

// FuzzRead checks that any text is refused with a line, or is a board that
// survives being written out and on which both solvers agree.
func FuzzRead(f *testing.F) {
	for _, inputs := range []map[string]string{parsed, refused} {
		for in := range inputs {
			f.Add(in)
		}
	}
	f.Fuzz(func(t *testing.T, in string) {
		b, err := Parse(in)
		for _, err := range []error{err, lastError(strings.NewReader(in))} {
			if fault, ok := errors.AsType[*text.Error](err); err != nil && (!ok || fault.Line < 1) {
				t.Fatalf("got the error %#v", err)
			}
		}
		if err != nil {
			return
		}
		if again, err := Read("", strings.NewReader(b.String())); err != nil || again.String() != b.String() {
			t.Fatalf("%q was read back as %q, %v", b, again, err)
		}
		for winners, err := range Answers("", strings.NewReader(b.String())) {
			if err := errors.Join(err, Verify(b, winners)); err != nil {
				t.Fatal(err)
			}
		}
	})
}
