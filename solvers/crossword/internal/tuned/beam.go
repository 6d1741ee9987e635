package tuned

import (
	"math"
	"math/bits"
	"slices"
)

// A beam fills the cells one at a time, in a fixed order, and keeps only the
// likeliest partial fills. It can miss an answer, but it is never trapped under
// an early mistake, which is what stalls a depth-first search when word lengths
// give no clue.
//
// A partial fill scores the log of its chance of being right: the product, over
// the slots, of the chance of the slot's letters so far, divided by the chance
// of each crossing's letter, which two slots have counted. Once the right fill
// is large enough its score soars, and the beam cannot lose it.
type beam struct {
	*guide
	meter *meter
	width int

	trees  []*tree // of each slot that is begun and not finished
	column []int   // of each slot, in a fill
	free   []int   // the columns of finished slots
	filled []int   // how many of each slot's cells are filled
	done   []int   // how many of each class's slots are finished

	// A fill is a run of uint16s: first a bit for each copy of a word that it
	// uses, then the node that it has reached in each of the trees.
	fills, next []uint16
	stride      int
	scores      []int32
	offers      []offer
	history     [][]uint32 // for each step and fill: its parent<<letterBits | its letter
}

// An offer is a fill with one more letter.
type offer struct {
	score  int32
	origin uint32 // as in history
}

// runBeam returns the word in each slot, or nil if the beam lost every answer.
func runBeam(g *guide, variant, width int, meter *meter) []int32 {
	b := &beam{
		guide: g, meter: meter, width: width, stride: (g.copies + 15) / 16,
		trees: make([]*tree, len(g.slots)), column: make([]int, len(g.slots)),
		filled: make([]int, len(g.slots)), done: make([]int, len(g.classes)),
	}
	order := g.order(variant)
	meter.work += int64(len(order)) * int64(len(order))
	b.fills, b.scores = make([]uint16, b.stride), []int32{0}
	for step, c := range order {
		if b.fill(c); len(b.scores) == 0 || meter.stopped() {
			return nil
		}
		if step%8 == 7 {
			b.forget()
		}
	}
	return b.answer(order)
}

const (
	// beamMemory is about how many bytes one beam may take.
	beamMemory = 128 << 20

	// sure is the highest score. A fill can soar and still be wrong, as when it
	// is a true part of the answer in the wrong place: it must not leave the
	// right one behind.
	sure = 12 * bit
)

// A side is one of the slots through the cell being filled.
type side struct {
	*tree
	position int32
	column   int
	begun    bool
	firstID  []int32
	scarcity int32 // a word that is still free is likelier for all that are gone
}

// node returns the node that a fill has reached, split by the cell's letter.
func (s *side) node(fill []uint16) *node {
	var n uint16
	if s.begun {
		n = fill[s.column]
	}
	if s.nodes[n].letters == 0 {
		s.split(n, s.position)
	}
	return &s.nodes[n]
}

// freeCopy returns the first copy of word w that a fill has not used, and how
// many such there are.
func (s *side) freeCopy(fill []uint16, w int32) (id, free int32) {
	for id, free = s.firstID[w], s.class.copies[w]; free > 0 && fill[id/16]>>(id%16)&1 != 0; {
		id, free = id+1, free-1
	}
	return id, free
}

// fill takes every fill one cell further.
func (b *beam) fill(c int32) {
	sides, stride := make([]side, 0, 2), b.stride
	for i, s := range b.cells[c].slot {
		if s == none {
			continue
		}
		class, begun := b.slots[s].class, b.trees[s] != nil
		if !begun {
			b.trees[s] = newTree(b.guide, s)
			b.meter.work += 8 * int64(len(b.words[s]))
			if len(b.free) == 0 {
				b.free = append(b.free, stride)
				stride++
			}
			b.column[s], b.free = b.free[0], b.free[1:]
		}
		sides = append(sides, side{
			b.trees[s], b.cells[c].position[i], b.column[s], begun, b.firstID[class.index],
			log(float64(class.total) / float64(class.total-b.done[class.index])),
		})
	}
	b.width = min(b.width, beamMemory/(4*stride+60))
	b.collect(sides, b.prior[c])
	b.accept(sides, stride)
	for _, s := range b.cells[c].slot {
		if s == none {
			continue
		}
		if b.filled[s]++; b.filled[s] == len(b.slots[s].cells) {
			b.trees[s], b.free = nil, append(b.free, b.column[s])
			b.done[b.slots[s].class.index]++
		}
	}
}

