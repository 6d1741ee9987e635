package crosswordmodel

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridbook/internal/explorer"
	"gridbook/solvers/crossword"
)

// The bounds on a trace. They count work and not time, so that a link shows the
// same steps on every machine.
const (
	maxSteps   = 20_000
	maxRemoved = 1_000_000 // words, over all steps
	tracePolls = 80_000    // times that the search asks whether to go on
	countPolls = 300_000   // the same, for a search that is only counted
)

// strategies are the options of the control, in the order of crossword.Strategies.
var strategies = []explorer.Option{
	{Value: "plain", Label: "Backtracking"},
	{Value: "fewest", Label: "Fewest first"},
	{Value: "forward", Label: "Forward checking"},
	{Value: "arcs", Label: "Arc consistency"},
}

func strategyNamed(name string) crossword.Strategy {
	return crossword.Strategies()[max(0, slices.IndexFunc(strategies,
		func(o explorer.Option) bool { return o.Value == name }))]
}

var errCut = errors.New("cut")

// A trace is the steps of a search, up to its first answer.
type trace struct {
	strategy crossword.Strategy
	steps    []crossword.Step
	cut      bool // the search goes on after the last of them
}

// trace returns the steps of the chosen strategy.
func (b *board) trace(s explorer.State) *trace {
	strategy := strategyNamed(s.Setting("strategy", strategies))
	if b.last != nil && b.last.strategy == strategy {
		return b.last
	}
	t := &trace{strategy: strategy}
	polls, removed := 0, 0
	ctx := explorer.Polled(context.Background(), func() error {
		if polls++; t.cut || polls > tracePolls {
			return errCut
		}
		return nil
	})
	_, err := crossword.Search(ctx, b.Puzzle, crossword.Options{Strategy: strategy, OnStep: func(step crossword.Step) {
		removed += len(step.Removed)
		if t.cut = t.cut || len(t.steps) == maxSteps || removed > maxRemoved; !t.cut {
			t.steps = append(t.steps, step)
		}
	}})
	t.cut = t.cut || err != nil
	b.last = t
	return t
}

// Wants asks for the answers while editing, and for each strategy's counts
// while stepping: the cleverest first, since they end soonest.
func (b *board) Wants(s explorer.State) []explorer.Option {
	b = b.under(s)
	switch {
	case s.Predict:
		return nil
	case s.Mode != explorer.ModeStep:
		return []explorer.Option{{Value: b.searchName("answers"), Label: "Looking for answers."}}
	}
	var wants []explorer.Option
	for _, o := range slices.Backward(strategies) {
		wants = append(wants, explorer.Option{Value: b.searchName(o.Value),
			Label: fmt.Sprintf("Counting the steps of %v.", strategyNamed(o.Value))})
	}
	return wants
}

// Search finds the answers, a line of words for each, or a strategy's row of
// the comparison, with tabs between its cells.
func (b *board) Search(ctx context.Context, name string, progress func(string)) (string, error) {
	name, fold := strings.CutSuffix(name, foldedSearch)
	b = b.folding(fold)
	if name != "answers" {
		return b.count(ctx, strategyNamed(name), progress)
	}
	start := time.Now()
	_, fills, err := crossword.Classify(explorer.Polled(ctx, func() error {
		progress(strconv.Itoa(int(time.Since(start).Seconds())) + " s so far.")
		return nil
	}), b.Puzzle)
	var lines strings.Builder
	for _, fill := range fills {
		for _, slot := range b.slots {
			lines.WriteString(fill.Word(slot) + " ")
		}
		lines.WriteByte('\n')
	}
	return lines.String(), err
}

// answers returns what the search for answers found.
func (b *board) answers(s explorer.State) (crossword.Verdict, []crossword.Fill) {
	found, ok := s.Found[b.searchName("answers")]
	if !ok {
		return crossword.Unknown, nil
	}
	var fills []crossword.Fill
	for line := range strings.Lines(found) {
		fills = append(fills, b.Fill(strings.Fields(line)))
	}
	return crossword.None + crossword.Verdict(len(fills)), fills
}

func (b *board) count(ctx context.Context, strategy crossword.Strategy, progress func(string)) (string, error) {
	polls := 0
	result, err := crossword.Search(explorer.Polled(ctx, func() error {
		if polls++; polls > countPolls {
			return errCut
		}
		if polls%1024 == 0 {
			progress(fmt.Sprintf("%d%% of the way to giving up.", 100*polls/countPolls))
		}
		return nil
	}), b.Puzzle, crossword.Options{Strategy: strategy})
	format := "%d\t%d\t%d\t%d"
	if errors.Is(err, errCut) {
		format, err = "gave up at "+format, nil
	}
	return fmt.Sprintf(format, result.Steps, result.Choices, result.DeadEnds, result.Checks), err
}

// comparison tabulates the strategies' counts.
func (b *board) comparison(s explorer.State) explorer.Table {
	t := explorer.Table{Title: "The strategies on this puzzle",
		Header: []string{"Strategy", "Steps", "Words tried", "Dead ends", "Checks"}}
	for i, o := range strategies {
		cells := []string{"…", "…", "…", "…"}
		if found, ok := s.Found[b.searchName(o.Value)]; ok {
			cells = strings.Split(found, "\t")
		}
		if o.Value == s.Setting("strategy", strategies) {
			t.Current = i
		}
		t.Rows = append(t.Rows, append([]string{o.Label}, cells...))
	}
	return t
}
