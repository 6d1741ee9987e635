// Package similar finds the pairs of students whose answers are most alike.
//
// An answer is cut into tokens, and then into all its runs of a few tokens in a row. Runs
// that students were given, or that most of the class has, are dropped. Two answers are
// alike if they share many of the runs that are left. So a new name, comment or layout hides
// nothing, an edit hides only the runs that cross it, and the order of functions does not matter.
package similar

import (
	"cmp"
	"slices"
)

// A Question is the answers to one question, by student. Those that are missing are empty.
type Question struct {
	Name    string
	Answers []string
}

// A Pair is two students, by their indexes, and their answers that are alike.
type Pair struct {
	A, B    int
	Matches []Match

	runs   int     // that they share
	weight float64 // the same, with each counting less the more students have it
}

// A Match is two answers to a question.
type Match struct {
	Question string
	A, B     Side

	question int
}

// A Side is an answer, cut where it begins and ceases to be like the other.
type Side struct {
	Pieces []Piece
	// Percent is how much of what the student wrote is in the other answer, leaving out what was dropped.
	Percent int
}

// A Piece is a part of an answer.
type Piece struct {
	Text   string
	Shared bool
}

// Pairs returns up to limit pairs, the most alike first, and how many there are in all.
// It passes over those for which skip holds.
func (k Kind) Pairs(given string, questions []Question, limit int, skip func(a, b int) bool) (top []*Pair, total int) {
	pairs, classes := map[[2]int]*Pair{}, make([]*class, len(questions))
	givenRuns := k.read(given).runs
	for q, question := range questions {
		classes[q] = k.readClass(givenRuns, question.Answers)
		classes[q].eachAlike(func(a, b, runs int, weight float64) {
			key := [2]int{a, b}
			pairs[key] = cmp.Or(pairs[key], &Pair{A: a, B: b})
			p := pairs[key]
			p.Matches = append(p.Matches, Match{Question: question.Name, question: q})
			p.runs, p.weight = p.runs+runs, p.weight+weight
		})
	}
	for _, p := range pairs {
		if p.runs >= k.fewestInPair && !skip(p.A, p.B) {
			top = append(top, p)
		}
	}
	slices.SortFunc(top, func(p, q *Pair) int { return cmp.Or(cmp.Compare(q.weight, p.weight), p.A-q.A, p.B-q.B) })
	top, total = top[:min(limit, len(top))], len(top)
	for _, p := range top {
		for i, m := range p.Matches {
			c := classes[m.question]
			p.Matches[i].A, p.Matches[i].B = c.side(p.A, p.B), c.side(p.B, p.A)
		}
	}
	return top, total
}

// A class is the answers to one question.
type class struct {
	Kind
	answers []answer
	holders map[string][]int // the students who have each run that counts, in order
	own     [][]string       // each student's different runs that count
}

func (k Kind) readClass(given []string, texts []string) *class {
	c := &class{Kind: k, holders: map[string][]int{}, own: make([][]string, len(texts))}
	answered := 0
	for i, text := range texts {
		c.answers = append(c.answers, k.read(text))
		c.own[i] = slices.Compact(slices.Sorted(slices.Values(c.answers[i].runs)))
		for _, run := range c.own[i] {
			c.holders[run] = append(c.holders[run], i)
		}
		answered += min(len(c.own[i]), 1)
	}
	for _, run := range given {
		delete(c.holders, run)
	}
	const smallGroup = 3 // is not "most of the class", however few have answered
	for run, students := range c.holders {
		if len(students) > max(answered/2, smallGroup) {
			delete(c.holders, run)
		}
	}
	for i := range c.own {
		c.own[i] = slices.DeleteFunc(c.own[i], func(run string) bool { return c.holders[run] == nil })
	}
	return c
}

// eachAlike calls do for each two answers that share at least half the runs of the shorter.
func (c *class) eachAlike(do func(a, b, runs int, weight float64)) {
	runs, weight := make([]int, len(c.own)), make([]float64, len(c.own))
	for a, own := range c.own {
		clear(runs)
		clear(weight)
		for _, run := range own {
			holders := c.holders[run]
			for _, b := range holders[1:] {
				runs[b]++
				weight[b] += 1 / float64(len(holders)-1)
			}
		}
		for b := a + 1; b < len(c.own); b++ {
			if runs[b] >= c.fewestInAnswer && 2*runs[b] >= min(len(own), len(c.own[b])) {
				do(a, b, runs[b], weight[b])
			}
		}
	}
}

// side returns one student's answer, with what it shares with another's.
func (c *class) side(student, other int) (s Side) {
	a := c.answers[student]
	counts, shared := make([]bool, len(a.tokens)), make([]bool, len(a.tokens))
	for i, run := range a.runs {
		for j := i; j < i+c.run && c.holders[run] != nil; j++ {
			counts[j], shared[j] = true, shared[j] || slices.Contains(c.holders[run], other)
		}
	}
	count := func(flags []bool) int {
		return len(slices.DeleteFunc(slices.Clone(flags), func(b bool) bool { return !b }))
	}
	s.Percent = 100 * count(shared) / count(counts)

	at := 0
	for i, t := range a.tokens {
		switch {
		case shared[i] && (i == 0 || !shared[i-1]):
			s.Pieces, at = append(s.Pieces, Piece{a.text[at:t.start], false}), t.start
		case shared[i] && (i+1 == len(shared) || !shared[i+1]):
			s.Pieces, at = append(s.Pieces, Piece{a.text[at:t.end], true}), t.end
		}
	}
	s.Pieces = append(s.Pieces, Piece{a.text[at:], false})
	return s
}
