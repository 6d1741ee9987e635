// Package page turns notebooks into self-contained HTML pages. It runs no code.
//
// Render makes a Lesson of each notebook, and a Site puts the lessons in pages
// that lead to one another. The pages' templates, styles and script are in web.
package page

import (
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"path/filepath"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/ipynb"
)

// A Lesson is a notebook as HTML, with what the pages around it need to know.
type Lesson struct {
	Name     string // the page's file name
	Title    string
	Blurb    template.HTML // the first paragraph
	Picture  template.HTML // for the index; may be empty
	Excerpt  template.HTML // some code, to stand for a missing picture
	Contents []Heading
	Body     template.HTML
	Language language

	Course, About string // the title and summary of the whole site, if the notebook gives them

	Notebook     template.URL // the notebook without outputs
	NotebookName string

	// Warnings say what the page lacks, or needs a network for.
	Warnings []string
}

// Href returns the address of the lesson's page from any other.
func (l *Lesson) Href() string { return relativeURL(l.Name) }

func relativeURL(name string) string { return (&url.URL{Path: name}).String() }

// Name returns the name of the page for a notebook's file.
func Name(notebook string) string {
	name := filepath.Base(notebook)
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".ipynb") {
		name = strings.TrimSuffix(name, ext)
	}
	if strings.EqualFold(name, "index") {
		return IndexName
	}
	return name + ".html"
}

// Options say where a notebook stands.
type Options struct {
	Dir      string   // the folder that its relative links start from
	Pages    []string // the names of all the site's pages
	Language string   // a BCP 47 tag, for a notebook that has none; empty to guess
}

// A renderer holds what the cells of one notebook share.
type renderer struct {
	Options
	nb       *ipynb.Notebook
	language language
	cell     ipynb.Cell // the one being rendered
	warnings []string
}

// Render returns the lesson for a notebook and the outputs stored in it.
func Render(nb *ipynb.Notebook, options Options) (*Lesson, error) {
	clean, err := nb.WithoutOutputs().Marshal()
	if err != nil {
		return nil, err
	}
	prose := make([]*html.Node, len(nb.Cells))
	var words strings.Builder
	for i, c := range nb.Cells {
		if c.Type == ipynb.Markdown {
			prose[i] = parseMarkdown(c.Source)
			words.WriteString(textOf(prose[i], "code", mathsTag) + "\n")
		}
	}
	r := &renderer{Options: options, nb: nb, language: newLanguage(cmp.Or(nb.Setting("lang"), options.Language), words.String())}

	body := element("div")
	var tagged *html.Node
	for i, c := range nb.Cells {
		r.cell = c
		n := r.renderCell(prose[i])
		if n != nil && tagged == nil && c.HasTag("thumbnail") {
			tagged = n
		}
		add(body, r.applyTags(n, "cell", "cell"))
	}

	l := &Lesson{
		Name:     Name(nb.Name),
		Language: r.language,
		Course:   nb.Setting("gridbook", "course"),
		About:    nb.Setting("gridbook", "about"),
		Notebook: template.URL(dataURL("application/x-ipynb+json", clean)),
		Picture:  picture(tagged, body),
		Excerpt:  excerpt(body),
		Blurb:    blurb(body),
		Warnings: r.warnings,
	}
	stem := strings.TrimSuffix(l.Name, ".html")
	l.NotebookName = stem + ".ipynb"
	l.Title, l.Contents = r.outline(body, cmp.Or(nb.Setting("title"), stem))
	l.Body = template.HTML(serialise(children(body)...))
	return l, nil
}

func (r *renderer) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf("%s: cell %d: %s", r.nb.Name, r.cell.Number, fmt.Sprintf(format, args...)))
}

func (r *renderer) label(key string) *html.Node { return rawNode(string(r.language.Label(key))) }

// renderCell returns the current cell, or nil if it shows nothing. prose is its
// parsed source, if it is Markdown.
func (r *renderer) renderCell(prose *html.Node) *html.Node {
	c := r.cell
	switch {
	case c.HasTag("remove-cell") && !c.HasTag("thumbnail"):
		return nil
	case c.Type == ipynb.Markdown:
		r.decorate(prose)
		r.embedFiles(prose)
		return r.applyTags(prose, "input", "cell")
	case c.Type == ipynb.Raw:
		return r.applyTags(r.renderRaw(), "input", "cell")
	}
	cell := element("div", "class", "cell")
	if strings.TrimSpace(c.Source) != "" {
		add(cell, r.applyTags(codeBlock(r.nb.Language(), c.Source), "input", "code"))
	}
	if !c.HasTag("remove-output") {
		add(cell, r.applyTags(r.renderOutputs(), "output", "output"))
	}
	if cell.FirstChild == nil {
		return nil
	}
	return cell
}

// applyTags folds or drops a part of the current cell, as Jupyter Book's tags say.
func (r *renderer) applyTags(n *html.Node, part, label string) *html.Node {
	switch {
	case n == nil, r.cell.HasTag("remove-" + part):
		return nil
	case r.cell.HasTag("hide-" + part):
		if r.cell.Type != ipynb.Code {
			label = "contents"
		}
		return add(element("details", "class", "fold"), add(element("summary"), r.label(label)), n)
	}
	return n
}

// renderRaw follows nbconvert: a raw cell is for the format that it names.
func (r *renderer) renderRaw() *html.Node {
	format, _ := r.cell.Metadata["raw_mimetype"].(string)
	if format == "" {
		format, _ = r.cell.Metadata["format"].(string)
	}
	switch {
	case format == "text/html":
		return r.renderHTML(r.cell.Source)
	case format == "text/markdown":
		return r.renderMarkdown(r.cell.Source)
	case format != "", strings.TrimSpace(r.cell.Source) == "", strings.HasPrefix(r.cell.Source, "---\n"): // or it is front matter
		return nil
	}
	return add(element("pre", "class", "raw", "tabindex", "0"), textNode(r.cell.Source))
}

func (r *renderer) renderMarkdown(source string) *html.Node {
	prose := parseMarkdown(source)
	r.decorate(prose)
	r.embedFiles(prose)
	return prose
}
