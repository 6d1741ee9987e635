// Package trial runs a check in a student's notebook as marking does: as it was handed out, on
// the student's code as it now reads. Package assignment says which cells that takes.
//
// A live page has all the cells at hand, and calls [Run]. A kernel learns of them one by one, through a [Notebook].
package trial

import (
	"errors"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/notebook/assignment"
)

// Request returns the request for a check's cell, with the cells of its trial in place of its own code.
func Request(t *assignment.Trial, req engine.Request) engine.Request {
	// A trial has only the commands that marking needs.
	own, _ := cell.Parse(req.Name, req.Source)
	req.Trace, req.Above = req.Trace || own.Trace, []engine.Request{}
	for _, c := range t.Cells {
		// With this ID, a cell's values are not those that the student's own runs of it have left.
		req.Name, req.Source, req.ID = c.Name, c.Source, "trial "+c.Source
		req.Above = append(req.Above, engine.Request{Name: req.Name, Source: req.Source, ID: req.ID})
	}
	req.Source, req.Above = req.Source+"\n"+t.TestLine, req.Above[:len(req.Above)-1]
	return req
}

// Run has execute run a trial in place of a request. If the answer is not there to be run, it
// shows and returns a verdict of its own, which ends in the remedy.
func Run(
	t *assignment.Trial, req engine.Request, remedy string, execute func(engine.Request) error,
) ([]check.Verdict, error) {
	for _, note := range t.Notes {
		say(req, note)
	}
	switch {
	case t.Fault == nil:
		return nil, execute(Request(t, req))
	case errors.As(t.Fault.Err, new(*cell.Error)):
		return nil, engine.FaultError(t.Fault.Err)
	}
	v := check.Verdict{Status: check.Failed, Message: sentence(t.Fault.Err.Error()) + " " + remedy}
	if t.Fault.Kind == assignment.Empty {
		v.Status = check.ToDo
	}
	req.Emit(engine.Display{Data: v.Display().Data, Metadata: map[string]any{}})
	return []check.Verdict{v}, nil
}

func say(req engine.Request, note string) {
	req.Emit(engine.Stream{Name: "stderr", Text: sentence(note) + "\n"})
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }
