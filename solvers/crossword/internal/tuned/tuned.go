// Package tuned is the fast crossword solver. It works on numbers alone.
//
// It has three searches, each in files of its own:
//
//   - search.go is complete. It keeps each slot's candidates as a bitset, makes
//     them arc consistent through the letters of the cells, and matches slots to
//     words. It answers most puzzles by itself.
//   - beam.go joins in when that stalls. It fills cells outwards from a corner,
//     guided by belief propagation, and can find an answer but not rule one out.
//   - lean.go is complete too, and keeps no candidates. It is for huge puzzles,
//     and large.go hands what it leaves to the other two.
//
// The answer depends on the problem alone: not on timing, the number of cores or
// the kind of machine. Turns are counted in work, not time; a race is won by the
// first task in its list, not the first to finish; and floating point uses only
// exactly rounded operations, with no fused multiply-add.
package tuned

import (
	"context"
	"errors"
)

// A Problem is a crossword in numbers. Letters count from 0.
type Problem struct {
	Cols    int       // cell i is in row i/Cols
	Letters int       // the size of the alphabet
	Given   []int32   // for each cell, its letter or -1
	Slots   [][]int32 // the cells of each slot; a cell is in at most two
	Words   [][]int32 // the letters of each word; no two are the same
	Copies  []int32   // how often each word may be used
}

const none = -1

// ErrLimit says that the limit on work was reached.
var ErrLimit = errors.New("gave up at the limit")

// A Result is what [Solve] found.
type Result struct {
	Answers [][]int32 // each has the word of every slot
	Work    int64     // the same on every run, unless the context ended
}

// Solve looks for want answers, which is 1 or 2, within a limit on work. If it
// returns fewer and no error, there are no more.
func Solve(ctx context.Context, p *Problem, want int, limit int64) (Result, error) {
	m := &meter{ctx: ctx, limit: limit}
	answers := solve(p, want, m)
	if len(answers) == want {
		return Result{answers, m.work}, nil
	}
	return Result{answers, m.work}, m.err
}

// solve picks the search that suits p.
func solve(p *Problem, want int, m *meter) [][]int32 {
	groups, enough := groupByLength(p)
	if !enough || m.stopped() {
		return nil
	}
	if len(p.Slots) == 0 {
		return [][]int32{{}}
	}
	if loose, bound := looseSlots(p); len(loose) > 0 {
		return solveAround(p, loose, bound, want, m)
	}
	if len(p.Slots) > manySlots {
		// So large a puzzle is often an easy one, with no need of a model.
		if answers, sure := solveLean(p, groups, want, nil, m); sure {
			return answers
		}
	}
	if fitsModel(p, groups) {
		return solveModel(newModel(p, groups), want, m)
	}
	answers, _ := solveLean(p, groups, want, fitsModel, m)
	return answers
}

const manySlots = 10_000

// A group is the slots and the words of one length.
type group struct{ slots, words []int32 }

// groupByLength returns a group for each length that a slot has, and whether
// every group has enough words.
func groupByLength(p *Problem) (groups []group, enough bool) {
	index := map[int]int{}
	for s, cells := range p.Slots {
		if _, ok := index[len(cells)]; !ok {
			index[len(cells)] = len(groups)
			groups = append(groups, group{})
		}
		g := &groups[index[len(cells)]]
		g.slots = append(g.slots, int32(s))
	}
	copies := make([]int, len(groups))
	for w, letters := range p.Words {
		if i, ok := index[len(letters)]; ok {
			groups[i].words = append(groups[i].words, int32(w))
			copies[i] += int(p.Copies[w])
		}
	}
	for i, g := range groups {
		if copies[i] < len(g.slots) {
			return nil, false
		}
	}
	return groups, true
}
