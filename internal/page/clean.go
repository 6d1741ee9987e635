package page

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
)

// What Markdown may hold: text, media, drawings and MathML. Nothing here runs a
// script, sends a form or speaks for the whole page.
var (
	proseTags = strings.Fields(`a abbr acronym address article aside audio b bdi bdo big blockquote br caption center
		cite code col colgroup dd del details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6
		header hr i iframe img input ins kbd legend li mark math meter nobr ol p picture pre progress q rp rt ruby s
		samp section small source span strike strong sub summary sup svg table tbody td tfoot th thead time tr track tt
		u ul var video wbr`)
	proseAttributes = strings.Fields(`abbr align alt aria-describedby aria-hidden aria-label aria-labelledby autoplay
		bgcolor border cellpadding cellspacing checked class color colspan controls datetime dir download face headers
		height hidden hspace id kind label lang loop max min muted name open rel reversed role rowspan scope size span
		srclang start style target title type valign value vspace width`)

	svgTags = strings.Fields(`circle clippath defs desc ellipse g image line lineargradient marker mask path pattern
		polygon polyline radialgradient rect stop symbol text textpath title tspan use`)
	svgAttributes = strings.Fields(`alignment-baseline clip-path clip-rule cx cy d dominant-baseline dx dy fill
		fill-opacity fill-rule font-family font-size font-style font-weight fx fy gradienttransform gradientunits
		marker-end marker-mid marker-start markerheight markerunits markerwidth mask offset opacity orient
		patterntransform patternunits points preserveaspectratio r refx refy rotate rx ry shape-rendering startoffset
		stop-color stop-opacity stroke stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin
		stroke-miterlimit stroke-opacity stroke-width text-anchor text-decoration transform vector-effect viewbox
		visibility x x1 x2 y y1 y2`)

	mathTags = strings.Fields(`annotation menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom
		mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover none
		semantics`)
	mathAttributes = strings.Fields(`accent accentunder columnalign columnspan depth display displaystyle encoding
		fence form largeop linethickness lspace mathcolor mathsize mathvariant movablelimits notation rspace
		scriptlevel separator stretchy`)
)

var policy = sync.OnceValue(func() *bluemonday.Policy {
	// Addresses are matched and not parsed, since a file's name may hold a space or a %.
	const noScheme = `[^:/?#]*(?:[/?#]|$)`
	link := regexp.MustCompile(`(?i)^\s*(?:(?:https?|ftp|file|mailto|tel|attachment):|` + noScheme + `)`)
	media := regexp.MustCompile(`(?i)^\s*(?:(?:https?|file|data|attachment|[a-z]):|` + noScheme + `)`)
	inDrawing := regexp.MustCompile(`^(?:#|data:image/)`)

	p := bluemonday.NewPolicy()
	p.AllowNoAttrs().OnElements(slices.Concat(proseTags, svgTags, mathTags)...)
	p.AllowAttrs(proseAttributes...).Globally()
	p.AllowAttrs(svgAttributes...).OnElements(append([]string{"svg"}, svgTags...)...)
	p.AllowAttrs(mathAttributes...).OnElements(append([]string{"math"}, mathTags...)...)
	p.AllowAttrs("href").Matching(link).OnElements("a")
	p.AllowAttrs("src").Matching(link).OnElements("iframe") // which becomes a link
	p.AllowAttrs("src", "poster").Matching(media).OnElements("img", "audio", "video", "source", "track")
	p.AllowAttrs("href", "xlink:href").Matching(inDrawing).OnElements("use", "textpath", "image")
	p.AllowAttrs("data-go").OnElements("span") // the expression behind a number in prose
	p.AllowComments()                          // some mark solutions
	return p
})

// clean returns the HTML made of Markdown, with only what Markdown may hold.
func clean(markup string) string { return policy().Sanitize(escapeStrayTags(markup)) }

// escapeStrayTags makes text of what only looks like a tag, as in List<T>, which
// the cleaner would drop. It has no part in making the markup safe.
func escapeStrayTags(markup string) string {
	var b strings.Builder
	drawings := 0 // how many svg and math elements are open; they have tags of their own
	hidden := ""  // the script or style element that is open, and left for the cleaner
	for z := html.NewTokenizer(strings.NewReader(markup)); ; {
		kind := z.Next()
		raw := string(z.Raw())
		markup = markup[len(raw):]
		if kind == html.ErrorToken {
			return b.String() + html.EscapeString(raw)
		}
		name, _ := z.TagName()
		switch tag, opens := string(name), kind == html.StartTagToken; {
		case tag == "": // text or a comment
		case (tag == "svg" || tag == "math") && opens:
			drawings++
		case (tag == "svg" || tag == "math") && kind == html.EndTagToken:
			drawings = max(drawings-1, 0)
		case (tag == "script" || tag == "style") && opens && strings.Contains(markup, "</"+tag):
			hidden = tag
		case tag == hidden:
			hidden = ""
		case drawings == 0 && !slices.Contains(proseTags, tag):
			z.NextIsNotRawText()
			raw = html.EscapeString(raw)
		}
		b.WriteString(raw)
	}
}
