package explorer

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Session serves one explorer. It holds only what can be worked out again.
type Session struct {
	// Progress, if not nil, hears from a long search a few times a second.
	Progress func(string)

	problem string
	model   Model
	info    Info

	text  string // what board was read from
	board Board
	slow  map[string]bool // the searches on board that a moment was not enough for
}

// NewSession returns a session for the named problem.
func NewSession(problem string, model Model) *Session {
	return &Session{problem: problem, model: model, info: model.Info()}
}

// HandleJSON answers a [Request] with a [Response]: it applies an action to a state, and says what to show.
func (s *Session) HandleJSON(request []byte) []byte {
	resp, err := s.handle(request)
	var data []byte
	if err == nil {
		data, err = json.Marshal(resp)
	}
	if err != nil {
		data, _ = json.Marshal(Response{Error: err.Error()}) // a string always encodes
	}
	return data
}

func (s *Session) handle(request []byte) (Response, error) {
	var req Request
	if err := json.Unmarshal(request, &req); err != nil {
		return Response{}, fmt.Errorf("the page sent a message that the solver cannot read: %w", err)
	}
	state, action := req.State.clone(), req.Action
	if state.Board == "" {
		state.Board = s.info.Presets[0].Text()
	}
	// The state comes from the browser, perhaps to a worker that has just started.
	if err := s.adopt(&state); err != nil {
		return Response{}, err
	}

	switch action.Kind {
	case "copy":
		return Response{Copy: s.copy(state, action.Name)}, nil
	case "search":
		result, err := s.search(action.Name)
		return Response{Copy: &Copy{Text: result}}, err
	}

	if err := s.apply(&state, action); err != nil {
		return Response{}, err
	}
	// The action may have brought another board, or a step that this one lacks.
	if err := s.adopt(&state); err != nil {
		return Response{}, err
	}
	return s.show(req, state)
}

// adopt makes the state's board the session's, and the state fit for that board.
func (s *Session) adopt(state *State) error {
	if err := s.open(state); err != nil {
		return err
	}
	s.settle(state)
	return nil
}

// open makes the state's board the session's, and writes it as judge text.
func (s *Session) open(state *State) error {
	if s.board != nil && state.Board == s.text {
		return nil
	}
	boards, err := Read(s.model, "", state.Board)
	if err != nil {
		return err
	}
	state.Board = boards[0].Text()
	// Another spelling of the same board keeps what has been worked out for it.
	if state.Board != s.text {
		s.text, s.board, s.slow = state.Board, boards[0], map[string]bool{}
	}
	return nil
}

// settle brings a state within the bounds of its board, so that a Board can
// trust its mode, step and cells.
func (s *Session) settle(state *State) {
	if s.modeLabel(state.Mode) == "" {
		state.Mode = s.info.Modes[0].Value
	}
	rows, cols := s.board.Size()
	state.Cursor = Cell{clamp(state.Cursor.Row, rows-1), clamp(state.Cursor.Col, cols-1)}
	if state.Hover != nil && s.outside(*state.Hover) {
		state.Hover = nil
	}
	state.Picked = slices.DeleteFunc(state.Picked, s.outside)
	if slices.ContainsFunc(state.Moves, s.outside) {
		state.Moves = nil // each move builds on those before it, so none can go alone
	}
	if state.Mode == ModeStep {
		state.Step = clamp(state.Step, s.board.Steps(*state))
	}
}

// modeLabel returns a mode's name on the page, or "" if this explorer lacks the mode.
func (s *Session) modeLabel(mode string) string {
	for _, o := range s.info.Modes {
		if o.Value == mode {
			return o.Label
		}
	}
	return ""
}

func clamp(n, most int) int { return max(0, min(n, most)) }

func (s *Session) outside(c Cell) bool {
	rows, cols := s.board.Size()
	return c.Row < 0 || c.Row >= rows || c.Col < 0 || c.Col >= cols
}
