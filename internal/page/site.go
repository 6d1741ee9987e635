package page

import (
	"bytes"
	"cmp"
	"embed"
	"html/template"
	"sync"

	"gridbook/internal/notebook/edition"
)

// IndexName is the name of a site's first page.
const IndexName = "index.html"

//go:embed web
var web embed.FS

var templates = sync.OnceValue(func() *template.Template {
	read := func(name string) (string, error) {
		data, err := web.ReadFile("web/" + name)
		return string(data), err
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"css": func(name string) (template.CSS, error) { s, err := read(name); return template.CSS(s), err },
		"js":  func(name string) (template.JS, error) { s, err := read(name); return template.JS(s), err },
	}).ParseFS(web, "web/*.html"))
})

// A Site is lessons in order. One whose page is the index introduces the others.
type Site struct {
	Title   string // empty to take it from the lessons
	Edition edition.Edition
	Secrets bool // the editions differ
	Lessons []*Lesson

	// Runtime returns the scripts and styles that a page's figures and maths need.
	Runtime func(page string) (string, error)
}

// A File is a finished page, or what one offers to download.
type File struct {
	Name string
	Data []byte
}

// A view is what the templates are given.
type view struct {
	Course, About  string
	Edition        string // empty if the editions would be the same
	MarkedAs       string // what [EditionOf] finds
	Language       language
	Lessons        []*Lesson // on the index all, and elsewhere those near this one
	Lesson         *Lesson   // this page's; on the index, the introduction or nil
	Previous, Next *Lesson
	Index          bool
}

// Pages returns a page for each lesson, then the index. There must be a lesson.
func (s Site) Pages() ([]File, error) {
	index := view{Index: true, Course: s.Title, Language: s.Lessons[0].Language}
	if s.Secrets || s.Edition == edition.Student {
		index.MarkedAs = string(s.Edition)
	}
	if s.Secrets {
		index.Edition = string(s.Edition)
	}
	for _, l := range s.Lessons {
		if l.Name == IndexName {
			index.Lesson, index.Language, index.Course = l, l.Language, cmp.Or(s.Title, l.Title)
			continue
		}
		index.Lessons = append(index.Lessons, l)
		index.Course, index.About = cmp.Or(index.Course, l.Course), cmp.Or(index.About, l.About)
	}
	index.Course = cmp.Or(index.Course, index.Language.Word("lessons"))

	var files []File
	for i, l := range index.Lessons {
		v := index
		v.Index, v.Lesson, v.Language = false, l, l.Language
		v.Lessons = around(index.Lessons, i)
		if i > 0 {
			v.Previous = index.Lessons[i-1]
		}
		if i+1 < len(index.Lessons) {
			v.Next = index.Lessons[i+1]
		}
		data, err := s.execute(cmp.Or(string(l.Format), "lesson")+".html", v)
		if err != nil {
			return nil, err
		}
		files = append(files, File{l.Name, data})
	}
	data, err := s.execute("index.html", index)
	return append(files, File{IndexName, data}), err
}

// around returns the lessons that the page of lesson i lists. In a large site those
// are its neighbours, or every page would grow with the site. The index has all.
func around(lessons []*Lesson, i int) []*Lesson {
	const listed = 40
	first := max(min(i-listed/2, len(lessons)-listed), 0)
	return lessons[first:min(first+listed, len(lessons))]
}

func (s Site) execute(name string, v view) ([]byte, error) {
	var b bytes.Buffer
	if err := templates().ExecuteTemplate(&b, name, v); err != nil {
		return nil, err
	}
	runtime, err := s.Runtime(b.String())
	if err != nil {
		return nil, err
	}
	b.WriteString(runtime)
	err = templates().ExecuteTemplate(&b, "end", v)
	return b.Bytes(), err
}

// EditionOf returns the edition of a page, given the start of its file. It is empty for
// a teacher's page that has no secrets, and for any other file.
func EditionOf(start []byte) edition.Edition {
	_, rest, _ := bytes.Cut(start, []byte(`<meta name="gridbook-edition" content="`))
	name, _, _ := bytes.Cut(rest, []byte(`"`))
	return edition.Edition(name)
}
