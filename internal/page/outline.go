package page

import (
	"html/template"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Heading is an entry in a page's contents.
type Heading struct {
	Href template.URL
	Text template.HTML
	Sub  bool // it is one level down
}

var headingTags = []string{"h1", "h2", "h3", "h4", "h5", "h6"}

func levelOf(heading *html.Node) int { return slices.Index(headingTags, heading.Data) + 1 }

// outline gives each heading an id and a link, and returns the title and the
// contents. The first heading is the title; without one, untitled is.
func (r *renderer) outline(body *html.Node, untitled string) (title *html.Node, contents []Heading) {
	headings := slices.DeleteFunc(find(body, headingTags...), func(h *html.Node) bool {
		return !inProse(h) || plainText(h) == ""
	})
	if len(headings) == 0 || inside(headings[0], "details", "aside") {
		h := add(element("h1"), textNode(untitled))
		body.InsertBefore(add(element("div", "class", "prose"), h), body.FirstChild)
		headings = slices.Insert(headings, 0, h)
	}
	giveIDs(body, headings)
	title, headings = headings[0], headings[1:]
	title.Data, title.DataAtom = "h1", atom.H1

	top := noHeading
	for _, h := range headings {
		top = min(top, levelOf(h))
	}
	for _, h := range headings {
		href := (&url.URL{Fragment: attr(h, "id")}).String()
		if level := levelOf(h); level <= top+1 && !inside(h, "details") {
			contents = append(contents, Heading{Href: template.URL(href), Text: inlineCopy(h), Sub: level > top})
		}
		add(h, element("a", "class", "anchor", "href", href, "aria-label", r.language.Word("link")))
	}
	return title, contents
}

// giveIDs gives each heading that has none an id that nothing else in the body has.
// It is the heading's text, maths and all, with hyphens for spaces, as in Jupyter, so
// that a link that works there works in the page.
func giveIDs(body *html.Node, headings []*html.Node) {
	used := map[string]bool{"gridbook-lesson": true}
	for n := range body.Descendants() {
		used[attr(n, "id")] = true
	}
	repeats := map[string]int{} // so that equal headings do not all count up from 2
	for _, h := range headings {
		if attr(h, "id") != "" {
			continue
		}
		stem := strings.ReplaceAll(textWithMaths(h, delimited), " ", "-")
		id := stem
		for used[id] {
			repeats[stem]++
			id = stem + "-" + strconv.Itoa(repeats[stem]+1)
		}
		used[id] = true
		setAttr(h, "id", id)
	}
}

// inProse reports whether n comes from Markdown, not from an output's own HTML.
func inProse(n *html.Node) bool {
	for parent := range n.Ancestors() {
		if attr(parent, "class") == "prose" {
			return true
		}
	}
	return false
}

func plainText(n *html.Node) string { return strings.Join(strings.Fields(textOf(n)), " ") }

// inlineCopy returns the text of n with its emphasis, code and maths, and nothing
// that could not stand inside a link.
func inlineCopy(n *html.Node) template.HTML {
	var b template.HTML
	for child := range n.ChildNodes() {
		switch {
		case child.Type == html.TextNode, is(child, mathsTag):
			b += template.HTML(serialise(child))
		case is(child, "code", "em", "sub", "sup"):
			b += template.HTML("<"+child.Data+">") + inlineCopy(child) + template.HTML("</"+child.Data+">")
		default:
			b += inlineCopy(child)
		}
	}
	return b
}

// quote returns an inlineCopy of n, which may be nil, for other pages. If it has
// maths, it takes along the formulas that define the lesson's macros, unseen.
func quote(n *html.Node, macros []*html.Node) template.HTML {
	switch {
	case n == nil:
		return ""
	case len(macros) == 0 || len(find(n, mathsTag)) == 0:
		return inlineCopy(n)
	}
	return template.HTML("<span hidden>"+serialise(macros...)+"</span>") + inlineCopy(n)
}

// blurb returns the first paragraph that has words, or nil.
func blurb(body *html.Node) *html.Node {
	for _, p := range find(body, "p") {
		if p.Parent.Parent == body && attr(p, "class") == "" && strings.TrimSpace(textOf(p, mathsTag)) != "" {
			return p
		}
	}
	return nil
}

// picture returns a copy of the first figure or image in the tagged cell, or else
// in the body.
func picture(tagged, body *html.Node) template.HTML {
	for _, root := range []*html.Node{tagged, body} {
		if root == nil {
			continue
		}
		for _, n := range find(root, figureTag, "img") {
			if is(n, figureTag) {
				small := *n
				small.Attr = append(slices.Clone(n.Attr), html.Attribute{Key: "thumbnail"})
				return template.HTML(serialise(&small))
			}
			if address := attr(n, "src"); isDataURL(address) {
				return template.HTML(serialise(element("img", "src", address, "alt", "")))
			}
		}
	}
	return ""
}

// excerpt returns the first code that is not folded away.
func excerpt(body *html.Node) template.HTML {
	for _, n := range find(body, "div") {
		if attr(n, "class") == "code" && !inside(n, "details") {
			return template.HTML(serialise(n))
		}
	}
	return ""
}
