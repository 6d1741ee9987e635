package tuned

import "slices"

// beliefs estimate the chance that each word is in each slot, by belief
// propagation. A slot tells each of its cells how likely it finds each letter,
// and hears the same from the crossing slot. It also bids for each word, and
// hears how strongly the other slots want it: so a word that fits few places is
// drawn to them.
//
// A conversion such as float64(x*y) is never redundant here: see log.go.
type beliefs struct {
	*model
	words    [][]uint16  // for each slot, its candidates
	chance   [][]float32 // for each slot and candidate
	bid      [][]float32 // likewise, for one copy of the word
	demand   [][]float64 // for each class and word: the sum of the bids
	says     [][2]odds   // for each cell, what each of its slots says
	spareBid []float64   // for each class: the bid of the words that go unused
	sweeps   int

	fit, weight []float64 // scratch, for each candidate
	sums        []odds    // scratch, for each position
}

// odds are a number for each letter.
type odds [1 << letterBits]float64

// letterMask changes no letter. It shows the compiler that one is an index of odds.
const letterMask = 1<<letterBits - 1

const (
	// damping is the share of a message that is kept from the last sweep. Without
	// it, messages swing to and fro around the cycles of the grid.
	damping = 0.25

	// These keep what is unlikely from becoming impossible, and so every divisor above 0.
	tiny        = 1e-9  // for a letter's chance, or a word's demand
	leastChance = 1e-20 // for a word's chance or bid, which is a float32
	leastFit    = 1e-30 // beside a best fit of 1
	leastRivals = 1e-7  // for the share of a slot's weight that its other words have

	highestBid = 1e6 // of a slot that has no other word
)

// newBeliefs starts from the candidates in a store, with all equally likely.
func newBeliefs(st *store) *beliefs {
	b := &beliefs{model: st.model, says: make([][2]odds, len(st.cells)), sums: make([]odds, len(st.masks))}
	mostWords := 0
	for i := range b.classes {
		n := len(b.classes[i].words)
		b.demand, mostWords = append(b.demand, make([]float64, n)), max(mostWords, n)
	}
	b.spareBid = make([]float64, len(b.classes))
	b.fit, b.weight = make([]float64, mostWords), make([]float64, mostWords)

	for s := range st.domains {
		d, c := &st.domains[s], b.slots[s].class
		evenBid := 1 / float32(d.size)
		words := make([]uint16, 0, d.size)
		for w := range d.words() {
			words = append(words, uint16(w))
			b.demand[c.index][w] += float64(evenBid)
		}
		slices.Sort(words)
		b.words = append(b.words, words)
		b.bid = append(b.bid, slices.Repeat([]float32{evenBid}, len(words)))
		b.chance = append(b.chance, make([]float32, len(words)))
	}
	evenChance := 1 / float64(b.alphabet)
	for c := range b.says {
		for letter := range b.alphabet {
			b.says[c][0][letter], b.says[c][1][letter] = evenChance, evenChance
		}
	}
	return b
}

// sweep updates every slot once. A slot hears what earlier ones said in this same sweep.
func (b *beliefs) sweep(meter *meter) {
	b.sweeps++
	b.bidForSpares()
	for s := range int32(len(b.slots)) {
		if meter.stopped() {
			return
		}
		b.hearLetters(s)
		b.rebid(s, b.weigh(s))
		b.tellLetters(s)
		meter.work += int64(len(b.words[s])+b.alphabet) * int64(4+2*len(b.slots[s].cells))
	}
}

// bidForSpares lets each word that is left over go to a slot of its own that takes
// anything. Those slots bid just enough to take all the words that must go unused.
func (b *beliefs) bidForSpares() {
	for i := range b.classes {
		c := &b.classes[i]
		supply := 0.0
		for w, demand := range b.demand[i] {
			supply += float64(c.copies[w]) / (demand + b.spareBid[i] + tiny)
		}
		b.spareBid[i] = float64(c.total-len(c.slots)) / supply
	}
}

// messages returns what slot s hears at a cell from the crossing slot, and what it says there.
func (b *beliefs) messages(s, cell int32) (heard, said *odds) {
	if b.cells[cell].slot[0] == s {
		return &b.says[cell][1], &b.says[cell][0]
	}
	return &b.says[cell][0], &b.says[cell][1]
}

// hearLetters sets the fit of each candidate of s: the product of the chances that
// the crossing slots give its letters.
func (b *beliefs) hearLetters(s int32) {
	const rescaleEvery = 16 // letters, or a long word's product would underflow
	c, words := b.slots[s].class, b.words[s]
	fit := b.fit[:len(words)]
	for i := range fit {
		fit[i] = 1
	}
	for position, cell := range b.slots[s].cells {
		heard, _ := b.messages(s, cell)
		letters := c.letters[position:] // every c.length-th is a word's letter at this position
		for i, w := range words {
			fit[i] *= heard[letters[int(w)*c.length]&letterMask]
		}
		if (position+1)%rescaleEvery == 0 {
			best := slices.Max(fit)
			for i := range fit {
				fit[i] = max(fit[i]/best, leastFit)
			}
		}
	}
}

// weigh sets the weight of each candidate of s: its fit, over how much the other
// slots want it. It returns the weight of all copies of all of them.
func (b *beliefs) weigh(s int32) (total float64) {
	c, words := b.slots[s].class, b.words[s]
	bid, demand, spareBid := b.bid[s], b.demand[c.index], b.spareBid[c.index]
	fit, weight := b.fit[:len(words)], b.weight[:len(words)]
	for i, w := range words {
		othersWant := demand[w] - float64(bid[i]) + spareBid
		weight[i] = fit[i] / max(othersWant, tiny)
		total += float64(weight[i] * float64(c.copies[w]))
	}
	return total
}

// rebid turns the weights into the chance of each candidate of s, sums those by
// letter for each position, and bids anew. A slot bids high for a word that fits
// well, if it has little else.
func (b *beliefs) rebid(s int32, total float64) {
	c, words := b.slots[s].class, b.words[s]
	bid, chance, demand := b.bid[s], b.chance[s], b.demand[c.index]
	fit, weight, sums := b.fit[:len(words)], b.weight[:len(words)], b.sums[:c.length]
	clear(sums)
	for i, w := range words {
		p := float64(weight[i]*float64(c.copies[w])) / total
		chance[i] = float32(p + leastChance)
		for position, letter := range c.word(int(w)) {
			sums[position][letter&letterMask] += p
		}
		rivals := max(total-weight[i], total*leastRivals)
		old := float64(bid[i])
		bid[i] = float32(damped(old, min(fit[i]/rivals, highestBid)) + leastChance)
		demand[w] += float64(bid[i]) - old
	}
}

// tellLetters has s say at each of its cells how likely it finds each letter.
func (b *beliefs) tellLetters(s int32) {
	for position, cell := range b.slots[s].cells {
		heard, said := b.messages(s, cell)
		chances, total := b.sums[position][:b.alphabet], 0.0
		for letter := range chances {
			// What the crossing slot said is taken out, or it would hear its own echo.
			chances[letter] /= heard[letter]
			total += chances[letter]
		}
		for letter := range chances {
			said[letter] = damped(said[letter], chances[letter]/total+tiny)
		}
	}
}

// damped returns a message that has moved most of the way from old to fresh.
func damped(old, fresh float64) float64 {
	return float64(damping*old) + float64((1-damping)*fresh)
}
