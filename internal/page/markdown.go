package page

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	markdowntext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// maxPadding is how many cells the short rows of a notebook's tables may lack in
// all. Each is filled in, so a few kilobytes could otherwise ask for gigabytes.
const maxPadding = 100_000

// maxHTML returns how much HTML some Markdown may make. A long address that is
// defined once and used thousands of times would otherwise fill the memory.
func maxHTML(source string) int { return 4<<20 + 100*len(source) }

// A boundedBuilder is a strings.Builder that fails once it has no room left.
type boundedBuilder struct {
	text strings.Builder
	room int
}

func (b *boundedBuilder) Write(p []byte) (int, error) {
	if b.room -= len(p); b.room < 0 {
		return 0, io.ErrShortWrite
	}
	return b.text.Write(p)
}

// A markdownParser converts the Markdown of one notebook.
type markdownParser struct {
	goldmark.Markdown
	padding int // cells filled in so far
	tableAt int // where in its source the table starts that passed maxPadding
}

func newMarkdownParser() *markdownParser {
	const beforeTables = 199 // goldmark makes tables of paragraphs at priority 200
	m := new(markdownParser)
	m.Markdown = goldmark.New(
		goldmark.WithExtensions(extension.GFM),
		goldmark.WithParserOptions(parser.WithParagraphTransformers(util.Prioritized(m, beforeTables))),
		goldmark.WithRendererOptions(markdownhtml.WithUnsafe()), // HTML is cleaned afterwards
	)
	return m
}

// Transform counts the cells that a paragraph will lack if it is a table, and drops
// it once there are too many.
func (m *markdownParser) Transform(paragraph *ast.Paragraph, reader markdowntext.Reader, _ parser.Context) {
	lines, columns := paragraph.Lines(), 0
	for i := 1; i < lines.Len() && m.padding <= maxPadding; i++ {
		segment := lines.At(i)
		line := segment.Value(reader.Source())
		cells := bytes.Count(bytes.Trim(line, "| \t\n"), []byte("|")) + 1
		if columns > 0 {
			m.padding += max(columns-cells, 0)
		} else if isRule := len(bytes.Trim(line, "|-: \t\n")) == 0 && bytes.ContainsRune(line, '-'); isRule {
			columns, m.tableAt = cells, lines.At(i-1).Start
		}
	}
	if m.padding > maxPadding {
		paragraph.Parent().RemoveChild(paragraph.Parent(), paragraph)
	}
}

// parseMarkdown returns a div that holds GitHub's Markdown with Jupyter's maths.
// As in Jupyter, HTML is allowed in it and scripts and style sheets are not.
func (r *renderer) parseMarkdown(source string) *html.Node {
	source = text.UnixLines(source)
	source, maths := extractMaths(source, scanMarkdown(source))
	markup := boundedBuilder{room: maxHTML(source)}
	if err := r.markdown.Convert([]byte(source), &markup); err != nil {
		r.refuse(1, "its Markdown makes over 100 times as much HTML: use a long link or picture less often")
		markup.text.Reset()
	}
	if r.markdown.padding > maxPadding && r.err == nil {
		line := 1
		if r.cell.Type == ipynb.Markdown {
			line += strings.Count(maths.written(source[:r.markdown.tableAt]), "\n")
		}
		r.refuse(line, "with this table, short rows lack more than %d cells: give each row all its cells", maxPadding)
	}
	root := r.parseInto(element("div", "class", "prose"), clean(markup.text.String()))
	maths.restore(root)
	makeStatic(root)
	return root
}

// parseInto parses markup as a browser would inside parent, and returns parent.
// Whatever the markup leaves open is closed there, so it cannot break the page.
func (r *renderer) parseInto(parent *html.Node, markup string) *html.Node {
	nodes, err := html.ParseFragment(strings.NewReader(markup), element("div"))
	if err != nil {
		r.warnf("its HTML is shown as text: %v", err) // nested too deeply
		return add(parent, add(element("pre"), textNode(markup)))
	}
	for _, n := range find(add(parent, nodes...), "plaintext") { // which no tag can close
		n.Data, n.DataAtom = "pre", atom.Pre
	}
	return parent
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
