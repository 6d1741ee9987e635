package edition

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"gridbook/internal/notebook/ipynb"
)

// findComments returns the start and end of each comment in Markdown, in order. A page
// does not show them, so a student's notebook must not have them either.
func findComments(source string) (comments [][2]int, f *fault) {
	if !strings.Contains(source, "<!--") && !strings.Contains(source, "]:") {
		return nil, nil
	}
	inHTML := func(start, end int) {
		for {
			open := strings.Index(source[start:end], "<!--")
			if open < 0 {
				return
			}
			start += open
			length := strings.Index(source[start+len("<!"):end], "-->")
			if length < 0 {
				f = faultf(start, `this comment is not closed: expected "-->" in this cell`)
				return
			}
			next := start + len("<!") + length + len("-->")
			comments, start = append(comments, [2]int{start, next}), next
		}
	}
	tree := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.RawHTML:
			inHTML(extent(n.Segments))
		case *ast.HTMLBlock:
			// A comment that opens in a block of HTML goes on past the blank line that ends the block.
			start, end := extent(n.Lines())
			if n.HasClosure() {
				end = n.ClosureLine.Stop
			}
			if last := strings.LastIndex(source[:end], "<!--"); last >= start {
				if length := strings.Index(source[last:], "-->"); length >= 0 {
					end = max(end, last+length+len("-->"))
				}
			}
			inHTML(start, end)
		case *ast.LinkReferenceDefinition: // as in "[//]: # (a comment)"
			if address := string(n.Destination); n.Title != nil && (address == "#" || address == "") {
				start, end := extent(n.Lines())
				comments = append(comments, [2]int{start, end})
			}
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(comments, func(a, b [2]int) int { return a[0] - b[0] })
	return comments, f
}

func extent(lines *text.Segments) (start, end int) {
	if lines.Len() == 0 {
		return 0, 0
	}
	return lines.At(0).Start, lines.At(lines.Len() - 1).Stop
}

// withoutComments returns a Markdown cell without its comments. One on lines of its own
// leaves a blank line, so that what it parted stays apart.
func withoutComments(c ipynb.Cell) ipynb.Cell {
	comments, _ := findComments(c.Source)
	if comments == nil {
		return c
	}
	var b strings.Builder
	var lines []int
	at := 0
	lineAt := func(offset int) int { return min(strings.Count(c.Source[:offset], "\n")+1, len(c.Lines)) }
	for _, comment := range append(comments, [2]int{len(c.Source), len(c.Source)}) {
		if comment[0] < at {
			continue // it lies in the last
		}
		b.WriteString(c.Source[at:comment[0]])
		if at == 0 {
			lines = append(lines, c.Lines[:lineAt(0)]...)
		}
		lines = append(lines, c.Lines[lineAt(at):lineAt(comment[0])]...)
		at = comment[1]
	}
	c.Source, c.Lines = b.String(), lines
	return c
}
