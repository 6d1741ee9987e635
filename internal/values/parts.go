package values

import (
	"cmp"
	"slices"
	"unsafe"
)

// A part is some variables, and memory that they share with no other.
type part struct {
	graph     *graph
	variables []variable
	blocks    []region // by address; they do not overlap
	tables    []unsafe.Pointer
	problem   error
}

// parts cuts the graph into the smallest parts.
func (g *graph) parts() []*part {
	family := newFamilies(len(g.variables))
	for _, pair := range g.sharing {
		family.join(pair[0], pair[1])
	}
	memory := slices.DeleteFunc(slices.Clone(g.regions), func(r region) bool { return r.elem == nil })
	slices.SortFunc(memory, func(a, b region) int { return cmp.Compare(a.start(), b.start()) })
	var overlaps [][]region
	for len(memory) > 0 {
		n, end := 1, memory[0].end()
		for ; n < len(memory) && memory[n].start() < end; n++ {
			end = max(end, memory[n].end())
			family.join(g.owners[memory[0]], g.owners[memory[n]])
		}
		overlaps, memory = append(overlaps, memory[:n]), memory[n:]
	}

	byFamily := make([]*part, len(g.variables))
	partOf := func(variable int) *part {
		head := family.head(variable)
		if byFamily[head] == nil {
			byFamily[head] = &part{graph: g}
		}
		return byFamily[head]
	}
	for i, v := range g.variables {
		partOf(i).variables = append(partOf(i).variables, v)
	}
	for _, regions := range overlaps {
		partOf(g.owners[regions[0]]).addBlock(regions)
	}
	for _, r := range g.regions {
		if r.elem == nil {
			p := partOf(g.owners[r])
			p.tables = append(p.tables, r.at)
		}
	}
	return slices.DeleteFunc(byFamily, func(p *part) bool { return p == nil })
}

// addBlock adds one block in place of regions that overlap. In safe Go they are slices of one
// array, and parts of its elements; so the type with the largest values describes them all.
func (p *part) addBlock(regions []region) {
	largest, start, end := regions[0], regions[0].start(), regions[0].end()
	for _, r := range regions[1:] {
		if end = max(end, r.end()); r.elem.Size() > largest.elem.Size() {
			largest = r
		}
	}
	size := largest.elem.Size()
	if (largest.start()-start)%size != 0 || (end-start)%size != 0 {
		p.problem = unkeepable("it uses the same memory as two types")
	}
	p.blocks = append(p.blocks, region{regions[0].at, largest.elem, int((end - start) / size)})
}

// families is a union-find structure: each number leads to the head of its family.
type families []int

func newFamilies(n int) families {
	f := make(families, n)
	for i := range f {
		f[i] = i
	}
	return f
}

func (f families) head(i int) int {
	for f[i] != i {
		i = f[i]
	}
	return i
}

func (f families) join(a, b int) { f[f.head(b)] = f.head(a) }
