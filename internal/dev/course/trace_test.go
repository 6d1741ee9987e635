package course

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridbook/internal/notebook/edition"
	"gridbook/internal/notebook/ipynb"
)

func TestTracingChangesNoCell(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		plain := l.ran(t, edition.Teacher)
		nb := plain.WithoutOutputs()
		for i, c := range nb.Cells {
			if c.Type == ipynb.Code && strings.Contains("\n"+c.Source, "\n%%") {
				nb.Cells[i].Source += "\n%trace" // where it moves no line
			}
		}
		traced, err := run(t, nb)
		if err != nil {
			t.Fatal(err)
		}
		isTrace := func(o ipynb.Output) bool { return strings.Contains(o.Data.Text("text/html"), "gridbook-trace") }
		for i, c := range traced.Cells {
			if c.Source != plain.Cells[i].Source && !slices.ContainsFunc(c.Outputs, isTrace) {
				t.Errorf("cell %s has no trace", c.ID)
			}
			want := plain.Cells[i]
			c.Outputs, want.Outputs = slices.DeleteFunc(c.Outputs, isTrace),
				slices.DeleteFunc(slices.Clone(want.Outputs), isTrace)
			for _, mime := range []string{"text/plain", "text/html"} {
				if diff := cmp.Diff(shown(&want, mime), shown(&c, mime)); diff != "" {
					t.Errorf("cell %s (-plain +traced):\n%.1000s", c.ID, diff)
				}
			}
		}
	})
}
