package explorer

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// apply carries out an action: those of the frame here, the rest on the board.
func (s *Session) apply(state *State, a Action) error {
	switch a.Kind {
	case "show":
		return nil
	case "point":
		s.point(state, a)
		return nil
	case "move":
		return s.move(state, a.Value)
	case "found":
		state.found(a.Name, a.Value)
		return nil
	}

	state.Feedback = Note{}
	switch a.Kind {
	case "mode":
		state.Mode, state.Picked = a.Value, nil
	case "predict":
		state.Predict, state.Score, state.Picked = a.Value == "true", Score{}, nil
		if state.Predict {
			s.startStepping(state)
		}
	case "step":
		return s.step(state, a)
	case "open", "file", "preset", "random":
		return s.load(state, a)
	case "link":
		return s.follow(state, a.Value)
	case "undo":
		return s.undo(state, a.Value)
	case Press, Drag, Key, Set, Answer:
		return s.act(state, a)
	default:
		return fmt.Errorf("unknown action %q", a.Kind)
	}
	return nil
}

// point notes the cell, or the node named by Value, that the pointer is on.
func (s *Session) point(state *State, a Action) {
	state.Hover, state.Node = nil, a.Value
	if len(a.Cells) > 0 {
		state.Hover = &a.Cells[0]
	}
}

// move moves the keyboard's cursor, which points at its cell as a mouse would.
func (s *Session) move(state *State, key string) error {
	c := &state.Cursor
	switch key {
	case "ArrowUp":
		c.Row--
	case "ArrowDown":
		c.Row++
	case "ArrowLeft":
		c.Col--
	case "ArrowRight":
		c.Col++
	case "Home":
		c.Col = 0
	case "End":
		c.Col = math.MaxInt
	default:
		return fmt.Errorf("unknown move %q", key)
	}
	delete(state.Scratch, Entry)
	s.settle(state)
	s.point(state, Action{Cells: []Cell{state.Cursor}})
	return nil
}

// startStepping goes to the player, and back to its start if no step is left.
func (s *Session) startStepping(state *State) {
	state.Mode = ModeStep
	if state.Step >= s.board.Steps(*state) {
		state.Step = 0
	}
}

// step goes "to" a step, or on "by" a number of them.
func (s *Session) step(state *State, a Action) error {
	n, err := Number("the step", a.Value, math.MinInt32, math.MaxInt32)
	switch {
	case err != nil:
		return err
	case state.Mode != ModeStep:
		s.startStepping(state)
	case a.Name == "by":
		state.Step += n
	default:
		state.Step = n
	}
	state.Picked, state.Hover, state.Node = nil, nil, ""
	return nil
}

// load replaces the board.
func (s *Session) load(state *State, a Action) error {
	next := State{Board: a.Value, Mode: state.Mode, Predict: state.Predict, Settings: state.Settings}
	for _, name := range s.info.Typed {
		delete(next.Settings, name)
	}
	name := ""
	switch a.Kind {
	case "file":
		// A file comes as bytes, since only the reader can tell its encoding.
		data, err := base64.StdEncoding.DecodeString(a.Value)
		if err != nil {
			return err
		}
		name, next.Board = a.Name, string(data)
	case "preset":
		i, err := Number("the preset", a.Value, 0, len(s.info.Presets)-1)
		if err != nil {
			return err
		}
		next.Board = s.info.Presets[i].Text()
	case "random":
		seed, err := Number("the seed", a.Value, 0, math.MaxInt32)
		if err != nil {
			return err
		}
		next.Board = s.board.Random(seed)
	}
	boards, err := Read(s.model, name, next.Board)
	if err != nil {
		return err
	}
	next.Board, next.cases = boards[0].Text(), Cases(boards)
	if next.cases != nil {
		next.Feedback = Notef("This is the first of %d cases. Presets now lists cases 1 to %d.",
			len(boards), len(next.cases))
	} else if notes := NotesOf(boards[0]); notes != nil {
		next.Feedback = Notef("Note: %s.", strings.Join(notes, "; "))
	}
	*state = next
	return nil
}

// follow replaces the state with that of a link. A link holds no score: the page
// brings its own, if it is only being reloaded.
func (s *Session) follow(state *State, fragment string) error {
	l, err := parseLink(fragment)
	if err != nil {
		return err
	}
	if l.problem != s.problem {
		return fmt.Errorf("the link holds a board of %.20q, but this page explores %s", l.problem, s.problem)
	}
	l.state.Score = state.Score
	*state = l.state
	return nil
}

// undo brings back the board and the moves of an earlier state, given as JSON.
// How the user is looking at them stays as it is.
func (s *Session) undo(state *State, encoded string) error {
	var earlier State
	if err := json.Unmarshal([]byte(encoded), &earlier); err != nil {
		return err
	}
	switch {
	case earlier.Board != state.Board:
		state.Board, state.Found = earlier.Board, earlier.Found
		state.Step, state.Score, state.Node = earlier.Step, earlier.Score, ""
	case state.Mode != ModePlay:
		// Nothing that is in sight changes, so say what does.
		state.Feedback = Notef("Undone: your last change in %q.", s.modeLabel(ModePlay))
	}
	state.Moves, state.Picked = earlier.Moves, nil
	for _, name := range slices.Concat(s.info.Setup, s.info.Typed) {
		delete(state.Settings, name)
		if value, ok := earlier.Settings[name]; ok {
			state.Set(name, value)
		}
	}
	return nil
}

// act hands an action to the board. An edit ends all that was going on.
func (s *Session) act(state *State, a Action) error {
	if a.Kind == Key || a.Kind == Press && len(a.Cells) == 0 {
		a.Cells = []Cell{state.Cursor}
	}
	if a.Kind == Press || a.Kind == Drag {
		if a.Cells = slices.DeleteFunc(slices.Clone(a.Cells), s.outside); len(a.Cells) == 0 {
			return errors.New("that cell is not on the board")
		}
		state.Cursor = a.Cells[len(a.Cells)-1]
		s.point(state, Action{Cells: []Cell{state.Cursor}})
	}
	if err := s.board.Act(state, a); err != nil {
		return err
	}
	before := s.text
	if err := s.open(state); err != nil {
		return err
	}
	if state.Board != before {
		state.Restart()
		state.Moves, state.Found, state.Node = nil, nil, ""
	}
	return nil
}
