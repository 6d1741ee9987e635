package tromino

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// The search is backtracking: choose a free cell, and try each piece that fits over it.
// Four things make it quick, and none of them can lose a tiling.
//
//   - It chooses the cell with the fewest pieces, or one that has often been a dead end.
//   - When the free cells fall into parts, each needs a multiple of 3, and is covered by itself.
//   - It remembers the parts that it could not cover, since many ways lead to the same one.
//   - After ever more dead ends it starts again, from the cells that gave the most trouble.
//
// It keeps its own stack, because a browser's is too small for thousands of pieces.
type search struct {
	Progress
	work int64 // about the number of cells looked at

	width  int      // of a row, with a margin of one cell all round the shape
	cells  []int32  // the places of those to cover; each part is a stretch of this
	places []place  // row by row
	steps  [8]int32 // from a place to those around it, as in the table of that name
	stack  []choice // one for each piece that is laid
	failed map[key]bool

	queue []int32 // of the latest flood
	flood int     // its number
}

// A place is what the search knows of one cell.
type place struct {
	free     bool
	around   uint8 // a bit for each free neighbour
	diagonal int32 // row + column
	deadEnds int32
	flood    int // the latest that reached it
	key      key
}

// A key stands for a set of cells: it is the exclusive or of their random keys. With 128
// bits, a fault in the hardware is far likelier than that two sets share one.
type key struct{ high, low uint64 }

// A part is free cells that touch no others, in a list of those still to cover.
type part struct {
	cells []int32
	cause int // the choice on the stack whose piece left it, or −1
	next  *part
}

// A choice is a cell of a part, and the pieces to try over it.
type choice struct {
	*part
	key     key
	at      int32
	untried uint16 // a bit for each of the covers
	laid    [3]int32
}

// around lists a cell's neighbours clockwise. Those that share an edge with it are the even ones.
var around = [8]Cell{{-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}}

// covers lists the twelve pieces over a cell, each as the two neighbours that it also takes.
var covers = [12][2]int{{2, 4}, {4, 6}, {6, 0}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 6}, {6, 7}, {7, 0}, {0, 1}, {1, 2}}

// fitting has, for each set of free neighbours, a bit for each of the covers that fits.
var fitting = func() (table [256]uint16) {
	for free := range table {
		for i, cover := range covers {
			table[free] |= uint16(free>>cover[0]&(free>>cover[1])&1) << i
		}
	}
	return table
}()

func newSearch(shape *Shape) *search {
	s := &search{width: shape.Cols + 2, failed: map[key]bool{}}
	s.places = make([]place, (shape.Rows+2)*s.width)
	for i, c := range around {
		s.steps[i] = int32(c.Row*s.width + c.Col)
	}
	rng := rand.NewPCG(1, 0x74726f)
	for _, c := range shape.Cells() {
		at := int32((c.Row+1)*s.width + c.Col + 1)
		s.cells = append(s.cells, at)
		s.places[at].diagonal, s.places[at].key = int32(c.Row+c.Col), key{rng.Uint64(), rng.Uint64()}
		s.toggle(at)
	}
	return s
}

func (s *search) cell(at int32) Cell { return Cell{int(at)/s.width - 1, int(at)%s.width - 1} }

// toggle covers cells that are free, and frees those that are covered.
func (s *search) toggle(cells ...int32) {
	for _, at := range cells {
		s.places[at].free = !s.places[at].free
		for i, step := range s.steps {
			s.places[at-step].around ^= 1 << i
		}
	}
}

// run reports whether there is a tiling, which it leaves on the stack.
func (s *search) run(poll func(*search) error) (bool, error) {
	const pollEvery = 1 << 17 // units of work
	var polled int64
	deadEnds, patience := 0, 100+len(s.cells)/16
	for todo := s.parts(s.cells, -1, nil); todo != nil; {
		c := s.choose(todo)
		for {
			if s.work-polled > pollEvery {
				if err := poll(s); err != nil {
					return false, err
				}
				polled = s.work
			}
			var ok bool
			if todo, ok = s.layNext(c); ok {
				break
			}
			s.noteFailure(c)
			if c.cause < 0 {
				return false, nil
			}
			// Pieces that were laid since the cause are in other parts, so other choices of them would not help.
			c, deadEnds = s.takeBack(c.cause), deadEnds+1
		}
		if deadEnds > patience && todo != nil {
			s.takeBack(0)
			todo, deadEnds, patience = s.parts(s.cells, -1, nil), 0, patience+patience/8
		}
	}
	return true, nil
}

