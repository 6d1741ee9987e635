package grade

import (
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"gridbook/internal/lazy"
	"gridbook/internal/notebook/assignment"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/page"
)

// isCode reports whether a question's answer is code, and not prose.
func (q *question) isCode() bool { return q.Cell.Type == ipynb.Code }

// statement returns the prose that asks a question, as HTML.
func (m *marker) statement(q *assignment.Question) template.HTML {
	if q.Statement == "" {
		return ""
	}
	c := ipynb.Cell{Type: ipynb.Markdown, Source: q.Statement}
	// The question's own cell, or the nearest above that has pictures, is the one that may have asked it.
	for _, above := range m.teacher.Cells {
		if above.Number <= q.Cell.Number && above.Attachments != nil {
			c.Attachments = above.Attachments
		}
	}
	return page.Prose(c, m.Engine.Dir)
}

// showWritten returns a written answer as Jupyter shows it. Where that may hide some of it, the text follows.
func showWritten(q *question, written string, pictures map[string]ipynb.Bundle) template.HTML {
	if written == "" {
		return ""
	} else if q.isCode() {
		return "<pre>" + codeHTML(written) + "</pre>"
	}
	shown := page.UntrustedProse(ipynb.Cell{Type: ipynb.Markdown, Source: written, Attachments: pictures})
	if mayHide().MatchString(written) {
		shown += template.HTML(`<details><summary>As typed</summary><pre>` + template.HTMLEscapeString(written) +
			`</pre></details>`)
	}
	return shown
}

// dropPictures keeps large pictures out of the index, which has the whole class's answers.
func (s *student) dropPictures() {
	const largest = 1 << 20
	for i, mk := range s.Marks {
		if len(mk.Shown) > largest {
			s.Marks[i].Shown = showWritten(mk.question, mk.Written+"\n\n*The pictures are on the student's page.*", nil)
		}
	}
}

// mayHide matches the start of HTML, and the definition of a link.
var mayHide = lazy.Regexp(`<[A-Za-z!?/]|\]:`)

// gatherPictures returns the pictures that are pasted in a notebook, by name. Jupyter may call
// different pictures in two cells "image.png", so it renames the later ones, in their cells too.
func gatherPictures(nb *ipynb.Notebook) map[string]ipynb.Bundle {
	pictures := map[string]ipynb.Bundle{}
	for i, c := range nb.Cells {
		for _, name := range slices.Sorted(maps.Keys(c.Attachments)) {
			picture, free := c.Attachments[name], name
			if other, taken := pictures[name]; taken && !reflect.DeepEqual(other, picture) {
				free = fmt.Sprintf("cell%d-%s", i+1, name)
				renamer := strings.NewReplacer("attachment:"+name, "attachment:"+free,
					"attachment:"+url.PathEscape(name), "attachment:"+url.PathEscape(free))
				nb.Cells[i].Source = renamer.Replace(nb.Cells[i].Source)
			}
			pictures[free] = picture
		}
	}
	return pictures
}
