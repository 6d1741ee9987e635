package page

import (
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/ipynb"
)

// Prose returns a lesson's Markdown cell as HTML, for a page that is not the
// lesson's. Its pictures come from the folder dir.
func Prose(c ipynb.Cell, dir string) template.HTML {
	return fragment(c, dir, func(*html.Node) {})
}

// UntrustedProse is [Prose] for a cell that a student wrote. The result loads nothing,
// has no pictures but the cell's own, and cannot restyle the page or its other formulas.
func UntrustedProse(c ipynb.Cell) template.HTML {
	return fragment(c, "", func(root *html.Node) {
		for _, n := range definitions(root) {
			replace(n, add(element("code"), textNode(textOf(n))))
		}
		shown := map[string]bool{} // each picture is shown once, or a few lines could make gigabytes
		for _, n := range slices.Collect(root.Descendants()) {
			address := attr(n, "src") + attr(n, "href")
			isOwnPicture := is(n, "img") && !shown[unescape(address)] &&
				(isDataURL(address) || strings.HasPrefix(address, "attachment:"))
			shown[unescape(address)] = shown[unescape(address)] || isOwnPicture
			isWebLink := is(n, "a") && (strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://"))
			n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
				isNeeded := a.Key == "class" && is(n, "code") || a.Key == "src" && isOwnPicture ||
					a.Key == "href" && isWebLink
				return !isNeeded && !slices.Contains(harmless, a.Key)
			})
			if is(n, "img") && !isOwnPicture {
				replace(n, textNode("[picture: "+address+"]"))
			}
		}
	})
}

// harmless lists the attributes that say only how text is laid out, with those of formulas.
var harmless = strings.Fields("align alt colspan rowspan start width data-needs display")

func fragment(c ipynb.Cell, dir string, restrict func(root *html.Node)) template.HTML {
	r := &renderer{
		Options: Options{Dir: dir}, nb: ipynb.New(c), cell: c,
		language: newLanguage("en"), markdown: newMarkdownParser(),
	}
	root := r.parseMarkdown(c.Source)
	restrict(root)
	if r.decorate(root); r.err != nil {
		root = add(element("pre"), textNode(c.Source))
	}
	return template.HTML(serialise(root))
}
