package page

import (
	"slices"
	"strconv"
	"strings"

	"gridbook/internal/lazy"

	"golang.org/x/net/html"
)

// A formula is maths found in Markdown.
type formula struct {
	written string // with its delimiters
	tex     string // empty for an escaped dollar sign
	display bool
}

// Formulas are taken out of Markdown before it is parsed, as Jupyter does, so
// that their _, *, | and \ are not read as Markdown. Each leaves a placeholder of
// letters and digits: the mark, its index, and the mark again.
type formulas struct {
	mark string
	list []formula
}

// extractMaths follows Jupyter's rules. Maths is between $ and $, $$ and $$, \\(
// and \\), \\[ and \\], or \begin and \end. It is never in code, does not cross a
// blank line, and does not end inside braces. \$ is a dollar sign.
func extractMaths(source string, tokens []token) (string, formulas) {
	f := formulas{mark: "qmaths"}
	for strings.Contains(source, f.mark) {
		f.mark += "z"
	}
	var b strings.Builder
	copied := 0
	for len(tokens) > 0 {
		start := tokens[0].start
		var found formula
		if found, tokens = takeFormula(source, tokens); found.written == "" {
			continue
		}
		b.WriteString(source[copied:start] + f.mark + strconv.Itoa(len(f.list)) + f.mark)
		f.list, copied = append(f.list, found), start+len(found.written)
	}
	return b.String() + source[copied:], f
}

// takeFormula returns the formula that the first token starts, and the tokens after
// it. If it starts none, the formula is zero and only that token is taken.
func takeFormula(source string, tokens []token) (formula, []token) {
	opener := tokens[0]
	switch opener.kind {
	case plainDollar:
		return formula{written: opener.text}, tokens[1:]
	case reference:
		return formula{written: opener.text, tex: opener.text}, tokens[1:]
	}
	if opener.text == "$$" && strings.HasPrefix(source[opener.end:], "$$") { // Neither half opens a formula.
		return formula{}, tokens[2:]
	}
	last := closerOf(tokens)
	if last < 0 {
		return formula{}, tokens[1:]
	}
	closer, rest := tokens[last], tokens[last+1:]
	if opener.text == "$" && closer.text == "$$" {
		// In $a$$b$, the second half of $$ opens the next formula.
		closer.end--
		rest = tokens[last:]
		rest[0] = token{delimiter, "$", closer.end, closer.end + 1}
	}

	f := formula{
		written: source[opener.start:closer.end],
		tex:     source[opener.end:closer.start],
		display: opener.text != "$" && opener.text != `\\(`,
	}
	if isEnvironment := closingDelimiters[opener.text] == ""; isEnvironment {
		f.tex = f.written // \begin and \end are TeX themselves
	}
	if strings.Contains(f.tex, "\n") && inQuotation(source, opener.start) {
		f.tex = quoteMargin().ReplaceAllString(f.tex, "\n")
	}
	return f, rest
}

// quoteMargin matches the marks that carry a quotation on to another line.
var quoteMargin = lazy.Regexp(`\n[ \t]*>[ \t>]*`)

// inQuotation reports whether the line that holds an offset is quoted.
func inQuotation(source string, offset int) bool {
	line := source[strings.LastIndex(source[:offset], "\n")+1:]
	return strings.HasPrefix(strings.TrimLeft(line, " \t"), ">")
}

// restore puts the formulas back: as maths in text, and as they were written in
// code and in attributes.
func (f formulas) restore(root *html.Node) {
	var texts []*html.Node
	for n := range root.Descendants() {
		for i, a := range n.Attr {
			if strings.Contains(a.Val, f.mark) {
				n.Attr[i].Val = f.written(a.Val)
			}
		}
		if n.Type == html.TextNode && strings.Contains(n.Data, f.mark) {
			texts = append(texts, n)
		}
	}
	for _, n := range texts {
		replace(n, f.expand(n.Data, !inside(n, "code", "pre", "svg"))...)
	}
}

// written returns text with its formulas as they were written.
func (f formulas) written(text string) string {
	return textOf(add(element("span"), f.expand(text, false)...))
}

// expand returns text with its placeholders filled in. Split at the mark, every
// second part is a formula's index.
func (f formulas) expand(text string, typeset bool) []*html.Node {
	var nodes []*html.Node
	for i, part := range strings.Split(text, f.mark) {
		index, err := strconv.Atoi(part)
		switch {
		case i%2 == 0 || err != nil || index < 0 || index >= len(f.list):
			nodes = append(nodes, textNode(part))
		case !typeset:
			nodes = append(nodes, textNode(f.list[index].written))
		case f.list[index].tex == "":
			nodes = append(nodes, textNode("$"))
		default:
			nodes = append(nodes, mathsElement(f.list[index].tex, f.list[index].display))
		}
	}
	return nodes
}

// typesetText finds the maths in an output's HTML, where JupyterLab's MathJax does.
func typesetText(n *html.Node) {
	if n.Type == html.TextNode {
		if text, maths := extractMaths(n.Data, scanText(n.Data)); len(maths.list) > 0 {
			replace(n, maths.expand(text, true)...)
		}
		return
	}
	literal := is(n, "script", "noscript", "style", "textarea", "pre", "code", "select", "template", "svg", "math")
	custom := strings.Contains(n.Data, "-") // such an element draws its own content
	if !literal && !custom && !hasClass(n, "mathjax_ignore") {
		for _, child := range children(n) {
			typesetText(child)
		}
	}
}

// definingCommand matches the TeX that makes a macro.
var definingCommand = lazy.Regexp(`\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator)\b`)

// definitions returns the formulas under root that make macros for later ones.
func definitions(root *html.Node) []*html.Node {
	return slices.DeleteFunc(find(root, mathsTag), func(n *html.Node) bool {
		return !definingCommand().MatchString(textOf(n))
	})
}

// keepMacros puts at the start of a body, unseen, those definitions whose cells are left out of it.
func keepMacros(body *html.Node, all []*html.Node) {
	kept, unseen := definitions(body), element("div", "hidden", "")
	for _, n := range all {
		if !slices.Contains(kept, n) {
			add(unseen, n)
		}
	}
	if unseen.FirstChild != nil {
		body.InsertBefore(unseen, body.FirstChild)
	}
}

const mathsTag = "gridbook-math"

func mathsElement(tex string, display bool) *html.Node {
	n := element(mathsTag, "data-needs", "math")
	if display {
		setAttr(n, "display", "")
	}
	return add(n, textNode(tex))
}
