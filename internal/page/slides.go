package page

import (
	"golang.org/x/net/html"

	"gridbook/internal/notebook/ipynb"
)

// slideTypes are those of Jupyter. A cell with "-" goes on the slide above, even if it has a heading.
var slideTypes = []string{"", "-", "slide", "subslide", "fragment", ipynb.Skip, ipynb.Notes}

// deck returns the cells of a deck, each marked with its slide type. Only a browser
// knows how much fits on a slide, so internal/web/slides puts them on slides.
func (r *renderer) deck(cells []renderedCell) *html.Node {
	body := element("div")
	for _, c := range cells {
		n, kind := c.node, c.SlideType()
		if kind == ipynb.Notes {
			n = add(element("aside"), n)
		} else if c.Type == ipynb.Code && r.Live == "" {
			dropFoldedCode(n)
		}
		if n == nil { // It may still start a slide, or a fragment.
			n = element("div", "hidden", "")
		}
		if kind != "" {
			setAttr(n, "data-slide", kind)
		}
		add(body, n)
	}
	for _, n := range find(body, "section") { // which reveal.js would take for a slide
		n.Data, n.DataAtom = "div", 0
	}
	return body
}

// dropFoldedCode removes from a code cell, which may be nil, the code that a page folds away.
func dropFoldedCode(cell *html.Node) {
	if hasClass(cell, "cell") && hasClass(cell.FirstChild, "fold") && hasClass(cell.FirstChild.LastChild, "code") {
		detach(cell.FirstChild)
	}
}
