// Package kept is how variables stay from one cell to the next. The code that the
// kernel writes around a cell calls it. A cell never needs to, and the package
// is no part of the API that releases keep.
package kept

import (
	"fmt"
	"os"
	"reflect"
	"time"
	"unsafe"

	"gridbook/internal/values"
)

var program = values.NewProgram()

// Load has setup declare variables and all that they may hold, and then gives them their
// kept values. It returns a value so that it can be called among initialisers. The call
// goes through an interface, which hides from Go's order of initialisation what setup uses.
func Load(setup interface{ Declare() }) bool {
	setup.Declare()
	failure := program.Load(os.Getenv(values.LoadVariable), reflect.TypeOf(setup).PkgPath())
	if failure != nil {
		send(failure, nil)
		os.Exit(1)
	}
	return true
}

// reportPath is read before a cell's own code can change the environment.
var reportPath = os.Getenv(values.SaveVariable)

// Save writes the variables for later cells, if the kernel has asked for them.
func Save() {
	if reportPath != "" {
		send(program.Save(reportPath))
	}
}

func send(report *values.Report, err error) {
	if err == nil {
		err = os.WriteFile(reportPath, []byte(report.String()), 0o600)
	}
	if err != nil {
		_ = os.Remove(reportPath)
		fmt.Fprintln(os.Stderr, err)
		os.Exit(values.ExitCannotWrite)
	}
}

// Var has a variable loaded and saved.
func Var(name string, pointer any) { program.Var(name, pointer) }

// Optional has a variable saved if it shares memory with one that is.
func Optional(name string, pointer any) { program.Optional(name, pointer) }

// Watch has the kernel told of what ends with the process.
func Watch() { program.Watch() }

// Timer has a timer or a ticker watched, and returns it. Package time makes and stops both as
// one type, and only a timer's Stop tells whether it was running.
func Timer[T time.Timer | time.Ticker](t *T) *T {
	program.Timer((*time.Timer)(unsafe.Pointer(t)))
	return t
}

// Set gives a variable the value of another, and compiles only if their types are the same.
func Set[T any](to, from *T) { *to = *from }

// Type has a type linked, with its methods, for a value that holds one.
func Type[T any]() { program.Type(reflect.TypeFor[T]()) }

// Share names a function, or a pointer to a package's variable that holds an error.
func Share(key string, value any) { program.Share(key, value) }

// Literal names a function literal, and returns it.
func Literal[F any](key string, function F) F {
	program.Literal(key, function)
	return function
}

var linked []any

// Link has functions linked, and so the private types that they make.
func Link(functions ...any) { linked = append(linked, functions...) }
