package page

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/ipynb"
)

// renderCell returns the current cell, or nil if it shows nothing. prose is its
// parsed source, if it is Markdown.
func (r *renderer) renderCell(prose *html.Node) *html.Node {
	if r.cell.HasTag("remove-cell") && !r.cell.HasTag("thumbnail") {
		return nil
	}
	switch r.cell.Type {
	case ipynb.Code:
		return r.renderCode()
	case ipynb.Markdown:
		return r.applyTags(r.decorate(prose), "input", "cell")
	case ipynb.Raw:
		return r.applyTags(r.renderRaw(), "input", "cell")
	}
	r.warnf("gridbook does not know cells of the type %q, and shows this one as plain text", r.cell.Type)
	return r.applyTags(verbatim(r.cell.Source), "input", "cell")
}

func (r *renderer) renderCode() *html.Node {
	cell := element("div", "class", "cell")
	if strings.TrimSpace(r.cell.Source) != "" {
		add(cell, r.applyTags(codeBlock(r.nb.Language(), r.cell.Source), "input", "code"))
	}
	if !r.cell.HasTag("remove-output") {
		add(cell, r.applyTags(r.renderOutputs(), "output", "output"))
	}
	if cell.FirstChild == nil {
		return nil
	}
	return cell
}

// renderRaw follows nbconvert: a raw cell is for the format that it names.
func (r *renderer) renderRaw() *html.Node {
	format, _ := r.cell.Metadata["raw_mimetype"].(string)
	older, _ := r.cell.Metadata["format"].(string)
	switch format = cmp.Or(format, older); format {
	case "text/html":
		return r.renderHTML(r.cell.Source)
	case "text/markdown":
		return r.decorate(r.parseMarkdown(r.cell.Source))
	case "", "text/plain":
		if isFrontMatter := strings.HasPrefix(r.cell.Source, "---\n"); isFrontMatter {
			return nil
		}
		return verbatim(r.cell.Source)
	}
	if strings.TrimSpace(r.cell.Source) != "" {
		r.warnf("this raw cell is for %s, and is left out of the page", format)
	}
	return nil
}

// verbatim returns text as it is, or nil if it is blank.
func verbatim(text string) *html.Node {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return add(element("pre", "class", "raw", "tabindex", "0"), textNode(text))
}

// applyTags folds or drops a part of the current cell, as Jupyter Book's tags say,
// and folds one that was collapsed in JupyterLab.
func (r *renderer) applyTags(n *html.Node, part, label string) *html.Node {
	switch {
	case n == nil, r.cell.HasTag("remove-" + part):
		return nil
	case r.cell.HasTag("hide-" + part), collapsed(r.cell, part):
		if r.cell.Type != ipynb.Code {
			label = "contents"
		}
		return add(r.fold(label), n)
	}
	return n
}

func (r *renderer) fold(label string) *html.Node {
	return add(element("details", "class", "fold"), add(element("summary"), r.label(label)))
}

// collapsed reports whether JupyterLab opens a cell with its input or output collapsed.
func collapsed(c ipynb.Cell, part string) bool {
	state, _ := c.Metadata["jupyter"].(map[string]any)
	switch part {
	case "input":
		return state["source_hidden"] == true
	case "output":
		if older, ok := c.Metadata["collapsed"].(bool); ok { // which wins where they differ
			return older
		}
		return state["outputs_hidden"] == true
	}
	return false
}

// sections is a page's body while it is filled.
type sections struct {
	root *html.Node
	open []section // the collapsed sections that the next cell is in, outermost first
}

// A section is the cells under a heading, up to the next one of that level.
type section struct {
	level int
	fold  *html.Node
	after *html.Node // what holds the heading
}

// page returns the cells one below another.
func (r *renderer) page(cells []renderedCell) *html.Node {
	body := sections{root: element("div")}
	for _, c := range cells {
		r.place(&body, c)
	}
	return body.root
}

// place puts a cell at the end of the body. The cells under a heading that was
// collapsed in JupyterLab are folded.
func (r *renderer) place(body *sections, c renderedCell) {
	n, level := c.node, c.level
	if n == nil {
		return
	}
	for len(body.open) > 0 && level <= body.open[len(body.open)-1].level {
		body.open = body.open[:len(body.open)-1]
	}
	parent := body.root
	if len(body.open) > 0 {
		s := body.open[len(body.open)-1]
		if parent = s.fold; parent.Parent == nil { // A section with no cells shows no fold.
			add(s.after.Parent, parent)
		}
	}
	add(parent, n)
	if level != noHeading && c.Metadata["jp-MarkdownHeadingCollapsed"] == true {
		body.open = append(body.open, section{level, r.fold("contents"), n})
	}
}

const noHeading = 7

// headingLevel returns the level of the highest heading in prose, which may be nil.
func headingLevel(prose *html.Node) int {
	level := noHeading
	if prose != nil {
		for _, h := range find(prose, headingTags...) {
			level = min(level, levelOf(h))
		}
	}
	return level
}

// markLive returns what stands for the current cell in a live page. n is what a
// static page has, or nil.
func (r *renderer) markLive(n *html.Node) *html.Node {
	c := r.cell
	// An empty cell is room to work in.
	if n == nil && c.Type == ipynb.Code && strings.TrimSpace(c.Source) == "" && !c.HasTag("remove-input") {
		n = r.applyTags(add(element("div", "class", "cell"), codeBlock("go", "")), "cell", "cell")
	}
	if n != nil {
		setAttr(n, "data-gridbook-cell", c.ID)
	}
	return n
}
