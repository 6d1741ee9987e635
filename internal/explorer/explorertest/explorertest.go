// Package explorertest works an explorer from a Go test as the page would: each
// request and response goes through JSON, and only the state is kept between them.
package explorertest

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"gridbook/internal/explorer"
)

// A Page is an explorer as last shown.
type Page struct {
	State explorer.State
	View  explorer.View
	Frame explorer.Chrome

	t       testing.TB
	session *explorer.Session
}

// Open shows a board in a mode. An empty board is the problem's first preset.
func Open(t testing.TB, problem string, model explorer.Model, board, mode string) *Page {
	t.Helper()
	p := &Page{t: t, session: explorer.NewSession(problem, model), State: explorer.State{Board: board, Mode: mode}}
	p.Do("show", "", "")
	return p
}

// Try sends an action, runs any long search that follows, and returns the response.
func (p *Page) Try(a explorer.Action) explorer.Response {
	p.t.Helper()
	resp := p.Send(a)
	for resp.Frame != nil && resp.Frame.Search != nil {
		name := resp.Frame.Search.Value
		found := p.Send(explorer.Action{Kind: "search", Name: name})
		if found.Error != "" {
			p.t.Fatalf("searching for %s: %s", name, found.Error)
		}
		resp = p.Send(explorer.Action{Kind: "found", Name: name, Value: found.Copy.Text})
	}
	return resp
}

// Send sends one action, and shows the response if it has a view.
func (p *Page) Send(a explorer.Action) (resp explorer.Response) {
	p.t.Helper()
	req := explorer.Request{State: p.State, Action: a}
	for _, pane := range p.View.Panes {
		req.Have = append(req.Have, pane.Figure)
	}
	data, err := json.Marshal(req)
	if err == nil {
		err = json.Unmarshal(p.session.HandleJSON(data), &resp)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	if resp.View != nil {
		p.State, p.View, p.Frame = *resp.State, *resp.View, *resp.Frame
	}
	return resp
}

// Do sends an action that must succeed.
func (p *Page) Do(kind, name, value string, cells ...explorer.Cell) explorer.Response {
	p.t.Helper()
	a := explorer.Action{Kind: kind, Name: name, Value: value, Cells: cells}
	resp := p.Try(a)
	if resp.Error != "" {
		p.t.Fatalf("%+v: %s", a, resp.Error)
	}
	return resp
}

// Set gives a control a value, or presses it.
func (p *Page) Set(name string, value any) {
	p.t.Helper()
	p.Do(explorer.Set, name, fmt.Sprint(value))
}

// Press clicks a cell, counted from 0.
func (p *Page) Press(row, col int) {
	p.t.Helper()
	p.Do(explorer.Press, "", "", explorer.Cell{Row: row, Col: col})
}

// Step goes to a step.
func (p *Page) Step(n int) {
	p.t.Helper()
	p.Do("step", "to", fmt.Sprint(n))
}

// Undo goes back to the work of an earlier state.
func (p *Page) Undo(earlier explorer.State) {
	p.t.Helper()
	data, err := json.Marshal(earlier)
	if err != nil {
		p.t.Fatal(err)
	}
	p.Do("undo", "", string(data))
}

// Words returns all that the view says.
func (p *Page) Words() string {
	words := []string{p.State.Feedback.Text, p.View.Status.Text}
	if q := p.View.Question; q != nil {
		words = append(words, q.Prompt)
	}
	for _, list := range p.View.Lists {
		line := list.Title
		for _, item := range list.Items {
			line += " [" + item.Text + "]"
		}
		words = append(words, line)
	}
	for _, table := range p.View.Tables {
		for _, row := range table.Rows {
			words = append(words, strings.Join(row, " | "))
		}
	}
	return strings.Join(words, "\n")
}

// Says fails the test unless the view has each of the phrases.
func (p *Page) Says(phrases ...string) {
	p.t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(p.Words(), phrase) {
			p.t.Fatalf("the explorer says\n%s\nwant %q in that", p.Words(), phrase)
		}
	}
}

// HasBoard fails the test unless the board is the given text.
func (p *Page) HasBoard(want string) {
	p.t.Helper()
	if p.State.Board != want {
		p.t.Fatalf("the board is\n%s\nwant\n%s", p.State.Board, want)
	}
}

// Marked returns the board's cells that are under marks of a shape and tone.
func (p *Page) Marked(shape string, tone explorer.Tone) (cells []explorer.Cell) {
	for _, m := range p.View.Panes[0].Marks {
		for b := m.Boxes; len(b) > 0 && m.Shape == shape && m.Tone == tone; b = b[4:] {
			for i := range b[2] * b[3] {
				cells = append(cells, explorer.Cell{Row: b[0] + i/b[3], Col: b[1] + i%b[3]})
			}
		}
	}
	return cells
}

// Lit returns the nodes of the second pane that have a tone.
func (p *Page) Lit(tone explorer.Tone) (names []string) {
	for _, m := range p.View.Panes[1].Nodes {
		if m.Tone == tone {
			names = append(names, m.Node)
		}
	}
	return names
}
