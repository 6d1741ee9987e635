package charts

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A place is a point of a graph's drawing, in pixels at full size. All of the
// layout is in integers, so that it is the same on every kind of machine.
type place struct{ x, y int }

func (p place) minus(q place) place { return place{p.x - q.x, p.y - q.y} }
func (p place) dot(q place) int     { return p.x*q.x + p.y*q.y }
func (p place) cross(q place) int   { return p.x*q.y - p.y*q.x }

func distance2(p, q place) int { return p.minus(q).dot(p.minus(q)) }
func sqrt(n int) int           { return int(math.Sqrt(float64(n))) }

const (
	spacing   = 100 // between nodes, at least
	clearance = 56  // wanted between a node's centre and an edge that passes it
	margin    = 44  // round the drawing
	// maxUntangled is the size of the largest graph that is worth untangling:
	// in a larger one the nodes are better found by their homes.
	maxUntangled = 64
)

// layOut places the nodes of a graph apart from each other, in about the
// pattern of their homes, which may be at any scale. It also returns the extent
// of the drawing.
func layOut(homes []place, edges [][2]int) (places []place, extent place) {
	if len(homes) == 0 {
		return nil, place{spacing, spacing}
	}
	places = slices.Clone(homes)
	extent = normalise(places, 0)
	// Scale the homes until each node has a square of 1.5 spacings.
	const room = 3 * spacing / 2
	scale := room * sqrt(1e6*len(places)/((extent.x+2)*(extent.y+2)))
	for i, p := range places {
		places[i] = place{p.x * scale / 900, p.y * scale / 1100} // Pages are wider than they are tall.
	}
	if len(places) <= maxUntangled {
		untangle(places, edges)
	}
	separate(places)
	return places, normalise(places, margin)
}

// normalise moves places to lie a margin from the origin, and returns their extent.
func normalise(places []place, margin int) (extent place) {
	least := places[0]
	for _, p := range places {
		least = place{min(least.x, p.x), min(least.y, p.y)}
	}
	for i, p := range places {
		places[i] = place{p.x - least.x + margin, p.y - least.y + margin}
		extent = place{max(extent.x, places[i].x+margin), max(extent.y, places[i].y+margin)}
	}
	return extent
}

// separate pushes apart the nodes that are too close, until none are.
func separate(places []place) {
	order := make([]int, len(places))
	for i := range order {
		order[i] = i
	}
	for round, moved := 0, true; moved && round < 200; round++ {
		moved = false
		slices.SortStableFunc(order, func(i, j int) int { return places[i].y - places[j].y })
		for n, i := range order {
			for _, j := range order[n+1:] {
				d := places[j].minus(places[i])
				if d.y > spacing {
					break
				}
				if d.dot(d) >= spacing*spacing {
					continue
				}
				if d == (place{}) {
					d = place{3 + i%5, 4}
				}
				length := sqrt(d.dot(d))
				push := (spacing-length)/2 + 4
				step := place{d.x * push / length, d.y * push / length}
				places[i], places[j] = places[i].minus(step), place{places[j].x + step.x, places[j].y + step.y}
				moved = true
			}
		}
	}
}

// untangle moves nodes at random, and keeps each move that makes the drawing
// not much worse, by a threshold that falls to nothing.
func untangle(places []place, edges [][2]int) {
	random := rand.New(rand.NewPCG(1, 1))
	homes := slices.Clone(places)
	rounds := min(600, 250_000/(len(places)*len(places))) // About the same work at any size.
	for left := rounds; left > 0; left-- {
		reach := 12 + 2*spacing*left/rounds
		threshold := 2000 * left * left / (rounds * rounds)
		for i, p := range places {
			before := cost(places, edges, i, homes[i])
			places[i] = place{p.x + random.IntN(2*reach+1) - reach, p.y + random.IntN(2*reach+1) - reach}
			if cost(places, edges, i, homes[i]) > before+threshold {
				places[i] = p
			}
		}
	}
}

// cost scores all that is hard to read about node i and its edges.
func cost(places []place, edges [][2]int, i int, home place) int {
	const wanted = 4 * spacing / 3
	p := places[i]
	d := p.minus(home)
	score := d.x*d.x/150 + d.y*d.y/70
	for j, q := range places {
		if j != i {
			score += max(0, wanted*wanted-distance2(p, q))
		}
	}
	for _, e := range edges {
		a, b := places[e[0]], places[e[1]]
		if e[0] != i && e[1] != i {
			score += graze(p, a, b)
			continue
		}
		score += distance2(a, b) / 80
		for j, q := range places {
			if j != e[0] && j != e[1] {
				score += graze(q, a, b)
			}
		}
		for _, other := range edges {
			if crosses(a, b, places[other[0]], places[other[1]]) {
				score += 1100
			}
		}
	}
	return score
}

// graze scores how close the edge from a to b passes to p.
func graze(p, a, b place) int {
	edge, to := b.minus(a), p.minus(a)
	if along := to.dot(edge); along <= 0 || along >= edge.dot(edge) {
		return 0
	}
	across := edge.cross(to)
	return 3 * max(0, clearance*clearance-across*across/edge.dot(edge))
}

// crosses reports whether the edges ab and cd cross between their ends.
func crosses(a, b, c, d place) bool {
	ab, cd := b.minus(a), d.minus(c)
	return ab.cross(c.minus(a))*ab.cross(d.minus(a)) < 0 && cd.cross(a.minus(c))*cd.cross(b.minus(c)) < 0
}
