package page

import (
	"slices"

	"golang.org/x/net/html"
)

// keepWithQuestions puts each place for an answer in one box with its question, so
// that they are printed on one page. Firefox knows no rule against a break between
// two boxes, only against one inside a box.
func keepWithQuestions(body *html.Node) {
	for _, cell := range children(body) {
		followsQuestion := !hasClass(cell, "prose") && slices.ContainsFunc(find(cell, "span"), isStub)
		for _, answer := range find(cell, "p") {
			if !hasClass(answer, "answer") {
				continue
			}
			if question := questionEndingAt(previousElement(answer)); question != nil {
				group(question, answer, element("div", "class", "together"))
			} else if answer == firstChild(cell) {
				followsQuestion = true
			}
		}
		if followsQuestion {
			keepWithProseAbove(cell)
		}
	}
}

func isStub(n *html.Node) bool { return hasClass(n, "stub") }

// keepWithProseAbove puts a cell in one box with the question that ends the cell above.
func keepWithProseAbove(cell *html.Node) {
	above := previousElement(cell)
	if !hasClass(above, "prose") || above.LastChild == nil {
		return
	}
	last := above.LastChild
	if last.Type != html.ElementNode {
		last = previousElement(last)
	}
	question := questionEndingAt(last)
	if question == nil {
		return
	}
	if question != firstChild(above) { // The prose before the question may stay behind.
		tail := element("div", "class", "prose")
		group(question, above.LastChild, tail)
		cell.Parent.InsertBefore(detach(tail), cell)
		above = tail
	}
	group(above, cell, element("div", "class", "together"))
}

// questionEndingAt returns where a question starts, given its last block: at an
// exercise's callout shortly before, or else at that block. It returns nil if the
// block is nil or a title, or belongs to another answer.
func questionEndingAt(last *html.Node) *html.Node {
	const longest = 5 // blocks, such as the callout, an example and hints
	taken := func(n *html.Node) bool { return n == nil || hasClass(n, "together") || hasClass(n, "answer") }
	if taken(last) || is(last, "h1") {
		return nil
	}
	for n, i := last, 0; !taken(n) && i < longest; n, i = previousElement(n), i+1 {
		if attr(n, "data-kind") == "exercise" {
			return n
		}
	}
	return last
}

// group puts a box in the place of the siblings from first to last, and them in it.
func group(first, last, box *html.Node) {
	first.Parent.InsertBefore(box, first)
	for box.LastChild != last {
		add(box, box.NextSibling)
	}
}