// choose returns the choice to make in a part. It has no pieces if the part has failed before.
func (s *search) choose(p *part) choice {
	s.work += int64(len(p.cells)) + 100
	c := choice{part: p}
	fewest, itsDeadEnds, itsDiagonal := int64(len(covers)+1), int64(1), int32(0)
	for _, at := range p.cells {
		place := &s.places[at]
		c.key.high, c.key.low = c.key.high^place.key.high, c.key.low^place.key.low
		// The cell with the least (pieces − 1) ÷ (dead ends + 1) is next. Among equals,
		// the search sweeps from the top left, so that what is left stays compact.
		pieces, deadEnds := int64(bits.OnesCount16(fitting[place.around]))-1, int64(place.deadEnds)+1
		if a, b := pieces*itsDeadEnds, fewest*deadEnds; a < b || a == b && place.diagonal < itsDiagonal {
			c.at, fewest, itsDeadEnds, itsDiagonal = at, pieces, deadEnds, place.diagonal
		}
	}
	if !s.failed[c.key] {
		c.untried = fitting[s.places[c.at].around]
	}
	return c
}

// layNext lays the first untried piece that leaves a multiple of 3 in each part, and
// returns the parts to cover then.
func (s *search) layNext(c choice) (todo *part, ok bool) {
	for c.untried != 0 {
		cover := covers[bits.TrailingZeros16(c.untried)]
		c.untried &= c.untried - 1
		c.laid = [3]int32{c.at, c.at + s.steps[cover[0]], c.at + s.steps[cover[1]]}
		s.toggle(c.laid[:]...)
		s.Tried++
		for i, at := range c.laid { // so that the rest of the part is one stretch
			j := slices.Index(c.cells, at)
			c.cells[i], c.cells[j] = at, c.cells[i]
		}
		todo = &part{c.cells[3:], len(s.stack), c.next}
		if len(todo.cells) == 0 || s.splits(c.laid) {
			todo = s.parts(todo.cells, todo.cause, todo.next)
		}
		ok = true
		for p := todo; p != c.next; p = p.next {
			ok = ok && len(p.cells)%3 == 0
		}
		if ok {
			s.stack = append(s.stack, c)
			s.Most = max(s.Most, len(s.stack))
			return todo, true
		}
		s.toggle(c.laid[:]...)
	}
	return nil, false
}

// noteFailure records that no piece over c's cell leads to a tiling of its part.
func (s *search) noteFailure(c choice) {
	const mostRemembered = 1 << 20
	if len(s.failed) == mostRemembered {
		clear(s.failed)
	}
	s.failed[c.key] = true
	s.places[c.at].deadEnds = min(s.places[c.at].deadEnds+1, 1<<30)
}

// takeBack takes back the piece of choice i and all later ones, and returns that choice.
func (s *search) takeBack(i int) choice {
	first := s.stack[i]
	for _, c := range s.stack[i:] {
		s.toggle(c.laid[:]...)
	}
	s.stack = s.stack[:i]
	return first
}

// splits reports whether the free cells beside a piece are no longer all in one part.
func (s *search) splits(piece [3]int32) bool {
	beside := make([]int32, 0, 12)
	for _, at := range piece {
		for i := 0; i < len(s.steps); i += 2 {
			if next := at + s.steps[i]; s.places[next].free {
				beside = append(beside, next)
			}
		}
	}
	allReached := func() bool {
		for len(beside) > 0 && s.places[beside[0]].flood == s.flood {
			beside = beside[1:]
		}
		return len(beside) == 0
	}
	s.flood, s.queue = s.flood+1, s.queue[:0]
	s.spread(beside[0], allReached)
	return !allReached()
}

// spread adds to the flood the free cells that can be reached from start, the nearest first, until it has enough.
func (s *search) spread(start int32, enough func() bool) {
	first := len(s.queue)
	s.queue, s.places[start].flood = append(s.queue, start), s.flood
	for n := first; n < len(s.queue) && !enough(); n++ {
		for i := 0; i < len(s.steps); i += 2 {
			next := s.queue[n] + s.steps[i]
			if place := &s.places[next]; place.free && place.flood != s.flood {
				s.queue, place.flood = append(s.queue, next), s.flood
			}
		}
	}
	s.work += 4 * int64(len(s.queue)-first)
}

// separate reorders free cells so that each part is one stretch, and returns those, the smallest first.
func (s *search) separate(cells []int32) (parts [][]int32) {
	s.flood, s.queue = s.flood+1, s.queue[:0]
	for _, at := range cells {
		if first := len(s.queue); s.places[at].flood != s.flood {
			s.spread(at, func() bool { return false })
			parts = append(parts, cells[first:len(s.queue)])
		}
	}
	copy(cells, s.queue)
	slices.SortStableFunc(parts, func(a, b []int32) int { return cmp.Compare(len(a), len(b)) })
	return parts
}

// parts puts the parts of some free cells in front of a list.
func (s *search) parts(cells []int32, cause int, next *part) *part {
	for _, cells := range slices.Backward(s.separate(cells)) {
		next = &part{cells, cause, next}
	}
	return next
}
