package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"time"

	"gridbook/internal/cell"
	"gridbook/internal/engine/output"
)

// The names of errors.
const (
	CompileError = "CompileError" // the cell's code or imports; nothing has run
	CommandError = "CommandError" // a "%" or "!" command
	Panic        = "Panic"        // also the runtime's fatal errors
	ExitError    = "ExitError"    // a status other than 0, or a signal
	Interrupted  = "Interrupted"
	Timeout      = "Timeout"
	OutputLimit  = "OutputLimit"
	Unsupported  = "Unsupported" // what cannot be done where the cell runs
	SetupError   = "SetupError"  // no usable Go, cache or temporary folder
)

// An Error says why a cell failed.
type Error struct {
	Name      string   // one of the names above
	Value     string   // the message, on one line
	Traceback []string // the whole report in plain text, which repeats the message
	Cell      string   // where the fault is, which may be an earlier cell
	Line      int      // counted from 1; 0 if no one line is at fault
	Faults    []Fault  // every place that the compiler or a command found at fault

	cause    error
	unknown  string // a name that the compiler missed, and that no cell has had
	unloaded bool   // the program could not load a value, so none of the cell has run
}

// A Fault is one message about a place in a cell.
type Fault struct {
	Cell      string
	Line, Col int // counted from 1; Col counts bytes, and is 0 if unknown
	Msg       string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.Cell, e.Value)
	}
	return fmt.Sprintf("%s, line %d: %s", e.Cell, e.Line, e.Value)
}

// addHint adds a paragraph to the traceback.
func (e *Error) addHint(hint string) {
	e.Traceback = append(append(e.Traceback, ""), strings.Split(hint, "\n")...)
}

// Unwrap returns the context's error for a cell that was interrupted or timed out.
func (e *Error) Unwrap() error { return e.cause }

// newError returns an error about a whole cell.
func newError(name, cellName, msg string, cause error) *Error {
	lines := strings.Split(msg, "\n")
	e := &Error{Name: name, Value: oneLine(msg), Cell: cellName, cause: cause}
	e.Traceback = append([]string{cellName + ": " + lines[0]}, lines[1:]...)
	return e
}

// oneLine returns the first line of a message, and the second if the first only introduces it.
func oneLine(msg string) string {
	first, rest, _ := strings.Cut(msg, "\n")
	if strings.HasSuffix(first, ":") && rest != "" {
		return first + " " + oneLine(strings.TrimSpace(rest))
	}
	return first
}

// FaultError returns the error of a cell that is refused for a [*cell.Error].
func FaultError(err error) *Error { return asError(context.Background(), "", err) }

// faultError returns an error that shows faults, each with its line of code.
func faultError(name string, faults ...*cell.Error) *Error {
	first := faults[0]
	e := &Error{Name: name, Value: oneLine(first.Msg), Cell: first.Source.Name, Line: first.Line}
	for _, f := range faults {
		e.Faults = append(e.Faults, Fault{f.Source.Name, f.Line, f.Col, f.Msg})
		lines := strings.Split(f.Error(), "\n")
		e.Traceback = slices.Concat(e.Traceback, lines[:1], excerpt(f), lines[1:])
	}
	return e
}

// excerpt returns the line of code at a fault, and under it a mark at the column.
func excerpt(f *cell.Error) []string {
	const indent, width = "    ", 160
	line := f.Source.Line(f.Line)
	code := strings.TrimLeft(line, " \t")
	col := f.Col - 1 - (len(line) - len(code))
	if code == "" {
		return nil
	}
	shown := []rune(strings.ReplaceAll(code, "\t", " "))
	if len(shown) > width {
		return []string{indent + string(shown[:width]) + "…"}
	}
	if col < 0 || col > len(code) {
		return []string{indent + string(shown)}
	}
	return []string{indent + string(shown), indent + strings.Repeat(" ", len([]rune(code[:col]))) + "^"}
}

// An UnsupportedError says what a running program asked for in vain.
type UnsupportedError struct{ Err error }

func (e UnsupportedError) Error() string { return e.Err.Error() }

// A VanishedError says that a program was gone when it was to start.
type VanishedError struct{ Err error }

func (e VanishedError) Error() string { return e.Err.Error() }

type timeoutError time.Duration

func (t timeoutError) Error() string {
	return fmt.Sprintf("stopped after running for %v", time.Duration(t))
}

// asError gives any failure of a cell the form of an Error.
func asError(ctx context.Context, name string, err error) *Error {
	var (
		e       *Error
		fault   *cell.Error
		timeout timeoutError
	)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return newError(Timeout, name, "stopped because its time ran out", ctx.Err())
	case ctx.Err() != nil:
		return newError(Interrupted, name, "interrupted", ctx.Err())
	case errors.As(err, &timeout):
		return newError(Timeout, name, timeout.Error(), context.DeadlineExceeded)
	case errors.Is(err, output.ErrFlood):
		return newError(OutputLimit, name, err.Error(), nil)
	case errors.As(err, &UnsupportedError{}):
		return newError(Unsupported, name, err.Error(), nil)
	case errors.As(err, new(outdatedError)):
		return newError(CompileError, name, err.Error(), nil)
	case errors.As(err, &e):
		return e
	case errors.As(err, &fault):
		return faultError(CompileError, fault)
	}
	return newError(SetupError, name, err.Error(), nil)
}

func commandError(src *cell.Source, cmd cell.Command, err error) error {
	// None of these is a fault of the command's.
	if errors.As(err, new(timeoutError)) || errors.Is(err, output.ErrFlood) || errors.Is(err, syscall.ENOSPC) {
		return err
	}
	msg := err.Error()
	if errors.Is(err, ErrUsage) {
		name := strings.Replace(cmd.Name, "%remove", "%rm", 1)
		if i := slices.IndexFunc(cell.Commands, func(h cell.Help) bool { return h.Name == name }); i >= 0 {
			msg = "expected " + cell.Commands[i].Usage
		}
	}
	name := CommandError
	if errors.As(err, &UnsupportedError{}) {
		name = Unsupported
	}
	return faultError(name, &cell.Error{Source: src, Line: cmd.Line, Msg: msg})
}
