package contest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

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

// byWords returns the rule of an ICPC package's default validator, given its flags: the outputs
// have the same words, in either letter case, unless a flag says otherwise.
func byWords(flags []string) Rule {
	number := func(names ...string) float64 {
		for i, flag := range flags[:max(len(flags)-1, 0)] {
			if n, err := strconv.ParseFloat(flags[i+1], 64); err == nil && slices.Contains(names, flag) {
				return n
			}
		}
		return -1
	}
	absolute := number("float_tolerance", "float_absolute_tolerance")
	relative := number("float_tolerance", "float_relative_tolerance")
	same := func(want, got string) bool {
		if want == got || !slices.Contains(flags, "case_sensitive") && strings.EqualFold(want, got) {
			return true
		}
		x, errX := strconv.ParseFloat(want, 64)
		y, errY := strconv.ParseFloat(got, 64)
		off := math.Abs(x - y)
		return errX == nil && errY == nil && (off <= absolute || relative >= 0 && off <= relative*math.Abs(x))
	}
	return func(_, expected, output string) error {
		want, got := strings.Fields(expected), strings.Fields(output)
		for i := range max(len(want), len(got)) {
			switch {
			case i == len(got):
				return fmt.Errorf("word %d is missing, expected %.60q", i+1, want[i])
			case i == len(want):
				return fmt.Errorf("word %d is %.60q, expected the output to end before it", i+1, got[i])
			case !same(want[i], got[i]):
				return fmt.Errorf("word %d is %.60q, expected %.60q", i+1, got[i], want[i])
			}
		}
		if slices.Contains(flags, "space_change_sensitive") && !slices.Equal(gaps(expected), gaps(output)) {
			return errors.New("only the white space is wrong")
		}
		return nil
	}
}

// gaps returns the runs of white space in a text.
func gaps(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !strings.ContainsRune(" \t\r\n", r) })
}
