//go:build js && wasm

package main

import (
	"context"
	"errors"

	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/live/index"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/trial"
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
	var now []ipynb.Cell
	var names []string
	for _, c := range cells {
		now, names = append(now, ipynb.Cell{Type: ipynb.Code, ID: c.ID, Source: c.Source}), append(names, c.Name)
	}
	return lesson.Check(now, names, id, n.packages), nil
}

// runTrial runs a check as it was handed out, on the student's code as it now reads.
func (n *notebook) runTrial(ctx context.Context, m message, t *assignment.Trial, req engine.Request) result {
	var ran []check.Verdict
	verdicts, err := trial.Run(t, req, "Reset, in that cell, brings it back.", func(req engine.Request) (err error) {
		ran, err = n.run(ctx, m, req)
		return err
	})
	r := n.resultOf(err, append(verdicts, ran...), m.Params.Cells)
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
