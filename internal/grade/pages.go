package grade

import (
	"bytes"
	"context"
	"embed"
	"html/template"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"gridbook/internal/assets"
	"gridbook/internal/check"
	"gridbook/internal/display/markup"
	"gridbook/internal/host/safefile"
	"gridbook/internal/notebook"
	"gridbook/internal/page/highlight"
)

//go:embed web
var web embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"number":  number,
		"code":    func(source string) template.HTML { return template.HTML(highlight.Code("go", source)) },
		"verdict": func(v check.Verdict) template.HTML { return template.HTML(v.HTML()) },
		"figure": func(html string) template.HTML {
			return template.HTML(strings.ReplaceAll(html, markup.Loader(), ""))
		},
	}).ParseFS(web, "web/*"))
})

func (m *marker) title() string { return filepath.Base(notebook.Stem(m.teacher.Name)) }

// writePage writes a page with the runtime that its figures need. If that cannot
// be had, the figures stay tables, and the error is for a warning.
func (m *marker) writePage(ctx context.Context, path, name string, data any) (noRuntime, err error) {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name, data); err != nil {
		return nil, err
	}
	runtime, noRuntime := m.assets.Inline(ctx, assets.Needs(page.String())...)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	page.WriteString(runtime + "</body>\n</html>\n")
	return noRuntime, safefile.Write(filepath.Join(m.Out, path), page.Bytes())
}

// A feedback is a student's page. It gets nothing of the teacher's code, of a
// hidden test but whether it passed, or of another student.
type feedback struct {
	Lesson, Student string
	Total           string // empty if nothing is marked
	OutOf           float64
	Waiting         bool
	Unread          error
	Questions       []questionFeedback
}

type questionFeedback struct {
	Name, Points  string
	OutOf         float64
	Class         string // for its colour
	Code, Written string
	Manual        bool
	Comment       string
	Outcomes      []outcome
}

func (m *marker) writeFeedback(ctx context.Context, s *student, results []result, unread error) error {
	page := feedback{Lesson: m.title(), Student: s.Name, Total: s.Total(), Unread: unread}
	for i, q := range m.questions {
		mk := s.Marks[i]
		page.OutOf, page.Waiting = page.OutOf+q.Points, page.Waiting || !mk.known
		f := questionFeedback{
			Name: q.Name, Points: mk.Points(), OutOf: q.Points, Class: mk.Class(),
			Code: results[i].answer.Code, Written: mk.Written, Manual: q.Manual, Comment: mk.Comment,
		}
		for _, o := range results[i].outcomes {
			if o.Hidden || o.State == notMarked {
				o = outcome{State: o.State, Hidden: o.Hidden}
			}
			f.Outcomes = append(f.Outcomes, o)
		}
		page.Questions = append(page.Questions, f)
	}
	// The index warns of a missing runtime, since it needs the same.
	_, err := m.writePage(ctx, filepath.Join(FeedbackDir, s.page), "feedback.html", page)
	return err
}

// earlierFeedback returns the names of the feedback pages that are no student's of this run.
// They are kept, since the teacher may have left out some hand-ins by mistake.
func (m *marker) earlierFeedback(students []*student) (left []string) {
	written := map[string]bool{}
	for _, s := range students {
		written[strings.ToLower(s.page)] = true // where case is ignored, a page keeps its first spelling
	}
	entries, _ := os.ReadDir(filepath.Join(m.Out, FeedbackDir))
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".html" && !written[strings.ToLower(name)] {
			left = append(left, name)
		}
	}
	return left
}
