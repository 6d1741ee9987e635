// Package solve answers puzzles in their judge formats, a case at a time. It has
// a file for each problem, which joins that problem's reader, tuned solver and writer.
package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"gridbook/internal/text"
)

// A Func answers every case of a job.
//
// Bad input ends it with a *text.Error, and the end of ctx with ctx's error. If
// it went through all the cases but failed some, it says why in notes and
// returns [ErrUnanswered].
type Func func(ctx context.Context, job Job) error

// ErrUnanswered says that a case had no answer, had several under
// [Options.CheckUnique], or ran out of time.
var ErrUnanswered = errors.New("not every case was answered")

// ErrDeadline says that [Options.Deadline] passed, between two cases.
var ErrDeadline = errors.New("time ran out")

// ErrOption says that an option does not apply to the job's problem.
var ErrOption = errors.New("does not apply to this problem")

// Options are the choices on the command line.
type Options struct {
	Spaced      bool          // print a space between cells
	FoldAccents bool          // let é cross e
	CheckUnique bool          // fail a case that has a second answer
	Timeout     time.Duration // for the search of one case; 0 is no limit

	// Deadline is for the whole job, in a problem that needs no search. Such
	// cases are quick, so only their number can make a job long. 0 is no limit.
	Deadline time.Duration
}

// A Job is one input to answer, and where to report on it.
type Job struct {
	Options
	Name string // the input's name in messages
	In   io.Reader
	// Out is buffered, and its first error is final. Write whole lines, and stop
	// only between cases: what has been written is kept when the job is interrupted.
	Out io.Writer

	OnNote     func(line string)   // may be nil
	OnProgress func(status string) // nil unless someone is watching
}

// Notef tells the user about the case at a line of the input, as "FILE:LINE: message".
func (j Job) Notef(line int, format string, args ...any) {
	if j.OnNote != nil {
		note := text.Error{File: j.Name, Line: line, Msg: fmt.Sprintf(format, args...)}
		j.OnNote(note.Error())
	}
}

// Progressf says what is being worked on, such as "case 2: 40 of 90 slots". It
// may be called often, and from any goroutine: only the latest status is shown.
func (j Job) Progressf(format string, args ...any) {
	if j.OnProgress != nil {
		j.OnProgress(fmt.Sprintf(format, args...))
	}
}
