package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/ipynb"
)

// worksheetTag puts a cell on the worksheet, though no exercise asks for it.
const worksheetTag = "worksheet"

// A block is a code cell, or one paragraph, list or the like of a prose cell.
type block struct {
	node *html.Node
	cell *renderedCell
}

// A sheet is a worksheet while it is filled, from the top of the lesson down.
type sheet struct {
	*renderer
	body   *html.Node
	blocks []block // those not yet passed
	checks []string
	named  []string // the cells whose figures a statement needs
}

// worksheet returns the lesson's exercises alone, under its title.
func (r *renderer) worksheet(cells []renderedCell) *html.Node {
	s := &sheet{renderer: r, body: element("div"), blocks: blocksOf(cells)}
	exercises, total := r.Exercises.Exercises(), 0.0
	for _, e := range exercises {
		s.checks, total = append(s.checks, e.Checks...), total+e.Points
	}
	add(s.body, s.header(total))

	// What a statement needs is above it, so all are found before any is placed.
	var spans, before [][]block
	rest := s.blocks
	for _, e := range exercises {
		start, end := findExercise(rest, e)
		before, spans, rest = append(before, rest[:start]), append(spans, rest[start:end]), rest[end:]
		s.named = append(s.named, r.Exercises.Declaring(codeInProse(spans[len(spans)-1]), e)...)
	}
	for i, e := range exercises {
		s.addNeeded(before[i])
		s.addExercise(i+1, e, spans[i])
	}
	s.addNeeded(rest)

	for _, explorer := range find(s.body, explorerTag) { // Paper has only its picture.
		replace(explorer, find(explorer, figureTag)...)
	}
	r.warnings = nil // What is not on the sheet is not missed.
	for _, b := range s.blocks {
		if slices.Contains(slices.Collect(b.node.Ancestors()), s.body) {
			r.warnings, b.cell.warnings = append(r.warnings, b.cell.warnings...), nil
		}
	}
	keepHeadings(s.body)
	return s.body
}

func blocksOf(cells []renderedCell) (blocks []block) {
	for _, c := range cells {
		switch {
		case c.node == nil:
		case !hasClass(c.node, "prose"):
			blocks = append(blocks, block{c.node, &c})
		default:
			for _, n := range children(c.node) {
				if n.Type == html.ElementNode || strings.TrimSpace(n.Data) != "" {
					blocks = append(blocks, block{n, &c})
				}
			}
		}
	}
	return blocks
}

func (b block) isHeading() bool { return is(b.node, headingTags...) }

func (b block) isQuestion() bool { return attr(b.node, "data-kind") == "exercise" }

func (b block) isProse() bool { return b.cell.Type != ipynb.Code && !is(b.node, "details") }

// hasAnswer reports whether the block has a place to answer in prose, or the solution that fills one.
func (b block) hasAnswer() bool {
	return slices.ContainsFunc(append(find(b.node, "p", "span", "div"), b.node), func(n *html.Node) bool {
		return hasClass(n, "answer") || hasClass(n, "solution") || attr(n, "data-kind") == "solution"
	})
}

// figures returns the figures and pictures that a code cell shows.
func (b block) figures() []*html.Node {
	if b.cell.Type != ipynb.Code {
		return nil
	}
	return slices.DeleteFunc(find(b.node, figureTag, "img"), func(n *html.Node) bool {
		return inside(n, "gridbook-steps", "details")
	})
}

// findExercise returns where an exercise starts and ends. It starts at the last heading above its
// answer, unless an exercise's callout comes after other text there, and else with its statement.
func findExercise(blocks []block, e assignment.Exercise) (start, end int) {
	first := slices.IndexFunc(blocks, func(b block) bool { return b.cell.ID == e.Answer })
	if first < 0 {
		return 0, 0
	}
	answer, last := -1, first
	for end = first; end < len(blocks) && blocks[end].cell.ID == e.Answer; end++ {
		if blocks[end].hasAnswer() {
			if last = end; answer < 0 {
				answer = end
			}
		}
	}
	if answer < 0 {
		answer, last = first, end-1
	}
	if next := slices.IndexFunc(blocks[last+1:end], block.isHeading); next >= 0 {
		end = last + 1 + next // The lesson goes on in the same cell.
	}

	heading, question := -1, -1
	for i := answer; i >= 0 && heading < 0; i-- {
		if blocks[i].isHeading() {
			heading = i
		} else if blocks[i].isQuestion() {
			question = i
		}
	}
	statement := slices.IndexFunc(blocks[:first+1], func(b block) bool { return b.cell.ID == e.Statement })
	switch {
	case heading >= 0 && (question < 0 || question == heading+1):
		return heading, end
	case question >= 0:
		start = question
	case statement >= 0:
		start = statement
	default:
		start = first
	}
	if start > 0 && blocks[start-1].figures() != nil { // "the figure above"
		start--
	}
	return start, end
}

