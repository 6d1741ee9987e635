package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gridbook/internal/engine"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

// A Notebook is what a kernel knows of a notebook: each cell as it was last saved or run, whichever
// came later. Its zero value has no lesson, and runs every cell as it reads.
type Notebook struct {
	handed *ipynb.Notebook    // nil unless it is a student's
	fault  error              // why handed cannot be read; yet to be said
	lesson *assignment.Lesson // of handed; nil until it is needed

	saved []ipynb.Cell   // the file's cells of code that are still there, in order
	added []ipynb.Cell   // those that the file does not have yet
	runs  map[string]run // the last of each cell, by id
	turns int
}

// A run is one time that a cell was run.
type run struct {
	name, source string
	turn         int // counts from 1
}

// Save takes in the notebook's file.
func (n *Notebook) Save(nb *ipynb.Notebook) {
	handed, err := edition.HandedOut(nb)
	if handed == nil || n.handed == nil || !sameCells(handed.Cells, n.handed.Cells) {
		n.lesson = nil
	}
	if n.handed, n.fault, n.saved, n.added = handed, err, nil, nil; handed == nil {
		return
	}
	n.saved = slices.DeleteFunc(nb.WithoutOutputs().Cells, func(c ipynb.Cell) bool {
		// An answer that has become Markdown is still marked.
		return c.Type != ipynb.Code && !slices.ContainsFunc(handed.Cells, hasID(c.ID))
	})
}

// HasWork reports whether the file is a student's, with other code than was handed out.
func (n *Notebook) HasWork() bool { return n.handed != nil && !sameCells(n.handed.Cells, n.saved) }

func sameCells(a, b []ipynb.Cell) bool {
	return slices.EqualFunc(a, b, func(a, b ipynb.Cell) bool { return a.ID == b.ID && a.Source == b.Source })
}

// Delete takes in that a cell is gone.
func (n *Notebook) Delete(id string) {
	n.saved, n.added = slices.DeleteFunc(n.saved, hasID(id)), slices.DeleteFunc(n.added, hasID(id))
}

func hasID(id string) func(ipynb.Cell) bool { return func(c ipynb.Cell) bool { return c.ID == id } }

// Execute runs a cell in a session, as a trial if it is one of the lesson's checks. The request must have an Emit.
func (n *Notebook) Execute(ctx context.Context, session *engine.Session, req engine.Request) error {
	if n.fault != nil {
		say(req, "checks may not give the verdicts of marking: "+n.fault.Error())
		n.fault = nil
	}
	if n.handed == nil || req.ID == "" {
		return session.Execute(ctx, req)
	}
	n.record(req)
	t := n.trial(ctx, session, req.ID)
	if t == nil || t.Fault != nil && t.Fault.Kind == assignment.Native {
		return session.Execute(ctx, req)
	}
	replaced := req
	if t.Edited {
		if err := session.Execute(ctx, req); err != nil {
			return err
		}
		say(req, "you have changed this check. What counts is below, from the check as it was handed out")
		replaced = engine.Request{}
	}
	t.Notes = append(n.notesOnUnrun(t, req.ID), t.Notes...)
	execute := func(trial engine.Request) error { return session.ExecuteInstead(ctx, replaced, trial) }
	if t.Fault != nil { // the cells below may still need what this one declares
		if err := execute(engine.Request{Emit: req.Emit}); err != nil {
			return err
		}
	}
	_, err := Run(t, req, "If it does, run it, and then this check again.", execute)
	return err
}

// record takes in a cell that is about to run.
func (n *Notebook) record(req engine.Request) {
	if n.turns++; n.runs == nil {
		n.runs = map[string]run{}
	}
	n.runs[req.ID] = run{req.Name, req.Source, n.turns}
	if i := slices.IndexFunc(n.saved, hasID(req.ID)); i >= 0 {
		n.saved[i].Type, n.saved[i].Source = ipynb.Code, req.Source
	} else {
		n.added = append(slices.DeleteFunc(n.added, hasID(req.ID)), ipynb.Cell{Type: ipynb.Code, ID: req.ID, Source: req.Source})
	}
}

// trial returns that of the cell which is about to run, or nil if that is not a check of the lesson's.
func (n *Notebook) trial(ctx context.Context, session *engine.Session, id string) *assignment.Trial {
	compiler, err := session.Compiler(ctx)
	if err != nil {
		return nil // running the cell says why
	}
	catalog := compiler.Catalog(ctx)
	if n.lesson == nil {
		parts, _ := edition.Parts(n.handed) // there are none if it has been tampered with
		n.lesson = assignment.Read(n.handed, parts, catalog)
	}
	cells := n.inOrder(id)
	var names []string
	for _, c := range cells {
		names = append(names, n.nameOf(c))
	}
	return n.lesson.Check(cells, names, id, catalog)
}

// inOrder returns all the cells. A kernel is not told where one was added, so it takes that to be
// just above the cell that is about to run, and above any there that have run since it did.
func (n *Notebook) inOrder(running string) []ipynb.Cell {
	cells := slices.Clone(n.saved)
	for _, added := range slices.Backward(n.added) {
		at := slices.IndexFunc(cells, hasID(running))
		if at < 0 { // it is the added one
			at = len(cells)
		}
		for at > 0 && n.runs[cells[at-1].ID].turn > n.runs[added.ID].turn {
			at--
		}
		cells = slices.Insert(cells, at, added)
	}
	return cells
}

// nameOf returns what messages call a cell. One that has not run has no number in JupyterLab.
func (n *Notebook) nameOf(c ipynb.Cell) string {
	first, _, _ := strings.Cut(strings.TrimSpace(c.Source), "\n")
	return cmp.Or(n.runs[c.ID].name, fmt.Sprintf("the cell that begins %.40q", first))
}

// notesOnUnrun says which of a student's cells above a check are taken from the file, which
// may not be what the screen shows.
func (n *Notebook) notesOnUnrun(t *assignment.Trial, check string) (notes []string) {
	above := n.saved[:1+slices.IndexFunc(n.saved, hasID(check))]
	for _, c := range t.Cells {
		if i := slices.IndexFunc(above, hasID(c.ID)); c.IsStudents && i >= 0 && n.runs[c.ID].source != above[i].Source {
			notes = append(notes, c.Name+" has not been run as it now reads, so it is checked as it was last saved")
		}
	}
	return notes
}
