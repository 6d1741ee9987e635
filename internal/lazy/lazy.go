// Package lazy puts off work that would otherwise be done whenever the binary starts.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that compiles a pattern when it is first called, and panics if it
// is malformed. Compiling all of gridbook's would add a third to a short run of "gridbook solve".
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
