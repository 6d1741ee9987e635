package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gridbook/solvers/crossword"
)

// A formula is a crossword as a SAT problem. It has a variable for each word in
// each slot and for each letter in each cell. Support clauses tie the two
// together in both directions, so unit propagation is as strong as arc
// consistency; and each word's uses are counted, from below too where there are
// no words to spare.
type formula struct {
	variables, clauses int
	body               []byte
	choices            map[int]choice // the variables for a word in a slot
}

type choice struct {
	slot int
	word string
}

func (f *formula) variable() int {
	f.variables++
	return f.variables
}

func (f *formula) clause(literals ...int) {
	for _, l := range literals {
		f.body = append(strconv.AppendInt(f.body, int64(l), 10), ' ')
	}
	f.body = append(f.body, '0', '\n')
	f.clauses++
}

// atMost lets at most k of the literals be true: pairwise if that is small, else
// by Sinz's sequential counter.
func (f *formula) atMost(k int, literals []int) {
	switch n := len(literals); {
	case k >= n:
	case k < 0:
		f.clause()
	case k == n-1:
		f.clause(negated(literals)...)
	case k == 0:
		for _, l := range literals {
			f.clause(-l)
		}
	case k == 1 && n <= 30:
		for i, a := range literals {
			for _, b := range literals[:i] {
				f.clause(-a, -b)
			}
		}
	default:
		var before []int // before[j]: more than j of the earlier literals are true
		for _, l := range literals {
			now := make([]int, min(len(before)+1, k))
			for j := range now {
				now[j] = f.variable()
				if j < len(before) {
					f.clause(-before[j], now[j])
				}
				if j == 0 {
					f.clause(-l, now[0])
				} else {
					f.clause(-l, -before[j-1], now[j])
				}
			}
			if len(before) == k {
				f.clause(-l, -before[k-1])
			}
			before = now
		}
	}
}

// atLeast makes at least k of the literals true, for k ≥ 1, with a counter of
// size k for each literal.
func (f *formula) atLeast(k int, literals []int) {
	if k == 1 || k > len(literals) {
		f.atMost(len(literals)-k, negated(literals))
		return
	}
	var before []int // before[j] only if more than j of the earlier literals are true
	for _, l := range literals {
		now := make([]int, min(len(before)+1, k))
		for j := range now {
			now[j] = f.variable()
			if j < len(before) {
				f.clause(-now[j], before[j], l)
			} else {
				f.clause(-now[j], l)
			}
			if j > 0 {
				f.clause(-now[j], before[j-1])
			}
		}
		before = now
	}
	f.clause(before[k-1])
}

func negated(literals []int) []int {
	out := make([]int, len(literals))
	for i, l := range literals {
		out[i] = -l
	}
	return out
}

func encode(p *crossword.Puzzle) *formula {
	f := &formula{choices: map[int]choice{}}
	copies, spare := map[string]int{}, map[int]int{} // by word, and by length
	alphabet := map[rune]bool{}
	for _, word := range p.Words() {
		word = strings.ToLower(word)
		copies[word]++
		spare[len([]rune(word))]++
		for _, r := range word {
			alphabet[r] = true
		}
	}
	letters := slices.Sorted(maps.Keys(alphabet))
	inCell := map[crossword.Cell][]int{} // a variable for each of letters
	uses := map[string][]int{}
	for _, s := range p.Slots() {
		spare[s.Len]--
		var words [][]rune
		var chosen []int
		for _, word := range p.Candidates(s) {
			v, key := f.variable(), strings.ToLower(word)
			f.choices[v] = choice{s.Index, word}
			words, chosen, uses[key] = append(words, []rune(key)), append(chosen, v), append(uses[key], v)
		}
		f.clause(chosen...)
		for i, c := range s.Cells() {
			if inCell[c] == nil {
				for range letters {
					inCell[c] = append(inCell[c], f.variable())
				}
				f.clause(inCell[c]...)
				f.atMost(1, inCell[c])
			}
			for k, letter := range letters {
				support := []int{-inCell[c][k]}
				for w, word := range words {
					if word[i] == letter {
						f.clause(-chosen[w], inCell[c][k])
						support = append(support, chosen[w])
					}
				}
				f.clause(support...)
			}
		}
	}
	for _, word := range slices.Sorted(maps.Keys(copies)) {
		f.atMost(copies[word], uses[word])
		if spare[len([]rune(word))] == 0 {
			f.atLeast(copies[word], uses[word])
		}
	}
	return f
}

// dimacs returns the formula as a SAT solver reads it.
func (f *formula) dimacs() []byte {
	return append(fmt.Appendf(nil, "p cnf %d %d\n", f.variables, f.clauses), f.body...)
}

// decode returns the fill in a SAT solver's output.
func (f *formula) decode(p *crossword.Puzzle, output []byte) crossword.Fill {
	words := make([]string, len(p.Slots()))
	for line := range bytes.Lines(output) {
		values, ok := bytes.CutPrefix(line, []byte("v "))
		if !ok {
			continue
		}
		for value := range bytes.FieldsSeq(values) {
			v, _ := strconv.Atoi(string(value))
			if c, ok := f.choices[v]; ok {
				words[c.slot] = c.word
			}
		}
	}
	return p.Fill(words)
}
