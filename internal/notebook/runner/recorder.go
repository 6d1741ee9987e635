package runner

import (
	"slices"

	"gridbook/internal/engine"
	"gridbook/internal/notebook/ipynb"
)

// A recorder turns the events of a notebook's cells into their outputs.
type recorder struct {
	cell     *ipynb.Cell        // the one running
	displays map[string][]place // by id, the outputs that a later update replaces
}

type place struct {
	cell  *ipynb.Cell
	index int
}

func (r *recorder) record(event engine.Event) {
	switch e := event.(type) {
	case engine.Stream:
		if last := len(r.cell.Outputs) - 1; last >= 0 && r.cell.Outputs[last].Name == e.Name {
			r.cell.Outputs[last].Text += e.Text
		} else {
			r.cell.Outputs = append(r.cell.Outputs, ipynb.Output{Type: ipynb.Stream, Name: e.Name, Text: e.Text})
		}
	case engine.Clear:
		r.cell.Outputs = nil
		for id, places := range r.displays {
			r.displays[id] = slices.DeleteFunc(places, func(p place) bool { return p.cell == r.cell })
		}
	case engine.Display:
		output := ipynb.Output{Type: ipynb.DisplayData, Data: e.Data, Metadata: e.Metadata}
		if e.Result {
			output.Type, output.ExecutionCount = ipynb.ExecuteResult, r.cell.ExecutionCount
		}
		for _, p := range r.displays[e.ID] {
			p.cell.Outputs[p.index] = output
		}
		if e.Update {
			return
		}
		if e.ID != "" {
			r.displays[e.ID] = append(r.displays[e.ID], place{r.cell, len(r.cell.Outputs)})
		}
		r.cell.Outputs = append(r.cell.Outputs, output)
	}
}

func (r *recorder) fail(e *engine.Error) {
	r.cell.Outputs = append(r.cell.Outputs, ipynb.Output{
		Type: ipynb.Error, ErrorName: e.Name, ErrorValue: e.Value, Traceback: e.Traceback,
	})
}
