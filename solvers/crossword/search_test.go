package crossword_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"gridbook/solvers/crossword"
)

func search(t *testing.T, p *crossword.Puzzle, opts crossword.Options) crossword.Result {
	t.Helper()
	result, err := crossword.Search(context.Background(), p, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEachStrategySavesWork(t *testing.T) {
	var choices, checks [4]int
	for seed := range 20 {
		p := crossword.Random(seed, 7, 7)
		for i, strategy := range crossword.Strategies() {
			result := search(t, p, crossword.Options{Strategy: strategy})
			if err := result.Fills[0].Verify(); err != nil {
				t.Fatalf("%v: %v", strategy, err)
			}
			choices[i] += result.Choices
			checks[i] += result.Checks
		}
	}
	if choices[0] <= choices[1] || choices[1] != choices[2] || choices[2] <= choices[3] || checks[1] <= checks[2] {
		t.Errorf("choices %v and checks %v are not as the strategies promise", choices, checks)
	}
}

// The steps are read only after the search, as a player reads them.
func TestStepsReplayTheSearch(t *testing.T) {
	reasons := map[crossword.Reason]bool{}
	for seed := range 12 {
		p, _ := crossword.Plant(seed, crossword.Scattered(seed, 5, 5, 20), crossword.DNA)
		for _, strategy := range crossword.Strategies() {
			var steps []crossword.Step
			result := search(t, p,
				crossword.Options{Strategy: strategy, OnStep: func(s crossword.Step) { steps = append(steps, s) }})
			if quiet := search(t, p, crossword.Options{Strategy: strategy}); quiet.Steps != len(steps) ||
				quiet.Checks != result.Checks {
				t.Fatalf("%v: the hook changed the counts", strategy)
			}
			kinds := map[crossword.Kind]int{}
			fill, candidates := p.Empty(), p.Candidates
			for _, step := range steps {
				kinds[step.Kind]++
				before, after, ok := candidates(step.Slot), step.Candidates(step.Slot), true
				switch step.Kind {
				case crossword.Choose:
					ok = fill.Fits(step.Slot, step.Word) && slices.Contains(before, step.Word) &&
						step.Left == len(before)
					fill = fill.With(step.Slot, step.Word)
				case crossword.Undo:
					ok = fill.Word(step.Slot) == step.Word && slices.Contains(after, step.Word)
					fill = fill.With(step.Slot, "")
				case crossword.Remove:
					kept := slices.DeleteFunc(before, func(w string) bool { return slices.Contains(step.Removed, w) })
					ok = len(step.Removed) > 0 && slices.Equal(kept, after) && step.Left == len(after)
					reasons[step.Reason] = true
				case crossword.DeadEnd:
					ok = len(after) == 0
				case crossword.Found:
					ok = fill.Verify() == nil
				}
				if !ok || !slices.Equal(step.Fill().Words(), fill.Words()) ||
					step.Depth != len(p.Slots())-len(fill.OpenSlots()) {
					t.Fatalf("%v: step %q does not follow from the one before, in\n%v", strategy, step, p)
				}
				candidates = step.Candidates
			}
			if kinds[crossword.Choose] != result.Choices || kinds[crossword.DeadEnd] != result.DeadEnds ||
				kinds[crossword.Found] != 1 {
				t.Errorf("%v: saw %v, but the result is %+v", strategy, kinds, result)
			}
		}
	}
	if len(reasons) != 3 {
		t.Errorf("saw only the reasons %v", reasons)
	}
}

func TestSearchStops(t *testing.T) {
	p, _ := crossword.Plant(1, crossword.Lattice(20, 4), crossword.English)
	for _, strategy := range crossword.Strategies() {
		result, err := crossword.Search(context.Background(), p, crossword.Options{Strategy: strategy, MaxChoices: 50})
		if !errors.Is(err, crossword.ErrLimit) || result.Choices != 50 {
			t.Errorf("%v with a limit: %d choices, %v", strategy, result.Choices, err)
		}
		ctx, cancel := context.WithCancel(context.Background())
		result, err = crossword.Search(ctx, p,
			crossword.Options{Strategy: strategy, OnStep: func(crossword.Step) { cancel() }})
		if cancel(); !errors.Is(err, context.Canceled) || result.Choices > 1 {
			t.Errorf("%v, cancelled at the first step: %d choices, %v", strategy, result.Choices, err)
		}
	}
	if _, err := crossword.Search(context.Background(), p, crossword.Options{Strategy: 9}); err == nil {
		t.Error("an unknown strategy was accepted")
	}
}
