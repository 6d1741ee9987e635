package tuned

import "math/bits"

// A tree sorts the candidates of one slot by the letters of its cells, in the
// order in which a beam fills them. It grows only where the beam goes.
type tree struct {
	class  *class
	nodes  []node
	leaves []leaf // each node has a run of them
	spare  []leaf
}

// A node is the candidates that agree on the cells filled so far.
type node struct {
	letters  uint64 // for the next cell, one for each child; 0 until it is split
	children int32  // the first
	score    int32  // the log of its share of its parent's chance
	from, to uint16 // its leaves
	settles  int32  // the word, if it has only one and its parent has more; else none
}

type leaf struct {
	word   uint16
	chance float32
}

func newTree(g *guide, s int32) *tree {
	n := len(g.words[s])
	t := &tree{class: g.slots[s].class, nodes: []node{{to: uint16(n)}}, leaves: make([]leaf, n), spare: make([]leaf, n)}
	for i, w := range g.words[s] {
		t.leaves[i] = leaf{w, g.chance[s][i]}
	}
	return t
}

// split gives node n a child for each letter that its words have at a position.
func (t *tree) split(n uint16, position int32) {
	from, to := t.nodes[n].from, t.nodes[n].to
	leaves := t.leaves[from:to]
	letterOf := func(l leaf) uint8 { return t.class.letters[int(l.word)*t.class.length+int(position)] & 63 }
	var (
		letters uint64
		next    [64]uint16
		chances [64]float32
		total   float32
	)
	for _, l := range leaves {
		letter := letterOf(l)
		letters |= 1 << letter
		next[letter]++
		chances[letter] += l.chance
		total += l.chance
	}
	t.nodes[n].letters, t.nodes[n].children = letters, int32(len(t.nodes))
	for ; letters != 0; letters &= letters - 1 {
		letter := bits.TrailingZeros64(letters)
		size := next[letter]
		score := log(float64(chances[letter] / total))
		t.nodes = append(t.nodes, node{score: score, from: from, to: from + size, settles: none})
		next[letter], from = from, from+size
	}
	for _, l := range t.spare[:copy(t.spare, leaves)] {
		t.leaves[next[letterOf(l)]] = l
		next[letterOf(l)]++
	}
	if len(leaves) == 1 && n != 0 {
		return
	}
	for i := int(t.nodes[n].children); i < len(t.nodes); i++ {
		if child := &t.nodes[i]; child.to-child.from == 1 {
			child.settles = int32(t.leaves[child.from].word)
		}
	}
}

// child returns the child of a split node for one of its letters.
func (n *node) child(letter int) int32 {
	return n.children + int32(bits.OnesCount64(n.letters&(1<<letter-1)))
}
