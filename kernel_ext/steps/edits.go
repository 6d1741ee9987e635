package steps

import "strings"

// pieces are a figure's JSON, cut at every comma. A cell's word, its value or a
// point of a line is a piece or a few, so a small change alters few pieces,
// whatever kind of figure it is.
type pieces []string

func cut(spec string) pieces { return strings.Split(spec, ",") }

const (
	// shortestCopy is the fewest pieces that are cheaper to copy than to write.
	shortestCopy = 3
	// mostTries bounds the places at which one run of pieces is sought.
	mostTries = 24
)

// edits returns the way from one figure to the next. An edit is a string, which
// is new pieces; or two numbers: how far to move in the old pieces from the end
// of the last copy, and how many to copy from there.
//
// It is greedy, as a compressor is, and takes time in proportion to the pieces.
func edits(old, next pieces) (list []any) {
	places := indexOf(old)
	end, unmatched := 0, 0 // of the last copy in old; the pieces of next since then
	flush := func(upTo int) {
		if unmatched > 0 {
			list = append(list, strings.Join(next[upTo-unmatched:upTo], ","))
		}
		unmatched = 0
	}
	for i := 0; i < len(next); {
		from, length := 0, 0
		try := func(at int) {
			if n := common(old[min(at, len(old)):], next[i:]); n > length {
				from, length = at, n
			}
		}
		// In a run of equal cells the index finds any of them. So first try where
		// the copy would go on, had the new pieces replaced some or been put in.
		try(end + unmatched)
		try(end)
		places.each(next[i:], try)
		if length < shortestCopy {
			i, unmatched = i+1, unmatched+1
			continue
		}
		flush(i)
		list = append(list, [2]int{from - end, length})
		i, end = i+length, from+length
	}
	flush(len(next))
	return list
}

// common counts the pieces that a and b both start with.
func common(a, b pieces) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// An index finds the places at which a run of pieces may start. Those whose runs
// have the same hash form a chain, from the first to the last.
type index struct {
	first, next []int32 // a place plus one, or 0 for none
}

func indexOf(p pieces) index {
	x := index{first: make([]int32, 2*len(p)+1), next: make([]int32, len(p))}
	for at := len(p) - 1; at >= 0; at-- {
		slot := x.slot(p[at:])
		x.next[at], x.first[slot] = x.first[slot], int32(at+1)
	}
	return x
}

// slot hashes the first few of p. The hash has no seed, so that the edits are the
// same on every run.
func (x index) slot(p pieces) uint32 {
	var hash uint32
	for _, piece := range p[:min(len(p), shortestCopy)] {
		for i := range len(piece) {
			hash = 31*hash + uint32(piece[i])
		}
		hash *= 16777619
	}
	return hash % uint32(len(x.first))
}

func (x index) each(run pieces, visit func(at int)) {
	for link, tries := x.first[x.slot(run)], 0; link > 0 && tries < mostTries; link, tries = x.next[link-1], tries+1 {
		visit(int(link - 1))
	}
}
