package judge

import (
	"fmt"
	"os"
	"path/filepath"

	"gridbook/internal/host/safefile"
	"gridbook/internal/problem/contest"
)

// WritePackage saves a suite's tests in dir, in the layout of an ICPC problem
// package, and returns their number. If a file there has other contents than it
// would be given, it writes nothing: that may be a teacher's own.
func WritePackage(dir string, suite contest.Suite) (tests int, err error) {
	type file struct{ path, text string }
	// The default validator would otherwise take "ana" for "ANA".
	settings := fmt.Sprintf("name: %q\nvalidator_flags: case_sensitive\n", suite.Title)
	files := []file{{filepath.Join(dir, "problem.yaml"), settings}}
	for i, test := range suite.Tests() {
		group := "secret"
		if i == 0 {
			group = "sample"
		}
		// Judges run tests in the order of their names.
		base, input := filepath.Join(dir, "data", group, fmt.Sprintf("%02d-%s", i+1, test.Name)), test.Input()
		files = append(files, file{base + ".in", input}, file{base + ".ans", suite.Answer(input)})
		tests++
	}
	for _, f := range files {
		if old, err := os.ReadFile(f.path); err == nil && string(old) != f.text {
			return 0, fmt.Errorf("%s is there already, with other contents; choose another folder", f.path)
		}
	}
	for _, f := range files {
		if err := os.MkdirAll(filepath.Dir(f.path), 0o777); err != nil {
			return 0, err
		}
		if err := safefile.Write(f.path, []byte(f.text)); err != nil {
			return 0, err
		}
	}
	return tests, nil
}
