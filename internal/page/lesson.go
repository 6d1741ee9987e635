// Package page turns notebooks into self-contained HTML pages. It runs no code.
//
// Render makes a Lesson of each notebook, and a Site puts the lessons in pages
// that lead to one another. A [Format] makes it a deck or a worksheet instead, from
// the same rendered cells. The pages' templates, styles and scripts are in web.
//
// A page shows what JupyterLab shows, or its Lesson has a warning. Maths is lifted
// out of Markdown before that is parsed, as Jupyter does it, and the HTML is then
// cleaned. All later steps work on a parsed tree, so that unbalanced markup cannot
// break a page. An output's HTML is trusted, scripts and all.
package page

import (
	"cmp"
	"context"
	"fmt"
	"html/template"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/ipynb"
)

// A Format is a form in which a lesson is shown. Its value names its template.
type Format string

// The formats.
const (
	Page      Format = ""
	Slides    Format = "slides"
	Worksheet Format = "worksheet"
)

// A Lesson is a notebook as HTML, with what the pages around it need to know.
type Lesson struct {
	Name      string // the page's file name
	Title     string
	RichTitle template.HTML // the title with its maths and code
	Blurb     template.HTML // the first paragraph
	Picture   template.HTML // for the index; may be empty
	Excerpt   template.HTML // some code, to stand for a missing picture
	Contents  []Heading
	Body      template.HTML
	Language  language
	Format    Format

	Course, About string // the title and summary of the whole site, if the notebook gives them

	Notebook     template.URL // what the page offers to download; a deck or a worksheet offers nothing
	NotebookName string

	// Warnings say what the page lacks, or needs a network for.
	Warnings []string
}

// Href returns the address of the lesson's page from any other.
func (l *Lesson) Href() string { return relativeURL(l.Name) }

// NotebookType returns the extension of what the page offers to download, such as ".zip".
func (l *Lesson) NotebookType() string { return filepath.Ext(l.NotebookName) }

// Options say where a notebook stands.
type Options struct {
	Dir       string    // the folder that holds its pictures and linked files
	Notebooks Catalogue // all that have a page in the site
	Language  string    // a BCP 47 tag, for a notebook that has none; empty for English

	Format    Format
	Exercises *assignment.Lesson // for a worksheet: that of the teacher's notebook, which has all the points

	// Download is what the page offers. The zero value is the notebook without outputs.
	Download File

	// Points has what each exercise is worth, by the id of its answer's cell.
	Points map[string]float64

	// Live, if set, makes the page live. It is the HTML that package live adds to the lesson.
	Live string
}

// A renderer holds what the cells of one notebook share.
type renderer struct {
	Options
	nb       *ipynb.Notebook
	language language
	markdown *markdownParser
	embedded embeddedFiles
	cell     ipynb.Cell // the one being rendered
	warnings []string
	err      error // the first limit that was passed
}

// Render returns the lesson for a notebook and the outputs stored in it. It fails
// if the notebook is past a limit, and as soon as ctx ends.
func Render(ctx context.Context, nb *ipynb.Notebook, options Options) (*Lesson, error) {
	// A parser cannot be stopped within a cell, so it is left to reach the cell's end.
	var lesson *Lesson
	done := make(chan error, 1)
	go func() {
		r := &renderer{Options: options, nb: nb, markdown: newMarkdownParser()}
		var err error
		lesson, err = r.render(ctx)
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return lesson, err
	}
}

