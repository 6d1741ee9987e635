package ipynb_test

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/dev/testenv"
	"gridbook/internal/notebook/ipynb"
	"gridbook/internal/text"
)

// saved returns a notebook that nbformat wrote, with every kind of cell and output.
func saved(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/saved-by-jupyter.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func rewrite(t testing.TB, data []byte) []byte {
	t.Helper()
	nb, err := ipynb.Parse("a.ipynb", data)
	if err != nil {
		t.Fatal(err)
	}
	out, err := nb.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestWritesWhatJupyterSaved(t *testing.T) {
	want := saved(t)
	for name, data := range map[string][]byte{
		"as saved":         want,
		"byte order mark":  append([]byte("\uFEFF"), want...),
		"Windows lines":    bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n")),
		"end-of-file mark": append(bytes.Clone(want), 0x1a),
	} {
		if diff := cmp.Diff(string(want), string(rewrite(t, data))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

const sparse = `{"nbformat": 4, "nbformat_minor": 5, "cells": [
	{"cell_type": "code", "source": "a\nb", "outputs": [{"output_type": "error"}, {"output_type": "display_data"}]},
	{"cell_type": "markdown", "id": "cell-1", "source": [], "outputs": []},
	{"cell_type": "raw", "id": "cell-1", "source": ""},
	{"cell_type": "raw", "id": "not valid", "source": ""}]}`

func TestJupyterAcceptsAndKeepsWhatIsWritten(t *testing.T) {
	testenv.Tool(t, "jupyter")
	written := rewrite(t, []byte(sparse))
	cmd := exec.Command(testenv.Tool(t, "python", "python3"), "-W", "error", "-c", `
import json, sys, nbformat
text = sys.stdin.read()
nbformat.validate(json.loads(text))
nbformat.write(nbformat.reads(text, 4), sys.stdout)`)
	cmd.Stdin = bytes.NewReader(written)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if diff := cmp.Diff(string(written), string(out)); diff != "" {
		t.Errorf("Jupyter's save differs (-ours +Jupyter's):\n%s", diff)
	}
}

func TestKeepsUnknownFieldsAndOldMinors(t *testing.T) {
	got := string(rewrite(t, []byte(`{"nbformat": 4, "nbformat_minor": 2, "later": 1E+400,
		"cells": [{"cell_type": "raw", "source": "", "also": 0.10}]}`)))
	for _, want := range []string{`"later": 1E+400`, `"also": 0.10`, `"nbformat_minor": 2`} {
		if !strings.Contains(got, want) {
			t.Errorf("lost %s:\n%s", want, got)
		}
	}
	if strings.Contains(got, `"id"`) {
		t.Errorf("format 4.2 has no ids:\n%s", got)
	}
}

var faults = map[string]string{
	"":                  "1: the file is empty",
	"{\n\"cells\": [\n": "2: the file ends in the middle",
	"{\n\"a\": 1,\n}":   "3: invalid character '}'",
	"{\r\"a\": 1,\r}":   "3: invalid character '}'",
	"{\n<<<<<<< HEAD\n": "2: invalid character '<' looking for beginning of object key string, " +
		"expected a notebook's JSON: resolve the merge conflict",
	"\n<!DOCTYPE html>": "2: invalid character '<' looking for beginning of value, " +
		"expected a notebook's JSON: this is a web page",
	"{}\n\n{}":              "3: found more text",
	"\n[]":                  "2: found a list, expected an object",
	"null":                  `1: found no "nbformat" field`,
	"{\n\"nbformat\": 3}":   `2: "nbformat": found format 3, expected format 4`,
	"{\n\"nbformat\": 4.5}": `2: "nbformat": found 4.5, expected a whole number`,
	`{"nbformat": 4}`:       `1: the field "cells" is missing`,

	withCell(`null`):                                `3: cell 2: the field "cell_type" is missing`,
	withCell(`{"cell_type": "code"}`):               `3: cell 2: the field "source" is missing`,
	withCell(`{"source": "", ¶"cell_type": "cod"}`): `4: cell 2: "cell_type": found the type "cod"`,

	withCell(`{"cell_type": "raw", "source": [¶"a",¶7]}`): `5: cell 2: ` +
		`"source": found 7, expected a string`,
	withCell(`{"cell_type": "raw", "source": "", "metadata": {¶"tags": "hide"}}`): `4: cell 2: ` +
		`"metadata": "tags": found a string, expected a list`,
	withCell(`{"cell_type": "code", "source": "", "outputs": [¶{}]}`): `4: cell 2: ` +
		`output 1: the field "output_type" is missing`,
}

// withCell returns a notebook whose second cell starts on line 3. A ¶ ends a line.
func withCell(cell string) string {
	return strings.ReplaceAll(`{"nbformat": 4, "cells": [¶{"cell_type": "raw", "source": ""},¶`+cell+"]}", "¶", "\n")
}

func TestFaultsNameTheLine(t *testing.T) {
	for input, want := range faults {
		_, err := ipynb.Parse("a.ipynb", []byte(input))
		if !errors.As(err, new(*text.Error)) || !strings.HasPrefix(err.Error(), "a.ipynb:"+want) {
			t.Errorf("%q:\n got %v\nwant a.ipynb:%s", input, err, want)
		}
	}
}

func TestErrorfFindsTheLineInTheFile(t *testing.T) {
	nb, err := ipynb.Parse("a.ipynb", []byte(withCell(`{"cell_type": "code", "source": [¶"a\n",¶"b"]}`)))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := nb.Errorf(nb.Cells[1], 2, "no %s", "b").Error(), "a.ipynb:5: cell 2, line 2: no b"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWithoutOutputsLeavesTheOriginal(t *testing.T) {
	nb, err := ipynb.Parse("a.ipynb", saved(t))
	if err != nil {
		t.Fatal(err)
	}
	if c := nb.WithoutOutputs().Cells[1]; len(c.Outputs) != 0 || c.ExecutionCount != 0 || !c.HasTag("hide-input") {
		t.Errorf("the copy's cell is %+v", c)
	}
	if c := nb.Cells[1]; len(c.Outputs) != 4 || c.ExecutionCount != 3 {
		t.Errorf("the original's cell is %+v", c)
	}
}

// FuzzParse checks that a file is either refused with one of its lines, or
// written in a form that reads back to the same bytes.
func FuzzParse(f *testing.F) {
	f.Add(saved(f))
	f.Add([]byte(sparse))
	for input := range faults {
		f.Add([]byte(input))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := ipynb.Parse("a.ipynb", data); err != nil {
			var fault *text.Error
			if !errors.As(err, &fault) || fault.Line < 1 || fault.Line > len(data)+1 {
				t.Fatalf("the error names no line of the file: %v", err)
			}
			return
		}
		once := rewrite(t, data)
		if twice := rewrite(t, once); !bytes.Equal(once, twice) {
			t.Fatalf("first written as\n%s\nthen as\n%s", once, twice)
		}
	})
}

func TestLaterTypesAreKept(t *testing.T) {
	const later = `{"nbformat": 4, "nbformat_minor": 9, "cells": [
		{"cell_type": "quiz", "id": "q", "choices": ["a"]},
		{"cell_type": "code", "id": "c", "source": "", "outputs": [{"output_type": "sound", "pitch": 440}]}]}`
	nb, err := ipynb.Parse("a.ipynb", []byte(later))
	if err != nil {
		t.Fatal(err)
	}
	data, err := nb.Marshal()
	kept := bytes.Contains(data, []byte("choices")) && bytes.Contains(data, []byte("440"))
	if err != nil || nb.Cells[0].Known() || !kept {
		t.Errorf("got %v and:\n%s", err, data)
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	deep := strings.Repeat("[", 9000) + strings.Repeat("]", 9000)
	if _, err := ipynb.Parse("a.ipynb", []byte(withCell(`{"cell_type": "raw", "source": "\"`+deep+`"}`))); err != nil {
		t.Errorf("brackets in a string: %v", err)
	}
	_, err := ipynb.Parse("a.ipynb", []byte("{\"nbformat\": 4, \"cells\": [],\n\"metadata\": {\"a\": "+deep+"}}"))
	if err == nil || !strings.Contains(err.Error(), "a.ipynb:2: found lists and objects nested") {
		t.Errorf("got %v", err)
	}
}
