// Package given tells a check which of the lesson's variables it shares with the answer.
// The code that the kernel writes around a cell calls it. A cell never needs to, and the
// package is no part of the API that releases keep.
package given

import "sync/atomic"

var next atomic.Pointer[[]any]

// Guard gives the next check pointers to the variables, and returns that check's name.
func Guard(name string, variables ...any) string {
	next.Store(&variables)
	return name
}

// Take returns what Guard was last given, once.
func Take() []any {
	if variables := next.Swap(nil); variables != nil {
		return *variables
	}
	return nil
}
