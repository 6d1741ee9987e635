package record

import (
	"html"
	"os"
	"path"
	"path/filepath"
	"strings"

	"gridbook/internal/lazy"
)

// The first release kept no record, but its page for the teacher has the lesson's name, and each row's file.
var (
	indexTitle = lazy.Regexp(`<title>Marks: (.*)</title>`)
	indexRow   = lazy.Regexp(`<tr><th scope="row" title="([^"]+)"><a href="[^"]*"><bdi>(.*?)</bdi>`)
)

// readIndex returns the record that a folder's index.html gives, which is empty if there is none.
func readIndex(dir string) *Record {
	r := new(Record)
	page, _ := os.ReadFile(filepath.Join(dir, "index.html"))
	if m := indexTitle().FindSubmatch(page); m != nil {
		r.Lesson.Name = html.UnescapeString(string(m[1]))
	}
	for _, m := range indexRow().FindAllSubmatch(page, -1) {
		file := html.UnescapeString(string(m[1]))
		r.Rows = append(r.Rows, &Row{
			Name: html.UnescapeString(string(m[2])), File: Path(dir, file),
			typedPath: path.Clean("/" + strings.ReplaceAll(file, `\`, "/")),
		})
	}
	return r
}
