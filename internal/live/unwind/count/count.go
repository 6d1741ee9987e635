// Package count is what package unwind has a cell's recursive functions call.
package count

import (
	"runtime"
	"runtime/debug"
)

// maxStack is room for about half a million calls. Go's own limit, 1 GB, is all the memory
// that a program in a page has, and an endless recursion would take long to fill it.
const maxStack = 64 << 20

func init() { debug.SetMaxStack(maxStack) }

var calls uint8

// Call empties the browser's stack on every 256th call.
func Call() {
	if calls++; calls == 0 {
		runtime.Gosched()
	}
}
