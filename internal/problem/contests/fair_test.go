package contests

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"gridbook/solvers/crossword"
)

// A student's search may break its ties in any way. The large puzzles must not
// accept one such way and keep another busy for years.
func TestCrosswordTestsDoNotDependOnLuck(t *testing.T) {
	for _, test := range crosswordTests() {
		for i, p := range crosswordCases(test.Board()) {
			limit := 2*len(p.Slots()) + 2000
			for seed := range uint64(8) {
				if guesses(p, rand.New(rand.NewPCG(seed, 0)), limit) >= limit {
					t.Fatalf("%s, case %d: order %d takes over %d guesses", test.Name, i+1, seed, limit)
				}
			}
		}
	}
}

// The listed seeds hold only while the generator makes the same puzzles from them.
func TestTrickyCrosswordsMislead(t *testing.T) {
	const several = 8
	tried := 0
	for _, test := range crosswordTests() {
		if test.Name != "three-letters" && test.Name != "five-letters" {
			continue
		}
		for i, p := range crosswordCases(test.Board()) {
			tried++
			options := crossword.Options{Strategy: crossword.ForwardChecking, MaxChoices: len(p.Slots()) + several}
			if _, err := crossword.Search(t.Context(), p, options); !errors.Is(err, crossword.ErrLimit) {
				t.Errorf("%s, case %d: forward checking takes few words back", test.Name, i+1)
			}
		}
	}
	if tried != 30 {
		t.Errorf("found %d tricky puzzles, want 30", tried)
	}
}

// guesses counts the words that "fewest candidates first" places, up to a limit,
// when it takes equal slots and their words in a random order.
func guesses(p *crossword.Puzzle, rng *rand.Rand, limit int) (placed int) {
	byIndex := p.Slots()
	slots, words := slices.Clone(byIndex), slices.Clone(p.Words())
	rng.Shuffle(len(slots), func(i, j int) { slots[i], slots[j] = slots[j], slots[i] })
	rng.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
	lists, copies := make([][]int, len(slots)), make([]int, len(words))
	byLength := map[int][]int{}
	for w, word := range words {
		first := slices.Index(words, word)
		if copies[first]++; first == w {
			byLength[len(word)] = append(byLength[len(word)], w)
		}
	}
	var open []int
	for _, slot := range slots {
		open, lists[slot.Index] = append(open, slot.Index), byLength[slot.Len]
	}
	usedUp := func(w int) bool { return copies[w] == 0 }

	var search func(open []int, lists [][]int) bool
	search = func(open []int, lists [][]int) bool {
		if len(open) == 0 || placed >= limit {
			return true
		}
		s := slices.MinFunc(open, func(a, b int) int { return len(lists[a]) - len(lists[b]) })
		rest := slices.DeleteFunc(slices.Clone(open), func(other int) bool { return other == s })
		for _, w := range lists[s] {
			placed++
			copies[w]--
			next := slices.Clone(lists)
			for _, x := range p.CrossingsOf(byIndex[s]) {
				clashes := func(other int) bool { return words[other][x.J] != words[w][x.I] }
				next[x.B.Index] = slices.DeleteFunc(slices.Clone(next[x.B.Index]), clashes)
			}
			for _, other := range rest {
				if usedUp(w) && byIndex[other].Len == len(words[w]) && slices.Contains(next[other], w) {
					next[other] = slices.DeleteFunc(slices.Clone(next[other]), usedUp)
				}
			}
			if search(rest, next) {
				return true
			}
			copies[w]++
		}
		return false
	}
	search(open, lists)
	return placed
}
