package page

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/edition"
)

// decorate gives parsed Markdown the page's own forms.
func (r *renderer) decorate(prose *html.Node) {
	for _, quote := range find(prose, "blockquote") {
		makeCallout(quote)
	}
	for _, code := range find(prose, "code") {
		if is(code.Parent, "pre") && code.Parent.Parent != nil {
			language := strings.Trim(strings.TrimPrefix(attr(code, "class"), "language-"), "{}")
			replace(code.Parent, codeBlock(language, textOf(code)))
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
		if dir := direction(textOf(n, "code", mathsTag)); dir != "" && dir != r.language.Dir && attr(n, "dir") == "" {
			setAttr(n, "dir", dir)
		}
	}
}

// makeCallout turns a quotation into a callout if it opens with a title in bold,
// or with one of GitHub's alerts, such as [!NOTE].
func makeCallout(quote *html.Node) {
	first := firstChild(quote)
	if !is(first, "p") || first.FirstChild == nil {
		return
	}
	lead := first.FirstChild
	if word, rest, ok := strings.Cut(lead.Data, "]"); ok && lead.Type == html.TextNode && strings.HasPrefix(word, "[!") && len(word) > 3 && word[2] <= unicode.MaxASCII {
		lead.Data = rest
		first.InsertBefore(add(element("strong"), textNode(word[2:3]+strings.ToLower(word[3:])+".")), lead)
		lead = first.FirstChild
	}
	if !is(lead, "strong") || lead.LastChild == nil {
		return
	}
	const stops = ".:。："
	title := strings.TrimSpace(textOf(lead))
	next := lead.NextSibling
	// A bold word that only starts a sentence is no title.
	switch {
	case next == nil, is(next, "br"), strings.TrimRight(title, stops+"!?") != title:
	case next.Type == html.TextNode && strings.TrimLeft(next.Data, stops+"\n") != next.Data:
		next.Data = strings.TrimLeft(next.Data, stops)
	default:
		return
	}
	if last := lead.LastChild; last.Type == html.TextNode {
		last.Data = strings.TrimRight(last.Data, stops+" \u00a0")
	}
	if is(next, "br") {
		detach(next)
	}
	heading := add(element("p", "class", "callout-title"), children(detach(lead))...)
	if firstChild(first) == nil {
		detach(first)
	}
	callout := element("div", "class", "callout", "data-kind", calloutKind(title))
	replace(quote, add(add(callout, heading), children(quote)...))
}

func isMarker(n *html.Node) bool {
	return n.Type == html.CommentNode && edition.ParseMarker(n.Data) != edition.NoMarker
}

// frameSolutions shows a teacher what the students' edition leaves out.
func (r *renderer) frameSolutions(prose *html.Node) {
	markers := slices.DeleteFunc(slices.Collect(prose.Descendants()), func(n *html.Node) bool { return !isMarker(n) })
	for i, begin := range markers {
		if i+1 < len(markers) && markers[i+1].Parent == begin.Parent && edition.ParseMarker(begin.Data) == edition.Begin {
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

// direction returns "rtl" or "ltr" for text that is mostly written that way, and
// otherwise "".
func direction(text string) string {
	rtl, ltr := 0, 0
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r):
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko):
			rtl++
		default:
			ltr++
		}
	}
	switch {
	case rtl > ltr:
		return "rtl"
	case ltr > 0 && rtl == 0:
		return "ltr"
	}
	return ""
}
