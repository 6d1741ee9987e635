package main

import (
	"bytes"
	"errors"
	"os/exec"
	"testing"

	"gridbook/internal/dev/testenv"
	"gridbook/solvers/crossword"
)

// The comparison means something only if the formula has an answer exactly when
// the puzzle has. Tiny alphabets make repeated words, which exercise the counters.
func TestEncodingIsSound(t *testing.T) {
	cadical, answered := testenv.Tool(t, "cadical"), 0
	const puzzles = 120
	for seed := range puzzles {
		p, _ := crossword.Plant(seed, crossword.Scattered(seed, 5, 6, 35), "abc"[:2+seed%2])
		words := p.Words()
		if seed%3 > 0 { // spoil a word, or add a spare one
			words = append(words, "ca"+words[0][2:])[seed%3-1:]
		}
		p, _ = crossword.New(p.Grid(), words)
		_, err := crossword.Solve(p)
		f := encode(p)
		cmd := exec.Command(cadical, "-q")
		cmd.Stdin = bytes.NewReader(f.dimacs())
		out, _ := cmd.Output()
		if errors.Is(err, crossword.ErrNoAnswer) {
			if !bytes.HasPrefix(out, []byte("s UNSATISFIABLE")) {
				t.Fatalf("CaDiCaL says %.20q, but there is no answer to\n%v", out, p)
			}
		} else if answered++; f.decode(p, out).Verify() != nil {
			t.Fatalf("CaDiCaL says %.20q: %v, for\n%v", out, f.decode(p, out).Verify(), p)
		}
	}
	if answered < 10 || answered > puzzles-10 {
		t.Errorf("%d of %d have an answer: too lopsided to show much", answered, puzzles)
	}
}
