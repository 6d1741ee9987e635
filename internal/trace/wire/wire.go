// Package wire is what a traced program and its host agree on.
//
// The program writes records among its own output, each as [Mark], a [Kind] and a line
// of JSON, and the host takes them out again. So the host knows what was printed at
// which step, and has every step so far however the program ends.
package wire

// Mark begins a record.
const Mark = "\x00\x1etrace:"

// A Kind says what a record holds. internal/web/steps/trace/types.d.ts describes the JSON.
type Kind byte

// The kinds of record.
const (
	Start Kind = 'b' // recording begins
	Node  Kind = 'n' // a value, which later records name by its number
	Call  Kind = 'c'
	Step  Kind = 's' // on standard error it has no JSON, and only counts
	Limit Kind = 'l' // steps are left out from here on
	Stop  Kind = 'g' // another goroutine may run, so there are no more steps

	// A check's answer is recorded in a replay, whose output is not the cell's.
	Open    Kind = 'o' // such a replay begins; with the check's verdict
	Outcome Kind = 'v' // the verdict on this very run, if the answer has ended
	Close   Kind = 'x'
)

// MaxSteps is the number of steps after which some are left out.
const MaxSteps = 5000

// Append appends a record.
func Append(to []byte, kind Kind, json string) []byte {
	to = append(append(to, Mark...), byte(kind))
	return append(append(to, json...), '\n')
}

// Record records the steps of one call of run, and calls atLimit, unless that is nil, if it has
// to leave some out. It is nil in a program that is not traced, which so links no recorder.
var Record func(run, atLimit func())
