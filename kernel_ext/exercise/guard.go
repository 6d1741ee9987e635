package exercise

import (
	"fmt"
	"reflect"
	"runtime"
	"time"

	"gridbook/internal/check"
)

// A fault is what went wrong on one board, in a way that the program survived.
type fault struct {
	kind     check.Kind
	detail   string // the rule's error, or the panic and its place
	actual   any
	expected any
	compared bool // expected is set
	inCheck  bool // it was the teacher's function that failed
	unknown  bool // that function stands in for a secret one, and has no answer for the board
}

// guard calls fn, and returns nil if it returns. fn gets a goroutine of its own,
// in case it calls runtime.Goexit.
func guard(fn func()) *fault {
	done := make(chan *fault, 1)
	go guarded(fn, done)
	return <-done
}

//go:noinline
func guarded(fn func(), done chan<- *fault) {
	f := &fault{kind: check.Panicked, detail: "it ended its goroutine without returning"}
	defer func() {
		switch v := recover(); v {
		case nil:
		case check.StubPanic:
			f = &fault{kind: check.Unwritten}
		case check.UnknownPanic:
			f = &fault{kind: check.Panicked, detail: check.UnknownPanic, unknown: true}
		default:
			f = &fault{kind: check.Panicked, detail: fmt.Sprint(v) + panicPlace()}
		}
		done <- f
	}()
	fn()
	f = nil
}

// maxFrames is how far up a stack is searched.
const maxFrames = 256

func callers(yield func(runtime.Frame) bool) {
	pcs := make([]uintptr, maxFrames)
	frames := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)])
	for {
		if frame, more := frames.Next(); !yield(frame) || !more {
			return
		}
	}
}

// panicPlace names the notebook's innermost function on the stack of a panic.
func panicPlace() string {
	for frame := range callers {
		if place := check.Place(frame.Function, frame.File, frame.Line); place != "" {
			return place
		}
	}
	return ""
}

// insideCheck reports whether the caller is part of an answer or of a rule.
func insideCheck() bool {
	guard := runtime.FuncForPC(reflect.ValueOf(guarded).Pointer())
	for frame := range callers {
		if frame.Function == guard.Name() {
			return true
		}
	}
	return false
}

// graceTime is how long the goroutines that an answer leaves behind get to end.
const graceTime = 100 * time.Millisecond

// awaitGoroutines waits until there are n goroutines at most, and reports whether that
// came about. One that is panicking runs its deferred calls, such as a
// WaitGroup's Done, before it ends the program: without the wait, the crash
// would be blamed on a later board.
func awaitGoroutines(n int) bool {
	start := time.Now()
	for spins := 0; runtime.NumGoroutine() > n; spins++ {
		switch {
		case time.Since(start) > graceTime:
			return false
		case spins < 100:
			runtime.Gosched()
		default:
			time.Sleep(time.Millisecond)
		}
	}
	return true
}
