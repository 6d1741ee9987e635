package tuned

import "slices"

// looseSlots returns the slots that cross nothing and have no given letter, and
// the others. Any word of its length suits a loose slot.
func looseSlots(p *Problem) (loose, bound []int32) {
	uses := make([]uint8, len(p.Given))
	for _, cells := range p.Slots {
		for _, c := range cells {
			uses[c]++
		}
	}
	for s, cells := range p.Slots {
		if slices.ContainsFunc(cells, func(c int32) bool { return uses[c] > 1 || p.Given[c] != none }) {
			bound = append(bound, int32(s))
		} else {
			loose = append(loose, int32(s))
		}
	}
	return loose, bound
}

// solveAround solves p without its loose slots, and gives them the words that
// are left. Each length must have enough words.
func solveAround(p *Problem, loose, bound []int32, want int, m *meter) [][]int32 {
	core := *p
	core.Slots = nil
	for _, s := range bound {
		core.Slots = append(core.Slots, p.Slots[s])
	}
	var answers [][]int32
	for _, words := range solve(&core, 1, m) {
		answers = fillLoose(p, loose, bound, words)
	}
	if len(answers) == 1 && want > 1 {
		if both := solve(&core, 2, m); len(both) == 2 {
			answers = append(answers, fillLoose(p, loose, bound, both[1])[0])
		}
	}
	return answers[:min(want, len(answers))]
}

// fillLoose completes an answer for the bound slots. It returns a second way to do
// so as well, if there is one.
func fillLoose(p *Problem, loose, bound, words []int32) [][]int32 {
	answer, left := make([]int32, len(p.Slots)), slices.Clone(p.Copies)
	for i, w := range words {
		answer[bound[i]] = w
		left[w]--
	}
	spare := map[int][]int32{} // by length, a word for each copy
	for w, letters := range p.Words {
		for range left[w] {
			spare[len(letters)] = append(spare[len(letters)], int32(w))
		}
	}
	assign := func(reversed bool) []int32 {
		used := map[int]int{}
		for _, s := range loose {
			length := len(p.Slots[s])
			i := used[length]
			if used[length]++; reversed {
				i = len(spare[length]) - 1 - i
			}
			answer[s] = spare[length][i]
		}
		return slices.Clone(answer)
	}
	// The words are in order, so the two assignments differ unless a length has only one.
	return slices.CompactFunc([][]int32{assign(false), assign(true)}, slices.Equal)
}
