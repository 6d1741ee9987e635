package jupytext_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/notebook/jupytext"
	"gridbook/internal/text"
)

// summary has a line for each cell, with all that Markdown must keep of it.
func summary(nb *ipynb.Notebook) string {
	var b strings.Builder
	for _, c := range nb.Cells {
		fmt.Fprintf(&b, "%s %q", c.Type, c.Source)
		if len(c.Metadata) > 0 {
			data, _ := json.Marshal(c.Metadata)
			fmt.Fprintf(&b, " %s", data)
		}
		if c.ID != "" {
			fmt.Fprintf(&b, " #%s", c.ID)
		}
		if c.Attachments != nil {
			fmt.Fprint(&b, " ", c.Attachments)
		}
		b.WriteString("\n")
	}
	return b.String()
}

func cases(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/read.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func parse(t testing.TB, data []byte) *ipynb.Notebook {
	t.Helper()
	nb, err := jupytext.Parse("a.md", data)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, data)
	}
	return nb
}

func TestParse(t *testing.T) {
	files := cases(t)
	for i := 0; i < len(files); i += 2 {
		in, want := files[i], files[i+1]
		fromNotepad := append([]byte("\ufeff"), bytes.ReplaceAll(in.Data, []byte("\n"), []byte("\r\n"))...)
		for _, data := range [][]byte{in.Data, fromNotepad} {
			t.Run(in.Name, func(t *testing.T) {
				if want.Name != "error" {
					if diff := cmp.Diff(string(want.Data), summary(parse(t, data))); diff != "" {
						t.Errorf("(-want +got):\n%s", diff)
					}
					return
				}
				_, err := jupytext.Parse("a.md", data)
				start := strings.TrimSpace(string(want.Data))
				if !errors.As(err, new(*text.Error)) || !strings.HasPrefix(err.Error(), start) {
					t.Errorf("got %v, want %s", err, want.Data)
				}
			})
		}
	}
}

func TestAStubKeepsTheFilesLines(t *testing.T) {
	source := "Intro\n\n```go\nfunc f() {\n\t// BEGIN SOLUTION\n\tif x {\n\n}\n\t// END SOLUTION\n}\nbad\n```\n"
	nb, err := edition.Apply(parse(t, []byte(source)), edition.Student)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]int{4, 5, 5, 10, 11}, nb.Cells[1].Lines); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// awkwardCell draws a cell from lines that mean something in the format.
var awkwardCell = rapid.Custom(func(t *rapid.T) ipynb.Cell {
	line := rapid.SampledFrom([]string{
		"", "", "text é", "# Title", "    indented", "```", "```go", "```sh", "````", "~~~", "---", "%%", " ",
		"<!-- #region -->", "<!-- #endregion -->", "%%bash",
	})
	c := ipynb.Cell{
		Type:   rapid.SampledFrom([]string{ipynb.Markdown, ipynb.Markdown, ipynb.Code, ipynb.Raw}).Draw(t, "type"),
		Source: strings.Join(rapid.SliceOfN(line, 0, 5).Draw(t, "lines"), "\n"),
	}
	c.Metadata = rapid.SampledFrom([]map[string]any{
		nil, nil, nil, {"tags": []any{"a b", "x=1 --> `"}}, {"two words": json.Number("1.50")},
		{"nbgrader": map[string]any{"grade": true, "points": json.Number("2")}},
	}).Draw(t, "metadata")
	return c
})

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		nb := ipynb.New(rapid.SliceOfN(awkwardCell, 1, 5).Draw(rt, "cells")...)
		if first := &nb.Cells[0]; first.Type != ipynb.Code {
			first.ID, first.Attachments = "first", map[string]ipynb.Bundle{"a.png": {"image/png": "AAAA"}}
		}
		data, err := jupytext.Marshal(nb)
		if err != nil {
			rt.Fatal(err)
		}
		back, err := jupytext.Parse("a.md", data)
		if err != nil {
			rt.Fatalf("%v in:\n%s", err, data)
		}
		if diff := cmp.Diff(summary(nb), summary(back)) + cmp.Diff(nb.Metadata, back.Metadata); diff != "" {
			rt.Fatalf("(-want +got):\n%s\nin:\n%s", diff, data)
		}
	})
}

func realJupytext(t *testing.T, from, to string, input []byte) []byte {
	cmd := exec.Command(testenv.Tool(t, "jupytext"), "--from", from, "--to", to, "--output", "-")
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("jupytext: %v", err)
	}
	return out
}

// sample is a lesson of the course, and then cells that are hard to write.
func sample(t *testing.T, extra ...ipynb.Cell) *ipynb.Notebook {
	nb, err := ipynb.ReadFile(testenv.Root() + "/notebooks/01-joc.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	nb.Cells = append(nb.Cells, extra...)
	return nb
}

func TestJupytextReadsOurs(t *testing.T) {
	t.Parallel()
	nb := sample(t)
	for seed := range 150 {
		// Jupytext keeps a region's name as metadata.
		if c := awkwardCell.Example(seed); !strings.Contains(c.Source, "#endregion") {
			nb.Cells = append(nb.Cells, c)
		}
	}
	data, err := jupytext.Marshal(nb)
	if err != nil {
		t.Fatal(err)
	}
	theirs, err := ipynb.Parse("a.ipynb", realJupytext(t, "md", "ipynb", data))
	if err != nil {
		t.Fatal(err)
	}
	for i := range theirs.Cells {
		c := &theirs.Cells[i]
		c.ID, _ = c.Metadata["id"].(string) // in place of the one that it made up
		delete(c.Metadata, "id")
	}
	if diff := cmp.Diff(strings.ReplaceAll(summary(nb), "1.50", "1.5"), summary(theirs)); diff != "" {
		t.Errorf("(-ours +theirs):\n%s", diff)
	}
}

func TestWeReadJupytexts(t *testing.T) {
	t.Parallel()
	nb := sample(t,
		ipynb.Cell{Type: ipynb.Code, Source: "%%bash -e\nls"},
		ipynb.Cell{Type: ipynb.Markdown, Source: "Type:\n\n```sh\nls\n```\n\n\nand more"},
		ipynb.Cell{Type: ipynb.Markdown, Source: "```go\nshown()\n```",
			Metadata: map[string]any{"tags": []any{"solution"}}},
		ipynb.Cell{Type: ipynb.Raw, Source: "raw"},
		ipynb.Cell{Type: ipynb.Code, Source: ""},
		ipynb.Cell{Type: ipynb.Code, Source: "!ls\n%% -n 3\n/*\n```\n*/\n"},
	)
	data, err := nb.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	for i := range nb.Cells {
		nb.Cells[i].ID = "" // Jupytext keeps none
	}
	if diff := cmp.Diff(summary(nb), summary(parse(t, realJupytext(t, "ipynb", "md", data)))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range cases(f) {
		f.Add(file.Data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		nb, err := jupytext.Parse("a.md", data)
		if err != nil {
			if !errors.As(err, new(*text.Error)) {
				t.Fatalf("an error with no line: %v", err)
			}
			return
		}
		if _, err := nb.Marshal(); err != nil {
			t.Fatal(err)
		}
	})
}
