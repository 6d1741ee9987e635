package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/edition"
)

// decorate gives parsed Markdown the page's own forms and its files, and returns it.
func (r *renderer) decorate(prose *html.Node) *html.Node {
	for _, n := range find(prose, "blockquote") {
		makeCallout(n)
	}
	for _, code := range find(prose, "code") {
		if is(code.Parent, "pre") && code.Parent.Parent != nil {
			language := strings.Trim(strings.TrimPrefix(attr(code, "class"), "language-"), "{}")
			if language == "mermaid" {
				replace(code.Parent, diagram(textOf(code)))
			} else {
				replace(code.Parent, codeBlock(language, textOf(code)))
			}
		}
	}
	scrollTables(prose)
	r.frameSolutions(prose)
	for _, n := range find(prose, "p") {
		if attr(n, "class") == "answer" {
			replace(n, add(element("p", "class", "answer"), r.label("answer")))
		}
	}
	for _, n := range find(prose, "p", "ul", "ol", "table", "h1", "h2", "h3", "h4", "h5", "h6") {
		if attr(n, "dir") == "" && r.language.mayRunAgainst(textOf(n, "code", mathsTag)) {
			setAttr(n, "dir", "auto") // the browser decides
		}
	}
	r.embedFiles(prose)
	return prose
}

// diagram returns an element that draws a Mermaid diagram, and until then shows its source.
func diagram(source string) *html.Node {
	return add(element("gridbook-diagram", "data-needs", "diagram"), verbatim(source))
}

func isMarker(n *html.Node) bool {
	return n.Type == html.CommentNode && edition.ParseMarker(n.Data) != edition.NoMarker
}

// frameSolutions shows a teacher what the students' edition leaves out.
func (r *renderer) frameSolutions(prose *html.Node) {
	markers := slices.DeleteFunc(slices.Collect(prose.Descendants()), func(n *html.Node) bool { return !isMarker(n) })
	for i, begin := range markers {
		closed := i+1 < len(markers) && markers[i+1].Parent == begin.Parent
		if closed && edition.ParseMarker(begin.Data) == edition.Begin {
			frame := element("span", "class", "solution")
			if !inside(begin, "p", "td", "th") {
				frame = add(element("div", "class", "callout", "data-kind", "solution"),
					add(element("p", "class", "callout-title"), r.label("solution")))
			}
			for begin.NextSibling != markers[i+1] {
				add(frame, begin.NextSibling)
			}
			begin.Parent.InsertBefore(frame, begin)
		}
		detach(begin)
	}
}

// scrollTables lets a wide table scroll by itself, by keyboard too.
func scrollTables(root *html.Node) {
	for _, table := range find(root, "table") {
		if !inside(table, "table", figureTag, explorerTag) {
			wrap(table, element("div", "class", "scroll", "tabindex", "0"))
		}
	}
}