// collect lists the best offers.
func (b *beam) collect(sides []side, prior []int32) {
	margin := log(float64(b.width)) + 6*bit // how far behind the best an offer may be
	best, floor := int32(math.MinInt32/2), int32(math.MinInt32/2)
	b.offers = b.offers[:0]
	var nodes [2]*node
	tried := 0
	for parent, base := range b.scores {
		fill, letters := b.fills[parent*b.stride:][:b.stride], ^uint64(0)
		for i := range sides {
			nodes[i] = sides[i].node(fill)
			letters &= nodes[i].letters
		}
	nextLetter:
		for ; letters != 0; letters &= letters - 1 {
			tried++
			letter, score := bits.TrailingZeros64(letters), base
			if prior != nil {
				score -= prior[letter]
			}
			for i := range sides {
				s := &sides[i]
				child := &s.nodes[nodes[i].child(letter)]
				score += child.score
				if child.settles == none {
					continue
				}
				_, free := s.freeCopy(fill, child.settles)
				if free == 0 {
					continue nextLetter
				}
				if score += s.scarcity; s.class.copies[child.settles] > 1 {
					score += log(float64(free) / float64(s.class.copies[child.settles]))
				}
			}
			if score = min(score, sure); score <= floor {
				continue
			}
			if score > best {
				best, floor = score, max(floor, score-margin)
			}
			b.offers = append(b.offers, offer{score, uint32(parent<<letterBits | letter)})
			if len(b.offers) == 3*b.width {
				floor = b.trim(floor, best)
			}
		}
	}
	b.trim(floor, best)
	b.meter.work += int64(10*len(b.scores) + 12*tried + (20+b.stride/4)*len(b.offers))
}

// trim keeps the offers above floor, or the best of them if they are too many.
// It returns the score that a further offer must beat.
func (b *beam) trim(floor, best int32) int32 {
	const grain = bit / 16
	room := b.width // for offers in the last grade that is kept
	last := (best - floor) / grain
	if len(b.offers) > b.width {
		counts := make([]int, last+1)
		for _, o := range b.offers {
			if o.score > floor {
				counts[(best-o.score)/grain]++
			}
		}
		for grade, n := range counts {
			if n >= room {
				last = int32(grade)
				break
			}
			room -= n
		}
	}
	kept := b.offers[:0]
	for _, o := range b.offers {
		if grade := (best - o.score) / grain; o.score > floor && (grade < last || grade == last && room > 0) {
			kept = append(kept, o)
			if grade == last {
				room--
			}
		}
	}
	b.offers = kept
	return max(floor, best-last*grain)
}

// accept turns the offers into the new fills, which have the given stride.
func (b *beam) accept(sides []side, stride int) {
	if need := len(b.offers) * stride; need > len(b.next) {
		b.next = make([]uint16, max(need, min(4*need, beamMemory/4)))
	}
	origins := make([]uint32, 0, len(b.offers))
	b.scores = b.scores[:0]
nextOffer:
	for _, o := range b.offers {
		fill := b.next[len(origins)*stride:][:stride]
		copy(fill, b.fills[int(o.origin>>letterBits)*b.stride:][:b.stride])
		for i := range sides {
			s := &sides[i]
			child := s.node(fill).child(int(o.origin & 63))
			fill[s.column] = uint16(child)
			if w := s.nodes[child].settles; w != none {
				id, free := s.freeCopy(fill, w)
				if free == 0 { // both sides settled on the same last copy
					continue nextOffer
				}
				fill[id/16] |= 1 << (id % 16)
			}
		}
		origins, b.scores = append(origins, o.origin), append(b.scores, o.score)
	}
	b.fills, b.next, b.stride = b.next, b.fills, stride
	b.history = append(b.history, origins)
}

// forget drops from the history the fills that have no descendant left.
func (b *beam) forget() {
	for step := len(b.history) - 1; step > 0; step-- {
		// Children are in the order of their parents.
		children, parents, kept, last := b.history[step], b.history[step-1], 0, ^uint32(0)
		for i, origin := range children {
			if parent := origin >> letterBits; parent != last {
				parents[kept], last = parents[parent], parent
				kept++
			}
			children[i] = uint32(kept-1)<<letterBits | origin&letterMask
		}
		b.meter.work += 2 * int64(len(children))
		if b.history[step-1] = parents[:kept]; kept < cap(parents)/2 {
			b.history[step-1] = slices.Clone(parents[:kept])
		}
		if kept == len(parents) && step < len(b.history)-8 {
			return
		}
	}
}

// answer traces the first complete fill back, and reads its words off.
func (b *beam) answer(order []int32) []int32 {
	letters := make([]uint8, len(order))
	for step, i := len(order)-1, uint32(0); step >= 0; step-- {
		letters[order[step]], i = uint8(b.history[step][i]&letterMask), b.history[step][i]>>letterBits
	}
	holds := func(cell int32, letter uint8) bool { return letters[cell] == letter }
	words := make([]int32, len(b.slots))
	for s, slot := range b.slots {
		for _, w := range b.words[s] {
			if slices.EqualFunc(slot.cells, slot.class.word(int(w)), holds) {
				words[s] = int32(w)
				break
			}
		}
	}
	return words
}
