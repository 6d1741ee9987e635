package page

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
)

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.GFM),
		goldmark.WithRendererOptions(markdownhtml.WithUnsafe()), // HTML is cleaned afterwards
	)
})

// parseMarkdown returns a div that holds GitHub's Markdown with Jupyter's maths.
// As in Jupyter, HTML is allowed in it and scripts and style sheets are not.
func parseMarkdown(source string) *html.Node {
	source, maths := extractMaths(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(source))
	var markup strings.Builder
	_ = converter().Convert([]byte(source), &markup) // a Builder takes all that it is given
	root := parseInto(element("div", "class", "prose"), clean(markup.String()))
	maths.restore(root)
	makeStatic(root)
	return root
}

// makeStatic replaces what the cleaner lets through only for its meaning.
func makeStatic(root *html.Node) {
	for _, n := range slices.Collect(root.Descendants()) {
		switch {
		case n.Type == html.CommentNode && !isMarker(n): // the author's note, not the reader's business
			detach(n)
		case is(n, "iframe"):
			replace(n, add(element("a", "href", attr(n, "src")), textNode(attr(n, "src"))))
		case is(n, "input") && hasAttr(n, "checked"):
			replace(n, textNode("☑"))
		case is(n, "input"):
			replace(n, textNode("☐"))
		}
	}
}
