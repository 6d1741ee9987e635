package explorer

import (
	"fmt"
	"hash/fnv"
	"strconv"

	"gridbook/internal/display/markup"
)

// show answers a request with the state that it led to, and all that is drawn of it.
func (s *Session) show(req Request, state State) (Response, error) {
	// The searches come first, since the frame and the view show what they find.
	unfinished := s.trySearches(&state)

	frame := s.frame(state)
	frame.Search = unfinished
	// A link is as long as its board: too much to send with each move of the pointer.
	if req.Action.Kind == "show" || !sameLink(req.State, state) {
		frame.Link = s.link(state)
	}

	view := s.board.View(state)
	if err := s.draw(view.Panes, req.Have); err != nil {
		return Response{}, err
	}
	return Response{State: &state, View: &view, Frame: &frame}, nil
}

// frame describes the parts that all explorers share.
func (s *Session) frame(state State) Chrome {
	frame := Chrome{
		Title:  s.info.Title,
		Modes:  s.info.Modes,
		Cases:  state.cases,
		Cursor: s.board.Describe(state, state.Cursor),
	}
	for _, preset := range s.info.Presets {
		frame.Presets = append(frame.Presets, preset.Label)
	}
	// To count the steps is to trace the solver, which the other modes need not wait for.
	if state.Mode == ModeStep {
		frame.Steps = s.board.Steps(state)
	}
	return frame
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
	if state.Mode == s.info.Modes[0].Value {
		state.Mode = ""
	}
	return link{s.problem, state}.String()
}

// copy returns the state as a "go" cell, as a "link", or else as judge text.
func (s *Session) copy(state State, form string) *Copy {
	switch form {
	case "go":
		return &Copy{Text: s.board.Code()}
	case "link":
		return &Copy{Text: s.link(state)}
	}
	judgeText := &Copy{Text: state.Board}
	if b, ok := s.board.(Caveat); ok {
		judgeText.Caveat = b.Caveat()
	}
	return judgeText
}
