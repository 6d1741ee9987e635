package tuned

import (
	"math"
	"slices"
)

// A guide is what a [beam] takes from the beliefs at one moment. It never changes.
type guide struct {
	*model
	islands [][]int32
	words   [][]uint16  // for each slot, its candidates
	chance  [][]float32 // for each slot and candidate
	prior   [][]int32   // for each crossing and letter, the log of its chance; nil for other cells
	agree   []float64   // for each cell, the chance that two draws of its letter are the same
	rivals  []float64   // for each slot, in effect, how many wrong candidates it has
	firstID [][]int32   // for each class and word, a number for its first copy
	copies  int         // of all words
}

func newGuide(b *beliefs) *guide {
	g := &guide{model: b.model, words: b.words, islands: b.findIslands()}
	for _, chances := range b.chance {
		// Beliefs can be sure and wrong, so every candidate keeps some chance.
		chances, doubt := slices.Clone(chances), 0.01/float32(len(chances))
		g.chance = append(g.chance, chances)
		agree := 0.0
		for i, p := range chances {
			chances[i] += doubt
			agree += float64(float64(p) * float64(p))
		}
		g.rivals = append(g.rivals, max(1/agree-1, 0))
	}
	for _, cell := range g.cells {
		chances := g.lettersAt(cell.slot[0], cell.position[0])
		var prior []int32
		if cell.slot[1] != none {
			other := g.lettersAt(cell.slot[1], cell.position[1])
			for letter := range g.alphabet {
				chances[letter] = math.Sqrt(chances[letter] * other[letter])
				prior = append(prior, log(chances[letter]))
			}
		}
		agree := 0.0
		for _, p := range chances {
			agree += float64(p * p)
		}
		g.prior, g.agree = append(g.prior, prior), append(g.agree, max(agree, tiny))
	}
	for i := range g.classes {
		var ids []int32
		for _, n := range g.classes[i].copies {
			ids = append(ids, int32(g.copies))
			g.copies += int(n)
		}
		g.firstID = append(g.firstID, ids)
	}
	return g
}

// lettersAt returns the chance of each letter at a position of a slot.
func (g *guide) lettersAt(s, position int32) (chances odds) {
	c := g.slots[s].class
	for i, w := range g.words[s] {
		chances[c.letters[int(w)*c.length+int(position)]&letterMask] += float64(g.chance[s][i])
	}
	return chances
}
