package contest

import (
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	long := strings.Repeat("0123456789", 10)
	for _, test := range []struct{ want, got, fault string }{
		{"ANA\nION\n", "ANA \r\nION", ""},
		{"ab\n\ncd\n\n", "ab\n\ncd\n", ""},
		{"ANA\n", "", `there is no output, expected "ANA" first`},
		{"ANA\n", "Ana\n", `line 1 is "Ana", expected "ANA"`},
		{"ANA\nION\n", "ANA\n", `the output ends after line 1, expected "ION" next`},
		{"ANA\n", "ANA\nION\n", `line 2 is "ION", expected the output to end before it`},
		{"0\t1\n", "0\t1\t\n", `line 1 is "0\t1\t", expected "0\t1"; only the white space is wrong`},
		{"ab\n\ncd\n", "ab\ncd\n", `line 2 is "cd", expected ""; only the white space is wrong`},
		{long + "a", long + "\x1b", `line 1 is …"01234567890123456789\x1b", expected …"01234567890123456789a"`},
	} {
		fault := ""
		if err := Compare(test.want, test.got); err != nil {
			fault = err.Error()
		}
		if fault != test.fault {
			t.Errorf("%q for %q: %q, want %q", test.got, test.want, fault, test.fault)
		}
	}
}

func TestByWords(t *testing.T) {
	for _, test := range []struct {
		flags, want, got string
		right            bool
	}{
		{"", "Yes 1\n2\n", " yes\n1 2", true},
		{"", "1 2", "1", false},
		{"", "1", "1 2", false},
		{"", "0", "0.0", false},
		{"case_sensitive", "Yes", "yes", false},
		{"space_change_sensitive", "1 2\n", "1  2\n", false},
		{"float_tolerance 1e-3", "1000 0", "1000.9 0.0009", true},
		{"float_absolute_tolerance 1e-3", "1000", "1000.9", false},
		{"float_relative_tolerance 1e-3", "0", "0.0009", false},
		{"float_tolerance 1e-3", "1", "NaN", false},
	} {
		if err := byWords(strings.Fields(test.flags))("", test.want, test.got); (err == nil) != test.right {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
