package tuned

import (
	"iter"
	"math/bits"
)

// A store holds what is still possible: the candidates of each slot and the
// letters of each cell. Every change goes through set, so that it can be undone.
type store struct {
	*model
	meter *meter

	domains []domain
	letters []uint64 // of each cell
	pools   []pool   // of each class
	trail   []saved

	queue  []int32 // slots to revise, from head on
	head   int
	queued []bool
	failed int32    // the slot in which the last contradiction arose
	masks  []uint64 // scratch, one for each position of a slot
}

// A domain is the candidates of one slot.
type domain struct {
	set     []uint64
	order   []int32  // the indexes of set, with its blocks that are not 0 first
	live    uint64   // how many of those there are
	size    uint64   // how many candidates
	claimed uint64   // 1 once its only candidate has been taken from the pool
	seen    []uint64 // for each position, the letters that the candidates have there, or more
	stale   bool     // the set has shrunk since size and seen were worked out
}

// A pool is the words of one class that are not used up.
type pool struct {
	available []uint64
	left      []uint64 // copies of each word
	changed   int      // domains narrowed since the matching was last checked
	scratch   []uint64
	matching  *matching
}

type saved struct {
	at  *uint64
	old uint64
}

func newStore(m *model, meter *meter) *store {
	st := &store{
		model: m, meter: meter,
		domains: make([]domain, len(m.slots)),
		letters: make([]uint64, len(m.cells)),
		pools:   make([]pool, len(m.classes)),
		queued:  make([]bool, len(m.slots)),
	}
	for i, c := range m.cells {
		st.letters[i] = c.given
	}
	for i := range m.classes {
		c, p := &m.classes[i], &st.pools[i]
		p.available, p.left, p.matching = make([]uint64, c.blocks), make([]uint64, len(c.words)), newMatching(c)
		p.scratch = make([]uint64, c.blocks)
		fill(p.available, len(c.words))
		for w, n := range c.copies {
			p.left[w] = uint64(n)
		}
		// Every slot of the class starts from the same domain.
		start := make([]uint64, c.blocks+c.length)
		copy(start, p.available)
		for w := range c.words {
			for position, letter := range c.word(w) {
				start[c.blocks+position] |= 1 << letter
			}
		}
		sets, orders := make([]uint64, len(start)*len(c.slots)), make([]int32, c.blocks*len(c.slots))
		for k, s := range c.slots {
			own, order := sets[k*len(start):][:len(start)], orders[k*c.blocks:][:c.blocks]
			copy(own, start)
			for b := range order {
				order[b] = int32(b)
			}
			st.domains[s] = domain{
				set: own[:c.blocks], seen: own[c.blocks:], order: order, live: uint64(c.blocks), stale: true,
			}
			for position, cell := range m.slots[s].cells {
				st.letters[cell] &= start[c.blocks+position]
			}
			st.enqueue(s)
		}
		if c.length > len(st.masks) {
			st.masks = make([]uint64, c.length)
		}
	}
	return st
}

func (st *store) set(at *uint64, value uint64) {
	if st.trail != nil { // nothing before the first choice is ever undone
		st.trail = append(st.trail, saved{at, *at})
	}
	*at = value
}

// mark returns a point to undo to.
func (st *store) mark() int {
	if st.trail == nil {
		st.trail = make([]saved, 0, 1024)
	}
	return len(st.trail)
}

func (st *store) undo(mark int) {
	for i := len(st.trail) - 1; i >= mark; i-- {
		*st.trail[i].at = st.trail[i].old
	}
	st.trail = st.trail[:mark]
}

func (st *store) enqueue(s int32) {
	if !st.queued[s] {
		st.queued[s] = true
		st.queue = append(st.queue, s)
	}
}

// intersect keeps the candidates that are in set^flip: flip is 0 to keep those
// in the set, and all ones to remove them.
func (st *store) intersect(d *domain, set []uint64, flip uint64) {
	live := d.live
	for i := int(live) - 1; i >= 0; i-- {
		b := d.order[i]
		if kept := d.set[b] & (set[b] ^ flip); kept != d.set[b] {
			st.set(&d.set[b], kept)
			d.stale = true
			if kept == 0 {
				live--
				d.order[i], d.order[live] = d.order[live], b
			}
		}
	}
	st.meter.work += int64(d.live) + 2
	if live != d.live {
		st.set(&d.live, live)
	}
}

// remove takes word w from the candidates of slot s.
func (st *store) remove(s int32, w int) {
	d := &st.domains[s]
	st.set(&d.set[w/64], d.set[w/64]&^(1<<(w%64)))
	d.stale = true
	st.enqueue(s)
}

// assign leaves slot s with the one candidate w.
func (st *store) assign(s int32, w int) {
	for position, letter := range st.slots[s].class.word(w) {
		st.restrict(st.slots[s].cells[position], 1<<letter)
	}
}

// restrict leaves a cell with those of its letters that are in mask.
func (st *store) restrict(c int32, mask uint64) {
	if st.letters[c]&^mask == 0 {
		return
	}
	st.set(&st.letters[c], st.letters[c]&mask)
	for _, s := range st.cells[c].slot {
		if s != none {
			st.enqueue(s)
		}
	}
}

func (d *domain) has(w int) bool { return d.set[w/64]>>(w%64)&1 != 0 }

// words returns the candidates, in no particular order.
func (d *domain) words() iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, b := range d.order[:d.live] {
			for rest := d.set[b]; rest != 0; rest &= rest - 1 {
				if !yield(int(b)*64 + bits.TrailingZeros64(rest)) {
					return
				}
			}
		}
	}
}

func (d *domain) first() int {
	for w := range d.words() {
		return w
	}
	return none
}

// meets reports whether some candidate is in set.
func (d *domain) meets(set []uint64) bool {
	for _, b := range d.order[:d.live] {
		if d.set[b]&set[b] != 0 {
			return true
		}
	}
	return false
}

// count returns how many candidates are in set.
func (d *domain) count(set []uint64) int {
	n := 0
	for _, b := range d.order[:d.live] {
		n += bits.OnesCount64(d.set[b] & set[b])
	}
	return n
}
