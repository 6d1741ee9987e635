package tuned

import "slices"

// solveLean runs the lean search, which is quick while most words are forced,
// for up to want answers. When it has to guess, and what is left fits a model,
// the stronger searches take over.
//
// If fits is nil, it works alone, and gives up once it has taken back as many
// letters as there are slots. It then reports that it is not sure.
func solveLean(
	p *Problem, groups []group, want int, fits func(*Problem, []group) bool, meter *meter,
) (answers [][]int32, sure bool) {
	l := newLean(p, groups, meter)
	// Both cost a pass over the puzzle, so each waits until fewer slots are open.
	recountAt, handOverAt := len(p.Slots), len(p.Slots)/2
	for !meter.stopped() {
		open := len(p.Slots) - len(l.frames)
		guess := open > 0 && l.ranks.keys[l.ranks.lowest()] > 1
		switch {
		case fits == nil && open > 0 && l.undone > len(p.Slots):
			return nil, false
		case guess && open < recountAt:
			l.recount()
			recountAt = open - open/4
			continue
		case open == 0 || guess && fits != nil && open <= handOverAt:
			rest, complete := l.rest()
			if groups, _ := groupByLength(rest); open > 0 && !fits(rest, groups) {
				handOverAt = open - 1 - open/4
				continue
			}
			for _, words := range solve(rest, want-len(answers), meter) {
				answers = append(answers, complete(words))
			}
			if len(answers) == want || len(l.frames) == 0 {
				return answers, true
			}
			l.frames[len(l.frames)-1].anyDepth = true
		default:
			l.push(l.ranks.lowest())
		}
		for !l.advance() {
			if meter.stopped() || !l.jumpBack() {
				return answers, true
			}
		}
	}
	return answers, true
}

// recount ranks every open slot afresh, to notice the words that are used up.
func (l *lean) recount() {
	for s, w := range l.word {
		if w == none && !l.meter.stopped() {
			l.rank(int32(s))
		}
	}
}

// rest returns the problem of filling the open slots, and a function that turns
// an answer to it into an answer to the whole.
func (l *lean) rest() (*Problem, func([]int32) []int32) {
	rest := &Problem{Cols: l.Cols, Letters: l.Letters, Given: l.letters}
	var slots, words []int32
	for s, w := range l.word {
		if w == none {
			slots, rest.Slots = append(slots, int32(s)), append(rest.Slots, l.Slots[s])
		}
	}
	for w, letters := range l.Words {
		if left := l.left[w]; left > 0 {
			words = append(words, int32(w))
			rest.Words, rest.Copies = append(rest.Words, letters), append(rest.Copies, left)
		}
	}
	l.meter.work += int64(len(l.letters) + 20*len(l.Words))
	return rest, func(answer []int32) []int32 {
		whole := slices.Clone(l.word)
		for i, w := range answer {
			whole[slots[i]] = words[w]
		}
		return whole
	}
}
