package crossword_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gridbook/solvers/crossword"
)

// everyAnswer tries every letter in every cell. It shares nothing with the
// solvers, not even the finding of slots.
func everyAnswer(rows, words []string, alphabet string) []string {
	grid, cols := []byte(strings.Join(rows, "\n")+"\n"), len(rows[0])+1
	open := func(i int) bool { return i >= 0 && i < len(grid) && grid[i] != '#' && grid[i] != '\n' }
	left := map[string]int{}
	for _, word := range words {
		left[word]++
	}
	var answers []string
	var try func(i int)
	try = func(i int) {
		if i == len(grid) {
			answers = append(answers, string(grid))
			return
		}
		was, letters := grid[i], string(grid[i])
		if was == '.' && (open(i-1) || open(i+1) || open(i-cols) || open(i+cols)) {
			letters = alphabet
		}
		for _, letter := range []byte(letters) {
			grid[i] = letter
			var ended []string
			for _, step := range []int{1, cols} {
				word := ""
				for j := i; open(j); j -= step {
					word = string(grid[j]) + word
				}
				if len(word) > 1 && !open(i+step) {
					ended = append(ended, word)
					left[word]--
				}
			}
			if !slices.ContainsFunc(ended, func(word string) bool { return left[word] < 0 }) {
				try(i + 1)
			}
			for _, word := range ended {
				left[word]++
			}
		}
		grid[i] = was
	}
	try(0)
	return answers
}

// smallPuzzle plants a puzzle and then may spoil it, add words or give letters.
func smallPuzzle(t *testing.T, seed int) (rows, words []string, alphabet string) {
	rng := rand.New(rand.NewPCG(uint64(seed), 7))
	alphabet = "abc"[:2+rng.IntN(2)]
	letter := func() byte { return alphabet[rng.IntN(len(alphabet))] }
	rows = crossword.Scattered(seed, 1+rng.IntN(5), 2+rng.IntN(3), rng.IntN(40))
	p, err := crossword.Plant(seed, rows, alphabet)
	if err != nil {
		t.Fatal(err)
	}
	words = p.Words()
	for range rng.IntN(4) {
		switch rng.IntN(3) {
		case 0:
			i := rng.IntN(len(rows))
			row := []byte(rows[i])
			if j := rng.IntN(len(row)); row[j] == '.' {
				row[j] = letter()
			}
			rows[i] = string(row)
		case 1:
			words = append(words, string([]byte{letter(), letter(), letter(), letter()}[:2+rng.IntN(3)]))
		case 2:
			if len(words) > 0 {
				word := []byte(words[0])
				word[rng.IntN(len(word))] = letter()
				words[0] = string(word)
			}
		}
	}
	return rows, words, alphabet
}

func TestEverySolverAgreesWithExhaustiveSearch(t *testing.T) {
	seen := map[crossword.Verdict]int{}
	for seed := range 2000 {
		rows, words, alphabet := smallPuzzle(t, seed)
		p, err := crossword.New(rows, words)
		if err != nil {
			t.Fatal(err)
		}
		all := everyAnswer(rows, words, alphabet)
		want := []crossword.Verdict{crossword.None, crossword.One, crossword.Several}[min(len(all), 2)]
		seen[want]++

		verdict, fills, err := crossword.Classify(context.Background(), p)
		if verdict != want || err != nil {
			t.Fatalf("Classify = %v, %v; want %v for\n%v", verdict, err, want, p)
		}
		for i, f := range fills {
			if !slices.Contains(all, f.String()) || f.Verify() != nil || i > 0 && f.String() == fills[0].String() {
				t.Fatalf("answer %d is wrong or repeated:\n%vfor\n%v", i+1, f, p)
			}
		}
		if f, _ := crossword.Solve(p); len(fills) > 0 && f.String() != fills[0].String() {
			t.Fatalf("Solve and Classify differ on\n%v", p)
		}

		slices.Sort(all)
		for _, strategy := range crossword.Strategies() {
			result, err := crossword.Search(context.Background(), p,
				crossword.Options{Strategy: strategy, Answers: len(all) + 1})
			var got []string
			for _, f := range result.Fills {
				got = append(got, f.String())
			}
			if slices.Sort(got); err != nil || !slices.Equal(got, all) {
				t.Fatalf("%v found %q, %v; want %q for\n%v", strategy, got, err, all, p)
			}
		}
	}
	if min(seen[crossword.None], seen[crossword.One], seen[crossword.Several]) < 200 {
		t.Errorf("the verdicts are too lopsided to show much: %v", seen)
	}
}
