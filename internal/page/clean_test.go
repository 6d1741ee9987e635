package page_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"
)

// activeContent returns the first thing in a page's body that a browser would run
// or obey, or "".
func activeContent(body string) string {
	root, err := html.Parse(strings.NewReader("<!DOCTYPE html><body><main>" + body))
	if err != nil {
		return "" // nested more deeply than the parser goes
	}
	active := strings.Fields(`script style embed object iframe frame meta base link form input noscript
		foreignObject animate set template`)
	for n := range root.Descendants() {
		if n.Type == html.ElementNode && slices.Contains(active, n.Data) {
			return "<" + n.Data + ">"
		}
		for _, a := range n.Attr {
			// A browser skips spaces and controls before an address, and line ends and tabs in it.
			address := strings.TrimLeftFunc(strings.ToLower(a.Val), func(r rune) bool { return r <= ' ' })
			address = strings.NewReplacer("\n", "", "\r", "", "\t", "").Replace(address)
			isAddress := slices.Contains([]string{"href", "src", "action", "formaction", "data"}, a.Key)
			if strings.HasPrefix(a.Key, "on") || isAddress && strings.HasPrefix(address, "javascript:") {
				return a.Key + "=" + a.Val
			}
		}
	}
	return ""
}

// TestTagSoup joins the pieces on which a cleaner and a browser are likeliest to disagree.
func TestTagSoup(t *testing.T) {
	pieces := strings.Split(`<svg>|</svg>|<math>|<mtext>|<annotation encoding="text/html">|<desc>|<title>|</title>|`+
		`<style>|</style>|<script>|</script>|<iframe>|</iframe>|<textarea>|<noscript>|<table>|<td>|<p>|</p>|<b>|`+
		`<foreignObject>|<![CDATA[|]]>|<!--|-->|<!-- BEGIN SOLUTION -->|<a title="|<a href="|">|"|$|\\(|`+"`|\n\n|"+
		`javascript:f()|&#1;|&colon;|[a](|)|<img src=x onerror=f()>|<embed>|<meta>|<input>|<use href=|<image |>`, "|")
	rapid.Check(t, func(rt *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 2, 12).Draw(rt, "pieces"), "")
		body := string(render(t, prose(source)).Body)
		if found := activeContent(body); found != "" {
			rt.Fatalf("%s in:\n%s", found, body)
		}
	})
}

// FuzzMarkdown checks that no cell makes a panic, or anything active in the page.
func FuzzMarkdown(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/markdown.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		f.Add(string(file.Data))
	}
	for _, source := range []string{
		`<svg><embed src=x>`,
		`<svg><meta http-equiv=refresh content="0;url=x">`,
		`<a href="&#1;javascript:f()">a</a> [b](javascript:f()) <a href="java&#9;script:f()">c</a>`,
		`<svg><a xlink:href="javascript:f()"><set attributeName="href" to="javascript:f()"/></a></svg>`,
		`<math><mtext><table><mglyph><style><img src=x onerror=f()>`,
		`<svg><title><a title="</title><img src=x onerror=f()>">`,
		`<iframe src="javascript:f()"></iframe><svg><iframe><script>f()</script></iframe>`,
		`<a title="$" onclick="f()$">a</a> <!-- BEGIN SOLUTION --!><img src=x onerror=f()>-->`,
	} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		body := string(render(t, prose(source)).Body)
		if found := activeContent(body); found != "" {
			t.Fatalf("%s in:\n%s", found, body)
		}
	})
}
