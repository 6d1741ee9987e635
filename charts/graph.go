package charts

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
)

const (
	maxVertices = 500
	maxEdges    = 3000
)

// A Vertex is a node of a [Graph].
type Vertex struct {
	Name   string // written in it; edges call it by this
	Note   string // in small type below the name
	Tip    string // in its tooltip
	Tone   Tone
	Marked bool // outlined

	// X and Y place it, at any scale, with Y growing downwards. If they are 0 in
	// every vertex, the graph is laid out for you.
	X, Y float64
}

// An Edge joins two vertices of a [Graph], or one to itself.
type Edge struct {
	From, To string // their names
	Label    string // written on it, such as a weight
	Tip      string // in its tooltip
	Arrow    bool   // it leads one way
	Marked   bool   // drawn heavy
}

// Graph draws nodes and edges of your own. An edge adds the nodes that it names,
// so nodes may be nil. A name that is listed twice is one node, as last described.
//
// The layout depends only on the order of the nodes and on which are joined: in
// a series of steps, tones, notes and marks can change while the nodes stay put.
func Graph(title string, nodes []Vertex, edges []Edge) *Figure {
	g := newGraph(nodes, edges)
	width := 44
	for _, v := range g.nodes {
		width = max(width, min(150, 20+8*utf8.RuneCountInString(v.Name)))
	}
	places, extent := g.place(width)
	var n network
	for i, v := range g.nodes {
		// A note widens its node only into the room that the layout leaves anyway.
		own := max(width, min(width+30, 20+6*utf8.RuneCountInString(v.Note)))
		node := graphNode{
			Name: v.Name, At: [2]float64{float64(places[i].x) / spacing, float64(places[i].y) / spacing},
			Size: [2]int{own, 44}, Room: float64(own+22) / spacing, Symbol: "circle",
			Category: n.category(class{name: v.Tone.known().fill(), tone: v.Tone.known()}),
			Text:     v.Name, Note: v.Note, Tip: strings.TrimSpace(words(v.Name, v.Note) + "\n" + v.Tip),
		}
		if v.Marked {
			node.Style = &opts.ItemStyle{BorderColor: accent.light, BorderWidth: 3.5}
		}
		n.nodes = append(n.nodes, node)
	}
	bends := g.bends()
	for i, e := range g.edges {
		n.edges = append(n.edges, e.drawn(bends[i]))
	}
	f := n.figure(title, "", g.omits, float64(extent.x)/spacing, float64(extent.y)/spacing, spacing)
	f.layout.Painted = true
	f.layout.table = g.table()
	return f
}

func (e Edge) drawn(bend float32) graphEdge {
	edge := graphEdge{Source: e.From, Target: e.To, Text: e.Label, Tip: words(e.Label, e.Tip)}
	if e.Arrow {
		edge.Ends = []string{"none", "arrow"}
	}
	if e.Marked {
		edge.Style = &opts.LineStyle{Color: accent.light, Width: 3.6, Opacity: opts.Float(1), Curveness: bend}
	} else if bend != 0 {
		edge.Style = &opts.LineStyle{Curveness: bend}
	}
	return edge
}

// A graph is as much of a user's graph as is drawn.
type graph struct {
	nodes []Vertex
	edges []Edge
	ends  [][2]int // of each edge, as indexes of nodes
	omits string
}

func newGraph(nodes []Vertex, edges []Edge) (g graph) {
	index := map[string]int{}
	find := func(name string) int {
		if _, known := index[name]; !known {
			index[name] = len(g.nodes)
			g.nodes = append(g.nodes, Vertex{Name: name})
		}
		return index[name]
	}
	for _, v := range nodes {
		i := find(v.Name)
		g.nodes[i] = v
	}
	for _, e := range edges {
		if from, to := find(e.From), find(e.To); max(from, to) < maxVertices && len(g.edges) < maxEdges {
			g.edges, g.ends = append(g.edges, e), append(g.ends, [2]int{from, to})
		}
	}
	g.nodes = g.nodes[:min(len(g.nodes), maxVertices)]
	if len(g.nodes) < len(index) || len(g.edges) < len(edges) {
		g.omits = fmt.Sprintf("Only %d of %d nodes and %d of %d edges are shown.",
			len(g.nodes), len(index), len(g.edges), len(edges))
	}
	return g
}

// bends returns how far each edge curves, so that those which join the same two
// nodes fan out. For a loop, it is how much larger it is than the node's first.
func (g graph) bends() []float32 {
	pair := func(ends [2]int) [2]int { return [2]int{min(ends[0], ends[1]), max(ends[0], ends[1])} }
	total, seen := map[[2]int]int{}, map[[2]int]int{}
	for _, ends := range g.ends {
		total[pair(ends)]++
	}
	bends := make([]float32, len(g.ends))
	for i, ends := range g.ends {
		p := pair(ends)
		fromMiddle := float32(2*seen[p]+1-total[p]) / 5
		switch {
		case ends[0] == ends[1]:
			bends[i] = float32(seen[p]) / 2
		case ends == p:
			bends[i] = fromMiddle
		default:
			bends[i] = -fromMiddle // A bend is to one side of the edge's own direction.
		}
		seen[p]++
	}
	return bends
}

// table lists each node with the nodes that can be reached from it.
func (g graph) table() markup.Table {
	next := make([][]string, len(g.nodes))
	for i, e := range g.edges {
		describe := func(name string) string {
			if e.Label != "" {
				name += " (" + e.Label + ")"
			}
			return bracketed(name, e.Marked)
		}
		from, to := g.ends[i][0], g.ends[i][1]
		next[from] = append(next[from], describe(e.To))
		if !e.Arrow && from != to {
			next[to] = append(next[to], describe(e.From))
		}
	}
	table := markup.Table{Header: []string{"Node", "Note", "Joined to"}, RowHeaders: true}
	if slices.ContainsFunc(g.edges, func(e Edge) bool { return e.Arrow }) {
		table.Header[2] = "Leads to"
	}
	for i, v := range g.nodes {
		table.Rows = append(table.Rows, []string{bracketed(v.Name, v.Marked), v.Note, listSome(next[i], 50)})
	}
	return table.Cut().Trim()
}

// bracketed writes the table's entry for something that may be marked.
func bracketed(entry string, marked bool) string {
	if marked {
		return "[" + entry + "]"
	}
	return entry
}
