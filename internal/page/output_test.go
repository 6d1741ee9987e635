package page

import (
	"strings"
	"testing"

	"gridbook/internal/notebook/ipynb"
)

func TestOutputIsAsInAPage(t *testing.T) {
	for _, o := range []ipynb.Output{
		{Type: ipynb.Stream, Name: "stderr", Text: "\x1b[31m<red>"},
		{Type: ipynb.DisplayData, Data: ipynb.Bundle{"text/markdown": "*a* $b$"}},
		{Type: ipynb.DisplayData, Data: ipynb.Bundle{"text/html": "<table><tr><td>open"}},
	} {
		nb := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: "x", Outputs: []ipynb.Output{o}})
		lesson, err := Render(t.Context(), nb, Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := Output(o, "en"); !strings.Contains(string(lesson.Body), `<div class="outputs">`+got+"</div>") {
			t.Errorf("got %s, but the page has %s", got, lesson.Body)
		}
	}
}
