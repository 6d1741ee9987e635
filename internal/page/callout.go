package page

import (
	"slices"
	"strings"

	"gridbook/internal/lazy"

	"golang.org/x/net/html"
)

// titleStops are what may end a callout's title, and are no part of it.
const titleStops = ".:。："

var (
	// githubAlert matches a marker such as [!NOTE].
	githubAlert = lazy.Regexp(`^\[!([a-zA-Z])([a-zA-Z ]*)\]`)

	// titleLabel matches what may follow a callout's name in its title: a number,
	// a letter or a Roman numeral, or else a remark behind punctuation.
	titleLabel = lazy.Regexp(`(?s)(?:[\pN一二三四五六七八九十.,:!?(#№（：。！—–]|` +
		`\s-|\s(?:[a-z]|[ivx]+)(?:\PL|$)).*`)
)

// makeCallout turns a quotation into a callout if it opens with a title in bold,
// or with one of GitHub's alerts.
func makeCallout(quotation *html.Node) {
	opening := firstChild(quotation)
	if !is(opening, "p") || opening.FirstChild == nil {
		return
	}
	alertToTitle(opening)
	title := takeTitle(opening)
	if title == nil {
		return
	}
	if firstChild(opening) == nil {
		detach(opening)
	}
	callout := element("div", "class", "callout", "data-kind", calloutKind(textOf(title)))
	add(callout, add(element("p", "class", "callout-title"), children(title)...))
	replace(quotation, add(callout, children(quotation)...))
}

// alertToTitle rewrites a paragraph's opening [!NOTE] as "Note." in bold.
func alertToTitle(paragraph *html.Node) {
	text := paragraph.FirstChild
	if m := githubAlert().FindStringSubmatch(text.Data); m != nil && text.Type == html.TextNode {
		text.Data = text.Data[len(m[0]):]
		name := strings.ToUpper(m[1]) + strings.ToLower(m[2])
		paragraph.InsertBefore(add(element("strong"), textNode(name+".")), text)
	}
}

// takeTitle removes the bold title that opens a paragraph, with what parts it from
// the rest, and returns it. It returns nil if there is none: a bold word that only
// starts a sentence is no title.
func takeTitle(paragraph *html.Node) *html.Node {
	title := paragraph.FirstChild
	if !is(title, "strong") || title.LastChild == nil {
		return nil
	}
	words := strings.TrimSpace(textOf(title))
	endsInStop := strings.TrimRight(words, titleStops+"!?") != words
	switch next := title.NextSibling; {
	case is(next, "br"):
		detach(next)
	case next == nil, endsInStop:
	case next.Type == html.TextNode && strings.TrimLeft(next.Data, titleStops+"\n") != next.Data:
		next.Data = strings.TrimLeft(next.Data, titleStops)
	default:
		return nil
	}
	if last := title.LastChild; last.Type == html.TextNode {
		last.Data = strings.TrimRight(last.Data, titleStops+" \u00a0")
	}
	return detach(title)
}

// calloutKind returns the kind of callout that a title names, in any language.
// "Exercise 2 (hard)" names an exercise; "Tipping point" names nothing, and is a note.
func calloutKind(title string) string {
	name := strings.TrimSpace(titleLabel().ReplaceAllString(strings.ToLower(title), ""))
	for _, v := range vocabularies() {
		for kind, names := range v.Callouts {
			if slices.Contains(names, name) {
				return kind
			}
		}
	}
	return "note"
}
