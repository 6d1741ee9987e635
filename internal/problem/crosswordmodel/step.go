package crosswordmodel

import (
	"fmt"
	"slices"

	"gridbook/internal/explorer"
	"gridbook/solvers/crossword"
)

func (b *board) Steps(s explorer.State) int { return len(b.under(s).trace(s).steps) }

func (b *board) actStep(s *explorer.State, a explorer.Action) {
	switch a.Kind {
	case explorer.Set:
		s.Set(a.Name, a.Value)
		s.Restart()
	case explorer.Press:
		b.choose(s, a.Cells[0])
	case explorer.Answer:
		if s.Step < b.Steps(*s) {
			b.quiz(*s).check(s, a.Value)
		}
	}
}

// left returns a slot's candidates after the first n steps of a trace.
func (b *board) left(t *trace, n int, slot crossword.Slot) []string {
	if n == 0 {
		return b.Candidates(slot)
	}
	tried := t.tried(n, slot)
	return slices.DeleteFunc(t.steps[n-1].Candidates(slot), func(w string) bool { return slices.Contains(tried, w) })
}

// tried returns the words that the search has put in a slot and taken back, on
// top of the words that the first n steps leave in the grid.
func (t *trace) tried(n int, slot crossword.Slot) (words []string) {
	if n == 0 {
		return nil
	}
	depth := t.steps[n-1].Depth
	for _, step := range slices.Backward(t.steps[:n]) {
		if step.Depth == depth && step.Kind == crossword.Choose {
			break // before this, the grid held other words
		}
		if step.Depth == depth && step.Kind == crossword.Undo && step.Slot.Index == slot.Index {
			words = append(words, step.Word)
		}
	}
	slices.Reverse(words)
	return words
}

// remaining lists what a slot has left after n steps, what it just lost, and what it has tried.
func (b *board) remaining(t *trace, n int, slot crossword.Slot, lost []string) explorer.List {
	list := candidates(slot, b.left(t, n, slot), lost)
	if tried := t.tried(n, slot); len(tried) > 0 {
		list.Title += fmt.Sprintf(" left, after %d tried", len(tried))
		list.Items = append(list.Items, chips(tried, explorer.Spent)...)
	}
	return list
}

func (b *board) viewStep(s explorer.State) explorer.View {
	t, fill := b.trace(s), b.fill(s)
	grid, graph := b.panes(fill)
	grid.Input = explorer.Clicks
	v := explorer.View{
		Controls: []explorer.Control{explorer.Choice(s, "strategy", "Strategy", strategies)},
		Hint:     "Step with the buttons, or with Page Down and Page Up. Point at a slot to see its candidates.",
		Status:   b.sentence(t, s.Step),
	}
	b.follow(&graph, s, fill)

	switch slots := b.pointed(s); {
	case s.Predict && s.Step < len(t.steps):
		v.Hint = "Tick the words and press Check. Next shows the answer."
		v.Question = b.quiz(s).question()
		if next := t.steps[s.Step]; next.Kind != crossword.Found && next.Kind != crossword.Undo {
			light(&grid, &graph, involved(next)...)
		}
		if next := t.steps[s.Step]; next.Reason == crossword.NoPartner {
			v.Lists = []explorer.List{b.remaining(t, s.Step, next.Cause, nil)}
		}
	case slots != nil:
		light(&grid, &graph, slots...)
		for _, slot := range slots {
			v.Lists = append(v.Lists, b.remaining(t, s.Step, slot, nil))
		}
	case s.Step > 0 && t.steps[s.Step-1].Kind != crossword.Found:
		v.Lists = b.showStep(t, s.Step, &grid, &graph)
	}
	if words := b.Words(); len(words) <= fewWords {
		v.Lists = append(v.Lists, wordList(words, fill.Unused()))
	}
	if !s.Predict {
		v.Tables = []explorer.Table{b.comparison(s)}
	}
	v.Panes = b.shown(grid, graph)
	return v
}

// involved returns a step's slot, and then the slot that caused it, if one did.
func involved(step crossword.Step) []crossword.Slot {
	if step.Kind == crossword.Remove {
		return []crossword.Slot{step.Slot, step.Cause}
	}
	return []crossword.Slot{step.Slot}
}

// showStep lights the slots of step n, counted from 1, and lists their candidates.
func (b *board) showStep(t *trace, n int, grid, graph *explorer.Pane) []explorer.List {
	step := t.steps[n-1]
	if step.Kind == crossword.DeadEnd {
		lightAs(explorer.Bad, grid, graph, step.Slot)
	} else {
		light(grid, graph, involved(step)...)
	}
	if step.Kind == crossword.Choose {
		list := b.remaining(t, n-1, step.Slot, nil)
		for i, item := range list.Items {
			if item.Text == step.Word {
				list.Items[i].Tone = explorer.Focus
			}
		}
		return []explorer.List{list}
	}
	lists := []explorer.List{b.remaining(t, n, step.Slot, step.Removed)}
	if step.Kind == crossword.Remove && step.Reason != crossword.UsedUp {
		grid.Marks = append(grid.Marks, explorer.NewMark(explorer.Ring, explorer.Bad, drawn(step.Cell)))
	}
	if step.Reason == crossword.NoPartner {
		lists = append(lists, b.remaining(t, n, step.Cause, nil))
	}
	return lists
}

var introductions = [...]string{
	crossword.Backtracking: "Backtracking fills the slots in order, and takes its last word back when none fits.",
	crossword.FewestFirst:  "Before each choice, count every slot's candidates, and fill the slot that has the fewest.",
	crossword.ForwardChecking: "Keep a list of candidates for each slot, " +
		"and strike out those that a new word rules out.",
	crossword.ArcConsistency: "Also strike out a word when no candidate of a crossing slot agrees with it, " +
		"until nothing changes.",
}

// sentence says what step n did and, at either end, how the search stands.
func (b *board) sentence(t *trace, n int) explorer.Note {
	var note explorer.Note
	if n == 0 {
		note.Text = introductions[t.strategy]
	} else {
		step := t.steps[n-1]
		note.Text = step.String()
		switch step.Kind {
		case crossword.Found:
			return explorer.Note{Tone: explorer.Good, Text: note.Text}
		case crossword.DeadEnd:
			note.Tone = explorer.Bad
		}
	}
	switch {
	case t.cut && (n == 0 || n == len(t.steps)):
		note.Text += fmt.Sprintf(" The trace was cut after %d steps: the search goes on from there.", len(t.steps))
	case n == len(t.steps):
		note.Text += " Nothing is left to try: there is no answer."
	}
	return note
}
