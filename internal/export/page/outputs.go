package page

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/display/markup"
	"gridbook/internal/export/highlight"
	"gridbook/internal/notebook/ipynb"
)

// The elements that the browser runtime draws.
const (
	figureTag   = "gridbook-figure"
	explorerTag = "gridbook-explorer"
)

// imageTypes are the kinds of picture that a page shows, best first.
var imageTypes = [...]string{"image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp"}

// renderOutputs returns what the current cell showed, or nil.
func (r *renderer) renderOutputs() *html.Node {
	box := element("div", "class", "outputs")
	var merged []ipynb.Output
	for _, o := range r.cell.Outputs {
		merged = ipynb.AppendOutput(merged, o)
	}
	for _, o := range merged {
		switch {
		case o.Type == ipynb.Error:
			add(box, terminal("error", cmp.Or(strings.Join(o.Traceback, "\n"), o.ErrorName+": "+o.ErrorValue)))
		case o.Type != ipynb.Stream:
			add(box, r.renderDisplay(o))
		case o.Name != "stderr" && !r.cell.HasTag("remove-stdout"):
			add(box, terminal("stdout", o.Text))
		case o.Name == "stderr" && !r.cell.HasTag("remove-stderr"):
			add(box, terminal("stderr", o.Text))
		}
	}
	if box.FirstChild == nil {
		return nil
	}
	return box
}

func terminal(class, output string) *html.Node {
	output = strings.TrimRight(output, "\r\n")
	if output == "" {
		return nil
	}
	return add(element("pre", "class", "terminal "+class, "tabindex", "0"), add(element("samp"), rawNode(highlight.Terminal(output))))
}

// renderDisplay shows the richest form of an output, in JupyterLab's order.
func (r *renderer) renderDisplay(o ipynb.Output) *html.Node {
	if source := o.Data.Text("text/html"); source != "" {
		return r.renderHTML(source)
	}
	if source := o.Data.Text("text/markdown"); source != "" {
		return r.renderMarkdown(source)
	}
	if source := o.Data.Text("text/latex"); source != "" {
		return renderLaTeX(source)
	}
	if mime, address := imageURL(o.Data); address != "" {
		img := element("img", "class", "plot", "src", address, "alt", cmp.Or(o.Data.Text("text/plain"), r.language.Word("figure")))
		settings, _ := o.Metadata[mime].(map[string]any)
		for _, name := range []string{"width", "height", "alt"} {
			if v := settings[name]; v != nil {
				setAttr(img, name, fmt.Sprint(v))
			}
		}
		return img
	}
	if value, ok := o.Data["application/json"]; ok {
		var b strings.Builder
		enc := json.NewEncoder(&b)
		enc.SetEscapeHTML(false)
		enc.SetIndent("", "  ")
		if enc.Encode(value) == nil {
			return terminal("stdout", b.String())
		}
	}
	if _, ok := o.Data["text/plain"]; !ok && len(o.Data) > 0 {
		r.warnf("an output is left out, as it has no form that a page can show")
	}
	return terminal("stdout", o.Data.Text("text/plain"))
}

// renderHTML keeps scripts, as a trusted notebook does: outputs draw with them.
func (r *renderer) renderHTML(source string) *html.Node {
	source = strings.ReplaceAll(source, markup.Loader(), "") // the page holds the runtime
	root := parseInto(element("div", "class", "rich"), source)
	for _, n := range find(root, "base", "meta", "title") {
		if n.Namespace == "" { // the head of a whole document, which would speak for the page
			detach(n)
		}
	}
	scrollTables(root)
	r.embedFiles(root)
	return root
}

// renderLaTeX typesets the formulas in source, or all of it if it has no delimiters.
func renderLaTeX(source string) *html.Node {
	root := element("div", "class", "prose")
	source = strings.TrimSpace(source)
	if strings.HasPrefix(source, `\[`) && strings.HasSuffix(source, `\]`) || strings.HasPrefix(source, `\(`) && strings.HasSuffix(source, `\)`) {
		return add(root, mathsElement(source[2:len(source)-2], true))
	}
	text, maths := extractMaths(source)
	switch {
	case len(maths.list) == 0:
		return add(root, mathsElement(source, true))
	case maths.list[0].written == source:
		return add(root, mathsElement(maths.list[0].tex, true))
	}
	return add(root, maths.expand(text, true)...)
}

// imageURL returns the best picture in a bundle as a data URL, or "".
func imageURL(b ipynb.Bundle) (mime, address string) {
	for _, mime := range imageTypes {
		switch data := b.Text(mime); {
		case data == "":
		case mime == "image/svg+xml" && strings.Contains(data, "<"): // attachments are base64 even so
			if !strings.Contains(data, "xmlns=") { // which a file needs, and inline SVG does not
				data = strings.Replace(data, "<svg", `<svg xmlns="http://www.w3.org/2000/svg"`, 1)
			}
			return mime, dataURL(mime, []byte(data))
		default:
			return mime, "data:" + mime + ";base64," + strings.Join(strings.Fields(data), "")
		}
	}
	return "", ""
}
