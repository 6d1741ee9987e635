package page

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// element returns a new element. Its attributes are given as names and values.
func element(tag string, attributes ...string) *html.Node {
	n := &html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))}
	for pair := range slices.Chunk(attributes, 2) {
		setAttr(n, pair[0], pair[1])
	}
	return n
}

func textNode(s string) *html.Node { return &html.Node{Type: html.TextNode, Data: s} }

// rawNode returns a node that is written as it is. The markup must be balanced.
func rawNode(markup string) *html.Node { return &html.Node{Type: html.RawNode, Data: markup} }

// add moves nodes to the end of parent, and returns it. It skips nil nodes.
func add(parent *html.Node, children ...*html.Node) *html.Node {
	for _, child := range children {
		if child != nil {
			parent.AppendChild(detach(child))
		}
	}
	return parent
}

func detach(n *html.Node) *html.Node {
	if n.Parent != nil {
		n.Parent.RemoveChild(n)
	}
	return n
}

func replace(old *html.Node, nodes ...*html.Node) {
	for _, n := range nodes {
		old.Parent.InsertBefore(detach(n), old)
	}
	detach(old)
}

// wrap puts a new parent around n.
func wrap(n, parent *html.Node) {
	n.Parent.InsertBefore(parent, n)
	add(parent, n)
}

func children(n *html.Node) []*html.Node { return slices.Collect(n.ChildNodes()) }

// find returns the elements under root that have one of the tags, in order.
func find(root *html.Node, tags ...string) []*html.Node {
	var found []*html.Node
	for n := range root.Descendants() {
		if is(n, tags...) {
			found = append(found, n)
		}
	}
	return found
}

func is(n *html.Node, tags ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

func inside(n *html.Node, tags ...string) bool {
	for parent := range n.Ancestors() {
		if is(parent, tags...) {
			return true
		}
	}
	return false
}

// firstChild returns n's first child that is not white space, or nil.
func firstChild(n *html.Node) *html.Node {
	for child := range n.ChildNodes() {
		if child.Type != html.TextNode || strings.TrimSpace(child.Data) != "" {
			return child
		}
	}
	return nil
}

// previousElement returns the element before n among its siblings, or nil.
func previousElement(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; {
		n = n.PrevSibling
	}
	return n
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func hasAttr(n *html.Node, name string) bool {
	return slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

// hasClass reports whether n, which may be nil, has a class.
func hasClass(n *html.Node, class string) bool {
	return n != nil && slices.Contains(strings.Fields(attr(n, "class")), class)
}

func removeAttr(n *html.Node, name string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func setAttr(n *html.Node, name, value string) {
	removeAttr(n, name)
	n.Attr = append(n.Attr, html.Attribute{Key: name, Val: value})
}

// textOf returns the text under n, but for that inside some tags.
func textOf(n *html.Node, except ...string) string {
	if n.Type == html.TextNode {
		return n.Data
	}
	var b strings.Builder
	for child := range n.ChildNodes() {
		if !is(child, except...) {
			b.WriteString(textOf(child, except...))
		}
	}
	return b.String()
}

func serialise(nodes ...*html.Node) string {
	var b strings.Builder
	for _, n := range nodes {
		_ = html.Render(&b, n) // a Builder takes all that it is given
	}
	return b.String()
}
