package explorer

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Cell is a place on a drawn board, counted from 0 whatever the problem's own
// custom.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// A State is all that an explorer remembers. The browser keeps it, so a worker
// can be ended at any time and nothing is lost.
type State struct {
	Board    string            `json:"board"` // judge text
	Mode     string            `json:"mode"`
	Settings map[string]string `json:"settings,omitempty"` // what the user has chosen; a link holds it
	Scratch  map[string]string `json:"scratch,omitempty"`  // a board's notes between two actions; no link holds them
	Step     int               `json:"step"`               // how many steps have been taken

	Cursor Cell   `json:"cursor"`           // where keys act
	Hover  *Cell  `json:"hover,omitempty"`  // the cell pointed at
	Node   string `json:"node,omitempty"`   // the node of a graph pointed at
	Picked []Cell `json:"picked,omitempty"` // a selection that is not complete yet
	Moves  []Cell `json:"moves,omitempty"`  // what the user has played, in ModePlay

	Predict  bool  `json:"predict"`
	Score    Score `json:"score"`
	Feedback Note  `json:"feedback,omitzero"` // about the last action

	Found map[string]string `json:"found,omitempty"` // see Searcher

	cases []string // the boards of a text that was just read, if it had several
}

// clone returns a copy that shares nothing that an action may change.
func (s State) clone() State {
	s.Settings, s.Scratch, s.Found = maps.Clone(s.Settings), maps.Clone(s.Scratch), maps.Clone(s.Found)
	s.Picked, s.Moves = slices.Clone(s.Picked), slices.Clone(s.Moves)
	s.Score.Asked = slices.Clone(s.Score.Asked)
	return s
}

// A Score counts the predictions that were right at the first try.
type Score struct {
	Right int   `json:"right"`
	Asked []int `json:"asked,omitempty"` // the steps whose question has had an answer
}

// Setting returns the chosen one of a control's options, which at first is the first.
func (s State) Setting(name string, options []Option) string {
	for _, o := range options {
		if o.Value == s.Settings[name] {
			return o.Value
		}
	}
	return options[0].Value
}

// Set records a control's value.
func (s *State) Set(name, value string) {
	if s.Settings == nil {
		s.Settings = map[string]string{}
	}
	s.Settings[name] = value
}

// Entry names the note on what is being typed in a cell. An arrow key ends it.
const Entry = "entry"

// Jot records a note in Scratch.
func (s *State) Jot(name, value string) {
	if s.Scratch == nil {
		s.Scratch = map[string]string{}
	}
	s.Scratch[name] = value
}

// Restart goes back to the first step with no score, for when the steps have changed.
func (s *State) Restart() { s.Step, s.Score, s.Picked = 0, Score{}, nil }

// Asking reports whether the user is to predict the steps.
func (s State) Asking() bool { return s.Predict && s.Mode == ModeStep }

// Mark records the answer to the question at s.Step, and says why it is right or
// wrong. Only a question's first answer is scored. A right one takes the step.
func (s *State) Mark(right bool, why string) {
	s.Picked = nil
	if !slices.Contains(s.Score.Asked, s.Step) {
		s.Score.Asked = append(s.Score.Asked, s.Step)
		if right {
			s.Score.Right++
		}
	}
	if !right {
		s.Feedback = Note{Bad, "Not quite. " + why}
		return
	}
	s.Step++
	s.Feedback = Note{Good, strings.TrimSpace("Right. " + why)}
}

// An Action is something that the user did.
type Action struct {
	Kind  string `json:"kind"`
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
	Cells []Cell `json:"cells,omitempty"`
}

// The kinds of action that reach a Board. Their cells are on the board.
const (
	Press  = "press"  // a click, tap, Enter or Space on Cells[0]
	Drag   = "drag"   // the press went on over Cells
	Key    = "key"    // Value was typed on Cells[0]: one character, "Backspace" or "Delete"
	Set    = "set"    // the control Name was given Value, or pressed
	Answer = "answer" // Value answers the question: a number, or options separated by spaces
)

// Number reads a whole number that the user typed, between lo and hi. what
// names it in the error.
func Number(what, value string, lo, hi int) (int, error) {
	typed := strings.ReplaceAll(strings.TrimSpace(value), "−", "-")
	n, err := strconv.Atoi(typed)
	if err != nil || n < lo || n > hi {
		return 0, fmt.Errorf("%s is %q, expected a whole number from %d to %d", what, value, lo, hi)
	}
	return n, nil
}
