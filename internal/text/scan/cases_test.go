package scan

import (
	"fmt"
	"strings"
	"testing"
)

func TestCases(t *testing.T) {
	read := func(r *Reader, later bool) (string, error) {
		n, err := r.Int("a case")
		return fmt.Sprint(n, later), err
	}
	for input, want := range map[string]string{
		"1\n2\n// the end": "1 false; 2 true",
		"":                 "in:1: found the end of the file, expected a case",
		"1\nx\n3":          `1 false; in:2: found "x", expected a case, a whole number`,
		"1\n\x01\n3":       "1 false; in:2: found the control character U+0001, expected plain text; save it as UTF-8",
	} {
		var got []string
		for c, err := range Cases("in", strings.NewReader(input), read) {
			if err != nil {
				c = err.Error()
			}
			got = append(got, c)
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%q gives %s, want %s", input, got, want)
		}
	}
}
