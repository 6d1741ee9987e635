package edition_test

import (
	"errors"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

func oneCell(language, source string) *ipynb.Notebook {
	if language == "md" {
		return ipynb.New(ipynb.Cell{Type: ipynb.Markdown, Source: source})
	}
	nb := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: source})
	nb.Metadata = map[string]any{"language_info": map[string]any{"name": language}}
	return nb
}

func marshal(t *testing.T, nb *ipynb.Notebook) []byte {
	t.Helper()
	data, err := nb.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestStubs(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/stubs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		in, want := archive.Files[i], archive.Files[i+1]
		for _, lineEnd := range []string{"\n", "\r\n"} {
			t.Run(in.Name, func(t *testing.T) {
				nb := oneCell(path.Ext(in.Name)[1:], strings.ReplaceAll(string(in.Data), "\n", lineEnd))
				student, err := edition.Apply(nb, edition.Student)
				if want.Name == "error" {
					cause := strings.TrimSpace(string(want.Data))
					if !errors.As(err, new(*text.Error)) || !strings.Contains(err.Error(), cause) {
						t.Errorf("got error %v, want %s", err, want.Data)
					}
					return
				}
				if err != nil {
					t.Fatal(err)
				}
				got := strings.ReplaceAll(student.Cells[0].Source, "\r", "")
				if diff := cmp.Diff(string(want.Data), got); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

// hidingPlaces has the word "secret" wherever a notebook can keep an answer.
func hidingPlaces() *ipynb.Notebook {
	picture := func(s string) ipynb.Bundle { return ipynb.Bundle{"image/svg+xml": s} }
	nb := ipynb.New(
		ipynb.Cell{
			Type: ipynb.Markdown,
			Source: "![](attachment:a%20b.svg2) ![](img/task.png)\n" +
				"<!-- BEGIN SOLUTION -->\n![](attachment:a%20b.svg) ![](img/secret.png)\n<!-- END SOLUTION -->",
			Attachments: map[string]ipynb.Bundle{
				"a b.svg2": picture("question"), "a b.svg": picture("secret"), "unused": picture("secret"),
			},
			Metadata: map[string]any{"history": "secret"},
		},
		ipynb.Cell{Type: ipynb.Code, Source: "show()", Outputs: []ipynb.Output{{Type: ipynb.Stream, Text: "secret"}}},
		ipynb.Cell{Type: ipynb.Code, Source: "secret()", Metadata: map[string]any{"tags": []any{"Solution"}}},
		ipynb.Cell{Type: ipynb.Markdown, Source: "secret",
			Metadata: map[string]any{"nbgrader": map[string]any{"solution": true}}},
		ipynb.Cell{Type: ipynb.Raw, Source: "// BEGIN SOLUTION\nsecret\n// END SOLUTION"},
	)
	nb.Metadata["widgets"] = "secret"
	return nb
}

func TestStudentsGetNoSolution(t *testing.T) {
	teacher := hidingPlaces()
	student, err := edition.Apply(teacher, edition.Student)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(marshal(t, student)); strings.Contains(got, "secret") || !strings.Contains(got, "question") {
		t.Errorf("want the question and no secret in:\n%s", got)
	}
	if diff := cmp.Diff(marshal(t, hidingPlaces()), marshal(t, teacher)); diff != "" {
		t.Errorf("the teacher's notebook changed:\n%s", diff)
	}
}

func holdsSecret(nb *ipynb.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, func(c ipynb.Cell) bool { return strings.Contains(c.Source, "secret") })
}

// One slip in each marker may get the notebook refused, but never gives the solution away.
func TestSlipsNeverLeak(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		slip := func(s string) string {
			i := rapid.IntRange(0, len(s)-1).Draw(t, "at")
			typed := rapid.SampledFrom([]string{"", " ", "x", "_", "\u00a0", s[i:i+1] + s[i:i+1]}).Draw(t, "typed")
			return s[:i] + typed + s[i+1:]
		}
		language, begin, end := "go", "// BEGIN SOLUTION", "// END SOLUTION"
		if rapid.Bool().Draw(t, "prose") {
			language, begin, end = "md", "<!-- BEGIN SOLUTION -->", "<!-- END SOLUTION -->"
		}
		words := rapid.SampledFrom([]string{"SOLUTION", "HIDDEN TESTS", "MARK SCHEME"}).Draw(t, "kind")
		begin, end = strings.Replace(begin, "SOLUTION", words, 1), strings.Replace(end, "SOLUTION", words, 1)
		source := slip(begin) + "\nsecret\n" + slip(end)
		if nb, err := edition.Apply(oneCell(language, source), edition.Student); err == nil && holdsSecret(nb) {
			t.Fatalf("leaked:\n%s", source)
		}
	})
}

// FuzzApply checks that a student's edition is final: stripping it changes nothing.
func FuzzApply(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/stubs.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		f.Add(string(file.Data), path.Ext(file.Name) == ".md")
	}
	f.Fuzz(func(t *testing.T, source string, prose bool) {
		language := "go"
		if prose {
			language = "md"
		}
		for _, span := range edition.Spans(source) {
			_ = source[span.Start:span.End]
		}
		if nb, err := edition.Apply(oneCell(language, source), edition.Student); err == nil && edition.Differ(nb) {
			t.Fatalf("a solution is left in:\n%s", marshal(t, nb))
		}
	})
}
