//go:build js && wasm

package main

import (
	"errors"
	"slices"
	"unicode/utf16"

	"gridbook/internal/cell"
	"gridbook/internal/check"
	"gridbook/internal/engine"
	"gridbook/internal/live/index"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

// These are the types of the same names in ../web/run/api.d.ts.
type (
	result struct {
		Error    *failure  `json:"error"`
		Verdicts []verdict `json:"verdicts"`
		Used     []string  `json:"used,omitempty"`
	}
	failure struct {
		Name      string   `json:"name"`
		Value     string   `json:"value"`
		Traceback []string `json:"traceback"`
		Faults    []fault  `json:"faults"`
	}
	fault struct {
		Cell    string `json:"cell"`
		Line    int    `json:"line"`
		Column  int    `json:"column"`
		Message string `json:"message"`
	}
	verdict struct {
		Name   string       `json:"name"`
		Status check.Status `json:"status"`
		Slow   bool         `json:"slow"`
		Score  []float64    `json:"score,omitempty"`
	}
)

// outputOf returns an event as an Output of ../web/run/api.d.ts.
func outputOf(event engine.Event) map[string]any {
	switch e := event.(type) {
	case engine.Stream:
		return map[string]any{"type": "stream", "name": e.Name, "text": e.Text}
	case engine.Display:
		return map[string]any{
			"type": "display", "data": e.Data, "metadata": e.Metadata,
			"id": e.ID, "update": e.Update, "result": e.Result,
		}
	case engine.Clear:
		return map[string]any{"type": "clear"}
	}
	return nil
}

// A pageOutput is an Output that the page hands back to be drawn.
type pageOutput struct {
	Type, Name, Text string
	Data, Metadata   map[string]any
	Language         string // of the page
}

// render returns the HTML that an exported page would have for the output.
func (o pageOutput) render() string {
	if o.Type == "stream" {
		return page.Output(ipynb.Output{Type: ipynb.Stream, Name: o.Name, Text: o.Text}, o.Language)
	}
	return page.Output(ipynb.Output{Type: ipynb.DisplayData, Data: o.Data, Metadata: o.Metadata}, o.Language)
}

func (n *notebook) resultOf(failed error, verdicts []check.Verdict, cells []pageCell) result {
	r := result{Verdicts: []verdict{}}
	for _, v := range verdicts {
		shown := verdict{Name: v.Name, Status: v.Status, Slow: v.Kind == check.TooSlow}
		if v.Subtasks != nil {
			shown.Score = []float64{check.Points(v.Subtasks, check.Passed), check.Points(v.Subtasks)}
		}
		r.Verdicts = append(r.Verdicts, shown)
	}
	err, ok := errors.AsType[*engine.Error](failed)
	if !ok {
		return r
	}
	r.Error = &failure{Name: err.Name, Value: err.Value, Traceback: err.Traceback, Faults: []fault{}}
	if slices.ContainsFunc(n.packages.Unfit, func(path string) bool { return err.Value == index.UnfitMessage(path) }) {
		r.Error.Name = engine.Unsupported
	}
	faults := err.Faults
	if faults == nil && err.Line > 0 { // a panic
		faults = []engine.Fault{{Cell: err.Cell, Line: err.Line, Msg: err.Value}}
	}
	for _, f := range faults {
		i := slices.IndexFunc(cells, func(c pageCell) bool { return c.Name == f.Cell })
		if i < 0 {
			continue
		}
		column := 0
		if line := (&cell.Source{Text: cells[i].Source}).Line(f.Line); f.Col > 0 {
			column = 1 + units(line[:min(f.Col-1, len(line))])
		}
		r.Error.Faults = append(r.Error.Faults, fault{cells[i].ID, f.Line, column, f.Msg})
	}
	return r
}

// units returns the length of text as JavaScript counts it.
func units(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}

// byteOffset returns the offset in text that JavaScript's stands for.
func byteOffset(text string, offset int) int {
	for i, r := range text {
		if offset <= 0 {
			return i
		}
		offset -= utf16.RuneLen(r)
	}
	return len(text)
}
