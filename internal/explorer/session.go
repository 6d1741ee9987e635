package explorer

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"

	"gridbook/internal/display/markup"
)

// A Request is one message from the browser.
type Request struct {
	State  State    `json:"state"`
	Action Action   `json:"action"`
	Have   []string `json:"have"` // the figures that are drawn already
}

// A Response answers a Request. It has an Error, or a Copy, or all the rest.
type Response struct {
	Error string `json:"error,omitempty"` // the browser keeps the state that it had
	Copy  *Copy  `json:"copy,omitempty"`

	State *State  `json:"state,omitempty"`
	View  *View   `json:"view,omitempty"`
	Frame *Chrome `json:"frame,omitempty"`
}

// A Copy is text that was asked for.
type Copy struct {
	Text   string `json:"text"`
	Caveat string `json:"caveat,omitempty"`
}

// Chrome is what the browser needs for the parts that all explorers share.
type Chrome struct {
	Title   string   `json:"title"`
	Rules   string   `json:"rules"`
	Modes   []Option `json:"modes"`
	Presets []string `json:"presets"`
	Cases   []string `json:"cases,omitempty"` // set if a text with several was just read
	Steps   int      `json:"steps"`
	Cursor  string   `json:"cursor"`           // the cell under the cursor, in words
	Link    string   `json:"link,omitempty"`   // set if it may have changed
	Search  *Option  `json:"search,omitempty"` // a search to run in the background
}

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

// HandleJSON is Handle for encoded messages.
func (s *Session) HandleJSON(request []byte) []byte {
	var req Request
	var resp Response
	if err := json.Unmarshal(request, &req); err != nil {
		resp.Error = "the page sent a message that the solver cannot read: " + err.Error()
	} else {
		resp = s.Handle(req)
	}
	data, err := json.Marshal(resp)
	if err != nil {
		data, _ = json.Marshal(Response{Error: err.Error()}) // a string always encodes
	}
	return data
}

// Handle applies an action to a state, and says what to show.
func (s *Session) Handle(req Request) Response {
	resp, err := s.handle(req)
	if err != nil {
		return Response{Error: err.Error()}
	}
	return resp
}

func (s *Session) handle(req Request) (Response, error) {
	state, a := req.State.clone(), req.Action
	if state.Board == "" {
		state.Board = s.info.Presets[0].Text()
	}
	if err := s.open(&state); err != nil {
		return Response{}, err
	}
	s.settle(&state)

	if a.Kind == "copy" || a.Kind == "search" {
		text, err := s.copy(state, a)
		return Response{Copy: &text}, err
	}
	if err := s.apply(&state, a); err != nil {
		return Response{}, err
	}
	if err := s.open(&state); err != nil {
		return Response{}, err
	}
	s.settle(&state)

	frame := &Chrome{Title: s.info.Title, Rules: s.info.Rules, Modes: s.info.Modes, Search: s.trySearches(&state)}
	frame.Cursor, frame.Cases = s.board.Describe(state, state.Cursor), state.cases
	if state.Mode == ModeStep {
		frame.Steps = s.board.Steps(state)
	}
	for _, p := range s.info.Presets {
		frame.Presets = append(frame.Presets, p.Label)
	}
	if old := req.State; a.Kind == "show" || old.Board != state.Board || old.Mode != state.Mode || old.Predict != state.Predict {
		frame.Link = s.link(state)
	}
	view := s.board.View(state)
	if err := s.draw(view.Panes, req.Have); err != nil {
		return Response{}, err
	}
	return Response{State: &state, View: &view, Frame: frame}, nil
}

func (s State) clone() State {
	s.Settings, s.Found = maps.Clone(s.Settings), maps.Clone(s.Found)
	s.Picked, s.Moves = slices.Clone(s.Picked), slices.Clone(s.Moves)
	return s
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
	if state.Board = boards[0].Text(); state.Board != s.text {
		s.text, s.board, s.slow = state.Board, boards[0], map[string]bool{}
	}
	return nil
}

// settle brings a state within the bounds of its board, so that a Board can
// trust its mode, step and cells.
func (s *Session) settle(state *State) {
	if !slices.ContainsFunc(s.info.Modes, func(o Option) bool { return o.Value == state.Mode }) {
		state.Mode = s.info.Modes[0].Value
	}
	rows, cols := s.board.Size()
	state.Cursor = Cell{clamp(state.Cursor.Row, rows-1), clamp(state.Cursor.Col, cols-1)}
	if state.Hover != nil && s.outside(*state.Hover) {
		state.Hover = nil
	}
	state.Picked = slices.DeleteFunc(state.Picked, s.outside)
	if slices.ContainsFunc(state.Moves, s.outside) {
		state.Moves = nil
	}
	if state.Mode == ModeStep {
		state.Step = clamp(state.Step, s.board.Steps(*state))
	}
}

func clamp(n, most int) int { return max(0, min(n, most)) }

func (s *Session) outside(c Cell) bool {
	rows, cols := s.board.Size()
	return c.Row < 0 || c.Row >= rows || c.Col < 0 || c.Col >= cols
}

// draw fills in the figures that the browser lacks, and gives each a name that
// no other board's figure has.
func (s *Session) draw(panes []Pane, have []string) error {
	for i := range panes {
		p := &panes[i]
		h := fnv.New64a()
		fmt.Fprint(h, s.text, "\x00", p.Figure)
		p.Figure = strconv.FormatUint(h.Sum64(), 36)
		if i < len(have) && have[i] == p.Figure {
			continue
		}
		var err error
		if p.Spec, err = markup.Spec(p.Draw()); err != nil {
			return fmt.Errorf("drawing the board: %w", err)
		}
	}
	return nil
}

func (s *Session) link(state State) string {
	l := link{problem: s.problem, board: state.Board, predict: state.Predict}
	if state.Mode != s.info.Modes[0].Value {
		l.mode = state.Mode
	}
	return l.String()
}

// copy answers the actions that change nothing.
func (s *Session) copy(state State, a Action) (Copy, error) {
	switch {
	case a.Kind == "search":
		result, err := s.search(a.Name)
		return Copy{Text: result}, err
	case a.Name == "go":
		return Copy{Text: s.board.Code()}, nil
	case a.Name == "link":
		return Copy{Text: s.link(state)}, nil
	}
	c := Copy{Text: state.Board}
	if b, ok := s.board.(Caveat); ok {
		c.Caveat = b.Caveat()
	}
	return c, nil
}
