package check

import (
	"fmt"
	"slices"
	"strings"
)

// StubPanic is the value that a student edition's stub panics with.
const StubPanic = "not written yet"

// UnknownPanic is the value that the stand-in for a secret function panics with, if it has no answer.
const UnknownPanic = "the teacher's function is secret, and this notebook has its answers only for the boards that were handed out"

// A Kind is a way to fail.
type Kind string

// A program survives the first three kinds of fault, and not the others.
const (
	Wrong     Kind = "wrong"
	Unwritten Kind = "unwritten"
	Panicked  Kind = "panicked"
	Crashed   Kind = "crashed" // a panic in another goroutine, or a fatal error
	Exited    Kind = "exited"
	Stuck     Kind = "stuck"
	TooSlow   Kind = "slow"
	TooDeep   Kind = "deep"
	TooBig    Kind = "big"
)

// A Fault is what went wrong on one board.
type Fault struct {
	Kind     Kind   `json:"kind"`
	Limit    string `json:"limit,omitempty"`    // the time allowed, if Kind is TooSlow
	Board    string `json:"board,omitempty"`    // in words; empty if it is not known
	Facts    []Fact `json:"facts,omitempty"`    // all but the board
	Advice   string `json:"advice,omitempty"`   // a sentence on the likely slip
	InCheck  bool   `json:"inCheck,omitempty"`  // it was the teacher's code that failed
	Unsteady bool   `json:"unsteady,omitempty"` // another try of the same board passed
}

// Verdict puts the fault of the named check into words.
func (f Fault) Verdict(name string) Verdict {
	if f.Kind == Unwritten {
		subject := name
		if f.InCheck {
			subject = "A function that the check of " + name + " needs"
		}
		const advice = "Put your code in place of the panic, run that cell, then run this one again."
		return Verdict{Name: name, Status: ToDo, Kind: f.Kind, Message: subject + " is not written yet. " + advice}
	}
	subject := name
	if f.InCheck {
		subject = "The check of " + name
	}
	v := Verdict{Name: name, Status: Failed, Kind: f.Kind, Message: subject + " " + f.predicate(), Facts: f.Facts}
	if f.Advice != "" {
		v.Message += " " + f.Advice
	}
	if f.Unsteady {
		v.Message += " It is right when this board is tried again or alone: does it keep something from one call " +
			"to the next, in a variable outside the function, or depend on the order of a map?"
	}
	if f.Board == "" {
		v.Message += " The board cannot be shown, because another run of the check did not get to the same one."
	} else {
		v.Facts = slices.Concat([]Fact{{"board", f.Board}}, f.Facts)
		v.Watchable = !f.InCheck && !f.Unsteady
	}
	return v
}

func (f Fault) predicate() string {
	const smallest = " This is the smallest board found on which it does."
	switch f.Kind {
	case Panicked:
		return "panics." + smallest
	case Crashed:
		return "crashes the program." + smallest
	case Exited:
		return "ends the program instead of returning." + smallest
	case Stuck:
		return "waits for ever on this board. Look for a channel, a lock or a WaitGroup that nothing releases."
	case TooSlow:
		return "was still running after " + f.Limit + " on this board. " +
			"Look for a loop that never ends, or for work that is done again and again."
	case TooDeep:
		return "calls itself without end on this board. Does every call come closer to a case that returns at once?"
	case TooBig:
		return "takes more and more memory on this board. " +
			"Look for a loop that appends and never ends, or for a table too large to make."
	default:
		return "gives a wrong answer." + smallest
	}
}

// Place words where a panic happened, or returns "" for a function that is not
// the notebook's. It adds the line under gridbook's kernel, which numbers lines
// by cell; other kernels number those of a file that the learner never sees.
func Place(function, file string, line int) string {
	// Where programs share a module, as in the marker's sandbox, each is a package below main.
	pkg, name, _ := strings.Cut(function, ".")
	if pkg != "main" && !strings.HasPrefix(pkg, "main/") {
		return ""
	}
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "_gridbook_own", ""), ".func")
	if !strings.Contains(file, "gridbook_cell_") {
		return " (in " + name + ")"
	}
	return fmt.Sprintf(" (in %s, line %d of its cell)", name, line)
}

// SameBoard reports whether two runs have described one board. The addresses
// that fmt prints for pointers do not count.
func SameBoard(a, b string) bool {
	dropAddresses := func(s string) []string {
		parts := strings.Split(s, "0x")
		for i := 1; i < len(parts); i++ {
			parts[i] = strings.TrimLeft(parts[i], "0123456789abcdef")
		}
		return parts
	}
	return a != "" && slices.Equal(dropAddresses(a), dropAddresses(b))
}