func (r *renderer) render(ctx context.Context) (*Lesson, error) {
	r.language = newLanguage(cmp.Or(r.nb.Setting("lang"), r.Language))
	var cells []renderedCell
	var macros []*html.Node
	var thumbnail *html.Node
	err := r.eachCell(ctx, func() {
		warned := len(r.warnings)
		var prose *html.Node
		if r.cell.Type == ipynb.Markdown {
			prose = r.parseMarkdown(r.cell.Source)
			macros = append(macros, definitions(prose)...)
		}
		switch kind := r.cell.SlideType(); {
		case r.Format == Slides && kind == ipynb.Skip, r.Format == Worksheet && kind == ipynb.Notes:
			return
		case r.Format == Slides && !slices.Contains(slideTypes, kind):
			r.refuse(1, "found the slide type %q, expected slide, subslide, fragment, skip, notes or -", kind)
		}
		n := r.renderCell(prose)
		if thumbnail == nil && r.cell.HasTag("thumbnail") {
			thumbnail = n
		}
		n = r.applyTags(n, "cell", "cell")
		if points, isExercise := r.Points[r.cell.ID]; isExercise && n != nil {
			setAttr(n, "data-points", fmt.Sprintf(r.language.Word("points"), math.Round(points*100)/100))
		}
		if r.Live != "" {
			n = r.markLive(n)
		}
		cells = append(cells, renderedCell{r.cell, n, headingLevel(prose), r.warnings[warned:]})
	})
	if err != nil {
		return nil, err
	}
	var body *html.Node
	switch {
	case r.Format == Page, Name(r.nb.Name) == IndexName:
		return r.finish(r.page(cells), thumbnail)
	case r.Format == Slides:
		body = r.deck(cells)
	default:
		body = r.worksheet(cells)
	}
	keepMacros(body, macros)
	return r.finish(body, thumbnail)
}

// A renderedCell is a cell with its HTML, which is nil if it shows nothing.
type renderedCell struct {
	ipynb.Cell
	node     *html.Node
	level    int // of its highest heading
	warnings []string
}

// untitled returns the title of a lesson that has no heading.
func (r *renderer) untitled() string {
	return cmp.Or(r.nb.Setting("title"), strings.TrimSuffix(Name(r.nb.Name), ".html"))
}

// eachCell makes each cell the current one in turn, and calls do.
func (r *renderer) eachCell(ctx context.Context, do func()) error {
	for _, c := range r.nb.Cells {
		if ctx.Err() != nil || r.err != nil {
			break
		}
		r.cell = c
		do()
	}
	return cmp.Or(ctx.Err(), r.err)
}

// finish makes the lesson from its rendered cells.
func (r *renderer) finish(body, thumbnail *html.Node) (*Lesson, error) {
	macros := definitions(body)
	l := &Lesson{
		Name:     Name(r.nb.Name),
		Language: r.language,
		Format:   r.Format,
		Course:   r.nb.Setting("gridbook", "course"),
		About:    r.nb.Setting("gridbook", "about"),
		Picture:  picture(thumbnail, body),
		Excerpt:  excerpt(body),
		Blurb:    quote(blurb(body), macros),
		Warnings: r.warnings,
	}
	title, contents := r.outline(body, r.untitled())
	l.Title, l.RichTitle, l.Contents = textWithMaths(title, readable), quote(title, macros), contents
	if r.Format == Page {
		keepWithQuestions(body)
	}
	shareRepeatedFiles(body)
	l.Body = template.HTML(serialise(children(body)...) + r.Live)
	if r.Format != Page {
		return l, nil
	}

	download, mime := r.Download, "application/octet-stream"
	if download.Name == "" {
		clean, err := r.nb.WithoutOutputs().Marshal()
		if err != nil {
			return nil, err
		}
		download, mime = File{strings.TrimSuffix(l.Name, ".html") + ".ipynb", clean}, "application/x-ipynb+json"
	}
	l.Notebook, l.NotebookName = template.URL(dataURL(mime, download.Data)), download.Name
	return l, nil
}

// warnf notes what the page lacks of the current cell, once.
func (r *renderer) warnf(format string, args ...any) {
	warning := fmt.Sprintf("%s: cell %d: %s", r.nb.Where(r.cell, 1), r.cell.Number, fmt.Sprintf(format, args...))
	if n := len(r.warnings); n == 0 || r.warnings[n-1] != warning {
		r.warnings = append(r.warnings, warning)
	}
}

// refuse fails the rendering at a line of the current cell.
func (r *renderer) refuse(line int, format string, args ...any) {
	if r.err == nil {
		r.err = r.nb.Errorf(r.cell, line, format, args...)
	}
}

func (r *renderer) label(key string) *html.Node { return rawNode(string(r.language.Label(key))) }
