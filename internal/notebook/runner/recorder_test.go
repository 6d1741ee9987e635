package runner

import (
	"testing"

	"gridbook/internal/engine"
	"gridbook/internal/notebook/ipynb"
)

func TestADisplayWithAnIDReplacesEarlierOnes(t *testing.T) {
	show := func(text string, update bool) engine.Event {
		return engine.Display{ID: "count", Data: map[string]any{"text/plain": text}, Update: update}
	}
	cells := make([]ipynb.Cell, 2)
	r := recorder{cell: &cells[0], displays: map[string][]place{}}
	r.record(show("1", false))
	r.record(show("2", true))
	r.cell = &cells[1]
	r.record(show("3", false))
	r.record(show("4", true))
	for i, c := range cells {
		if len(c.Outputs) != 1 || c.Outputs[0].Data.Text("text/plain") != "4" {
			t.Errorf("cell %d has %+v, want the last display alone", i+1, c.Outputs)
		}
	}
}
