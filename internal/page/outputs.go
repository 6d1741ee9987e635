package page

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/display/markup"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page/highlight"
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
	for _, o := range joinStreams(r.cell.Outputs) {
		switch {
		case o.Type == ipynb.Error:
			add(box, terminal("error", cmp.Or(strings.Join(o.Traceback, "\n"), o.ErrorName+": "+o.ErrorValue)))
		case o.Type == ipynb.DisplayData, o.Type == ipynb.ExecuteResult:
			add(box, r.renderDisplay(o))
		case o.Type != ipynb.Stream:
			r.warnf("an output of the type %q is left out, as gridbook does not know it", o.Type)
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

// joinStreams returns the outputs with each run of text on one stream as one.
func joinStreams(outputs []ipynb.Output) []ipynb.Output {
	var joined []ipynb.Output
	for len(outputs) > 0 {
		o := outputs[0]
		texts := []string{o.Text}
		for _, next := range outputs[1:] {
			if o.Type != ipynb.Stream || next.Type != ipynb.Stream || next.Name != o.Name {
				break
			}
			texts = append(texts, next.Text)
		}
		o.Text = strings.Join(texts, "")
		joined, outputs = append(joined, o), outputs[len(texts):]
	}
	return joined
}

func terminal(class, output string) *html.Node {
	output = strings.TrimRight(output, "\r\n")
	if output == "" {
		return nil
	}
	text := add(element("samp"), rawNode(highlight.Terminal(output)))
	return add(element("pre", "class", "terminal "+class, "tabindex", "0"), text)
}

// renderDisplay shows the richest form of an output, in JupyterLab's order.
func (r *renderer) renderDisplay(o ipynb.Output) *html.Node {
	if source := cmp.Or(o.Data.Text("application/javascript"), o.Data.Text("text/javascript")); source != "" {
		return renderScript(source)
	}
	if source := o.Data.Text("text/html"); source != "" {
		return r.renderHTML(source)
	}
	if source := o.Data.Text("text/markdown"); source != "" {
		return r.decorate(r.parseMarkdown(source))
	}
	if source := o.Data.Text("text/vnd.mermaid"); source != "" {
		return diagram(source)
	}
	if source := o.Data.Text("text/latex"); source != "" {
		return renderLaTeX(source)
	}
	if mime, address := imageURL(o.Data); address != "" {
		alt := cmp.Or(o.Data.Text("text/plain"), r.language.Word("figure"))
		img := element("img", "class", "plot", "src", address, "alt", alt)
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
	r.warnOfRicherForms(o.Data)
	return terminal("stdout", o.Data.Text("text/plain"))
}

// warnOfRicherForms says which forms of an output, such as a widget, a page cannot show.
func (r *renderer) warnOfRicherForms(b ipynb.Bundle) {
	richer := slices.DeleteFunc(slices.Sorted(maps.Keys(b)), func(mime string) bool {
		return mime == "text/plain" || b[mime] == ""
	})
	switch {
	case len(richer) == 0:
	case b.Text("text/plain") == "":
		r.warnf("an output is left out, as a page cannot show %s", strings.Join(richer, " or "))
	default:
		r.warnf("an output is shown as plain text, as a page cannot show %s", strings.Join(richer, " or "))
	}
}

// renderScript returns an output that runs JavaScript. The source is an attribute,
// where no text can end the element early.
func renderScript(source string) *html.Node {
	runner, _ := web.ReadFile("web/output.js") // It is embedded.
	script := add(element("script", "data-source", source), textNode("{\n"+string(runner)+"}"))
	return add(element("div", "class", "rich"), script)
}

// renderHTML keeps scripts, as a trusted notebook does: outputs draw with them.
func (r *renderer) renderHTML(source string) *html.Node {
	source = strings.ReplaceAll(source, markup.Loader(), "") // the page holds the runtime
	root := r.parseInto(element("div", "class", "rich"), source)
	for _, n := range find(root, "base", "meta", "title") {
		if n.Namespace == "" { // the head of a whole document, which would speak for the page
			detach(n)
		}
	}
	r.language.translate(root)
	typesetText(root)
	scrollTables(root)
	r.embedFiles(root)
	return root
}

// renderLaTeX typesets the formulas in source, or all of it if it has no delimiters.
func renderLaTeX(source string) *html.Node {
	root := element("div", "class", "prose")
	source = strings.TrimSpace(source)
	text, maths := extractMaths(source, scanText(source))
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

// Output returns one output as the element that a page in a language would hold for it, or "".
// A live page draws with it what a student's cell gives.
func Output(o ipynb.Output, language string) string {
	c := ipynb.Cell{Type: ipynb.Code, Outputs: []ipynb.Output{o}}
	r := &renderer{nb: ipynb.New(c), cell: c, language: newLanguage(language), markdown: newMarkdownParser()}
	box := r.renderOutputs()
	switch {
	case r.err != nil:
		return serialise(terminal("error", "This output cannot be shown: "+r.err.Error()))
	case box == nil:
		return ""
	}
	return serialise(children(box)...)
}
