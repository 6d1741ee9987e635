//go:build js && wasm

package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/live/index"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// exercises returns the lesson's table of exercises, which it reads once.
func (n *notebook) exercises(ctx context.Context) (*assignment.Lesson, error) {
	if n.lesson != nil {
		return n.lesson, nil
	}
	data, err := readPacked(ctx, index.NotebookFile)
	if err != nil {
		return nil, err
	}
	nb, err := ipynb.Parse("the lesson", data)
	if err != nil {
		return nil, err
	}
	parts, err := edition.Parts(nb)
	if err == nil {
		n.lesson = assignment.Read(nb, parts, n.packages)
	}
	return n.lesson, err
}

// trial returns what marking would run for the check with an id, or nil if it would run nothing.
func (n *notebook) trial(ctx context.Context, cells []pageCell, id string) (*assignment.Trial, error) {
	lesson, err := n.exercises(ctx)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(lesson.Questions, func(q *assignment.Question) bool { return q.Cell.ID == id && !q.Manual })
	if i < 0 {
		return nil, nil
	}
	var now []ipynb.Cell
	var names []string
	for _, c := range cells {
		now, names = append(now, ipynb.Cell{Type: ipynb.Code, ID: c.ID, Source: c.Source}), append(names, c.Name)
	}
	trials := lesson.Edited(now, names).Trials(lesson.Questions[i], n.packages)
	return trials[len(trials)-1], nil // only a teacher's page has hidden tests
}

// requestFor returns the request that runs a trial.
func requestFor(t *assignment.Trial) engine.Request {
	above := []engine.Request{}
	for _, c := range t.Cells {
		// With this ID, a cell's values are not those that the student's own runs of it have left.
		above = append(above, engine.Request{Name: c.Name, Source: c.Source, ID: "trial " + c.Source})
	}
	req := above[len(above)-1]
	req.Above = above[:len(above)-1]
	return req
}

// runTrial runs a check as it was handed out, on the student's code as it now reads.
func (n *notebook) runTrial(ctx context.Context, m message, t *assignment.Trial) result {
	say := func(text string) {
		post(reply{Call: m.Call, Output: outputOf(engine.Stream{Name: "stderr", Text: strings.ToUpper(text[:1]) + text[1:] + ".\n"})})
	}
	for _, note := range t.Notes {
		say(note)
	}
	var r result
	switch {
	case t.Fault == nil:
		req := requestFor(t)
		// A trial has only the commands that marking needs.
		own := m.Params.Cells[slices.IndexFunc(m.Params.Cells, func(c pageCell) bool { return c.ID == m.Params.ID })]
		parsed, _ := cell.Parse(own.Name, own.Source)
		req.Trace = parsed.Trace
		r = n.run(ctx, m, req)
	case errors.As(t.Fault.Err, new(*cell.Error)):
		r = resultOf(engine.FaultError(t.Fault.Err), nil, m.Params.Cells)
	default:
		v := check.Verdict{Status: check.Failed, Message: t.Fault.Err.Error() + ". Reset, in that cell, brings it back."}
		if t.Fault.Kind == assignment.Empty {
			v.Status = check.ToDo
		}
		post(reply{Call: m.Call, Output: outputOf(engine.Display{Data: v.Display().Data, Metadata: map[string]any{}})})
		r = resultOf(nil, []check.Verdict{v}, nil)
	}
	for _, c := range t.Cells {
		if c.IsStudents {
			r.Used = append(r.Used, c.ID)
		}
	}
	return r
}

// match returns, for each cell of a notebook, the id of the lesson's cell that it is, or "".
func (n *notebook) match(ctx context.Context, text string) ([]string, error) {
	lesson, err := n.exercises(ctx)
	if err != nil {
		return nil, err
	}
	nb, err := ipynb.Parse("the file", []byte(text))
	if err != nil {
		return nil, err
	}
	work, err := lesson.Take(nb)
	if errors.Is(err, assignment.ErrOtherLesson) {
		return nil, errors.New("it is not a notebook of this lesson")
	} else if err != nil {
		return nil, err
	}
	return work.IDs(), nil
}