// codeInProse returns all that is written as `code` in the prose of some blocks, outside hints and solutions.
func codeInProse(blocks []block) string {
	var all []string
	for _, b := range blocks {
		if !b.isProse() || attr(b.node, "data-kind") == "solution" {
			continue
		}
		for _, code := range find(b.node, "code") {
			all = append(all, textOf(code))
		}
	}
	return strings.Join(all, " ")
}

// header takes the lesson's title, and returns it with the lines for a name and a mark.
func (s *sheet) header(points float64) *html.Node {
	title := add(element("h1"), textNode(s.untitled()))
	if i := slices.IndexFunc(s.blocks, block.isHeading); i >= 0 && (i == 0 || is(s.blocks[i].node, "h1")) {
		title = s.blocks[i].node
		s.blocks = slices.Delete(s.blocks, i, i+1)
	}
	fields := add(element("div", "class", "fields"),
		add(element("span", "class", "name"), s.label("name")), s.points(points))
	return add(element("div", "class", "prose"), title, fields)
}

// points returns a blank for a mark out of so many, or nil if there are none.
func (s *sheet) points(most float64) *html.Node {
	if most == 0 {
		return nil
	}
	number := strconv.FormatFloat(math.Round(most*100)/100, 'f', -1, 64)
	return add(element("span", "class", "points"), s.label("mark"),
		add(element("span", "dir", "ltr"), textNode("/ "+number)))
}

// addNeeded adds, of some blocks outside the exercises, those that are tagged, and the figures that a statement needs.
func (s *sheet) addNeeded(blocks []block) {
	for _, b := range blocks {
		if b.cell.HasTag(worksheetTag) {
			addBlock(s.body, b)
		} else if slices.Contains(s.named, b.cell.ID) {
			addFigures(s.body, b)
		}
	}
}

func (s *sheet) addExercise(number int, e assignment.Exercise, blocks []block) {
	if len(blocks) == 0 { // Its cell is removed from pages.
		return
	}
	box := element("div", "class", "exercise")
	if blocks[0].figures() != nil && blocks[0].cell.ID != e.Answer {
		if !slices.Contains(s.checks, blocks[0].cell.ID) {
			addFigures(box, blocks[0])
		}
		blocks = blocks[1:]
	}
	heading := add(element("div", "class", "prose"), s.points(e.Points))
	add(box, heading)
	if !blocks[0].isHeading() && !blocks[0].isQuestion() {
		add(heading, add(element("h3"), textNode(fmt.Sprint(s.language.Word("exercise"), " ", number))))
	}
	for _, b := range blocks {
		switch {
		case b.cell.ID == e.Answer && b.cell.Type == ipynb.Code:
			add(box, add(element("div", "class", "cell"), codeBlock(s.nb.Language(), b.cell.Source)))
		case !slices.Contains(s.checks, b.cell.ID):
			addBlock(box, b)
		}
	}
	if last := blocks[len(blocks)-1]; last.cell.Type != ipynb.Code && e.Lines == 0 &&
		!slices.ContainsFunc(blocks, block.hasAnswer) { // a task with no blank of its own
		add(box, add(element("div", "class", "prose"), add(element("p", "class", "answer"), s.label("answer"))))
	}
	makeRoom(box, e.Lines)
	add(s.body, box)
}

// makeRoom rules the places to answer in. Together they get a few more lines than the solution has.
func makeRoom(exercise *html.Node, solutionLines int) {
	const spare, fewest, unknown, most = 3, 4, 8, 26
	places := slices.DeleteFunc(find(exercise, "p", "span"), func(n *html.Node) bool {
		return !isStub(n) && (!is(n, "p") || !hasClass(n, "answer"))
	})
	lines := unknown
	if solutionLines > 0 {
		lines = min(max((solutionLines+spare)/max(len(places), 1), fewest), most)
	}
	setAttr(exercise, "style", fmt.Sprint("--lines: ", lines))
}

// addBlock puts a block at the end of parent. Prose joins the prose that is there.
func addBlock(parent *html.Node, b block) {
	if b.cell.Type == ipynb.Code {
		dropFoldedCode(b.node)
		add(parent, b.node)
		return
	}
	if !hasClass(parent.LastChild, "prose") {
		add(parent, element("div", "class", "prose"))
	}
	add(parent.LastChild, b.node)
}

func addFigures(parent *html.Node, b block) {
	for _, figure := range b.figures() {
		add(parent, add(element("div", "class", "outputs"), add(element("div", "class", "rich"), figure)))
	}
}

// keepHeadings puts each heading in one box with what follows it, so that none ends a printed page.
func keepHeadings(body *html.Node) {
	for _, h := range slices.Backward(find(body, headingTags[1:]...)) {
		first := h
		if h.NextSibling == nil { // What follows is the next cell.
			first = h.Parent
		}
		if first.NextSibling != nil && hasClass(h.Parent, "prose") {
			group(first, first.NextSibling, element("div", "class", "together"))
		}
	}
}
