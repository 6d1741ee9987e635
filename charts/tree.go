package charts

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-echarts/go-echarts/v2/opts"

	"gridbook/internal/display/markup"
	"gridbook/internal/text"
)

const (
	maxTreeNodes  = 1500
	maxTreeLevels = 40
)

// A Node is a node of a [Tree], with all that lies below it.
type Node struct {
	Label    string
	Note     string // in small type below the label
	Tip      string // in its tooltip
	Edge     string // on the edge from its parent
	Tone     Tone
	Marked   bool // that edge is drawn heavy
	Children []Node
}

// Tree draws a tree of your own, with the root on top.
func Tree(title string, root Node) *Figure {
	return drawTree(title, "", treeColumns{"Note", "Edge"}, root, func(n Node) (look, []Node) {
		return look{
			label: n.Label, note: n.Note, edge: n.Edge, marked: n.Marked,
			tip:   strings.TrimSpace(words(n.Label, n.Note) + "\n" + n.Tip),
			class: class{name: n.Tone.known().fill(), tone: n.Tone.known()},
		}, n.Children
	})
}

// A look is how one node of a tree is drawn.
type look struct {
	name                   string // unique; by default its place in level order
	label, note, edge, tip string
	class                  class
	round, marked          bool
}

// A branch is a node that has its place in the drawing.
type branch struct {
	look
	children []*branch
	x        float64
}

// drawTree draws as many whole levels of a tree as a figure can hold. It calls
// describe for each node that it draws, level by level, so the tree may be huge
// or endless.
func drawTree[T any](title, subtitle string, columns treeColumns, root T, describe func(T) (look, []T)) *Figure {
	levels := [][]*branch{{{}}}
	omits, drawn := "", 0
	for items := []T{root}; ; {
		level := levels[len(levels)-1]
		var below []T
		counts := make([]int, len(items))
		for i, item := range items {
			var children []T
			level[i].look, children = describe(item)
			drawn++
			level[i].name = cmp.Or(level[i].name, strconv.Itoa(drawn))
			below, counts[i] = append(below, children...), len(children)
		}
		if len(below) == 0 {
			break
		}
		if drawn+len(below) > maxTreeNodes || len(levels) == maxTreeLevels {
			omits = "The tree is cut after " + text.Count(len(levels), "level") + "."
			break
		}
		var next []*branch
		for i, parent := range level {
			for range counts[i] {
				parent.children = append(parent.children, &branch{})
			}
			next = append(next, parent.children...)
		}
		levels, items = append(levels, next), below
	}
	f := treeFigure(title, subtitle, omits, levels)
	f.layout.table = treeTable(levels[0][0], columns)
	return f
}

func treeFigure(title, subtitle, omits string, levels [][]*branch) *Figure {
	root := levels[0][0]
	width := arrange(root)
	size, step, unit := measure(levels)
	var n network
	for depth, level := range levels {
		room := width
		for i, b := range level {
			room = min(room, 2*b.x, 2*(width-b.x))
			if i > 0 {
				room = min(room, b.x-level[i-1].x)
			}
		}
		for _, b := range level {
			node := graphNode{
				Name: b.name, At: [2]float64{hundredths(b.x), float64(depth) + 0.5}, Room: hundredths(0.9 * room),
				Size: size, Category: n.category(b.class), Text: b.label, Note: b.note, Tip: b.tip,
			}
			if b.round {
				node.Symbol = "circle"
			}
			n.nodes = append(n.nodes, node)
			for _, child := range b.children {
				edge := graphEdge{Source: b.name, Target: child.name, Text: child.edge}
				if child.marked {
					edge.Style = &opts.LineStyle{Color: ink.light, Width: 3.2, Opacity: opts.Float(1)}
				}
				n.edges = append(n.edges, edge)
			}
		}
	}
	unit = max(unit, min(size[0]+56, int(420/width))) // A small tree can spread.
	f := n.figure(title, subtitle, omits, hundredths(width), float64(len(levels)), unit)
	f.layout.Level = step
	return f
}

func hundredths(v float64) float64 { return math.Round(v*100) / 100 }

// measure returns the pixels that hold any node's words, those from one level to
// the next, and those between neighbours that leave room for words on edges.
func measure(levels [][]*branch) (size [2]int, step, unit int) {
	size, gap := [2]int{34, 30}, 28
	for _, level := range levels {
		for _, b := range level {
			size[0] = max(size[0], 14+8*utf8.RuneCountInString(b.label), 12+6*utf8.RuneCountInString(b.note))
			if b.note != "" {
				size[1] = 40
			}
			if b.edge != "" {
				gap, unit = 40, max(unit, 12*utf8.RuneCountInString(b.edge))
			}
		}
	}
	size[0] = min(size[0], 150)
	return size, size[1] + gap, max(size[0]+16, min(unit, 200))
}

// arrange sets every x, so that nodes are at least 1 apart and a parent is
// centred over its children. It returns the width, with half a unit of margin.
func arrange(root *branch) float64 {
	left, right := 0.0, 0.0
	for _, span := range pack(root) {
		left, right = min(left, span[0]), max(right, span[1])
	}
	var settle func(b *branch, parent float64)
	settle = func(b *branch, parent float64) {
		b.x += parent
		for _, child := range b.children {
			settle(child, b.x)
		}
	}
	settle(root, 0.5-left)
	return right - left + 1
}

// pack puts the subtrees of b as close together as their outlines allow, and
// sets each child's x relative to b. It returns the outline of b's own subtree:
// the least and greatest x on each level.
func pack(b *branch) [][2]float64 {
	var outline [][2]float64
	for _, child := range b.children {
		own := pack(child)
		for depth := range min(len(outline), len(own)) {
			child.x = max(child.x, outline[depth][1]-own[depth][0]+1)
		}
		for depth, span := range own {
			if depth == len(outline) {
				outline = append(outline, [2]float64{span[0] + child.x})
			}
			outline[depth][1] = span[1] + child.x
		}
	}
	if len(b.children) > 0 {
		middle := b.children[len(b.children)-1].x / 2
		for _, child := range b.children {
			child.x -= middle
		}
		for depth := range outline {
			outline[depth] = [2]float64{outline[depth][0] - middle, outline[depth][1] - middle}
		}
	}
	return append([][2]float64{{0, 0}}, outline...)
}

// treeColumns say what a tree's notes are, and the words on its edges.
type treeColumns struct{ note, edge string }

// treeTable lists the nodes, each before its children.
func treeTable(root *branch, columns treeColumns) markup.Table {
	table := markup.Table{Header: []string{"Depth", "Node", columns.note, "Parent", columns.edge}}
	var list func(b *branch, parent string, depth int)
	list = func(b *branch, parent string, depth int) {
		table.Rows = append(table.Rows, []string{strconv.Itoa(depth), b.label, b.note, parent, b.edge})
		for _, child := range b.children {
			list(child, b.label, depth+1)
		}
	}
	list(root, "", 0)
	return table.Cut().Trim()
}
