package crosswordmodel

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridbook/internal/explorer"
	"gridbook/internal/explorer/explorertest"
	"gridbook/solvers/crossword"
)

func open(t *testing.T, board, mode string) *explorertest.Page {
	t.Helper()
	return explorertest.Open(t, "crossword", Model{}, board, mode)
}

func preset(t *testing.T, label string) string {
	t.Helper()
	for _, p := range (Model{}).Info().Presets {
		if strings.Contains(p.Label, label) {
			return p.Text()
		}
	}
	t.Fatalf("no preset is called %q", label)
	return ""
}

func TestVerdicts(t *testing.T) {
	open(t, "", "").Says("Exactly one answer.")
	open(t, preset(t, "no answer"), "").Says("No answer: however")
	open(t, "...\nab", "").Says("No answer: 1 slot of length 3")
	open(t, "..#.\nab abc", "").Says("leaves 1 word unused", "No slot passes through 1 open cell")

	p := open(t, preset(t, "two answers"), "")
	p.Says("Several answers")
	first := p.View.Panes[0].Marks[0].Texts
	p.Set("show", "second")
	if second := p.View.Panes[0].Marks[0].Texts; slices.Equal(first, second) ||
		len(p.Marked(explorer.Ring, explorer.Bad)) != 6 {
		t.Errorf("the answers are %v and %v, with %v circled", first, second, p.Marked(explorer.Ring, explorer.Bad))
	}
	p.Press(0, 1)
	p.Do(explorer.Key, "", "a")
	p.Says("Exactly one answer.")
}

func TestEditing(t *testing.T) {
	p := open(t, "...\n...\n", "")
	keys := func(keys ...string) {
		for _, key := range keys {
			p.Do(explorer.Key, "", key)
		}
	}
	p.Press(0, 0)
	keys("é", "t", "<", "Backspace")
	p.HasBoard("2 3 0\né..\n...\n\n")
	p.Press(0, 2)
	p.Press(0, 2) // turns to down
	keys("a", "b")
	p.Set("tool", "blocks")
	p.Press(1, 0)
	p.Do(explorer.Drag, "", "", explorer.Cell{Row: 1, Col: 1})
	p.Set("words", "ab;\néta")
	p.Set("cols", 4)
	p.HasBoard("2 4 2\né.a#\n##b#\nab éta\n")
	p.Says("Exactly one answer.")

	p.Press(1, 3)
	p.Says("No answer")
	p.Set("plant", "")
	p.Says("Exactly one answer.")
	p.Set("words", "apple pear plum lemon")
	p.Set("layout", "")
	p.Says("Exactly one answer.")
}

func TestRefusedWordsStayInTheirBox(t *testing.T) {
	const typed = "cat x\nU.S. cow"
	p := open(t, "...\nten", "")
	shows := func(value string, reasons ...string) {
		t.Helper()
		box := p.View.Controls[slices.IndexFunc(p.View.Controls, func(c explorer.Control) bool { return c.Kind == "text" })]
		unsaid := func(reason string) bool { return !strings.Contains(box.Error, reason) }
		if box.Value != value || slices.ContainsFunc(reasons, unsaid) || (box.Error == "") != (reasons == nil) {
			t.Fatalf("the box has %.80q and says %q, want %.80q and %q", box.Value, box.Error, value, reasons)
		}
	}
	p.Set("words", typed)
	p.HasBoard("1 3 2\n...\ncat cow\n")
	shows(typed, "2 words", `"x"`, `"U.S."`)

	before := p.State
	for _, replace := range []func(){
		func() { p.Do("open", "", "..\nab") },
		func() { p.Set("plant", "") },
		func() { p.Set("words", "cat ox") },
	} {
		replace()
		lines := strings.Split(strings.TrimSpace(p.State.Board), "\n")
		shows(lines[len(lines)-1])
		p.Undo(before)
		shows(typed, `"x"`)
	}

	p.Set("words", "a b c d e")
	shows("a b c d e", "0 words", "And 2 more")
	long := strings.Repeat("ab\n", maxWords+1)
	p.Set("words", long)
	shows(long, "all from line 5001")
}

func TestPointingLightsGridAndGraph(t *testing.T) {
	p := open(t, "", "")
	p.Do("point", "", "2 down")
	want := []explorer.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 1}, {Row: 2, Col: 1}, {Row: 3, Col: 1}}
	if got := p.Marked(explorer.Frame, explorer.Focus); !slices.Equal(got, want) {
		t.Errorf("pointing at the node lights %v, want %v", got, want)
	}
	p.Says("2 down: 4 candidates [ones] [else] [tell] [lost]")
	p.Do("point", "", "", explorer.Cell{Row: 3, Col: 4})
	if got := p.Lit(explorer.Focus); !slices.Equal(got, []string{"9 across"}) {
		t.Errorf("pointing at a cell lights %v", got)
	}
}

