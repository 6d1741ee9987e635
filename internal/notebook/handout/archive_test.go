package handout_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/handout"
	"gridbook/internal/notebook/ipynb"
)

func zipped(name string, data []byte) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	_ = w.AddFS(fstest.MapFS{name: {Data: data}})
	_ = w.Close()
	return b.Bytes()
}

func tarredAndGzipped(name string, data []byte) []byte {
	var b bytes.Buffer
	outer := gzip.NewWriter(&b)
	w := tar.NewWriter(outer)
	_ = w.AddFS(fstest.MapFS{name: {Data: data}})
	_ = w.Close()
	_ = outer.Close()
	return b.Bytes()
}

func TestArchivesWithSecretsAreRefused(t *testing.T) {
	const secret = ":1: this file has a solution or another secret"
	var (
		marked = []byte("package p\n\nfunc f() {\n\t// BEGIN SOLUTION\n\tg()\n\t// END SOLUTION\n}\n")
		tagged = []byte("---\njupyter:\n  kernelspec: {display_name: Go, language: go, name: gridbook}\n---\n\n" +
			"```go tags=[\"solution\"]\nfunc f() {}\n```\n")
		plain, _ = ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: "func f() {}"}).Marshal()
		deep     = []byte("1 2 3")
	)
	for range 5 {
		deep = zipped("a.zip", deep)
	}
	t.Chdir(t.TempDir())
	for _, tt := range []struct {
		name string
		data []byte
		want string
	}{
		{"code.ZIP", zipped("src/p.go", marked), "code.ZIP/src/p.go" + secret},
		{"code.tgz", tarredAndGzipped("p.go", marked), "code.tgz/code.tar/p.go" + secret},
		{"both.tar.gz", tarredAndGzipped("a.zip", zipped("b.md", tagged)), "both.tar.gz/both.tar/a.zip/b.md" + secret},
		{"slip.zip", zipped("p.go", marked[:40]), "slip.zip/p.go:4: "},
		{"cut.zip", zipped("p.go", marked)[:50], "handed out, but cut.zip was not searched for solutions"},
		{"deep.zip", deep, "handed out, but deep.zip/a.zip/a.zip/a.zip/a.zip was not searched"},
		{"big.zip", zipped("zeros", make([]byte, 21<<20)), "handed out, but big.zip/zeros was not searched"},
		{"plain.zip", zipped("a.ipynb", plain), "handed out."},
		{"mac.zip", zipped("__MACOSX/._a.ipynb", []byte("\x00\x05")), "handed out."},
	} {
		if err := os.WriteFile(tt.name, tt.data, 0o644); err != nil {
			t.Fatal(err)
		}
		nb := ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: "[start here](" + tt.name + ")"})
		nb.Name = "lesson.ipynb"
		isWhole := func(h *handout.Handout) bool { return len(h.Files) == 1 && bytes.Equal(h.Files[0].Data, tt.data) }
		if h, err := new(handout.Folder).For(t.Context(), nb, edition.Teacher); err != nil || !isWhole(h) {
			t.Errorf("%s: the teacher does not get it: %v", tt.name, err)
		}
		h, err := new(handout.Folder).For(t.Context(), nb, edition.Student)
		got := fmt.Sprint(err)
		if err == nil && isWhole(h) {
			got = "handed out" + strings.ReplaceAll(strings.Join(h.Warnings, ""), nb.Name+": ", ", but ") + "."
		}
		if !strings.HasPrefix(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}
