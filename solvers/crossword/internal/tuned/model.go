package tuned

import "slices"

// letterBits is the size of a letter in a model: a cell's letters fit one uint64.
const letterBits = 6

// A model is a [Problem] laid out for bit operations. It never changes, so
// searches that run side by side share it.
//
// An alphabet of more than 64 letters is written in base 64: each cell becomes
// a cell for each digit, and words grow to match.
type model struct {
	slots    []slot
	cells    []cell
	classes  []class
	alphabet int
}

type slot struct {
	class *class
	cells []int32
}

type cell struct {
	slot     [2]int32 // the second is none if only one slot has the cell
	position [2]int32
	given    uint64 // the letters allowed
	row, col int32
}

// crossing returns the slot that crosses slot s in the cell, and the cell's position in it.
func (c *cell) crossing(s int32) (slot, position int32) {
	if c.slot[0] == s {
		return c.slot[1], c.position[1]
	}
	return c.slot[0], c.position[0]
}

// A class is the slots and the words of one length. Within it, words are
// numbered from 0, and a set of them is a bitset.
type class struct {
	index   int
	length  int
	slots   []int32
	words   []int32 // their numbers in the Problem
	copies  []int32
	total   int     // the sum of copies
	letters []uint8 // word after word

	blocks   int // the length of a bitset
	alphabet int
	sets     []uint64 // see having
}

func (c *class) word(w int) []uint8 { return c.letters[w*c.length:][:c.length] }

// having returns the set of words that have a letter at a position.
func (c *class) having(position, letter int) []uint64 {
	return c.sets[(position*c.alphabet+letter)*c.blocks:][:c.blocks]
}

func blocksFor(n int) int { return (n + 63) / 64 }

// digits returns how many base-64 digits a letter of p needs.
func digits(p *Problem) int {
	n := 1
	for p.Letters > 1<<(letterBits*n) {
		n++
	}
	return n
}

func digit(letter int32, i int) uint8 { return uint8(letter >> (letterBits * i) & (1<<letterBits - 1)) }

// fitsModel reports whether a set of candidates for every slot is affordable.
func fitsModel(p *Problem, groups []group) bool {
	const maxDomains, maxSets = 20 << 20, 24 << 20 // in uint64s
	var domains, sets, cells int64
	for _, g := range groups {
		length, blocks := int64(len(p.Slots[g.slots[0]])*digits(p)), int64(blocksFor(len(g.words)))
		domains += int64(len(g.slots)) * blocks
		cells += int64(len(g.slots)) * length
		sets += length * int64(min(p.Letters, 64)) * blocks
	}
	return domains+4*cells <= maxDomains && sets <= maxSets
}

func newModel(p *Problem, groups []group) *model {
	m := &model{slots: make([]slot, len(p.Slots)), classes: make([]class, len(groups)), alphabet: min(p.Letters, 64)}
	n := digits(p)
	first := slices.Repeat([]int32{none}, len(p.Given)) // the model's first cell for each of p's
	for s, cells := range p.Slots {
		own := make([]int32, 0, len(cells)*n)
		for _, c := range cells {
			side := 1
			if first[c] == none {
				side, first[c] = 0, int32(len(m.cells))
				for i := range n {
					given := ^uint64(0) >> (64 - m.alphabet)
					if p.Given[c] != none {
						given = 1 << digit(p.Given[c], i)
					}
					row, col := c/int32(p.Cols), c%int32(p.Cols)
					m.cells = append(m.cells, cell{slot: [2]int32{none, none}, given: given, row: row, col: col})
				}
			}
			for i := range int32(n) {
				cell := &m.cells[first[c]+i]
				cell.slot[side], cell.position[side] = int32(s), int32(len(own))
				own = append(own, first[c]+i)
			}
		}
		m.slots[s].cells = own
	}
	for i, g := range groups {
		c := &m.classes[i]
		*c = class{
			index: i, length: len(m.slots[g.slots[0]].cells), slots: g.slots, words: g.words,
			blocks: blocksFor(len(g.words)), alphabet: m.alphabet,
		}
		c.addWords(p, n)
		for _, s := range g.slots {
			m.slots[s].class = c
		}
	}
	return m
}

func (c *class) addWords(p *Problem, digits int) {
	c.sets = make([]uint64, c.length*c.alphabet*c.blocks)
	c.letters = make([]uint8, 0, c.length*len(c.words))
	c.copies = make([]int32, len(c.words))
	for w, number := range c.words {
		for _, letter := range p.Words[number] {
			for i := range digits {
				c.letters = append(c.letters, digit(letter, i))
			}
		}
		for position, letter := range c.word(w) {
			c.having(position, int(letter))[w/64] |= 1 << (w % 64)
		}
		c.copies[w] = min(p.Copies[number], int32(len(c.slots)))
		c.total += int(c.copies[w])
	}
}

// numbers turns a word of its class for each slot into the Problem's numbers.
func (m *model) numbers(words []int32) []int32 {
	numbers := make([]int32, len(words))
	for s, w := range words {
		numbers[s] = m.slots[s].class.words[w]
	}
	return numbers
}