func TestStepsAndCountsAreTheSolvers(t *testing.T) {
	board := preset(t, "strategies differ")
	p := open(t, board, explorer.ModeStep)
	choices := map[int]bool{}
	for i, strategy := range crossword.Strategies() {
		p.Set("strategy", strategies[i].Value)
		n := 0
		result, _ := crossword.Search(t.Context(), crossword.MustParse(board),
			crossword.Options{Strategy: strategy, OnStep: func(step crossword.Step) {
				n++
				p.Step(n)
				p.Says(step.String())
			}})
		p.Says(fmt.Sprintf("%s | %d | %d | %d | %d", strategies[i].Label, p.Frame.Steps, result.Choices,
			result.DeadEnds, result.Checks))
		choices[result.Choices] = true
	}
	if len(choices) < 3 {
		t.Errorf("the strategies hardly differ on their preset: %v", choices)
	}
}

func TestUsedWordsAreStruckOut(t *testing.T) {
	p := open(t, "..#..\nab cd ab", explorer.ModeStep)
	p.Step(1)
	want := []explorer.Note{{Tone: explorer.Spent, Text: "ab"}, {Text: "cd"}, {Text: "ab"}}
	if got := p.View.Lists[len(p.View.Lists)-1].Items; !slices.Equal(got, want) {
		t.Errorf("the words are %v, want %v", got, want)
	}
}

// TestPredicting answers every question with the words that the solver's step
// leaves, and first with one tick wrong.
func TestPredicting(t *testing.T) {
	board := preset(t, "strategies differ")
	for i, strategy := range crossword.Strategies() {
		p := open(t, board, explorer.ModeStep)
		p.Set("strategy", strategies[i].Value)
		p.Do("predict", "", "true")
		puzzle := crossword.MustParse(board)
		before := puzzle.Candidates
		var takenBack [12][]string // at each depth, since the search last came down to it
		_, _ = crossword.Search(t.Context(), puzzle,
			crossword.Options{Strategy: strategy, OnStep: func(step crossword.Step) {
				right := map[crossword.Kind][]string{
					crossword.Choose: before(step.Slot), crossword.Remove: step.Candidates(step.Slot),
					crossword.Undo: {step.Word},
				}[step.Kind]
				before = step.Candidates
				switch step.Kind {
				case crossword.Undo:
					takenBack[step.Depth] = append(takenBack[step.Depth], step.Word)
				case crossword.Choose:
					right = slices.DeleteFunc(right,
						func(w string) bool { return slices.Contains(takenBack[step.Depth-1], w) })
					takenBack[step.Depth] = nil
				}
				if step.Kind == crossword.Found {
					p.Says("Press Next")
					return
				}
				var good, bad string
				for k, o := range p.View.Question.Options {
					if slices.Contains(right, o.Label) {
						good += o.Value + " "
					}
					if slices.Contains(right, o.Label) != (k == 0) {
						bad += o.Value + " "
					}
				}
				p.Do(explorer.Answer, "", bad)
				p.Says("Not quite")
				p.Do(explorer.Answer, "", good)
				p.Says("Right.", step.String())
			}})
	}
}

func TestLongTraceIsCut(t *testing.T) {
	boards, err := Model{}.Read(preset(t, "Too hard"))
	if err != nil {
		t.Fatal(err)
	}
	b, s := boards[0].(*board), explorer.State{Mode: explorer.ModeStep}
	for _, o := range strategies {
		s.Set("strategy", o.Value)
		s.Step = b.Steps(s)
		want := fmt.Sprintf("The trace was cut after %d steps", s.Step)
		if got := b.View(s).Status.Text; s.Step == 0 || s.Step > maxSteps || !strings.Contains(got, want) {
			t.Errorf("%s: the last of %d steps says %q", o.Label, s.Step, got)
		}
	}
}

func TestLongSearchIsLeftToTheBackground(t *testing.T) {
	p := open(t, "", "")
	p.Send(explorer.Action{Kind: "open", Value: preset(t, "Too hard")})
	p.Says("not known yet")
	if p.Frame.Search == nil {
		t.Fatal("no search was asked for")
	}
	boards, _ := Model{}.Read(p.State.Board)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := boards[0].(explorer.Searcher).Search(ctx, p.Frame.Search.Value,
		func(string) { cancel() }); err == nil {
		t.Error("the search ended, and never reported progress")
	}
}
