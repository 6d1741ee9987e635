package grade

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gridbook/internal/assets"
	"gridbook/internal/check"
	"gridbook/internal/display/markup"
	"gridbook/internal/grade/table"
	"gridbook/internal/host/safefile"
	"gridbook/internal/lazy"
	"gridbook/internal/notebook"
	"gridbook/internal/page/highlight"
)

//go:embed web
var web embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"number":   table.Number,
		"optional": optional,
		"code":     codeHTML,
		"verdict":  func(v check.Verdict) template.HTML { return template.HTML(v.HTML()) },
		"figure": func(html string) template.HTML {
			return template.HTML(strings.ReplaceAll(html, markup.Loader(), ""))
		},
	}).ParseFS(web, "web/*"))
})

func codeHTML(source string) template.HTML { return template.HTML(highlight.Code("go", source)) }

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
// hidden test but whether it and its subtasks passed, or of another student.
type feedback struct {
	Lesson, Student string
	Total           string // empty if nothing is marked
	OutOf           float64
	Waiting         bool
	Absent          bool
	Unread          error
	Questions       []questionFeedback
}

type questionFeedback struct {
	Name, Points string
	Earned       string // if the teacher has changed the points
	OutOf        float64
	Class        string // for its colour
	Asked, Shown template.HTML
	Code         string
	Manual       bool
	Comment      string
	Outcomes     []outcome
}

func (m *marker) writeFeedback(ctx context.Context, s *student, results []result, unread error) error {
	if s.HandIn == nil && !slices.ContainsFunc(s.Marks, func(mk mark) bool { return mk.known || mk.Comment != "" }) {
		s.Page = ""
		return nil
	}
	page := feedback{
		Lesson: m.title(), Student: s.Name, Total: s.Total(), OutOf: m.outOf(), Absent: s.HandIn == nil, Unread: unread,
	}
	if len(s.listed) == 1 {
		page.Student = s.listed[0].Name
	}
	for i, q := range m.questions {
		mk := s.Marks[i]
		page.Waiting = page.Waiting || !mk.known
		f := questionFeedback{
			Name: q.Name, Points: mk.Points(), Earned: mk.earned, OutOf: q.Points, Class: mk.Class(),
			Asked: q.Asked, Code: mk.code, Shown: mk.Shown, Manual: q.Manual, Comment: mk.Comment,
		}
		f.Outcomes = forStudent(results[i].outcomes)
		page.Questions = append(page.Questions, f)
	}
	// The index warns of a missing runtime, since it needs the same.
	_, err := m.writePage(ctx, filepath.Join(FeedbackDir, s.Page), "feedback.html", page)
	return err
}

// forStudent returns what a student may see of some outcomes. Only the last score of subtasks is among that.
func forStudent(outcomes []outcome) (shown []outcome) {
	for i, o := range outcomes {
		if o.Hidden || o.State == notMarked {
			o = outcome{State: o.State, Hidden: o.Hidden, Verdicts: o.scores()}
		}
		isOutdated := i+1 < len(outcomes) && outcomes[i+1].scores() != nil
		o.Verdicts = slices.DeleteFunc(slices.Clone(o.Verdicts), func(v check.Verdict) bool {
			return v.Unshown || isOutdated && v.Subtasks != nil
		})
		if !isOutdated || len(o.Verdicts) > 0 {
			shown = append(shown, o)
		}
	}
	return shown
}

// reserved matches the name of a hidden file, or of a device on Windows.
var reserved = lazy.Regexp(`(?i)^(con|prn|aux|nul|com\d|lpt\d)?(\.|$)`)

// fileName returns a name that every system allows for a file.
func fileName(student string) string {
	const longest = 150 // bytes
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`<>:"/\|?*`, r) {
			return '_'
		}
		return r
	}, strings.ToValidUTF8(student[:min(len(student), longest)], ""))
	if reserved().MatchString(name) {
		return "_" + name
	}
	return name
}

// tidyFeedback removes the pages that students had under other names, and warns of those that are no
// student's of this run. Those are kept, since the teacher may have left out some hand-ins by mistake.
func (m *marker) tidyFeedback(students []*student) (err error) {
	written, replaced := map[string]bool{}, map[string]bool{} // where case is ignored, a page keeps its first spelling
	for _, s := range students {
		written[strings.ToLower(s.Page)] = true
		for _, name := range s.Former {
			replaced[strings.ToLower(fileName(name)+".html")] = true
		}
	}
	dir := filepath.Join(m.Out, FeedbackDir)
	entries, _ := os.ReadDir(dir)
	var left []string
	for _, entry := range entries {
		switch name := strings.ToLower(entry.Name()); {
		case filepath.Ext(name) != ".html" || written[name]:
		case replaced[name]:
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		default:
			left = append(left, entry.Name())
		}
	}
	if left != nil {
		m.warnf("%s still has pages of an earlier run, which have no row now: %s", dir, listSome(left))
	}
	return err
}
