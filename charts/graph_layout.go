package charts

import (
	"math"
	"slices"
	"sync"
)

// edgeLength is what an automatic layout aims for, in pixels.
const edgeLength = 120

// place returns where each node goes, and the extent of the drawing. The nodes
// are width pixels wide.
func (g graph) place(width int) (places []place, extent place) {
	if len(g.nodes) == 0 {
		return nil, place{spacing, spacing}
	}
	if slices.ContainsFunc(g.nodes, func(v Vertex) bool { return v.X != 0 || v.Y != 0 }) {
		places = givenPlaces(g.nodes)
	} else {
		places = lastLayout.get(len(g.nodes), g.ends)
	}
	for i := range places {
		places[i].x = places[i].x * max(spacing, width+50) / spacing // Wide nodes stand further apart.
	}
	border := max(margin, width/2+20)
	if slices.ContainsFunc(g.ends, func(ends [2]int) bool { return ends[0] == ends[1] }) {
		border = max(border, 76) // Room for a loop and its label.
	}
	return places, normalise(places, border)
}

// givenPlaces scales the author's places until the nearest two nodes are well
// apart. Nodes that are much nearer than the rest are pushed apart instead.
func givenPlaces(nodes []Vertex) []place {
	points := make([][2]float64, len(nodes))
	nearest, furthest := math.Inf(1), 0.0
	for i, v := range nodes {
		if finite(v.X) && finite(v.Y) {
			points[i] = [2]float64{v.X / 4, v.Y / 4} // No difference of these overflows.
		}
		for _, other := range points[:i] {
			if d := math.Hypot(points[i][0]-other[0], points[i][1]-other[1]); d > 0 {
				nearest, furthest = min(nearest, d), max(furthest, d)
			}
		}
	}
	unit := max(nearest, furthest/float64(2+len(nodes)))
	places := make([]place, len(nodes))
	for i, p := range points {
		x, y := (p[0]-points[0][0])/unit, (p[1]-points[0][1])/unit
		places[i] = place{int(math.Round(x * edgeLength)), int(math.Round(y * edgeLength))}
	}
	separate(places)
	return places
}

// lastLayout saves the steps of an algorithm from laying one graph out many times.
var lastLayout layoutMemo

type layoutMemo struct {
	sync.Mutex
	edges  [][2]int
	places []place
}

func (m *layoutMemo) get(n int, edges [][2]int) []place {
	m.Lock()
	defer m.Unlock()
	if len(m.places) != n || !slices.Equal(m.edges, edges) {
		m.edges, m.places = edges, placeByHops(n, edges)
	}
	return slices.Clone(m.places)
}

// placeByHops lays a graph out so that the distance between two nodes is in
// proportion to the fewest edges between them, as nearly as a plane allows.
func placeByHops(n int, edges [][2]int) []place {
	hops := hopsBetween(n, edges)
	places := firstPlaces(hops)
	for range min(200, 5_000_000/(n*n)) { // About the same work at any size.
		for i := range places {
			places[i] = preferredPlace(places, i, hops[i])
		}
	}
	separate(places)
	if n <= maxUntangled && len(edges) <= 2*maxUntangled && grazed(places, edges) {
		untangle(places, edges)
		separate(places)
	}
	return level(places)
}

// level turns a drawing until it takes the least room on a page, where height
// costs more than width. That also squares a lattice with the page.
func level(places []place) (best []place) {
	least := math.MaxInt
	for degrees := -90; degrees < 90; degrees++ {
		angle := float64(degrees) * math.Pi / 180
		sin, cos := int(math.Round(1024*math.Sin(angle))), int(math.Round(1024*math.Cos(angle)))
		turned := make([]place, len(places))
		for i, p := range places {
			turned[i] = place{(p.x*cos - p.y*sin) / 1024, (p.x*sin + p.y*cos) / 1024}
		}
		if extent := normalise(turned, 0); 2*extent.x+3*extent.y < least {
			best, least = turned, 2*extent.x+3*extent.y
		}
	}
	return best
}

// hopsBetween returns the fewest edges between each two nodes, in either
// direction. Separate parts of the graph are taken to lie a little apart.
func hopsBetween(n int, edges [][2]int) [][]int {
	neighbours := make([][]int, n)
	for _, e := range edges {
		neighbours[e[0]], neighbours[e[1]] = append(neighbours[e[0]], e[1]), append(neighbours[e[1]], e[0])
	}
	hops, most := make([][]int, n), 1
	for start := range hops {
		row := slices.Repeat([]int{-1}, n)
		row[start] = 0
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, next := range neighbours[queue[0]] {
				if row[next] < 0 {
					row[next] = row[queue[0]] + 1
					queue = append(queue, next)
				}
			}
		}
		hops[start], most = row, max(most, slices.Max(row))
	}
	for _, row := range hops {
		for i := range row {
			if row[i] < 0 {
				row[i] = max(2, most/2+1)
			}
		}
	}
	return hops
}

// firstPlaces measures x between two nodes that are far apart, and y between
// two that are far from those. The first node then lies to the left.
func firstPlaces(hops [][]int) []place {
	furthest := func(score func(node int) int) (best int) {
		for node := range hops {
			if score(node) > score(best) {
				best = node
			}
		}
		return best
	}
	east := hops[furthest(func(i int) int { return hops[0][i] })]
	west := hops[furthest(func(i int) int { return east[i] })]
	north := hops[furthest(func(i int) int { return min(east[i], west[i]) })]
	south := hops[furthest(func(i int) int { return north[i] + min(east[i], west[i]) })]
	places := make([]place, len(hops))
	for i := range places {
		nudge := place{i * 7 % 23, i * 11 % 29} // Twins would never part.
		places[i] = place{(west[i]-east[i])*edgeLength/2 + nudge.x, (north[i]-south[i])*edgeLength/2 + nudge.y}
	}
	return places
}

// preferredPlace averages where each other node would have node i: in the same
// direction as now, at the right distance. Near nodes count for more.
func preferredPlace(places []place, i int, hops []int) place {
	var x, y, total int
	for j, q := range places {
		if j == i {
			continue
		}
		d := places[i].minus(q)
		length, wanted := max(1, sqrt(d.dot(d))), hops[j]*edgeLength
		weight := 1 + 1_000_000/(hops[j]*hops[j])
		x += weight * (q.x*length + d.x*wanted) / length
		y += weight * (q.y*length + d.y*wanted) / length
		total += weight
	}
	if total == 0 {
		return places[i]
	}
	return place{int(math.Round(float64(x) / float64(total))), int(math.Round(float64(y) / float64(total)))}
}

// grazed reports whether an edge passes so near a node that it seems to end there.
func grazed(places []place, edges [][2]int) bool {
	const harmless = 3 * (clearance*clearance - 34*34) // what graze gives 34 pixels from the node's centre
	for _, e := range edges {
		for i, p := range places {
			if i != e[0] && i != e[1] && graze(p, places[e[0]], places[e[1]]) > harmless {
				return true
			}
		}
	}
	return false
}
