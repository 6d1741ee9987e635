package page_test

import (
	"strings"
	"testing"

	"gridbook/internal/notebook/ipynb"
)

// shape lists the words in capitals that some HTML shows, with what is folded in brackets.
func shape(html string) string {
	var words []string
	marked := strings.NewReplacer("<details", " [ ", "</details>", " ] ", "<", " ", ">", " ").Replace(html)
	for _, word := range strings.Fields(marked) {
		if word == strings.ToUpper(word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func printing(metadata map[string]any) ipynb.Cell {
	return ipynb.Cell{
		Type: ipynb.Code, Source: "INPUT", Metadata: metadata,
		Outputs: []ipynb.Output{{Type: ipynb.Stream, Name: "stdout", Text: "OUTPUT"}},
	}
}

func TestTags(t *testing.T) {
	for tag, want := range map[string]string{
		"other":         "INPUT OUTPUT",
		"hide-input":    "[ INPUT ] OUTPUT",
		"hide-output":   "INPUT [ OUTPUT ]",
		"hide-cell":     "[ INPUT OUTPUT ]",
		"remove-input":  "OUTPUT",
		"remove-output": "INPUT",
		"remove-stdout": "INPUT",
		"remove-cell":   "",
	} {
		for _, tag := range []string{tag, strings.ReplaceAll(tag, "-", "_")} {
			if got := shape(afterTitle(t, printing(map[string]any{"tags": []any{tag}}))); got != want {
				t.Errorf("%s: got %q, want %q", tag, got, want)
			}
		}
	}
}

func TestCollapsedCells(t *testing.T) {
	type object = map[string]any
	for _, c := range []struct {
		metadata object
		want     string
	}{
		{object{"jupyter": object{"source_hidden": true}}, "[ INPUT ] OUTPUT"},
		{object{"jupyter": object{"outputs_hidden": true}}, "INPUT [ OUTPUT ]"},
		{object{"collapsed": true}, "INPUT [ OUTPUT ]"},
		{object{"collapsed": false, "jupyter": object{"source_hidden": false}}, "INPUT OUTPUT"},
	} {
		if got := shape(afterTitle(t, printing(c.metadata))); got != c.want {
			t.Errorf("%v: got %q, want %q", c.metadata, got, c.want)
		}
	}
}

func TestCollapsedSections(t *testing.T) {
	closed := func(source string) ipynb.Cell {
		c := prose(source)
		c.Metadata = map[string]any{"jp-MarkdownHeadingCollapsed": true}
		return c
	}
	lesson := render(t, prose("# A"), closed("## B"), prose("C"), closed("### D"), prose("E"), closed("## F"),
		prose("## G"))
	if got, want := shape(string(lesson.Body)), "A B [ C D [ E ] ] F G"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatCannotBeShownIsWarnedOf(t *testing.T) {
	latex := map[string]any{"raw_mimetype": "text/latex"}
	for want, c := range map[string]ipynb.Cell{
		"SELECT</pre>\na.ipynb: cell 2: gridbook does not know cells of the type \"sql\"": {Type: "sql",
			Source: "SELECT"},

		"cell 2: this raw cell is for text/latex":  {Type: ipynb.Raw, Source: `\newpage`, Metadata: latex},
		`cell 2: an output of the type "hologram"`: {Type: ipynb.Code, Outputs: []ipynb.Output{{Type: "hologram"}}},
		"cell 2: its HTML is shown as text":        prose(strings.Repeat("<div>", 600)),
	} {
		if got := afterTitle(t, c); !strings.Contains(got, want) {
			t.Errorf("got %.300s\nwant %s", got, want)
		}
	}
}
