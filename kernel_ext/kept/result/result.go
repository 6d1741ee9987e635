// Package result shows the expression that ends a cell. Like package kept, it is for the
// code that the kernel writes around a cell, and no part of the API that releases keep.
package result

import (
	"gridbook/internal/display/pipe"
	"gridbook/kernel_ext/display"
)

// Values shows values, and tells the display pipe that they are the cell's result.
func Values(values ...any) {
	pipe.ShowingResult.Store(true)
	display.Show(values...)
}

// Call shows what a call returns, unless that is only an error, and there is none.
func Call[T any](first T, rest ...any) {
	if err, ok := any(&first).(*error); !ok || *err != nil || len(rest) > 0 {
		Values(append([]any{first}, rest...)...)
	}
}

// Count is [Call] for a method such as Write. If that does return a count and an
// error, only a failure is shown.
func Count[T any](first T, rest ...any) {
	switch any(first).(type) {
	case int, int64:
		if len(rest) != 1 {
			break
		}
		if err, failed := rest[0].(error); failed || rest[0] == nil {
			Call(err)
			return
		}
	}
	Call(first, rest...)
}
