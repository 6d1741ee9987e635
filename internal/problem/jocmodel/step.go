package jocmodel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/explorer"
	"gridbook/internal/text"
	"gridbook/solvers/joc"
)

func (b *board) actStep(s *explorer.State, a explorer.Action) error {
	switch {
	case a.Kind == explorer.Press && !s.Predict:
		if i := slices.Index(b.order(), counted(a.Cells[0])); i >= 0 {
			s.Step = i + 1
		}
	case a.Kind == explorer.Answer && s.Step < len(b.order()):
		const most = 10 * maxSide // no game is worth more
		guess, err := explorer.Number("the lead", a.Value, -most, most)
		if err != nil {
			return err
		}
		c := b.order()[s.Step]
		if guess == b.table().Lead(c) {
			s.Mark(true, "")
		} else {
			s.Mark(false, b.hint(c, guess))
		}
	}
	return nil
}

// hint names the slip that would lead to a wrong guess at c's lead.
func (b *board) hint(c joc.Cell, guess int) string {
	if len(b.Moves(c)) == 0 {
		return "Can the player move from there at all? If not, no one scores again."
	}
	for _, o := range b.table().Options(c) {
		switch {
		case !o.Legal:
		case guess == o.Value.Lead:
			return fmt.Sprintf("That is what moving %s is worth, but another move is worth more.", adverb(o.Direction))
		case guess == o.Sweet+o.Next.Lead:
			return "After the move it is the other player's turn, so the lead there counts against you: subtract it."
		}
	}
	return "For each move, take the sweet there and subtract the lead there. Keep the largest."
}

func adverb(d joc.Direction) string {
	if d == joc.Diagonal {
		return "diagonally"
	}
	return d.String()
}

func (b *board) viewStep(s explorer.State) explorer.View {
	order := b.order()
	v := explorer.View{
		Hint:   "Step with the buttons, or with Page Down and Page Up. Click a cell to jump to it.",
		Status: explorer.Notef("The table is empty. Moves go down and right, so it fills from the bottom right."),
	}
	if s.Step > 0 {
		v.Status = explorer.Note{Text: b.sentence(order[s.Step-1])}
	}
	pane := b.heatmap()
	pane.Input, pane.Secret = explorer.Clicks, s.Step < len(order)
	pane.Marks = append(b.cover(order[s.Step:]), pane.Marks...)

	switch {
	case s.Predict && s.Step < len(order):
		c := order[s.Step]
		v.Hint = "Type the lead and press Enter. Next shows the answer."
		v.Question = &explorer.Question{
			Prompt: fmt.Sprintf("What is the lead at %v: by how much will the player who moves from it be ahead?", c),
			Field:  "Lead",
		}
		pane.Marks = append(pane.Marks, b.sources(c, false)...)
		pane.Marks = append(pane.Marks, explorer.NewMark(explorer.Label, explorer.Focus).Text(drawn(c), "?"))
	case s.Step > 0:
		pane.Marks = append(pane.Marks, b.sources(order[s.Step-1], true)...)
		v.Tables = []explorer.Table{b.working(order[s.Step-1])}
	}
	v.Panes = []explorer.Pane{pane}
	return v
}

// sources lights c and the cells that its lead comes from, with an arrow to the best if asked.
func (b *board) sources(c joc.Cell, best bool) []explorer.Mark {
	frames := explorer.NewMark(explorer.Frame, explorer.Source)
	for _, to := range b.Moves(c) {
		frames = frames.Box(drawn(to), 1, 1)
	}
	marks := []explorer.Mark{frames, explorer.NewMark(explorer.Frame, explorer.Focus, drawn(c))}
	if to, ok := b.table().BestMove(c); ok && best {
		marks = append(marks, explorer.NewMark(explorer.Arrow, explorer.Focus, drawn(c), drawn(to)))
	}
	return marks
}

// sentence says how c got its lead.
func (b *board) sentence(c joc.Cell) string {
	options := b.table().Options(c)
	best := slices.IndexFunc(options[:], func(o joc.Option) bool { return o.Best })
	if best < 0 {
		return fmt.Sprintf("%v is 0: the player there has no move, and on equal scores would lose.", c)
	}
	o := options[best]
	why := "the best move goes"
	if len(b.Moves(c)) == 1 {
		why = "the only move goes"
	}
	var w strings.Builder
	fmt.Fprintf(&w, "%v is %s: %s %s, which scores %d and leaves the other player a lead of %s.",
		c, text.Signed(o.Value.Lead), why, adverb(o.Direction), o.Sweet, text.Signed(o.Next.Lead))
	switch {
	case o.Value.Lead != 0:
	case o.Value.MovesLast:
		w.WriteString(" The mover also moves last, and so wins the tie.")
	default:
		w.WriteString(" The other player moves last, and so wins the tie.")
	}
	return w.String()
}

// working tabulates the three moves from c.
func (b *board) working(c joc.Cell) explorer.Table {
	t := explorer.Table{
		Title:   fmt.Sprintf("A move from %v is worth its sweet less the lead there", c),
		Header:  []string{"Move", "Sweet", "Lead there", "Worth", "Moves last"},
		Current: -1,
	}
	for i, o := range b.table().Options(c) {
		row := []string{o.Direction.String(), "", "", "wall", ""}
		switch {
		case o.Legal:
			last := map[bool]string{true: "mover", false: "other"}[o.Value.MovesLast]
			row = []string{row[0], strconv.Itoa(o.Sweet), text.Signed(o.Next.Lead), text.Signed(o.Value.Lead), last}
		case !b.Contains(o.To):
			row[3] = "edge"
		}
		if o.Best && t.Current < 0 {
			t.Current = i
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}
