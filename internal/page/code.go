package page

import (
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/page/highlight"
)

// codeBlock returns highlighted code, with its solutions and stubs marked.
func codeBlock(language, source string) *html.Node {
	source = strings.TrimLeft(strings.TrimRight(strings.ReplaceAll(source, "\r\n", "\n"), " \t\n"), "\n")
	coloured := func(class, lines string) *html.Node {
		if lines == "" {
			return nil
		}
		return add(element("span", "class", class), rawNode(highlight.Code(language, lines)))
	}
	code := element("code")
	at := 0
	for _, span := range edition.Spans(source) {
		add(code, rawNode(highlight.Code(language, source[at:span.Start])))
		if lines := source[span.Start:span.End]; span.Stub {
			end := len(lines)
			if i := strings.Index(lines, "\n"); i >= 0 {
				end = i + 1
			}
			add(code, add(coloured("stub", lines[:end]), coloured("unwritten", lines[end:])))
		} else {
			add(code, coloured("solution", lines))
		}
		at = span.End
	}
	add(code, rawNode(highlight.Code(language, source[at:])))
	block := element("div", "class", "code")
	if strings.Count(source, "\n") > 16 {
		setAttr(block, "data-long", "") // it may be split between printed pages
	}
	return add(block, add(element("pre", "tabindex", "0"), code))
}
