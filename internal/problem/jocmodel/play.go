package jocmodel

import (
	"fmt"
	"slices"

	"gridbook/internal/explorer"
	"gridbook/solvers/joc"
)

var (
	sides = []explorer.Option{{Value: "ana", Label: "Ana (first)"}, {Value: "ion", Label: "Ion (second)"}}
	aids  = []explorer.Option{{Value: "off", Label: "Hidden"}, {Value: "on", Label: "Shown"}}
)

// A match is a game between the user and the solver, up to the user's turn.
type match struct {
	joc.Game
	user    joc.Player
	line    []joc.Cell // the start, and every move of both
	blunder string     // about the user's move that threw the win away, if one did
}

// replay plays the user's moves from the chosen start, with the solver's replies.
func (b *board) replay(s explorer.State) (m match, ok bool) {
	i := b.start(s)
	if i < 0 {
		return match{}, false
	}
	if s.Setting("side", sides) == "ion" {
		m.user = joc.Ion
	}
	t := b.table()
	move := func(to joc.Cell) {
		m.line = append(m.line, to)
		m.Game, _ = b.Play(m.line...) // only legal moves come here
	}
	move(b.Starts[i])
	for moves := s.Moves; !m.Over; {
		best, _ := t.BestMove(m.Token)
		if m.Turn != m.user {
			move(best)
			continue
		}
		if len(moves) == 0 || !slices.Contains(b.Moves(m.Token), counted(moves[0])) {
			break
		}
		before := m.Game
		move(counted(moves[0]))
		moves = moves[1:]
		if t.Forecast(before) == m.user && t.Forecast(m.Game) != m.user {
			m.blunder = fmt.Sprintf("Your move from %v to %v threw the win away: %v would have kept it.",
				before.Token, m.Token, best)
		}
	}
	return m, true
}

func (b *board) actPlay(s *explorer.State, a explorer.Action) {
	if a.Kind == explorer.Set {
		if a.Name != "again" {
			s.Set(a.Name, a.Value)
		}
		if a.Name != "leads" {
			s.Moves = nil
		}
		return
	}
	if a.Kind != explorer.Press {
		return
	}
	c := counted(a.Cells[0])
	switch m, ok := b.replay(*s); {
	case ok && slices.Contains(b.Moves(m.Token), c):
		s.Moves = append(s.Moves, a.Cells[0])
		m, _ = b.replay(*s)
		s.Cursor = drawn(m.Token)
	case len(s.Moves) == 0:
		b.pickStart(s, c)
	case m.Over:
		s.Feedback = explorer.Notef("The game is over. Undo a move, or start a new game.")
	default:
		s.Feedback = explorer.Badf("Move one cell down, right or diagonally, and not onto a wall.")
	}
}

func (b *board) viewPlay(s explorer.State) explorer.View {
	v := explorer.View{
		Controls: []explorer.Control{explorer.Choice(s, "side", "You are", sides)},
		Hint:     "Click an outlined cell to move the token. Undo takes a move back.",
		Status:   explorer.Notef("Click an empty cell to start there."),
	}
	pane := b.plain()
	if !s.Predict {
		v.Controls = append(v.Controls, explorer.Choice(s, "leads", "Leads", aids))
		if s.Setting("leads", aids) == "on" {
			pane = b.heatmap()
		}
	}
	v.Controls = append(v.Controls, explorer.Button("again", "New game", len(s.Moves) > 0))
	if len(s.Moves) == 0 {
		v.Hint = "Click an outlined cell to move the token, or any other empty cell to start there."
	}
	pane.Input = explorer.Clicks
	if m, ok := b.replay(s); ok {
		v.Status, pane.Marks = b.commentary(m, s.Predict), append(pane.Marks, b.trail(m)...)
		v.Lists = []explorer.List{scoreboard(m)}
	}
	v.Panes = []explorer.Pane{pane}
	return v
}

func scoreboard(m match) explorer.List {
	list := explorer.List{Title: "Score"}
	for player, points := range []int{joc.Ana: m.Ana, joc.Ion: m.Ion} {
		item := explorer.Notef("%s (solver) %d", joc.Player(player).Name(), points)
		if joc.Player(player) == m.user {
			item = explorer.Note{Tone: explorer.Focus, Text: fmt.Sprintf("%s (you) %d", m.user.Name(), points)}
		}
		list.Items = append(list.Items, item)
	}
	return list
}

// commentary says how the match stands. If quiet, it gives nothing away before the end.
func (b *board) commentary(m match, quiet bool) explorer.Note {
	switch {
	case m.Over && m.Winner() == m.user:
		return explorer.Note{Tone: explorer.Good, Text: "You win: " + outcome(m.Game)}
	case m.Over && m.blunder == "":
		return explorer.Notef("The solver wins: %s No play could have saved %s from this start.",
			outcome(m.Game), m.user.Name())
	case m.Over:
		return explorer.Note{Tone: explorer.Bad, Text: "The solver wins: " + outcome(m.Game) + " " + m.blunder}
	}
	note := explorer.Notef("The token is on %v. Your move.", m.Token)
	if len(m.line) > 1 {
		note = explorer.Notef("%s moved to %v. Your move.", m.user.Other().Name(), m.Token)
	}
	if m.blunder != "" && !quiet {
		note = explorer.Note{Tone: explorer.Bad, Text: m.blunder + " " + note.Text}
	}
	return note
}

// trail draws the moves so far, the token, and where it can go.
func (b *board) trail(m match) []explorer.Mark {
	mine, theirs := explorer.NewMark(explorer.Arrow, explorer.Focus), explorer.NewMark(explorer.Arrow, explorer.Ink)
	for i := 1; i < len(m.line); i++ {
		arrows := &theirs
		if (i%2 == 1) == (m.user == joc.Ana) {
			arrows = &mine
		}
		*arrows = arrows.Box(drawn(m.line[i-1]), 1, 1).Box(drawn(m.line[i]), 1, 1)
	}
	open := explorer.NewMark(explorer.Frame, explorer.Source)
	for _, to := range b.Moves(m.Token) {
		open = open.Box(drawn(to), 1, 1)
	}
	return []explorer.Mark{open, mine, theirs, explorer.NewMark(explorer.Disc, explorer.Focus, drawn(m.Token))}
}
